#include "heap.h"

static void *reallocate(void *context, void *block, size_t old_size, size_t new_size) {
    struct heap *heap = context;
    uint64_t *head = block ? (uint64_t *)block - 1 : NULL;
    CHECK(old_size == (head ? *head : 0));
    if (new_size > 0 && ++heap->allocations == heap->failing)
        return NULL;
    heap->bytes = heap->bytes - old_size + new_size;
    if (new_size == 0) {
        free(head);
        return NULL;
    }
    uint64_t *resized = realloc(head, sizeof *head + new_size);
    CHECK(resized);
    *resized = new_size;
    return resized + 1;
}

vxs_world_def def_on(struct heap *heap) {
    vxs_world_def def = vxs_default_world_def();
    def.reallocate = reallocate;
    def.context = heap;
    return def;
}
