/* What planning and following both know of a journey. */
#ifndef VXS_PATHS_JOURNEYS_H
#define VXS_PATHS_JOURNEYS_H

#include "../bodies/decks.h"
#include "../bodies/riders.h"
#include "ends.h"

/* After so many in one place it gives up. */
#define MOST_SETBACKS 3
/* Distances in a journey are whole numbers of these, which a network sends in a byte or two. */
#define STEPS_OF_DISTANCE 16.0

/* What comes after a journey's last point. */
enum { THEN_MORE, THEN_GOAL, THEN_NOTHING };

/* The hull that a body and its goal, a point or the body `target`, are both aboard; or 0. */
vxs_body_id vxsi_ship_for(const vxs_world *world, uint32_t place, uint32_t target, vxs_vec3 point);
/* For a body that has a path, or could have one. Its jump is not measured. */
struct build vxsi_build_of(const vxs_world *world, const struct platform *grid, uint32_t place,
                           const vxs_path_options *options);
vxs_path_options vxsi_options_of(const struct journey *journey);
/* How near a body must come to another: never into it. */
double vxsi_within_of(const vxs_world *world, uint32_t place, uint32_t target, double within);
/* Where a body that is a goal stands, or will land. */
vxs_vec3 vxsi_place_to_meet(const vxs_world *world, const struct platform *grid, const struct build *build,
                            uint32_t target);
/* Stops it as arrived or blocked, so far from where it was going, and reports that if it is news. */
void vxsi_come_to_rest(vxs_world *world, struct journey *journey, uint8_t state, double distance);

/* Bytes from elsewhere may have room for fewer than they count. */
static inline uint32_t room_for_points(const struct journey *journey) {
    return (size_of_row(journey) - (uint32_t)sizeof *journey) / sizeof(struct journey_point);
}

static inline bool is_under_way(const struct journey *journey) {
    return journey->next < journey->count && journey->count <= room_for_points(journey);
}

/* A journey waits while its body lies, rides, is steered by a rider or is a projectile or a cart. */
static inline bool is_suspended(const vxs_world *world, uint32_t place) {
    return world->bodies.traits[place] &
               ((TRAITS_WITH_ROWS | VXS_TRAIT_LYING | VXS_TRAIT_CART) & ~(uint32_t)VXS_TRAIT_SOLID) ||
           row_of(world, SEATS, place) || driver_of(world, place) != place;
}

static inline uint8_t felt_by(const vxs_world *world, uint32_t place) {
    return (uint8_t)(world->bodies.flags[place] & ~(uint32_t)(VXS_FLAG_ON_GROUND | VXS_FLAG_BLOCKED_Y));
}

static inline uint32_t flags_on(const vxs_world *world, const struct journey *journey) {
    return journey->felt | (world->bodies.flags[place_of_row(journey)] & (uint32_t)VXS_FLAG_ON_GROUND);
}

static inline uint32_t in_steps(double distance) {
    return (uint32_t)-floor_to_int(-lesser(distance, 1e8) * STEPS_OF_DISTANCE);
}

#endif
