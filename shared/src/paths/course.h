/* The points of a path: laid over spots first, and then straightened. */
#ifndef VXS_PATHS_COURSE_H
#define VXS_PATHS_COURSE_H

#include "ends.h"

/* Room that plans use again. */
struct workspace {
    struct memory *memory;
    struct table open, fallbacks; /* queues */
    struct table waypoints, scouted;
    struct waypoint line[2];
    uint32_t work; /* so far, in units of about one step along a line */
};

struct course {
    struct waypoint *points; /* the first is the start; good until the next course */
    uint32_t count;
    bool is_whole;     /* or only its first stretch */
    bool reaches_goal; /* once it is whole */
    vxs_vec3 last;     /* the spot that the whole of it leads to */

    /* Given by who asks for it. */
    uint32_t most;   /* points, or 0 for all */
    bool is_careful; /* it cuts no corners */
    bool is_hasty;   /* a scout tries no feats for it */
};

/* Of a leg between spots. */
static inline double cost_of_leg(const struct spot *from, const struct spot *to, vxs_vec3 way, enum leg leg) {
    static const double surcharges[] = {[LEG_ROUGH] = 0.25, [LEG_TRIED] = 1, [LEG_LEAP] = 2};
    return (fabs(way.x) + fabs(way.z) + fabs(way.y) * 0.5) * (from->cost + to->cost) * 0.5 + surcharges[leg];
}

/* One line, if that leads to the goal and no way round could beat it on ground that costs at least so much.
 */
bool vxsi_lay_line(struct workspace *room, const struct build *build, const struct start *start,
                   const struct goal *goal, double range, double least_cost, struct course *course);

/* Likewise, a line that is free for a good part of the way to a walker's far goal. */
bool vxsi_lay_lead(struct workspace *room, const struct build *build, const struct start *start,
                   const struct goal *goal, struct course *course);
/* Any other course is laid by these, in this order. The first takes it to the start's spot. */
vxs_status vxsi_begin_course(struct workspace *room, const struct build *build, const struct start *start);
/* By their visits, from the spot that it is at. */
vxs_status vxsi_add_spots(struct workspace *room, const struct build *build, const struct spot *first,
                          const struct spot *last);
/* If this is its last spot. */
vxs_status vxsi_add_ending(struct workspace *room, const struct build *build, const struct spot *last,
                           const struct goal *goal, bool reaches_goal);
/* Sets its points. One that is cut short is not whole. */
void vxsi_straighten(struct workspace *room, const struct build *build, struct course *course);

#endif
