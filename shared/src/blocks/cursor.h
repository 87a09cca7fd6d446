/* Reading the cells around one place, with few searches of the chunk table. */
#ifndef VXS_BLOCKS_CURSOR_H
#define VXS_BLOCKS_CURSOR_H

#include "terrain.h"

/* Remembers the chunk it read last, and the one above. Good while no chunk is written. */
struct cursor {
    const struct terrain *terrain;
    int32_t x, y, z;
    const struct chunk *lower, *upper;
};

ALWAYS_INLINE struct cursor cursor_in(const struct terrain *terrain) {
    return (struct cursor){terrain, INT32_MAX, 0, 0, &vxsi_void_chunk, &vxsi_void_chunk};
}

void vxsi_seek(struct cursor *cursor, int32_t x, int32_t y, int32_t z);

ALWAYS_INLINE void seek(struct cursor *cursor, int32_t x, int32_t y, int32_t z) {
    if ((x ^ cursor->x) | (y ^ cursor->y) | (z ^ cursor->z))
        vxsi_seek(cursor, x, y, z);
}

ALWAYS_INLINE uint32_t strip_across(const struct chunk *lower, const struct chunk *upper, uint32_t index,
                                    int32_t y) {
    uint64_t both =
        (uint64_t)upper->strips[index & upper->strip_mask] << 32 | lower->strips[index & lower->strip_mask];
    return (uint32_t)(both >> 2 * ((uint32_t)y & 15U));
}

/* The kinds of the 16 cells from (x, y, z) upwards. */
ALWAYS_INLINE uint32_t strip_from(struct cursor *cursor, int32_t x, int32_t y, int32_t z) {
    seek(cursor, x >> 4, y >> 4, z >> 4);
    return strip_across(cursor->lower, cursor->upper, strip_index(x, z), y);
}

/* The id of a cell in the strip that was read last. */
ALWAYS_INLINE uint32_t special_id(const struct cursor *cursor, int32_t x, int32_t y, int32_t z) {
    return id_in(y >> 4 == cursor->y ? cursor->lower : cursor->upper, x, y, z);
}

ALWAYS_INLINE const struct block *special_block(const struct cursor *cursor, int32_t x, int32_t y,
                                                int32_t z) {
    return &cursor->terrain->blocks->types[special_id(cursor, x, y, z)];
}

/* The bits of a strip's first `count` cells. */
ALWAYS_INLINE uint32_t first_cells(int32_t count) {
    return count >= 16 ? UINT32_MAX : (1U << 2 * count) - 1;
}

typedef void cell_visitor(void *context, vxs_cell cell, uint32_t id, const struct block *block);

/* Visits the cells of a span whose kind has one of these bits. A cell of a missing chunk has the id of air.
 */
void vxsi_each_cell(const struct terrain *terrain, const struct span *span, uint32_t kind,
                    cell_visitor *visit, void *context);
/* Whether a box reaches into a chunk that is not loaded. */
bool vxsi_is_in_missing_chunk(const struct terrain *terrain, const vxs_box *box);
/* The same for its bottom alone. */
bool vxsi_soles_in_missing_chunk(const struct terrain *terrain, const vxs_box *box);

#endif
