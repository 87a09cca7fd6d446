/*
 * A platform is a grid of blocks with a pose. A box is the case of one block, a solid creature is such a box,
 * and the terrain is the grid that stands still.
 *
 * To find those near a place, the world is cut into slabs across x and across z, which wrap around, and each
 * has a bit for every platform that reaches into it. So a search finds platforms in the order of their ids,
 * and where there is none it costs a few loads.
 */
#ifndef VXS_COLLIDE_PLATFORMS_H
#define VXS_COLLIDE_PLATFORMS_H

#include "../base/pose.h"
#include "hull.h"

#define SLABS 128U
#define SLABS_PER_METRE 0.25
/* A slab also lists platforms that start this far beyond it, so a narrower region needs only one slab. */
#define SLAB_OVERLAP 2.5

/* The bits of 64 platforms. */
struct slab_word {
    uint64_t across_x[SLABS], across_z[SLABS];
};

/* A platform's move in one tick. */
struct displacement {
    vxs_vec3 delta;
    double degrees;
};

#define NO_COURSE ((struct displacement){{0, 0, 0}, 0})

struct platform {
    vxs_body_id id;
    uint32_t place; /* among the bodies */
    uint32_t block;
    bool is_creature;
    struct hull *hull;          /* NULL for a box */
    const struct terrain *grid; /* likewise */
    vxs_box outline;            /* around its position, before it is turned */

    /* Its move in the tick under way. Between ticks it has none. */
    vxs_vec3 from, position;
    double turned;    /* degrees */
    struct turn turn; /* the same */
    vxs_vec3 placed;  /* what a game moved it by before this tick, which counts towards its pace */
    double placed_turn;

    /* While the platforms move; see routes.c. */
    struct displacement course; /* that it is taken to make in full; else none */
    bool is_on_course;          /* it is posed at the end of that, for now */
    bool is_held;               /* it has yet to move, as far as it can */

    /* Its own coordinates are those of its cells. For a box that is not turned they are the world's. */
    bool is_in_world_axes;
    struct pose was, now;
    vxs_box before, box; /* in those */
    vxs_box bounds;      /* in the world */
    vxs_box swept;       /* around its bounds before and now */

    /* Within a tick, for those aboard a hull. */
    vxs_box surveyed;           /* in there, the terrain has nothing above */
    double land_top, solid_top; /* the first, and nothing solid above the second */
    vxs_box known;              /* what those two were last found for, until the terrain changes */
    double clear_above;         /* the terrain is not near a body whose feet are higher in its coordinates */
    bool is_alone;              /* no other platform is near any body aboard */
};

/* For sorting platforms, which are large. */
struct rank {
    vxs_body_id id;
    uint32_t place;
    double height;
};

struct platforms {
    struct table list; /* by rising id */
    struct table slabs;
    struct table ranks; /* scratch */
    struct platform land;
};

struct platform_search {
    const struct platforms *platforms;
    vxs_box region;
    uint32_t next_word;
    uint64_t left; /* of the word before that */
};

/* One box of a platform, in its own coordinates. */
struct piece {
    vxs_box box;
    const struct block *block;
    vxs_cell cell;
    uint32_t id; /* of its block; air for a box and in a missing chunk */
};

typedef void piece_visitor(void *context, const struct piece *piece);

/* Makes room for so many platforms in all. */
vxs_status vxsi_reserve_platforms(struct platforms *platforms, struct memory *memory, uint32_t count);
void vxsi_free_platforms(struct platforms *platforms, struct memory *memory);
/* Each is in the slabs of all poses that it was given since this. */
void vxsi_clear_slabs(struct platforms *platforms);
/* Gives it the move from `from` and `was.turn` to here. */
void vxsi_pose_platform(struct platforms *platforms, struct platform *platform, vxs_vec3 position,
                        struct turn turn);

static inline void turn_platform(struct platform *platform, double degrees) {
    platform->turned = degrees;
    platform->turn = vxsi_turn_by(degrees);
}

/* Its move is over. */
void vxsi_rest_platform(struct platforms *platforms, struct platform *platform);
/* NULL when there is none. */
struct platform *vxsi_platform_with_id(const struct platforms *platforms, vxs_body_id id);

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

/* The next platform that a body in the region may meet anywhere on its move, or NULL. */
const struct platform *vxsi_next_platform(struct platform_search *search);
bool vxsi_any_platform_near(const struct platforms *platforms, const vxs_box *region);

/* NOLINTBEGIN(bugprone-macro-parentheses): they declare a name */
#define EACH_PLATFORM(one, platforms)                                                                        \
    for (struct platform *one = (platforms)->list.rows, *end_ = one ? one + (platforms)->list.count : NULL;  \
         one != end_; one++)
#define EACH_PLATFORM_NEAR(one, among, region)                                                               \
    for (struct platform_search search_ = platforms_near(among, region); search_.platforms;                  \
         search_.platforms = NULL)                                                                           \
        for (const struct platform *one; (one = vxsi_next_platform(&search_));)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The cells of its grid that a region of its own coordinates reaches, and the row below, for fences. */
struct span vxsi_cells_near(const struct platform *platform, const vxs_box *region);
/* Those near such a region. With `hit_boxes` they are what rays and projectiles meet. */
void vxsi_each_piece(const struct platforms *platforms, const struct platform *platform,
                     const vxs_box *region, bool hit_boxes, piece_visitor *visit, void *context);
/* The solid ones of any grid. */
void vxsi_each_piece_of(const struct terrain *grid, const vxs_box *region, piece_visitor *visit,
                        void *context);
/* Whether a box of its own coordinates overlaps a piece. */
bool vxsi_overlaps_piece(const struct platforms *platforms, const struct platform *platform,
                         const vxs_box *box, bool hit_boxes);
/* The same for a body's box in the world. */
bool vxsi_overlaps_platform(const struct platforms *platforms, const struct platform *platform,
                            const vxs_box *box);
/* How far a turn takes the end of an arm. */
vxs_vec3 vxsi_swing(double degrees, vxs_vec3 arm);
/* How far its move took a point of the world that began there. */
vxs_vec3 vxsi_carriage(const struct platform *platform, vxs_vec3 point);
/* In metres a tick, at the point of the world where its move has ended. */
vxs_vec3 vxsi_pace_at(const struct platform *platform, vxs_vec3 point);

/* The block that gives a box its surface. */
static inline const struct block *platform_block(const struct platforms *platforms,
                                                 const struct platform *platform) {
    const struct blocks *blocks = platforms->land.grid->blocks;
    /* A snapshot of another world may name a type that this one lacks. */
    bool is_known = platform->block != VXS_AIR && platform->block < blocks->count;
    return is_known ? &blocks->types[platform->block] : &vxsi_plain_cube;
}

#endif
