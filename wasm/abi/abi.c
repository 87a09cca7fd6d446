/*
 * The wasm module exports every function of voxstep.h under its own name. This file adds what a host needs to
 * call them.
 */
#include "voxstep.h"

#include <stdlib.h>
#include <string.h>

uint32_t vxs_abi_version(void);
void *vxs_alloc(size_t size);
void vxs_free(void *block);
void emscripten_notify_memory_growth(int memory);

uint32_t vxs_abi_version(void) {
    return 2;
}

/* 0 when memory is exhausted. */
void *vxs_alloc(size_t size) {
    return malloc(size);
}

void vxs_free(void *block) {
    free(block);
}

/* With this defined, the module has no imports. Growing is slow, so it takes an eighth more while it is at
 * it. */
void emscripten_notify_memory_growth(int memory) {
    (void)memory;
#ifdef __wasm__
    __builtin_wasm_memory_grow(0, __builtin_wasm_memory_size(0) / 8);
#endif
}

#ifdef __wasm_bulk_memory__
/* One instruction each, in place of the C library's loops. */
void *memcpy(void *restrict target, const void *restrict source, size_t size) {
    return __builtin_memmove(target, source, size);
}

void *memset(void *target, int value, size_t size) {
    return __builtin_memset(target, value, size);
}
#endif
