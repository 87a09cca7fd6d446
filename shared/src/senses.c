#include "senses.h"

#define CLING_BOTTOM 0.01

/* Where a patch is given, it covers all that is asked and no chunk is read. */

ALWAYS_INLINE const vxs_block_def *properties_in(struct cursor *cursor, const struct patch *patch, int32_t x,
                                                 int32_t y, int32_t z) {
    const struct block *block = &vxsi_plain_cube;
    if (patch) {
        int32_t bit = 16 * (x >= patch->x) + 32 * (z >= patch->z) + 2 * (y - patch->y);
        /* Air stands in for a cell that is not special. */
        block = &cursor->world->blocks
                     .types[patch_id(patch, bit) * (uint32_t)(patch_specials(patch) >> bit & 1U)];
    } else if (strip_from(cursor, x, y, z) & KIND_SPECIAL) {
        block = special_block(cursor, x, y, z);
    }
    return &block->def;
}

NEVER_INLINE const vxs_block_def *vxsi_properties_at(struct cursor *cursor, vxs_vec3 feet, double height) {
    return properties_in(cursor, NULL, floor_to_int(feet.x), floor_to_int(feet.y + height),
                         floor_to_int(feet.z));
}

ALWAYS_INLINE void feel(struct senses *senses, const vxs_block_def *block) {
    senses->slowdown = lesser(senses->slowdown, block->slowdown);
    senses->flags |=
        (uint32_t)block->climbable * VXS_FLAG_CLIMBING | (uint32_t)(block->slowdown < 1) * VXS_FLAG_SLOWED;
}

NEVER_INLINE void vxsi_feel_inside(struct cursor *cursor, vxs_box box, struct senses *senses) {
    struct span span = span_of(box, -SKIN);
    for (int32_t bottom = span.min[Y]; bottom <= span.max[Y]; bottom += 16) {
        uint32_t rows = first_cells(span.max[Y] - bottom + 1) & SPECIAL_BITS;
        for (int32_t z = span.min[Z]; z <= span.max[Z]; z++)
            for (int32_t x = span.min[X]; x <= span.max[X]; x++)
                for (uint32_t left = strip_from(cursor, x, bottom, z) & rows; left; left &= left - 1)
                    feel(senses, &special_block(cursor, x, bottom + lowest_bit(left) / 2, z)->def);
    }
}

NEVER_INLINE bool vxsi_clings(struct cursor *cursor, vxs_box box) {
    const vxs_rules *rules = &cursor->world->rules;
    double reach = rules->cling_reach;
    double top = greater(box.max.y, box.min.y + 1) + rules->cling_above;
    return vxsi_overlaps(cursor, (vxs_box){{box.min.x - reach, box.min.y + CLING_BOTTOM, box.min.z - reach},
                                           {box.max.x + reach, top, box.max.z + reach}});
}

NEVER_INLINE void vxsi_sense_body(const vxs_world *world, uint32_t place, const struct patch *patch,
                                  struct senses *senses) {
    const struct bodies *bodies = &world->bodies;
    struct cursor cursor = cursor_in(world);
    *senses = plain_senses();
    vxs_vec3 feet = bodies->position[place];
    vxs_box box = box_moved(standing_outline(bodies->width[place], bodies->height[place]), feet);
    if (!patch || patch->state & PATCH_FELT_INSIDE)
        vxsi_feel_inside(&cursor, box, senses);

    int32_t x = floor_to_int(feet.x);
    int32_t z = floor_to_int(feet.z);
    const double heights[] = {lesser(WAIST_HEIGHT, bodies->height[place] * 0.5), ANKLE_HEIGHT,
                              -SURFACE_DEPTH};
    const vxs_block_def *at[COUNT_OF(heights)];
    for (size_t i = 0; i < COUNT_OF(heights); i++)
        at[i] = properties_in(&cursor, patch, x, floor_to_int(feet.y + heights[i]), z);

    if (at[0]->liquid) {
        senses->liquid_factor = at[0]->liquid_factor;
        senses->flags = (senses->flags & ~(uint32_t)VXS_FLAG_CLIMBING) | VXS_FLAG_IN_WATER;
    } else if (bodies->buttons[place] & VXS_BUTTON_CLIMBS_WALLS && vxsi_clings(&cursor, box)) {
        senses->flags |= VXS_FLAG_CLIMBING;
    }
    senses->feet_in_liquid = at[1]->liquid;
    senses->surface = surface_of(bodies->flags[place] & VXS_FLAG_ON_GROUND ? at[2] : &vxsi_plain_cube.def);
}
