/*
 * Whether a body gets along a straight line, from the blocks' boxes alone. That settles the plain cases:
 * level ground, steps, a hop onto a ledge, a drop, open air and open water. All others are left to the mover.
 */
#ifndef VXS_PATHS_LINES_H
#define VXS_PATHS_LINES_H

#include "survey.h"

/* The ways in which a body gets to the next point. Stored journeys depend on these. */
enum leg {
    LEG_WALK,  /* with steps at most, and so it can keep to edges */
    LEG_ROUGH, /* with hops and drops */
    LEG_GLIDE, /* through air or water, or straight along a ladder */
    LEG_TRIED, /* anything else that the mover managed */
    LEG_LEAP,  /* likewise, with a jump from the last edge */
    NO_LEG
};

enum obstruction {
    NOTHING,
    WALL,
    DANGER, /* a hazard, or a drop past max_drop */
    UNSURE  /* only the mover can tell */
};

/* One that a body which keeps to edges takes, and that it can step up again. */
static inline bool is_short_drop(const vxs_rules *rules, double drop) {
    return drop <= rules->step_height && drop < rules->sneak_edge_depth;
}

/* Whether a step or a jump surely ends low enough to go in, given how far the body can rise here and there.
 */
static inline bool fits_over_ledge(const struct build *build, double rise, double here, double there) {
    if (rise > build->rules->step_height)
        return there >= lesser(here, build->jump);
    return build->rules->steps_any_height != 0 || there >= lesser(here, build->rules->step_height);
}

#define LONGEST_STEP 0.5

static inline uint32_t steps_along(vxs_vec3 delta, double step) {
    return (uint32_t)-floor_to_int(-greater(greater(fabs(delta.x), fabs(delta.y)), fabs(delta.z)) / step);
}

static inline vxs_vec3 point_along(vxs_vec3 from, vxs_vec3 to, uint32_t step, uint32_t steps) {
    return step == steps ? to : vec_add(from, vec_scaled(vec_sub(to, from), (double)step / steps));
}

struct stretch {
    vxs_vec3 end; /* as far as it got */
    double cost;  /* of a metre, on average */
    uint32_t steps;
    enum leg leg;
    enum obstruction obstruction;
};

/*
 * Along the ground, wherever that leads on y. With `at_speed` it takes only small drops, since it will not
 * brake for them.
 */
struct stretch vxsi_march(const struct build *build, vxs_vec3 from, vxs_vec3 to, bool at_speed);

#endif
