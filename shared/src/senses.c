#include "senses.h"

#define CLING_BOTTOM 0.01

const vxs_block_def *vxsi_properties_at(struct cursor *cursor, vxs_vec3 feet, double height) {
    int32_t x = floor_to_int(feet.x);
    int32_t y = floor_to_int(feet.y + height);
    int32_t z = floor_to_int(feet.z);
    return &(strip_from(cursor, x, y, z) & KIND_SPECIAL ? special_block(cursor, x, y, z) : &vxsi_plain_cube)
                ->def;
}

void vxsi_feel_inside(struct cursor *cursor, vxs_box box, struct senses *senses) {
    struct span span = span_of(box, -SKIN);
    for (int32_t bottom = span.min[Y]; bottom <= span.max[Y]; bottom += 16) {
        uint32_t rows = first_cells(span.max[Y] - bottom + 1) & SPECIAL_BITS;
        for (int32_t z = span.min[Z]; z <= span.max[Z]; z++) {
            for (int32_t x = span.min[X]; x <= span.max[X]; x++) {
                for (uint32_t left = strip_from(cursor, x, bottom, z) & rows; left; left &= left - 1) {
                    const vxs_block_def *block =
                        &special_block(cursor, x, bottom + lowest_bit(left) / 2, z)->def;
                    senses->slowdown = lesser(senses->slowdown, block->slowdown);
                    senses->flags |= block->climbable ? VXS_FLAG_CLIMBING : 0U;
                }
            }
        }
    }
    senses->flags |= senses->slowdown < 1 ? VXS_FLAG_SLOWED : 0U;
}

bool vxsi_clings(struct cursor *cursor, vxs_box box) {
    const vxs_rules *rules = &cursor->world->rules;
    double reach = rules->cling_reach;
    double top = greater(box.max.y, box.min.y + 1) + rules->cling_above;
    return vxsi_overlaps(cursor, (vxs_box){{box.min.x - reach, box.min.y + CLING_BOTTOM, box.min.z - reach},
                                           {box.max.x + reach, top, box.max.z + reach}});
}

struct senses vxsi_sense(struct cursor *cursor, vxs_vec3 feet, const vxs_box *outline, bool on_ground,
                         bool climbs_walls) {
    struct senses senses = plain_senses();
    vxs_box box = box_moved(*outline, feet);
    vxsi_feel_inside(cursor, box, &senses);
    const vxs_block_def *waist = vxsi_properties_at(cursor, feet, lesser(WAIST_HEIGHT, outline->max.y * 0.5));
    if (waist->liquid) {
        senses.liquid_factor = waist->liquid_factor;
        senses.flags = (senses.flags & ~(uint32_t)VXS_FLAG_CLIMBING) | VXS_FLAG_IN_WATER;
    } else if (climbs_walls && vxsi_clings(cursor, box)) {
        senses.flags |= VXS_FLAG_CLIMBING;
    }
    senses.feet_in_liquid = vxsi_properties_at(cursor, feet, ANKLE_HEIGHT)->liquid;
    if (on_ground)
        senses.surface = surface_of(vxsi_properties_at(cursor, feet, -SURFACE_DEPTH));
    return senses;
}
