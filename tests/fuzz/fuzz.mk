# The libFuzzer targets. What they learn stays in build/fuzz/<target>/, and what breaks them beside it.
include tests/native/flavours.make
.PHONY: fuzz
FUZZERS := load restore calls
DURATION ?= 600
# With 0, libFuzzer picks one.
SEED ?= 0

$(FUZZERS:%=build/fuzz/%-fuzzer): build/fuzz/%-fuzzer: build/tests/sanitized/tests/fuzz/%.o $(call objects,sanitized,$(TEST_SUPPORT))
	@mkdir -p build/fuzz/$*
	@clang $(SANITIZERS) $(COUNTERS) -fsanitize=fuzzer $^ -o $@

fuzz: ## Run each fuzzer for ten minutes (DURATION=600 FUZZERS='load restore calls')
	@.ci/need clang sanitizers
	@$(MAKE) --no-print-directory -s -j2 $(FUZZERS:%=build/fuzz/%-fuzzer)
	@for name in $(FUZZERS); do \
	  build/fuzz/$$name-fuzzer -max_total_time=$(DURATION) -seed=$(SEED) -max_len=4096 -timeout=120 \
	    -seed_inputs=$$(ls tests/fixtures/core/*.bin | paste -sd, -) \
	    -artifact_prefix=build/fuzz/$$name- build/fuzz/$$name 2> build/fuzz/$$name.log || \
	    { tail -n 40 build/fuzz/$$name.log >&2; exit 1; }; \
	  echo "Fuzzing $$name: $$(tail -n 1 build/fuzz/$$name.log)"; \
	done
