# The wasm module, with and without SIMD.
DECLARED_NAME := /^typedef/d; s/^[a-z][a-z0-9_ ]* \*?(vxs_[a-z_0-9]+)[(].*/_\1/p
EXPORTS := $(shell sed -nE '$(DECLARED_NAME)' shared/include/voxstep.h wasm/abi/abi.c | sort -u | paste -sd, -)
WASM_FLAGS := -Os -flto -mbulk-memory -msign-ext -mnontrapping-fptoint --no-entry -sSTANDALONE_WASM \
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=1MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=64KB -sMALLOC=emmalloc \
  -sEXPORTED_FUNCTIONS=$(EXPORTS)
WASM_INPUTS := $(CORE_SOURCES) $(CORE_HEADERS) wasm/abi/abi.c wasm/abi/module.mk

build/wasm/voxstep.wasm: SIMD := -msimd128
build/wasm/voxstep.wasm build/wasm/voxstep-scalar.wasm: $(WASM_INPUTS)
	@command -v emcc >/dev/null || { echo 'Emscripten is missing. Run: make setup' >&2; exit 1; }
	@mkdir -p $(@D)
	@echo "Compiling $@"
	@emcc $(CORE_FLAGS) $(WARNINGS) $(WASM_FLAGS) $(SIMD) $(filter %.c,$^) -o $@

# Beside the binding's source, where init() looks for it.
wasm/core/voxstep.wasm: build/wasm/voxstep.wasm
	@cp $< $@

wasm/core/constants.generated.ts: shared/include/voxstep.h wasm/abi/generate-constants.js
	@node wasm/abi/generate-constants.js > $@
