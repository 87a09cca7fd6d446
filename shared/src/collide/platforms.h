/*
 * Finds the platforms near a place. The world is cut into slabs across x and across z, which wrap around, and
 * each has a bit for every platform that reaches into it. So a search finds platforms in the order of their
 * ids, and where there is none it costs a few loads.
 */
#ifndef VXS_COLLIDE_PLATFORMS_H
#define VXS_COLLIDE_PLATFORMS_H

#include "../base/geometry.h"
#include "../blocks/types.h"

#define SLABS 128U
#define SLABS_PER_METRE 0.25
/* A slab also lists platforms that start this far beyond it, so a narrower region needs only one slab. */
#define SLAB_OVERLAP 2.5

/* The bits of 64 platforms. */
struct slab_word {
    uint64_t across_x[SLABS], across_z[SLABS];
};

struct platform {
    vxs_body_id id;
    uint32_t place; /* among the bodies */
    uint32_t block;
    vxs_vec3 moved; /* in the last tick, or the one under way */
    vxs_box box;
    vxs_box before; /* its box when the tick began */
    vxs_box swept;  /* around both */
};

struct platforms {
    struct table list; /* by rising id */
    struct table slabs;
};

struct platform_search {
    const struct platforms *platforms;
    vxs_box region;
    uint32_t next_word;
    uint64_t left; /* of the word before that */
};

/* Makes room for so many platforms in all. */
vxs_status vxsi_reserve_platforms(struct platforms *platforms, struct memory *memory, uint32_t count);
void vxsi_free_platforms(struct platforms *platforms, struct memory *memory);
/* After the list was filled, or the boxes in it have moved. */
void vxsi_index_platforms(struct platforms *platforms);

ALWAYS_INLINE struct platform_search platforms_near(const struct platforms *platforms, vxs_box region) {
    return (struct platform_search){platforms, region, 0, 0};
}

ALWAYS_INLINE int32_t slab_of(double coordinate) {
    return floor_to_int(coordinate * SLABS_PER_METRE);
}

/* A quick test for small regions. It may say no although there is no platform. */
ALWAYS_INLINE bool is_far_from_platforms(const struct platforms *platforms, const vxs_box *region) {
    const struct slab_word *words = platforms->slabs.rows;
    uint32_t x = (uint32_t)slab_of(region->min.x) % SLABS;
    uint32_t z = (uint32_t)slab_of(region->min.z) % SLABS;
    uint64_t near = 0;
    for (uint32_t i = 0; i < platforms->slabs.count; i++)
        near |= words[i].across_x[x] & words[i].across_z[z];
    return !near && greater(region->max.x - region->min.x, region->max.z - region->min.z) < SLAB_OVERLAP;
}

/* The next platform that touched the region in the last tick or does now, or NULL. */
const struct platform *vxsi_next_platform(struct platform_search *search);
bool vxsi_any_platform_near(const struct platforms *platforms, const vxs_box *region);

/* The block that gives a platform its surface. */
static inline const struct block *platform_block(const struct blocks *blocks,
                                                 const struct platform *platform) {
    /* A snapshot of another world may name a type that this one lacks. */
    bool is_known = platform->block != VXS_AIR && platform->block < blocks->count;
    return is_known ? &blocks->types[platform->block] : &vxsi_plain_cube;
}

#endif
