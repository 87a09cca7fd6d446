/*
 * A body against all that is solid. It moves in the coordinates of one grid, its home: the terrain, or the
 * hull that it is aboard. Each question is put to the body's patch if that can answer it, and else to the
 * chunks and to its neighbours, which are the other grids and boxes.
 */
#ifndef VXS_COLLIDE_COLLIDER_H
#define VXS_COLLIDE_COLLIDER_H

#include "short_move.h"
#include "viewpoint.h"

/* Platforms are looked for this far around a body, once. Questions within that need no second look. */
#define PLATFORM_WATCH 2.0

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
                          vxs_body_id self, vxs_body_id aboard);

ALWAYS_INLINE void enter_hull(struct collider *collider, const struct platform *ship, uint32_t place) {
    collider->frame = ship;
    collider->terrain = ship->grid;
    collider->patch = patch_in_hull(ship->hull, place);
}

static inline void set_collider_height(struct collider *collider, double height) {
    double grown = height - pair_first(collider->outline.on[Y]);
    collider->outline.on[Y] = pair_of(height, -0.0);
    if (collider->platforms) {
        collider->start.max.y += grown;
        collider->carried.max.y += grown;
    }
}

/* Whether it has a neighbour in a region around the body. */
bool vxsi_meets_platform(const struct collider *collider, const vxs_box *region);
/* The same for the way of a move. */
bool vxsi_may_meet_platform(const struct collider *collider, const vxs_vec3 *from, const vxs_vec3 *delta);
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
