/*
 * Collision within a body's patch, where cubes are bits. It gives the same results as reading the chunks, and
 * answers only for what a patch covers.
 */
#ifndef VXS_COLLIDE_PATCH_H
#define VXS_COLLIDE_PATCH_H

#include "../blocks/terrain.h"
#include "cubes.h"

/* The most boxes that one question may meet in a patch. */
#define MAX_SHAPES 32

/* Whether a patch holds every cell that a mover reaches, and the row below, for what sticks up out of it. */
ALWAYS_INLINE bool patch_covers(const struct patch *patch, const faces *reach) {
    pair sideways = pair_greater(pair_sub(reach->on[X], both_ways_of_int(patch->x)),
                                 pair_sub(reach->on[Z], both_ways_of_int(patch->z)));
    pair upright = pair_sub(reach->on[Y], both_ways_of_int(patch->y));
    return mask_both(mask_and(pair_below(sideways, pair_of(PATCH_WIDTH - MARGIN, -MARGIN)),
                              pair_below(upright, pair_of(PATCH_HEIGHT - PATCH_HEADROOM, -1 - MARGIN)))) &&
           patch->state;
}

/* The same for an upright body. It is cheaper, as x and z go side by side. */
ALWAYS_INLINE bool patch_holds(const struct patch *patch, double half, double height, vxs_vec3 feet) {
    pair middle = pair_add(pair_of_ints(patch->x, patch->z), pair_splat(PATCH_WIDTH * 0.5));
    double bottom = feet.y - patch->y;
    return mask_both(pair_below(pair_abs(pair_sub(sideways(&feet), middle)),
                                pair_splat(PATCH_WIDTH * 0.5 - 2 * MARGIN - half))) &&
           bottom > 1 + 2 * MARGIN && bottom + height < PATCH_HEIGHT - PATCH_HEADROOM && patch->state;
}

/* Whether the patch has a plain cube right under the middle of these feet. */
ALWAYS_INLINE bool is_on_cube(const struct patch *patch, vxs_vec3 feet) {
    vxs_cell cell = cell_holding(feet);
    uint32_t x = (uint32_t)(cell.x - patch->x);
    uint32_t y = (uint32_t)(cell.y - 1 - patch->y);
    uint32_t z = (uint32_t)(cell.z - patch->z);
    return (x | z) < PATCH_WIDTH && y < PATCH_HEIGHT && patch->state && cell.y == feet.y &&
           (patch->kinds[z][x] >> 2 * y & (KIND_SOLID | KIND_SPECIAL)) == KIND_SOLID;
}

/* A volume, with the row below it where something may stick up out of that to this height. */
ALWAYS_INLINE struct volume with_tall_blocks(const struct terrain *terrain, const struct patch *patch,
                                             struct volume volume, double bottom) {
    if (terrain->blocks->features & BLOCK_TALL)
        volume.y.first = floor_to_int(bottom - (MAX_OVERHEIGHT + MARGIN)) - patch->y;
    return volume;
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
 * Lists the boxes of special cells that overlap a reach, among those of these bits in these slices. Gives
 * their number, which is over MAX_SHAPES when they are too many.
 */
uint32_t vxsi_list_boxes(const struct terrain *terrain, const struct patch *patch, uint64_t cells,
                         struct extent slices, const faces *reach, faces *boxes);

/* What is solid in a box, for questions about parts of it that are as high as it is. */
struct band {
    uint32_t cubes; /* a map */
    uint32_t box_count;
    faces boxes[MAX_SHAPES];
};

/* Its sides must be over 2 TOUCH. False when the patch lacks its cells, or has too many boxes in it. */
bool vxsi_read_band(const struct terrain *terrain, const struct patch *patch, const vxs_box *box,
                    struct band *band);

/* For a mover's faces on x and z. */
ALWAYS_INLINE bool overlaps_band(const struct band *band, const struct patch *patch, pair x, pair z) {
    x = core_of(x);
    z = core_of(z);
    bool overlaps = band->cubes & map_along_x(extent_of(x, patch->x)) & map_along_z(extent_of(z, patch->z));
    for (const faces *box = band->boxes; box < band->boxes + band->box_count; box++)
        overlaps |= mask_both(mask_and(pair_below(box->on[X], x), pair_below(box->on[Z], z)));
    return overlaps;
}

#endif
