# A newer Emscripten must build without warnings, within the sizes, and give the same bits. It works on a copy.
.PHONY: test-emscripten
HEAVY_TESTS += test-emscripten
NEW_EMSCRIPTEN := $(abspath build/conda/emscripten)
EMSCRIPTEN_COPY := build/emscripten

test-emscripten: setup build/conda/emscripten/compiler/.installed build/conda/emscripten/binaryen/.installed ## Build with Emscripten 4, and check its warnings, sizes and results
	@rm -rf $(EMSCRIPTEN_COPY) && mkdir -p $(EMSCRIPTEN_COPY)
	@git ls-files -z --cached --others --exclude-standard | tar -c --null -T - | tar -x -C $(EMSCRIPTEN_COPY)
	@ln -s $(abspath node_modules) $(EMSCRIPTEN_COPY)
	@export PATH=$(NEW_EMSCRIPTEN)/compiler/bin:$$PATH EM_BINARYEN_ROOT=$(NEW_EMSCRIPTEN)/binaryen && \
	  emcc -msimd128 $(NO_WARNINGS) && $(MAKE) --no-print-directory -s -C $(EMSCRIPTEN_COPY) package
	@cd $(EMSCRIPTEN_COPY) && $(BIN)/vitest run --project node tests/node/download.test.js && \
	  node tests/determinism/run.js node-simd node-scalar
