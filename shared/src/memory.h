/* A world's memory: counted, capped, and from the allocator its creator chose. */
#ifndef VXS_MEMORY_H
#define VXS_MEMORY_H

#include "base.h"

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

#endif
