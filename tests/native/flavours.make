# The C tests are built in flavours: the same sources under one compiler each, in build/tests/<flavour>/.
ifndef flavour
TEST_SUPPORT := $(wildcard tests/native/support/*.c)
SUITE_SOURCES := $(wildcard tests/native/*.c tests/native/reference/*.c) $(TEST_SUPPORT)
TEST_HEADERS := $(wildcard tests/native/*.h tests/native/*/*.h tests/fuzz/*.h)
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
RUN_WASI := node --no-warnings tests/native/run-wasi.js

# $(call objects,FLAVOUR,SOURCES): their objects, and the library's.
objects = $(patsubst %.c,build/tests/$(1)/%.o,$(2) $(CORE_SOURCES))

# $(eval $(call flavour,NAME,COMPILER AND FLAGS))
define flavour
build/tests/$(1)/shared/%.o: shared/%.c $(CORE_HEADERS)
	@mkdir -p $$(@D)
	@$(2) $(CORE_FLAGS) -c $$< -o $$@
build/tests/$(1)/tests/%.o: tests/%.c $(CORE_HEADERS) $(TEST_HEADERS)
	@mkdir -p $$(@D)
	@$(2) $(CORE_FLAGS) -Wall -Wshadow -c $$< -o $$@
build/tests/$(1)/suite: $(call objects,$(1),$(SUITE_SOURCES))
	@$(2) $$^ -lm -o $$@
build/tests/$(1)/play: $(call objects,$(1),tests/determinism/play.c tests/native/support/check.c tests/native/support/stored.c)
	@$(2) $$^ -lm -o $$@
endef

# One build serves the sanitizers, the fuzzers and the count of lines. Tracing every comparison for the fuzzers would
# make the loops over a chunk several times slower.
COUNTERS := -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth -fprofile-instr-generate=/dev/null -fcoverage-mapping
$(eval $(call flavour,sanitized,clang -O1 -gline-tables-only $(SANITIZERS) $$(COUNTERS)))
endif
