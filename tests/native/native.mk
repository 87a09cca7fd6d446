# The C tests. Each flavour is the same sources under one compiler, in build/tests/<flavour>/.
.PHONY: test-native test-reference

TEST_SUPPORT := $(wildcard tests/native/support/*.c)
SUITE_SOURCES := $(wildcard tests/native/*.c tests/native/reference/*.c) $(TEST_SUPPORT)
TEST_HEADERS := $(wildcard tests/native/*.h tests/native/*/*.h tests/fuzz/*.h)
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
RUN_WASI := node --no-warnings tests/native/run-wasi.js

# $(call objects,FLAVOUR,SOURCES): their objects, and the library's.
objects = $(patsubst %.c,build/tests/$(1)/%.o,$(2) $(CORE_SOURCES))

# $(eval $(call flavour,NAME,COMPILER AND FLAGS))
define flavour
build/tests/$(1)/%: COMPILER := $(2)
build/tests/$(1)/shared/%.o: shared/%.c $(CORE_HEADERS)
	@mkdir -p $$(@D)
	@$(2) $(CORE_FLAGS) -c $$< -o $$@
build/tests/$(1)/tests/%.o: tests/%.c shared/include/voxstep.h $(TEST_HEADERS)
	@mkdir -p $$(@D)
	@$(2) $(CORE_FLAGS) -Wall -Wshadow -c $$< -o $$@
build/tests/$(1)/suite: $(call objects,$(1),$(SUITE_SOURCES))
	@$(2) $$^ -lm -o $$@
endef

$(eval $(call flavour,sanitized,clang -O1 -g $(SANITIZERS)))
$(eval $(call flavour,clang-O3,clang -O3))

# With the flags of the module that ships, so that the same code is made. Later settings win.
build/tests/suite-simd.wasm: $(SUITE_SOURCES) $(TEST_HEADERS) $(WASM_INPUTS)
	@mkdir -p $(@D)
	@emcc $(CORE_FLAGS) $(filter-out --no-entry -sEXPORTED%,$(WASM_FLAGS)) -msimd128 -sINITIAL_MEMORY=16MB \
	  -sTOTAL_STACK=1MB $(filter %.c,$^) -o $@

TIMES ?= 1
test-reference: build/tests/clang-O3/suite build/tests/suite-simd.wasm ## Compare with the plain mover (TIMES=1)
	@build/tests/clang-O3/suite $(TIMES) reference
	@$(RUN_WASI) build/tests/suite-simd.wasm $(TIMES) reference

test-native: build/tests/sanitized/suite build/tests/suite-simd.wasm
	@build/tests/sanitized/suite
	@$(RUN_WASI) build/tests/suite-simd.wasm 1 reference
