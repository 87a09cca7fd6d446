include tests/native/flavours.make
.PHONY: check test-native test-library test-sanitized test-wasm test-same-bits test-reference coverage

$(eval $(call flavour,clang-O3,clang -O3))

# Links the very objects of the module that ships. Later settings win. The tests themselves are compiled for speed.
$(eval $(call flavour,wasm,emcc -O2 -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint))
build/tests/suite-simd.wasm: $(SUITE_SOURCES:%.c=build/tests/wasm/%.o) build/wasm/voxstep.wasm
	@emcc $(filter-out --no-entry -sEXPORTED%,$(LINK_FLAGS)) -sINITIAL_MEMORY=64MB -sTOTAL_STACK=1MB \
	  $(filter %.o,$^) build/wasm/voxstep.wasm.parts/*.o -o $@

COVERAGE := build/tests/coverage
TIMES ?= 1
test-reference: setup ## Compare with the plain mover (TIMES=1)
	@.ci/need clang
	@$(MAKE) --no-print-directory -s -j2 build/tests/clang-O3/suite build/tests/suite-simd.wasm
	@build/tests/clang-O3/suite $(TIMES) reference
	@$(RUN_WASI) build/tests/suite-simd.wasm $(TIMES) reference

check: setup ## Rebuild what changed, and run the core's C and Node tests: under a minute
	@.ci/need clang
	@$(MAKE) --no-print-directory -s -j2 wasm build/tests/clang-O3/suite
	@build/tests/clang-O3/suite
	@$(BIN)/vitest run --project node tests/node/core

test-native: setup ## Run the C tests: under the sanitizers, as wasm, as a library, and against the pinned hashes
	@.ci/need cc c++ clang sanitizers mach-o
	@$(MAKE) --no-print-directory -j2 test-wasm test-sanitized test-library test-same-bits

# The four parts of test-native.
test-wasm: build/tests/suite-simd.wasm
	@$(RUN_WASI) $< 2 reference

test-sanitized: build/tests/sanitized/suite
	@rm -f $(COVERAGE).raw && $(MAKE) --no-print-directory -s $(COVERAGE).raw

# A run also counts the lines that it reaches.
$(COVERAGE).raw: build/tests/sanitized/suite
	@LLVM_PROFILE_FILE=$@ $<

test-library: build/native/libvoxstep.a
	@tests/native/library.sh $<
	@tests/native/unsafe-builds.sh $<

test-same-bits: build/tests/sanitized/play package
	@node tests/determinism/run.js sanitized node-simd node-scalar

MIN_COVERAGE := 95

coverage: ## Show which lines of shared/src the C tests run; fail under 95 %
	@.ci/need clang sanitizers llvm-cov
	@$(MAKE) --no-print-directory -s -j2 $(COVERAGE).raw
	@llvm-profdata merge $(COVERAGE).raw -o $(COVERAGE).merged
	@llvm-cov show build/tests/sanitized/suite -instr-profile=$(COVERAGE).merged shared/src > $(COVERAGE).txt
	@llvm-cov report build/tests/sanitized/suite -instr-profile=$(COVERAGE).merged shared/src | awk ' \
	  $$8 ~ /^[1-9][0-9]*$$/ { printf "%-30s %5d lines %8s\n", $$1, $$8, $$10 } $$1 == "TOTAL" { total = $$10 + 0 } \
	  END { print "Line by line: $(COVERAGE).txt"; exit total < $(MIN_COVERAGE) }'
