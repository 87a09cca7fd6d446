#include "senses.h"
#include "../collide/ground.h"
#include "../collide/neighbours.h"

#define CLING_BOTTOM 0.01

NEVER_INLINE uint32_t vxsi_features_around(const struct collider *collider, const vxs_vec3 *feet,
                                           const vxs_vec3 *heading) {
    faces mover = mover_at(&collider->outline, feet);
    return cover_with_patch(collider->terrain, collider->patch, &mover, heading) ? collider->patch->state
                                                                                 : UINT32_MAX;
}

static void feel_cell(void *context, vxs_cell cell, uint32_t id, const struct block *block) {
    struct senses *senses = context;
    (void)cell;
    (void)id;
    senses->slowdown = lesser(senses->slowdown, block->def.slowdown);
    senses->climbing |= block->def.climbable;
}

NEVER_INLINE void vxsi_feel_inside(const struct terrain *terrain, vxs_box box, struct senses *senses) {
    struct span span = span_of(box, -SKIN);
    vxsi_each_cell(terrain, &span, KIND_SPECIAL, feel_cell, senses);
}

/* A box cannot be entered, so a ladder that is one is felt from beside it. */
static NEVER_INLINE void feel_neighbours(const struct collider *collider, const vxs_box *box,
                                         struct senses *senses) {
    vxs_box beside = {{box->min.x - PRESS_REACH, box->min.y, box->min.z - PRESS_REACH},
                      {box->max.x + PRESS_REACH, box->max.y, box->max.z + PRESS_REACH}};
    EACH_NEIGHBOUR(neighbour, collider, &beside) {
        struct pose pose = vxsi_pose_of_neighbour(collider, neighbour);
        bool was_climbing = senses->climbing;
        if (neighbour->grid) {
            vxsi_feel_inside(neighbour->grid, vxsi_box_into(&pose, box), senses);
        } else if (platform_block(collider->platforms, neighbour)->def.climbable) {
            vxs_box seen = vxsi_box_into(&pose, &beside);
            senses->climbing |= boxes_overlap(&seen, &neighbour->box);
        }
        if (senses->climbing && !was_climbing)
            senses->grid = neighbour;
    }
}

vxs_box vxsi_clinging_box(const vxs_rules *rules, vxs_box box) {
    double reach = rules->cling_reach;
    double top = greater(box.max.y, box.min.y + 1) + rules->cling_above;
    return (vxs_box){{box.min.x - reach, box.min.y + CLING_BOTTOM, box.min.z - reach},
                     {box.max.x + reach, top, box.max.z + reach}};
}

ALWAYS_INLINE const struct block *block_above(const struct collider *collider, vxs_vec3 feet, double height) {
    return vxsi_special_block(collider->terrain, collider->patch, cell_above(feet, height));
}

/* The same among all grids. It sets `grid` if that is a neighbour. */
ALWAYS_INLINE const struct block *fluid_above(const struct collider *collider, vxs_vec3 feet, double height,
                                              const struct platform **grid) {
    const struct block *block = block_above(collider, feet, height);
    return collider->platforms
               ? vxsi_fluid_at(collider, (vxs_vec3){feet.x, feet.y + height, feet.z}, block, grid)
               : block;
}

/* A body that floats high is in water down to half of its draught, so that it stays so while it bobs. */
ALWAYS_INLINE double waist_height(const struct feeler *feeler) {
    double draught = feeler->rules->buoyancy > 1 ? feeler->height / feeler->rules->buoyancy : feeler->height;
    return lesser(WAIST_HEIGHT, draught * 0.5);
}

ALWAYS_INLINE bool has_current(const struct block *block) {
    return block->def.box_count == 0 && !is_zero(block->def.flow);
}

ALWAYS_INLINE void feel_column(const struct feeler *feeler, struct senses *senses) {
    const struct block *waist = fluid_above(feeler->collider, feeler->feet, waist_height(feeler),
                                            senses->climbing ? NULL : &senses->grid);
    const struct block *ankles = fluid_above(feeler->collider, feeler->feet, ANKLE_HEIGHT, NULL);
    senses->in_water = waist->def.liquid;
    senses->feet_in_liquid = ankles->def.liquid;
    if (senses->in_water)
        senses->liquid_factor = waist->def.liquid_factor;
    if (has_current(waist) || has_current(ankles))
        senses->flow = (has_current(waist) ? waist : ankles)->def.flow;
}

