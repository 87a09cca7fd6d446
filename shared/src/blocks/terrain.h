/* A grid of blocks, and how far bodies may go in it. */
#ifndef VXS_BLOCKS_TERRAIN_H
#define VXS_BLOCKS_TERRAIN_H

#include "../base/geometry.h"
#include "chunks.h"

#define VOID_DEPTH 256
#define MIN_FEET (VXS_MIN_CELL + 0.5)
#define MAX_FEET (VXS_MAX_CELL + 0.5)

struct terrain {
    const struct blocks *blocks;
    struct chunks chunks;
    bool is_streamed; /* a missing chunk is terrain that is yet to come, and not empty space to build in */
};

ALWAYS_INLINE double void_floor(const struct terrain *terrain) {
    return 16.0 * terrain->chunks.min_y - VOID_DEPTH;
}

/* The nearest point that feet may be at. */
static inline vxs_vec3 within_bounds(const struct terrain *terrain, vxs_vec3 feet) {
    return (vxs_vec3){clamp(feet.x, MIN_FEET, MAX_FEET), clamp(feet.y, void_floor(terrain), MAX_FEET),
                      clamp(feet.z, MIN_FEET, MAX_FEET)};
}

static inline bool is_within_bounds(const struct terrain *terrain, vxs_vec3 feet) {
    return is_zero(vec_sub(feet, within_bounds(terrain, feet)));
}

static inline const struct block *block_at(const struct terrain *terrain, vxs_cell cell) {
    const struct chunk *chunk = chunk_at(&terrain->chunks, cell.x >> 4, cell.y >> 4, cell.z >> 4);
    return chunk == &vxsi_missing_chunk ? &vxsi_plain_cube
                                        : &terrain->blocks->types[id_in(chunk, cell.x, cell.y, cell.z)];
}

static inline bool is_query_cell(vxs_cell cell) {
    return vec_within(corner_of(cell), VXS_MAX_MAGNITUDE);
}

#endif
