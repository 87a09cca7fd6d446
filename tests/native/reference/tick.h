/* One body while move.c, abilities.c, escape.c and platforms.c work out its tick. */
#ifndef REFERENCE_TICK_H
#define REFERENCE_TICK_H

#include "reference.h"

#define SIDEWAYS ((uint32_t)VXS_FLAG_BLOCKED_X | VXS_FLAG_BLOCKED_Z)

struct tick {
    struct plain_world *world;
    struct plain_body *self;
    const vxs_rules *rules;
    vxs_body_state *body;
    struct hidden *hidden;
    uint32_t buttons; /* with those of a rider that steers it */

    vxs_box start, carried;            /* its box before and after a platform took it along */
    const struct plain_body *platform; /* that did */
    vxs_vec3 lift;                     /* by how much */

    const struct plain_body *ladder; /* the platform that it may climb */

    vxs_vec3 wish, flow;
    vxs_vec3 impetus; /* before anything stopped it */
    vxs_surface surface;
    double speed, share, liquid_factor, slowdown;
    bool player, by_player, on_ground, in_water, climbing, in_missing_chunk, flies, jump, hold;

    bool past_rim, lands, left_platform;
    double fall_speed;
};

struct ground {
    bool found;
    struct plain_block block;
    const struct plain_body *platform;
};

/* move.c: takes velocity and momentum on the axes that VXS_FLAG_BLOCKED_ bits name. */
void stop(struct tick *t, uint32_t axes);

/* abilities.c */
void change_stance(struct tick *t);
void take_stance(struct tick *t, uint32_t stance);
double stance_height(const vxs_rules *rules, uint32_t stance);
double jump_speed(const struct tick *t);
bool takes_off(struct tick *t);
double floating_rise(struct tick *t);
double rise_in_current(const struct tick *t, double factor);
double speed_among_others(struct tick *t, double speed);
void step_down(struct tick *t, struct travel *travel);
void bounce(struct tick *t, struct travel travel);
void fade_momentum(struct tick *t);

/* escape.c */
void make_room(struct tick *t);

/* platforms.c */
struct travel move_on(const struct tick *t, struct travel start, vxs_vec3 delta);
struct ground ground_at(const struct tick *t, vxs_vec3 feet, bool at_start);
const struct plain_body *ladder_beside(const struct plain_world *world, vxs_box box);
void ride_platform(struct tick *t);
void yield_to_platforms(struct tick *t, struct travel *travel);
void change_platforms(struct tick *t, struct travel travel);

#endif
