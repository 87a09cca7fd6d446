#ifndef VXS_WORLD_H
#define VXS_WORLD_H

#include "bodies.h"
#include "chunks.h"
#include "rules.h"

#define VOID_DEPTH 256
#define MIN_FEET (VXS_MIN_CELL + 0.5)
#define MAX_FEET (VXS_MAX_CELL + 0.5)

struct vxs_world {
    vxs_rules rules;
    struct blocks blocks;
    struct chunks chunks;
    struct bodies bodies;
    struct memory memory;
    uint64_t tick;
    uint64_t terrain_hash; /* 0 until it is needed */
    uint32_t block_revision;
    struct span changed; /* on x and z, around the columns written since the last step */
    bool has_changes;
    bool bodies_displaced; /* since the last step, any body may have left its patch */
    bool arrays_open;      /* the user may have written anything into the bodies */
};

ALWAYS_INLINE double void_floor(const vxs_world *world) {
    return 16.0 * world->chunks.min_y - VOID_DEPTH;
}

ALWAYS_INLINE const struct block *block_in(const vxs_world *world, const struct chunk *chunk, int32_t x,
                                           int32_t y, int32_t z) {
    return chunk == &vxsi_missing_chunk ? &vxsi_plain_cube : &world->blocks.types[id_in(chunk, x, y, z)];
}

static inline const struct block *block_at(const vxs_world *world, int32_t x, int32_t y, int32_t z) {
    return block_in(world, chunk_at(&world->chunks, x >> 4, y >> 4, z >> 4), x, y, z);
}

static inline bool is_query_cell(vxs_cell cell) {
    return vec_within((vxs_vec3){cell.x, cell.y, cell.z}, VXS_MAX_MAGNITUDE);
}

/* Gives every player the size that the rules say. */
void vxsi_size_players(vxs_world *world);

#endif
