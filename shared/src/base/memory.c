#include "memory.h"

#include <stdlib.h>

static void *system_reallocate(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    (void)old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

struct memory vxsi_memory_from(const vxs_world_def *def) {
    return (struct memory){.reallocate = def->reallocate ? def->reallocate : system_reallocate,
                           .context = def->context,
                           .limit = def->memory_limit};
}

void *vxsi_resize(struct memory *memory, void *block, size_t old_size, size_t new_size) {
    uint64_t used = memory->used - old_size + new_size;
    if (used > memory->limit) {
        memory->failure = VXS_MEMORY_LIMIT;
        return NULL;
    }
    void *resized = memory->reallocate(memory->context, block, old_size, new_size);
    if (resized)
        memory->used = used;
    else
        memory->failure = VXS_OUT_OF_MEMORY;
    return resized;
}

void vxsi_free(struct memory *memory, void *block, size_t size) {
    if (!block)
        return;
    memory->used -= size;
    memory->reallocate(memory->context, block, size, 0);
}

vxs_status vxsi_reserve_rows(struct table *table, struct memory *memory, size_t row_size, uint32_t count) {
    if (count <= table->capacity)
        return VXS_OK;
    uint64_t capacity = (uint64_t)count + count / 4 + 1;
    REQUIRE(capacity * row_size <= INT32_MAX, VXS_OUT_OF_MEMORY);
    void *rows = vxsi_resize(memory, table->rows, table->capacity * row_size, (size_t)capacity * row_size);
    REQUIRE(rows, memory->failure);
    table->rows = rows;
    table->capacity = (uint32_t)capacity;
    return VXS_OK;
}

void *vxsi_append_row(struct table *table, struct memory *memory, size_t row_size) {
    if (vxsi_reserve_rows(table, memory, row_size, table->count + 1) != VXS_OK)
        return NULL;
    return (uint8_t *)table->rows + table->count++ * row_size;
}

void vxsi_free_rows(struct table *table, struct memory *memory, size_t row_size) {
    vxsi_free(memory, table->rows, table->capacity * row_size);
}
