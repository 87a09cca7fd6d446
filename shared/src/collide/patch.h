/*
 * Collision within a body's patch, where cubes are bits. It gives the same results as reading the chunks, and
 * answers only for what a patch covers.
 */
#ifndef VXS_COLLIDE_PATCH_H
#define VXS_COLLIDE_PATCH_H

#include "../blocks/terrain.h"
#include "short_move.h"

/* Whether a patch holds every cell that a mover reaches, and the row below, for what sticks up out of it. */
ALWAYS_INLINE bool patch_covers(const struct patch *patch, const faces *reach) {
    pair sideways = pair_greater(pair_sub(reach->on[X], both_ways_of_int(patch->x)),
                                 pair_sub(reach->on[Z], both_ways_of_int(patch->z)));
    pair upright = pair_sub(reach->on[Y], both_ways_of_int(patch->y));
    return mask_both(mask_and(pair_below(sideways, pair_of(PATCH_WIDTH - MARGIN, -MARGIN)),
                              pair_below(upright, pair_of(PATCH_HEIGHT - PATCH_HEADROOM, -1 - MARGIN)))) &&
           patch->state;
}

/* Lays the patch over a reach, with its spare room towards `heading`. False when the reach is too large. */
bool vxsi_lay_patch(const struct terrain *terrain, struct patch *patch, const faces *reach,
                    const vxs_vec3 *heading);

/* The same for the cells along x, y and z. */
bool vxsi_lay_patch_over(const struct terrain *terrain, struct patch *patch, const struct extent *cells,
                         const vxs_vec3 *heading);

/* Makes the patch cover a reach, if it can. */
ALWAYS_INLINE bool cover_with_patch(const struct terrain *terrain, struct patch *patch, const faces *reach,
                                    const vxs_vec3 *heading) {
    return patch_covers(patch, reach) || vxsi_lay_patch(terrain, patch, reach, heading);
}

/* A block that acts as a special cell's does, and a plain cube for any other cell. The patch need not cover
 * it. */
const struct block *vxsi_special_block(const struct terrain *terrain, const struct patch *patch,
                                       vxs_cell cell);
/*
 * The patch must cover the mover, whose sides are over 2 TOUCH. False when it meets too many boxes to tell.
 */
bool vxsi_overlaps_in_patch(const struct terrain *terrain, const struct patch *patch, const faces *mover,
                            bool *overlaps);
/* False, with nothing moved, when the move is long, or is too large for a patch, or meets too many boxes. */
bool vxsi_move_in_patch(const struct terrain *terrain, struct patch *patch, const faces *outline,
                        const vxs_vec3 *from, const vxs_vec3 *delta, struct sweep *move);

#endif
