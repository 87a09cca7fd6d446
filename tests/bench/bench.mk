.PHONY: bench bench-page bench-network bench-save bench-import
bench: setup ## Time the physics beside its peers (installs them, 550 MB; ONLY=word, ROUNDS=15, BUILD=town.schem, BESIDE=other/dist)
	@.ci/need cc
	@$(MAKE) --no-print-directory build build/bench/native tests/bench/peers/node_modules/.package-lock.json
	@$(BIN)/rolldown tests/bench/peers/voxel-physics-engine.js --log-level warn -o build/bench/voxel-physics-engine.js >/dev/null
	@$(BIN)/rolldown tests/bench/meshing.js --platform node --log-level warn -o build/bench/meshing.js >/dev/null
	@cp wasm/core/voxstep.wasm build/bench/
	@node tests/bench/run.js --only='$(ONLY)' $(if $(ROUNDS),--rounds=$(ROUNDS))

bench-page: setup ## Time a frame of the sandbox with 10,000 creatures
	@.ci/need chromium
	@$(MAKE) --no-print-directory build
	@node tests/bench/page.js

bench-network: setup ## Measure corrections under latency (BUILD=ship.schem)
	@$(MAKE) --no-print-directory package
	@node tests/bench/corrections.js
	@node tests/bench/games.js
	@node tests/bench/convoy.js

bench-save: setup ## Measure how a server's saves hold up its ticks (takes 3 minutes)
	@$(MAKE) --no-print-directory build
	@node tests/bench/saving.js

bench-import: setup ## Time the readers of voxel files
	@$(MAKE) --no-print-directory package
	@node tests/bench/formats.js

build/bench/native: tests/bench/native.c build/native/libvoxstep.a
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(CORE_FLAGS) $^ -lm -o $@
