/* What keeps velocities and positions within their ranges. */
#ifndef VXS_MOVE_LIMITS_H
#define VXS_MOVE_LIMITS_H

#include "../base/pair.h"
#include "../blocks/terrain.h"

/* A slide would otherwise decay for ever, through numbers so small that processors slow down on them. */
#define STANDSTILL 1e-12
#define MAX_LAST_MOVE (2 * VXS_MAX_DISTANCE)

/* This also turns -0 into 0. */
ALWAYS_INLINE pair limited_speeds(pair speeds) {
    pair capped = pair_lesser(pair_greater(speeds, pair_splat(-VXS_MAX_SPEED)), pair_splat(VXS_MAX_SPEED));
    return pair_select(pair_at_most(pair_splat(STANDSTILL), pair_abs(speeds)), capped, pair_splat(0));
}

ALWAYS_INLINE double limited_speed(double speed) {
    return pair_first(limited_speeds(pair_splat(speed)));
}

ALWAYS_INLINE vxs_vec3 limited_velocity(vxs_vec3 velocity) {
    pair sideways = limited_speeds(pair_of(velocity.x, velocity.z));
    return (vxs_vec3){pair_first(sideways), limited_speed(velocity.y), pair_second(sideways)};
}

/* A move along one axis that reaches a bound ends there, and takes the velocity with it. */
double vxsi_cut_at_bound(double min, double from, double distance, double *velocity);

/* True where no move can reach the bounds on x or z. */
ALWAYS_INLINE bool is_far_from_bounds(const vxs_vec3 *feet) {
    return mask_both(pair_below(pair_abs(pair_of(feet->x, feet->z)), pair_splat(-MIN_FEET - MAX_LAST_MOVE)));
}

static inline vxs_vec3 cut_at_bounds(const struct terrain *terrain, vxs_vec3 from, vxs_vec3 delta,
                                     vxs_vec3 *velocity) {
    return (vxs_vec3){vxsi_cut_at_bound(MIN_FEET, from.x, delta.x, &velocity->x),
                      vxsi_cut_at_bound(void_floor(terrain), from.y, delta.y, &velocity->y),
                      vxsi_cut_at_bound(MIN_FEET, from.z, delta.z, &velocity->z)};
}

#endif
