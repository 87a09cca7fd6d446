/* What a move works on: the state of one body, and what it is told to do. */
#ifndef VXS_MOVE_BODY_H
#define VXS_MOVE_BODY_H

#include "../base/geometry.h"

/*
 * What a rule must remember from one tick to the next. Each line is saved, hashed and sent, keeps its body
 * awake while it changes, and goes back to zero on a ride.
 */
#define MOTION_FIELDS(X)                                                                                     \
    X(vxs_vec3, momentum, 0, -VXS_MAX_SPEED,                                                                 \
      VXS_MAX_SPEED)                /* the part of the velocity that steering leaves alone */                \
    X(double, grace_left, 0, 0, 60) /* seconds in which it may still jump */                                 \
    X(uint16_t, air_jumps_used, 0, 0, 1000)                                                                  \
    X(uint16_t, jump_waits, 0, 0,                                                                            \
      10000) /* ticks in which a landing makes the jump that was pressed early */                            \
    X(bool, jump_held, 0, 0, 1)                                                                              \
    X(bool, at_wall, 0, 0, 1) /* a firm body whose last move was blocked sideways */

struct motion {
    MOTION_FIELDS(VXS_FIELD)
};

#define IS_SAME_vxs_vec3(a, b) is_zero(vec_sub(a, b))
#define IS_SAME_double(a, b) ((a) == (b))
#define IS_SAME_uint16_t IS_SAME_double
#define IS_SAME_bool IS_SAME_double
#define AND_SAME(type, name, ...) &&IS_SAME_##type(a->name, b->name)

ALWAYS_INLINE bool is_same_motion(const struct motion *a, const struct motion *b) {
    return true MOTION_FIELDS(AND_SAME);
}

struct body {
    vxs_vec3 feet, velocity;
    double width, height;
    uint32_t traits, flags, stance;
    struct motion motion;

    /* A move only writes these. */
    vxs_vec3 last_move;
    double landing_speed;
};

/* Its own input, or that of the rider who steers it, and what other bodies do to it. */
struct intent {
    vxs_vec3 wish;                /* a direction in the world */
    double speed, slide_drag;     /* as in vxs_steering */
    uint32_t buttons;             /* VXS_BUTTON_ bits */
    const vxs_controls *controls; /* a player's, for those that have no such bit; NULL for a creature */
    bool by_player;
    bool by_gait;      /* its speed follows from its buttons, as a player's does */
    bool forwards;     /* and it may sprint */
    struct flat push;  /* m/s */
    double room_ahead; /* metres that a firm body may walk before it is in another */
};

#define ALWAYS_FLYING ((uint32_t)VXS_TRAIT_NO_CLIP | VXS_TRAIT_HOVERER | VXS_TRAIT_FLYER)

/* Whether it follows its wish on y too, with no gravity. */
ALWAYS_INLINE bool flies_freely(uint32_t traits, uint32_t buttons, bool in_water) {
    return traits & ALWAYS_FLYING || (traits & VXS_TRAIT_MAY_FLY && buttons & VXS_BUTTON_FLYING) ||
           (traits & VXS_TRAIT_SWIMMER && in_water);
}

#endif
