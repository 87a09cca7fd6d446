# The wasm module, with and without SIMD.
DECLARED_NAME := /^typedef/d; s/^[a-z][a-z0-9_ ]* \*?(vxs_[a-z_0-9]+)[(].*/_\1/p
EXPORTS := $(shell sed -nE '$(DECLARED_NAME)' shared/include/voxstep.h wasm/abi/abi.c | sort -u | paste -sd, -)
WASM_FLAGS := $(CORE_FLAGS) $(WARNINGS) -msign-ext -mnontrapping-fptoint
LINK_FLAGS := -Oz --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=1MB -sMAXIMUM_MEMORY=2GB \
  -sTOTAL_STACK=64KB -sMALLOC=emmalloc -sEXPORTED_FUNCTIONS=$(EXPORTS)
# Binaryen would merge the tick's short loops into one function, whose values no longer fit the registers.
# Two more rounds of its passes save a kilobyte.
LINK_FLAGS += -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=60,-Oz,-Oz

# A vector that is copied in one piece has to wait for the stores of its parts.
LINK_FLAGS += -Wl,-mllvm,-combiner-store-merging=false

# Left alone, the linker would vectorise, inline and copy code, which makes the module larger and no faster.
LINK_FLAGS += -Wl,-mllvm,-force-vector-width=1,-mllvm,-force-vector-interleave=1,-mllvm,-slp-threshold=100000
LINK_FLAGS += -Wl,-mllvm,-inline-threshold=10,-mllvm,-jump-threading-threshold=2

# Only code for size may use bulk memory, which also keeps the linker from copying it into the tick.
# The usual threshold of inlining would add 6 kB and no speed, and Emscripten 4 inlines even with -Oz.
FOR_SPEED := -O2 -mno-bulk-memory -fno-unroll-loops -fno-vectorize -fno-slp-vectorize -mllvm -inline-threshold=60
FOR_SIZE := -Oz -mbulk-memory -fno-inline-functions

# What a tick runs through is compiled for speed, and the rest for size.
HOT_SOURCES := $(patsubst %,shared/src/%.c,base/fields base/maths base/pose base/sort blocks/cursor store/pack store/stream \
  $(addprefix collide/,collider line neighbours patch platforms short_move sweep) \
  $(addprefix move/,edges move senses strides) \
  $(addprefix bodies/,cold contacts events grid index moving neighbourhood push_grid push_pairs push_tree ship_frame steady) \
  $(addprefix paths/,lines pilot queue survey scout following traveller steering travel legs))
COLD_SOURCES := $(filter-out $(HOT_SOURCES),$(CORE_SOURCES)) wasm/abi/abi.c

# The objects share one folder, so no two sources may have the same name.
COMPILE = emcc -c -flto $(WASM_FLAGS) $(SIMD) -I../../../shared/include

build/wasm/voxstep.wasm: SIMD := -msimd128
build/wasm/voxstep.wasm build/wasm/voxstep-scalar.wasm: $(HOT_SOURCES) $(COLD_SOURCES) $(CORE_HEADERS) wasm/abi/module.mk
	@command -v emcc >/dev/null || { echo 'Emscripten is missing. Run: make setup' >&2; exit 1; }
	@mkdir -p $(@D)
	@echo "Compiling $@"
	@rm -rf $@.parts && mkdir $@.parts && cd $@.parts && \
	  $(COMPILE) $(FOR_SPEED) $(HOT_SOURCES:%=../../../%) && \
	  $(COMPILE) $(FOR_SIZE) $(COLD_SOURCES:%=../../../%)
	@emcc $(LINK_FLAGS) $(patsubst %.c,$@.parts/%.o,$(notdir $(HOT_SOURCES) $(COLD_SOURCES))) -o $@

# Beside the binding's source, where init() looks for it.
wasm/core/voxstep.wasm: build/wasm/voxstep.wasm
	@cp $< $@

wasm/core/constants.generated.ts: $(CORE_HEADERS) wasm/abi/generate.js wasm/abi/header.js
	@node wasm/abi/generate.js --check | emcc -Ishared/include -fsyntax-only -x c -
	@node wasm/abi/generate.js > $@
