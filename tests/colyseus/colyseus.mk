# The Colyseus example has packages of its own, which stay out of the main install.
.PHONY: test-colyseus
HEAVY_TESTS += test-colyseus
COLYSEUS_VOXSTEP := tests/colyseus/node_modules/voxstep

test-colyseus: setup tests/colyseus/node_modules/.package-lock.json ## Install and test the Colyseus example
	@.ci/need redis-server
	@$(MAKE) --no-print-directory -s package
	@rm -rf $(COLYSEUS_VOXSTEP) && mkdir $(COLYSEUS_VOXSTEP)
	@ln -s ../../../../package.json ../../../../dist $(COLYSEUS_VOXSTEP)
	@node --test tests/colyseus/rooms.check.js tests/colyseus/processes.check.js
