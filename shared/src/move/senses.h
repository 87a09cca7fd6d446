/* What a body feels of the cells it is in and on. */
#ifndef VXS_MOVE_SENSES_H
#define VXS_MOVE_SENSES_H

#include "../blocks/cursor.h"
#include "../collide/collider.h"
#include "rules.h"

#define SURFACE_DEPTH 0.01 /* below the feet */
#define ANKLE_HEIGHT 0.1
#define WAIST_HEIGHT 0.4
#define PRESS_REACH 0.05

#define SENSED_FEATURES                                                                                      \
    ((uint32_t)BLOCK_FELT_INSIDE | BLOCK_FLUID | BLOCK_SURFACE | BLOCK_CARRIES | PATCH_MISSING_CHUNK)

struct senses {
    vxs_surface surface;
    double liquid_factor, slowdown;
    vxs_vec3 flow;
    bool in_water, climbing, feet_in_liquid, in_missing_chunk;
    bool any;                    /* false when all of these are as in plain_senses */
    const struct platform *grid; /* the neighbour whose ladder or liquid it feels, or NULL */
};

/* What senses need to know of a body. */
struct feeler {
    const struct collider *collider;
    const vxs_rules *rules;
    vxs_vec3 feet;
    double height;
    bool on_ground, climbs_walls, has_neighbours;
};

ALWAYS_INLINE vxs_surface surface_of(const struct block *block) {
    return (vxs_surface){block->def.surface_speed, block->def.surface_jump, block->def.slipperiness};
}

/* Those of a body with nothing special around it. */
ALWAYS_INLINE struct senses plain_senses(void) {
    return (struct senses){.surface = {1, 1, DEFAULT_SLIPPERINESS}, .liquid_factor = 1, .slowdown = 1};
}

ALWAYS_INLINE double factor_of(const struct senses *senses) {
    return senses->liquid_factor * senses->slowdown * senses->surface.speed;
}

ALWAYS_INLINE vxs_cell cell_above(vxs_vec3 feet, double height) {
    return cell_holding((vxs_vec3){feet.x, feet.y + height, feet.z});
}

/* Those of the patch, once it covers the body; all bits when none can. */
uint32_t vxsi_features_around(const struct collider *collider, const vxs_vec3 *feet, const vxs_vec3 *heading);
/* Sets the slowdown, and whether it is climbing. */
void vxsi_feel_inside(const struct terrain *terrain, vxs_box box, struct senses *senses);
/* The space in which a wall climber with this box finds its wall. */
vxs_box vxsi_clinging_box(const vxs_rules *rules, vxs_box box);
/* It looks only for what `features` says may be there. */
void vxsi_sense(const struct feeler *feeler, uint32_t features, struct senses *senses);
/* Those of a body that passes this place in the air. */
struct senses vxsi_senses_at(const struct collider *collider, const vxs_rules *rules, vxs_vec3 feet,
                             double height);
bool vxsi_has_wet_feet(const struct collider *collider, const vxs_vec3 *feet);
/* The share of a body's height, from 0 to 1, that is in a liquid. */
double vxsi_submerged_share(const struct collider *collider, vxs_vec3 feet, double height);

#endif
