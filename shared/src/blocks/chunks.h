/* The loaded chunks: a hash table with open addressing, in which a chunk of one block is only its entry. */
#ifndef VXS_BLOCKS_CHUNKS_H
#define VXS_BLOCKS_CHUNKS_H

#include "types.h"

/* A strip is the kinds of 16 cells above each other, the lowest in the lowest two bits. */
#define SOLID_BITS 0x55555555U
#define SPECIAL_BITS 0xAAAAAAAAU

/* The contents of a chunk with more than one block. */
struct cells {
    uint32_t strips[256]; /* at x + 16 z; first, so that a chunk's `strips` also points at its cells */
    uint16_t ids[VXS_CHUNK_CELLS];
    uint64_t hash; /* 0 until it is needed */
    uint32_t version;
    struct cells *next_spare;
};

struct chunk {
    uint64_t key; /* 0 in a free entry */
    const uint32_t *strips;
    uint16_t strip_mask; /* 0 when all cells are alike, so that reading a strip takes no branch */
    uint16_t uniform;    /* their id then */
};

struct chunks {
    struct chunk *table;
    uint32_t count, capacity, shift;
    int32_t min_y, rows; /* the world's height, in chunks */
    uint32_t last_version;
    bool has_air_around; /* in place of missing chunks */
};

/* Stand-ins for chunks that have no entry. */
extern const struct chunk vxsi_missing_chunk, vxsi_void_chunk;

/* Keys order chunks by x, z and y. Each field is wide enough for any cell that a query may name. */
#define KEY_BIAS (1U << 26)
#define KEY_Z_SHIFT 9
#define KEY_X_SHIFT 36

ALWAYS_INLINE uint64_t chunk_key(int32_t x, uint32_t row, int32_t z) {
    return (uint64_t)((uint32_t)x + KEY_BIAS) << KEY_X_SHIFT |
           (uint64_t)((uint32_t)z + KEY_BIAS) << KEY_Z_SHIFT | row;
}

ALWAYS_INLINE uint32_t home_of(const struct chunks *chunks, uint64_t key) {
    return (uint32_t)(key * 0x9E3779B97F4A7C15U >> chunks->shift);
}

/* The entry with this key, or the free one where it would go. */
ALWAYS_INLINE struct chunk *chunk_entry(const struct chunks *chunks, uint64_t key) {
    uint32_t slot = home_of(chunks, key);
    while (chunks->table[slot].key != key && chunks->table[slot].key != 0)
        slot = (slot + 1) & (chunks->capacity - 1);
    return &chunks->table[slot];
}

ALWAYS_INLINE const struct chunk *chunk_at(const struct chunks *chunks, int32_t x, int32_t y, int32_t z) {
    uint32_t row = (uint32_t)(y - chunks->min_y);
    if (row >= (uint32_t)chunks->rows)
        return &vxsi_void_chunk;
    const struct chunk *entry = chunk_entry(chunks, chunk_key(x, row, z));
    if (entry->key)
        return entry;
    return chunks->has_air_around ? &vxsi_void_chunk : &vxsi_missing_chunk;
}

/* NULL for a chunk of one block. */
ALWAYS_INLINE struct cells *cells_of(const struct chunk *chunk) {
    return chunk->strip_mask ? (struct cells *)chunk->strips : NULL;
}

ALWAYS_INLINE uint32_t strip_index(int32_t x, int32_t z) {
    return ((uint32_t)x & 15U) | ((uint32_t)z & 15U) << 4;
}

ALWAYS_INLINE uint32_t id_in(const struct chunk *chunk, int32_t x, int32_t y, int32_t z) {
    const struct cells *cells = cells_of(chunk);
    return cells ? cells->ids[strip_index(x, z) | ((uint32_t)y & 15U) << 8] : chunk->uniform;
}

vxs_cell vxsi_chunk_position(const struct chunks *chunks, uint64_t key);
bool vxsi_chunk_in_world(const struct chunks *chunks, vxs_cell chunk);
/* Makes room for `extra` more entries. Entries may move. */
vxs_status vxsi_reserve_chunks(struct chunks *chunks, struct memory *memory, uint32_t extra);
/* The chunk's entry, which is added as air when it is missing. The room must be reserved. */
struct chunk *vxsi_load_chunk(struct chunks *chunks, vxs_cell chunk);
void vxsi_make_uniform(struct chunk *chunk, struct memory *memory, uint32_t id, uint32_t kind);
void vxsi_drop_chunk(struct chunks *chunks, struct memory *memory, struct chunk *chunk);
void vxsi_free_chunks(struct chunks *chunks, struct memory *memory);

#endif
