/* An allocator that keeps count, checks the sizes it is told, and fails on request. */
#ifndef HEAP_H
#define HEAP_H

#include "check.h"

struct heap {
    uint64_t bytes, allocations;
    uint64_t failing; /* the number of the allocation that fails, from 1 */
};

vxs_world_def def_on(struct heap *heap);

#endif
