.PHONY: bench
bench: setup ## Time the physics beside its peers (installs them, 500 MB, apart from the rest)
	@.ci/need cc
	@$(MAKE) --no-print-directory package build/bench/native tests/bench/peers/node_modules/.package-lock.json
	@$(BIN)/rolldown tests/bench/peers/voxel-physics-engine.js --log-level warn -o build/bench/voxel-physics-engine.js >/dev/null
	@$(BIN)/rolldown tests/bench/meshing.js --platform node --log-level warn -o build/bench/meshing.js >/dev/null
	@cp wasm/core/voxstep.wasm build/bench/
	@node tests/bench/run.js

build/bench/native: tests/bench/native.c build/native/libvoxstep.a
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(CORE_FLAGS) $^ -lm -o $@

tests/bench/peers/node_modules/.package-lock.json: tests/bench/peers/package-lock.json
	@echo "Installing the benchmark's peers"
	@cd tests/bench/peers && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
