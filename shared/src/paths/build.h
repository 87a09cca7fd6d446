/*
 * Start reading here. A build is all that a path depends on besides its ends: a grid of blocks, and a body's
 * size, constants and locomotion.
 *
 *   survey, spots, legs           where a body can stay, and how it gets from one such place to the next
 *   lines, glide, rehearsal       whether it gets along a line: by the blocks' boxes, or by the mover and
 * `pilot` scout                         a short search over spots, which keeps nothing graph, search,
 * corridor       a cache of spots and legs in tiles, and a long search over its regions course the points of
 * a path, from either search travel                        a tick of all journeys: `planner` and `parties`,
 * then `following` and `steering`
 *
 * Whatever the graph holds is a function of the build alone, and work is counted as if it held everything. So
 * no result depends on what was cached.
 */
#ifndef VXS_PATHS_BUILD_H
#define VXS_PATHS_BUILD_H

#include "../blocks/terrain.h"
#include "../move/body.h"
#include "../move/rules.h"

/* Columns. A leap stays within the tiles around the one that it ends in. */
#define LONGEST_LEAP 6
#define LEAP_LEVELS 8

struct build {
    const struct terrain *terrain;
    const vxs_rules *rules;
    double width, height, slide_drag, max_drop;
    uint32_t traits; /* those of its locomotion */
    bool climbs_walls, opens_doors;
    uint64_t cells; /* of a ship's grid, which may move in memory: a digest of them */

    /* Set by vxsi_measure_jump. */
    double jump;               /* the highest ledge that it gets onto, by a step or a jump */
    double leaps[LEAP_LEVELS]; /* how far it flies to a ledge that high, and to each half metre below */
};

/* Swimmers and flyers. */
static inline bool moves_freely(const struct build *build) {
    return build->traits != 0;
}

/* Lets the mover jump in an empty world. */
void vxsi_measure_jump(struct build *build);
bool vxsi_is_same_build(const struct build *a, const struct build *b);

static inline double flat_distance(vxs_vec3 a, vxs_vec3 b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

static inline double distance_between(vxs_vec3 a, vxs_vec3 b) {
    return sqrt(length_squared(vec_sub(a, b)));
}

static inline double rounded_to(double value, double steps_in_one) {
    return (value * steps_in_one + ROUNDER - ROUNDER) / steps_in_one;
}

#endif
