#include "chunks.h"

static const uint32_t uniform_strips[] = {0, SOLID_BITS, SPECIAL_BITS, SOLID_BITS | SPECIAL_BITS};

const struct chunk vxsi_missing_chunk = {.strips = &uniform_strips[KIND_SOLID]};
const struct chunk vxsi_void_chunk = {.strips = &uniform_strips[0]};

vxs_cell vxsi_chunk_position(const struct chunks *chunks, uint64_t key) {
    uint32_t z = (uint32_t)(key >> KEY_Z_SHIFT) & (2 * KEY_BIAS - 1);
    uint32_t row = (uint32_t)key & ((1U << KEY_Z_SHIFT) - 1);
    return (vxs_cell){(int32_t)(key >> KEY_X_SHIFT) - (int32_t)KEY_BIAS, chunks->min_y + (int32_t)row,
                      (int32_t)z - (int32_t)KEY_BIAS};
}

bool vxsi_chunk_in_world(const struct chunks *chunks, vxs_cell chunk) {
    return chunk.x >= VXS_MIN_CELL / 16 && chunk.x <= VXS_MAX_CELL / 16 && chunk.z >= VXS_MIN_CELL / 16 &&
           chunk.z <= VXS_MAX_CELL / 16 && chunk.y >= chunks->min_y && chunk.y < chunks->min_y + chunks->rows;
}

vxs_status vxsi_reserve_chunks(struct chunks *chunks, struct memory *memory, uint32_t extra) {
    uint64_t needed = (uint64_t)chunks->count + extra;
    uint32_t bits = 4;
    while (4 * needed > (uint64_t)3 << bits)
        bits++;
    if (chunks->capacity >= (uint64_t)1 << bits)
        return VXS_OK;
    REQUIRE(bits <= 26, VXS_OUT_OF_MEMORY);

    struct chunks grown = *chunks;
    grown.capacity = 1U << bits;
    grown.shift = 64 - bits;
    grown.table = vxsi_allocate(memory, grown.capacity * sizeof *grown.table);
    REQUIRE(grown.table, memory->failure);
    memset(grown.table, 0, grown.capacity * sizeof *grown.table);
    for (uint32_t slot = 0; slot < chunks->capacity; slot++)
        if (chunks->table[slot].key)
            *chunk_entry(&grown, chunks->table[slot].key) = chunks->table[slot];
    vxsi_free(memory, chunks->table, chunks->capacity * sizeof *chunks->table);
    *chunks = grown;
    return VXS_OK;
}

struct chunk *vxsi_load_chunk(struct chunks *chunks, vxs_cell chunk) {
    uint64_t key = chunk_key(chunk.x, (uint32_t)(chunk.y - chunks->min_y), chunk.z);
    struct chunk *entry = chunk_entry(chunks, key);
    if (!entry->key) {
        *entry = vxsi_void_chunk;
        entry->key = key;
        chunks->count++;
    }
    return entry;
}

void vxsi_make_uniform(struct chunk *chunk, struct memory *memory, uint32_t id, uint32_t kind) {
    vxsi_free(memory, cells_of(chunk), sizeof(struct cells));
    *chunk = (struct chunk){.key = chunk->key, .strips = &uniform_strips[kind], .uniform = (uint16_t)id};
}

void vxsi_drop_chunk(struct chunks *chunks, struct memory *memory, struct chunk *chunk) {
    vxsi_free(memory, cells_of(chunk), sizeof(struct cells));
    chunks->count--;

    /* Later entries move up into the gap, so that streaming leaves no tombstones to slow the search. */
    uint32_t mask = chunks->capacity - 1;
    uint32_t gap = (uint32_t)(chunk - chunks->table);
    for (uint32_t slot = (gap + 1) & mask; chunks->table[slot].key; slot = (slot + 1) & mask) {
        if (((slot - home_of(chunks, chunks->table[slot].key)) & mask) >= ((slot - gap) & mask)) {
            chunks->table[gap] = chunks->table[slot];
            gap = slot;
        }
    }
    chunks->table[gap] = (struct chunk){0};
}

void vxsi_free_chunks(struct chunks *chunks, struct memory *memory) {
    for (uint32_t slot = 0; slot < chunks->capacity; slot++)
        vxsi_free(memory, cells_of(&chunks->table[slot]), sizeof(struct cells));
    vxsi_free(memory, chunks->table, chunks->capacity * sizeof *chunks->table);
}
