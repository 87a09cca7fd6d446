/*
 * A body against all that is solid: blocks and platforms. Each question is put to the body's patch if that
 * can answer it, and else to the chunks and the platforms themselves.
 */
#ifndef VXS_COLLIDE_COLLIDER_H
#define VXS_COLLIDE_COLLIDER_H

#include "patch.h"
#include "platforms.h"

/* Platforms are looked for this far around a body, once. Questions within that need no second look. */
#define PLATFORM_WATCH 2.0

struct collider {
    faces outline;
    const struct terrain *terrain;
    struct patch *patch;               /* only a cache: an empty one will do */
    const struct platforms *platforms; /* NULL when there are none; then the rest means nothing */
    bool near_platform;
    bool in_tick;    /* between ticks, platforms stand still */
    vxs_box start;   /* its box when the tick began */
    vxs_box carried; /* and once its platform had carried it */
};

/* It knows nothing of platforms yet. */
ALWAYS_INLINE void begin_collider(struct collider *collider, const struct terrain *terrain,
                                  struct patch *patch, vxs_box outline) {
    collider->outline = mover_from(&outline);
    collider->terrain = terrain;
    collider->patch = patch;
    collider->platforms = NULL;
    collider->near_platform = false;
}

void vxsi_watch_platforms(struct collider *collider, const struct platforms *platforms, const vxs_vec3 *feet,
                          bool in_tick);

ALWAYS_INLINE vxs_box collider_box(const struct collider *collider, const vxs_vec3 *feet) {
    faces mover = mover_at(&collider->outline, feet);
    return (vxs_box){{-pair_second(mover.on[X]), -pair_second(mover.on[Y]), -pair_second(mover.on[Z])},
                     {pair_first(mover.on[X]), pair_first(mover.on[Y]), pair_first(mover.on[Z])}};
}

static inline void set_collider_height(struct collider *collider, double height) {
    double grown = height - pair_first(collider->outline.on[Y]);
    collider->outline.on[Y] = pair_of(height, -0.0);
    if (collider->platforms) {
        collider->start.max.y += grown;
        collider->carried.max.y += grown;
    }
}

/* Whether there is a platform in a region around the body. */
bool vxsi_meets_platform(const struct collider *collider, const vxs_box *region);
/* Without the patch. It passes through the platform `ignored`, unless that is NULL. */
void vxsi_move_past(const struct collider *collider, const struct platform *ignored, const vxs_vec3 *from,
                    const vxs_vec3 *delta, struct sweep *move);
void vxsi_move_near_platforms(const struct collider *collider, const vxs_vec3 *from, const vxs_vec3 *delta,
                              struct sweep *move);

/* Moves along y, then x, then z, each as far as nothing is in the way. */
ALWAYS_INLINE void move_collider(const struct collider *collider, const vxs_vec3 *from, const vxs_vec3 *delta,
                                 struct sweep *move) {
    if (collider->platforms)
        vxsi_move_near_platforms(collider, from, delta, move);
    else if (!vxsi_move_in_patch(collider->terrain, collider->patch, &collider->outline, from, delta, move))
        vxsi_move_past(collider, NULL, from, delta, move);
}

/* For a box near the body, whose sides are over 2 TOUCH. */
bool vxsi_overlaps_solid(const struct collider *collider, const vxs_box *box);
/* Whether the body would be free with its feet there. */
bool vxsi_has_room(const struct collider *collider, vxs_vec3 feet);
/* The lowest top above `level` of the boxes that overlap a region; DBL_MAX if there is none. */
double vxsi_next_ledge(const struct collider *collider, const vxs_box *region, double level);

#endif
