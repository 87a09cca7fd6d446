/* A move while it is worked out. Each step reads what the ones before it have set. */
#ifndef VXS_MOVE_TICK_H
#define VXS_MOVE_TICK_H

#include "body.h"
#include "limits.h"
#include "senses.h"

struct tick {
    struct body *body;
    const struct intent *intent;
    const vxs_rules *rules;
    struct collider *collider;
    bool on_ground; /* as the last tick left it */

    const struct platform *platform; /* that it began the tick on, or NULL */
    vxs_vec3 carried;                /* metres that it was moved before its own move */
    struct intent turned_intent;     /* in the axes that a platform has turned it to */
    struct {
        vxs_vec3 from, carried_to; /* the second aboard */
        struct patch *patch;
    } ashore; /* what it has in the world, while it moves aboard a hull */
    struct senses senses;

    vxs_vec3 wish;
    double speed;
    struct flat target; /* the velocity that it wants */
    double share;       /* of the way there, which it goes in this tick */
    bool flies;

    vxs_vec3 asked;   /* the move that it asks for */
    vxs_vec3 allowed; /* what edges leave of that */
    bool guarded;     /* it may not end the tick without support */
    bool far_from_edges;
    struct sweep move;

    vxs_vec3 impetus; /* the part of its velocity that a moving wall may leave it */
    bool past_rim;    /* its move has left the ground that held it */
    bool ends_on_ground;
    bool left_platform; /* and has nothing under it now */
    double fall_speed;
};

ALWAYS_INLINE bool holds(const struct tick *tick, uint32_t button) {
    return tick->intent->buttons & button;
}

ALWAYS_INLINE bool is(const struct tick *tick, uint32_t traits) {
    return tick->body->traits & traits;
}

/* Once it has settled. */
ALWAYS_INLINE bool has_landed(const struct tick *tick) {
    return tick->ends_on_ground && !tick->on_ground;
}

/* The VXS_FLAG_BLOCKED_ bits of the walls that its wish presses, at this height above its feet. */
static inline uint32_t pressed_walls(const struct tick *tick, double lift) {
    vxs_vec3 feet = tick->body->feet;
    struct sweep move;
    move_collider(tick->collider, &(vxs_vec3){feet.x, feet.y + lift, feet.z},
                  &(vxs_vec3){PRESS_REACH * tick->wish.x, 0, PRESS_REACH * tick->wish.z}, &move);
    return move.blocked;
}

ALWAYS_INLINE double approach(double velocity, double target, double share) {
    return velocity + (target - velocity) * share;
}

/* Takes its velocity on the axes that VXS_FLAG_BLOCKED_ bits name. */
ALWAYS_INLINE void stop(struct body *body, uint32_t axes) {
    if (axes & VXS_FLAG_BLOCKED_X)
        body->velocity.x = body->motion.momentum.x = 0;
    if (axes & VXS_FLAG_BLOCKED_Y)
        body->velocity.y = body->motion.momentum.y = 0;
    if (axes & VXS_FLAG_BLOCKED_Z)
        body->velocity.z = body->motion.momentum.z = 0;
}

#endif
