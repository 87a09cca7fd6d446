/* What planning and following both know of a journey. */
#ifndef VXS_PATHS_JOURNEYS_H
#define VXS_PATHS_JOURNEYS_H

#include "../bodies/decks.h"
#include "../bodies/riders.h"
#include "course.h"

/* A body in the air is met on the ground, if that is no further below it. */
#define JUMPING_HEIGHT 3.0
/* After so many plans that came to nothing, it gives up. One that it had to stop for counts as several. */
#define MOST_SETBACKS 9
#define A_STOP 3
/* Distances in a journey are whole numbers of these, which a network sends in a byte or two. */
#define STEPS_OF_DISTANCE 16.0

/* By place, since the rows are long, and where the next one is should not wait for this one to be read. */
#define EACH_JOURNEY(journey, place, world)                                                                  \
    for (uint32_t place = 0; (place) < (world)->bodies.cold[JOURNEYS].starts.count; (place)++)               \
        for (struct journey * (journey) = row_of(world, JOURNEYS, place); (journey); (journey) = NULL)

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
/* Gives it a course, for a build with this jump. If that leads it no nearer, it is blocked. */
void vxsi_set_out(vxs_world *world, struct journey *journey, const struct build *build,
                  const struct course *course);
/* Stops it as arrived or blocked, so far from where it was going, and reports that if it is news. */
void vxsi_come_to_rest(vxs_world *world, struct journey *journey, uint8_t state, double distance);

/* Bytes from elsewhere may have room for fewer than they count. */
static inline uint32_t room_for_points(const struct journey *journey) {
    return (size_of_row(journey) - (uint32_t)sizeof *journey) / sizeof(struct journey_point);
}

static inline bool is_under_way(const struct journey *journey) {
    return journey->next < journey->count && journey->count <= room_for_points(journey);
}

/* One that is still to be laid. A line that only just holds may be what set it back. */
static inline struct course course_for(const struct journey *journey) {
    return (struct course){.most = room_for_points(journey), journey->setbacks > A_STOP};
}

static inline void ask_for_plan(struct journey *journey) {
    if (journey->waited == 0)
        journey->waited = 1;
}

/* A chaser that only plans to get nearer. */
static inline bool is_far_behind(const struct journey *journey) {
    return journey->bar > 0 && !journey->is_lost;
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
