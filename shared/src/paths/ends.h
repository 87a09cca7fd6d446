/* The two ends of a path, which lie anywhere, and how they are joined to spots. */
#ifndef VXS_PATHS_ENDS_H
#define VXS_PATHS_ENDS_H

#include "graph.h"

/* A goal is joined to spots that are at most so many columns away. */
#define GOAL_COLUMNS 2

struct goal {
    vxs_vec3 at;
    double within;
};

struct waypoint {
    vxs_vec3 at;
    double cost;  /* of a metre there */
    enum leg leg; /* that ends in it */
};

struct start {
    vxs_vec3 feet;
    bool on_ground;
    struct spot *spot; /* NULL when it can get to none */
    enum leg leg;
};

/* Gives the tile of a point and its column in that, with all columns within `reach` of it ready. */
vxs_status vxsi_tile_around(struct graph *graph, vxs_vec3 point, int32_t reach, struct tile **tile,
                            int32_t *x, int32_t *z);
/* LEG_TRIED still has to be rehearsed. */
enum leg vxsi_leg_from_start(const struct build *build, const struct start *start, const struct spot *spot);
/* Sets the spot, and the leg to it. */
vxs_status vxsi_join_start(struct graph *graph, struct start *start);
/* Whether a straight line gets near enough to the goal. Sets how, and where it ends. */
bool vxsi_approach(const struct build *build, vxs_vec3 from, const struct goal *goal, bool at_speed,
                   struct waypoint *end, uint32_t *work);
/* The same from a spot. With `asks_mover` it also tries all that takes a rehearsal. */
bool vxsi_finish(const struct build *build, const struct spot *from, const struct goal *goal, bool asks_mover,
                 struct waypoint *end);

#endif
