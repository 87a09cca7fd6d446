/* A world's memory: counted, capped, and from the allocator its creator chose. */
#ifndef VXS_MEMORY_H
#define VXS_MEMORY_H

#include "base.h"

#define CACHE_LINE 64

struct memory {
    vxs_reallocate *reallocate;
    void *context;
    uint64_t used, limit;
    vxs_status failure; /* why the last allocation gave NULL */
};

struct memory vxsi_memory_from(const vxs_world_def *def);
/* NULL on failure, and then the old block is still there. */
void *vxsi_resize(struct memory *memory, void *block, size_t old_size, size_t new_size);
void vxsi_free(struct memory *memory, void *block, size_t size);

static inline void *vxsi_allocate(struct memory *memory, size_t size) {
    return vxsi_resize(memory, NULL, 0, size);
}

/* An array that grows. Its user knows the size of a row. */
struct table {
    void *rows;
    uint32_t count, capacity;
};

/* Makes room for `count` rows in all. Rows may move. */
vxs_status vxsi_reserve_rows(struct table *table, struct memory *memory, size_t row_size, uint32_t count);
/* A new last row, or NULL without memory for it. */
void *vxsi_append_row(struct table *table, struct memory *memory, size_t row_size);
void vxsi_free_rows(struct table *table, struct memory *memory, size_t row_size);

/*
 * Brings bytes into the cache, for which wasm has no instruction. A loop this short has many lines under way
 * at once, while one that works on each would wait for them in turn.
 */
ALWAYS_INLINE void prefetch(const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE)
        (void)((const volatile uint8_t *)bytes)[at];
}

#endif
