/* What a body feels of the cells it is in and on. */
#ifndef VXS_SENSES_H
#define VXS_SENSES_H

#include "collide.h"

#define SKIN 0.001         /* a box feels only the cells it reaches by more than this */
#define SURFACE_DEPTH 0.01 /* below the feet */
#define ANKLE_HEIGHT 0.1
#define WAIST_HEIGHT 0.4

struct senses {
    vxs_surface surface;
    double liquid_factor, slowdown;
    uint32_t flags; /* in water, climbing, slowed */
    bool feet_in_liquid;
};

ALWAYS_INLINE vxs_surface surface_of(const vxs_block_def *block) {
    return (vxs_surface){block->surface_speed, block->surface_jump, block->slipperiness};
}

/* Those of a body with nothing special around it. */
ALWAYS_INLINE struct senses plain_senses(void) {
    return (struct senses){.surface = {1, 1, DEFAULT_SLIPPERINESS}, .liquid_factor = 1, .slowdown = 1};
}

ALWAYS_INLINE double factor_of(const struct senses *senses) {
    return senses->liquid_factor * senses->slowdown * senses->surface.speed;
}

/* The cell `height` above the feet. A cell that is not special is given as a plain cube. */
const vxs_block_def *vxsi_properties_at(struct cursor *cursor, vxs_vec3 feet, double height);
/* Sets the slowdown, and the flags climbing and slowed. */
void vxsi_feel_inside(struct cursor *cursor, vxs_box box, struct senses *senses);
bool vxsi_clings(struct cursor *cursor, vxs_box box);
/* `patch` is NULL, or one that covers the body. */
void vxsi_sense_body(const vxs_world *world, uint32_t place, const struct patch *patch,
                     struct senses *senses);

#endif