/* Platforms and belts count at their rims too, or nothing would ever drop off the end of one. */
static NEVER_INLINE void feel_ground(const struct feeler *feeler, struct senses *senses) {
    struct ground ground = vxsi_ground_at(feeler->collider, feeler->feet, false);
    if ((ground.platform && ground.platform != feeler->collider->frame) ||
        (ground.block && feeler->rules->surface_at_rim != 0))
        senses->surface = surface_of(ground.block);
    if (ground.block && ground.block->features & BLOCK_CARRIES)
        senses->flow = vec_add(senses->flow, ground.block->def.flow);
}

NEVER_INLINE void vxsi_sense(const struct feeler *feeler, uint32_t features, struct senses *senses) {
    const struct collider *collider = feeler->collider;
    vxs_box box = collider_box(collider, &feeler->feet);
    *senses = plain_senses();
    senses->in_missing_chunk =
        features & PATCH_MISSING_CHUNK && vxsi_soles_in_missing_chunk(collider->terrain, &box);
    uint32_t anywhere = collider->terrain->blocks->features;
    uint32_t around = feeler->has_neighbours ? anywhere : 0;
    features &= anywhere;
    if (features & BLOCK_FELT_INSIDE)
        vxsi_feel_inside(collider->terrain, box, senses);
    if (around & BLOCK_FELT_INSIDE)
        feel_neighbours(collider, &box, senses);
    if ((features | around) & BLOCK_FLUID)
        feel_column(feeler, senses);
    uint32_t at_rim = BLOCK_CARRIES | bit_if(feeler->rules->surface_at_rim != 0, BLOCK_SURFACE);
    if (feeler->on_ground && features & BLOCK_SURFACE & ~at_rim)
        senses->surface = surface_of(block_above(collider, feeler->feet, -SURFACE_DEPTH));
    if (feeler->on_ground && (features & at_rim || feeler->has_neighbours))
        feel_ground(feeler, senses);
    if (feeler->climbs_walls && !senses->climbing && !senses->in_water) {
        vxs_box clinging = vxsi_clinging_box(feeler->rules, box);
        senses->climbing = vxsi_overlaps_solid(collider, &clinging);
    }
    senses->climbing &= !senses->in_water;
    senses->any = senses->in_water || senses->climbing || senses->feet_in_liquid ||
                  senses->in_missing_chunk || senses->slowdown != 1 || senses->surface.speed != 1 ||
                  senses->surface.jump != 1 || senses->surface.slipperiness != DEFAULT_SLIPPERINESS ||
                  !is_zero(senses->flow);
}

struct senses vxsi_senses_at(const struct collider *collider, const vxs_rules *rules, vxs_vec3 feet,
                             double height) {
    struct senses senses = plain_senses();
    uint32_t features = vxsi_features_around(collider, &feet, &NO_VECTOR) & (BLOCK_FELT_INSIDE | BLOCK_FLUID);
    if (features || collider->platforms)
        vxsi_sense(&(struct feeler){collider, rules, feet, height, .has_neighbours = collider->platforms},
                   features, &senses);
    return senses;
}

NEVER_INLINE bool vxsi_has_wet_feet(const struct collider *collider, const vxs_vec3 *feet) {
    return collider->terrain->blocks->features & BLOCK_FLUID &&
           fluid_above(collider, *feet, ANKLE_HEIGHT, NULL)->def.liquid;
}

double vxsi_submerged_share(const struct collider *collider, vxs_vec3 feet, double height) {
    double top = feet.y + height;
    double wet = 0;
    for (vxs_cell cell = cell_holding(feet); cell.y < top; cell.y++) {
        const struct block *block = vxsi_special_block(collider->terrain, collider->patch, cell);
        if (collider->platforms)
            block = vxsi_fluid_at(collider, (vxs_vec3){feet.x, cell.y + 0.5, feet.z}, block, NULL);
        if (block->def.liquid)
            wet += lesser(top, cell.y + 1) - greater(feet.y, cell.y);
    }
    /* Exactly 1 under water, where the sum may fall short by rounding. */
    return wet > height - TOUCH ? 1 : wet / height;
}
