# The native static library. On its own: make -f shared/library.mk
SHARED := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
CORE_SOURCES := $(sort $(wildcard $(SHARED)/src/*/*.c))
CORE_HEADERS := $(wildcard $(SHARED)/include/*.h $(SHARED)/src/*/*.h)

# Fused multiply-adds round differently, and compilers make them unless told not to.
CORE_FLAGS := -std=c11 -ffp-contract=off -fno-math-errno -I$(SHARED)/include
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
# Vectorising what is already written for SIMD makes it a tenth slower.
CFLAGS ?= -O2 -fno-tree-vectorize
NM ?= nm

# The only functions that the core may call. Those from libm among them are exact on every platform.
ALLOWED_CALLS := sqrt|fabs|floor|mem(cpy|move|set|cmp)|bcmp|bzero|strlen|realloc|free|(stack_chk|GLOBAL_OFFSET)_.*|mem[a-z]*_chk|memset_pattern[0-9]+|chkstk_darwin

build/native/libvoxstep.a: $(CORE_SOURCES:$(SHARED)/src/%.c=build/native/%.o)
	@calls=$$($(NM) -P $^ | sed -n 's/^_*\([^ ]*\) U.*/\1/p' | grep -Ev '^(vxsi?_.*|$(ALLOWED_CALLS))$$' | sort -u); \
	  [ -z "$$calls" ] || { echo "The core calls what may differ between platforms:" $$calls >&2; exit 1; }
	@rm -f $@
	@$(AR) rcs $@ $^

build/native/%.o: $(SHARED)/src/%.c $(CORE_HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(CORE_FLAGS) $(WARNINGS) -fPIC -c $< -o $@
