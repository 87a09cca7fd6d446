#include "pilot.h"
#include "../collide/sweep.h"
#include "../move/move.h"
#include "../move/velocity.h"

/* A wish on this grid stays the same for many ticks, and so costs a network nothing. */
#define WISH_STEPS 1024.0
#define LEVEL 0.05
#define CREEPING 0.6 /* m/s */
/* The share of its way that must lead into a wall before a body jumps at it, and does not just slide along.
 */
#define HEAD_ON 0.25

/* It goes no faster than it can still brake from, and asks for more than that where it has little grip. */
static vxs_vec3 wish_along(const struct tick *tick, vxs_vec3 way, bool ends_in_air, double *braking) {
    const struct body *body = tick->body;
    double grip = tick->flies ? share_of(tick->rules, tick->rules->fly_acceleration) : grip_of(tick);
    double top_speed = tick->intent->speed * factor_of(&tick->senses);
    if (grip <= 0 || top_speed <= STANDSTILL)
        return NO_VECTOR;
    double distance = sqrt(length_squared(way));
    double hold = ends_in_air ? lesser(grip, share_of(tick->rules, tick->rules->air_acceleration)) : grip;
    double rate = lesser(1, 2 * (hold > 0 ? hold : grip)) * tick->rules->tick_rate;
    *braking = top_speed / rate;
    vxs_vec3 wanted = vec_scaled(way, distance * rate > top_speed ? top_speed / distance : rate);
    vxs_vec3 asked = vec_add(body->velocity, vec_scaled(vec_sub(wanted, body->velocity), 1 / grip));
    asked = vec_sub(asked, vec_add(tick->senses.flow, body->motion.momentum));
    asked.y = tick->flies ? asked.y : 0;
    vxs_vec3 wish = vec_scaled(asked, 1 / greater(top_speed, sqrt(length_squared(asked))));
    wish = (vxs_vec3){rounded_to(wish.x, WISH_STEPS), rounded_to(wish.y, WISH_STEPS),
                      rounded_to(wish.z, WISH_STEPS)};
    /* It lines up with a gap that only just fits. A wish longer than 1 would be scaled, and so miss. */
    for (int axis = X; axis <= Z; axis += Z) {
        double offset = along(&way, axis);
        if (body->flags & blocked_on(Z - axis) && within(fabs(offset), TOUCH / 2, EXACTLY)) {
            double velocity = along(&body->velocity, axis);
            *axis_of(&wish, Z - axis) *= 0.5;
            *axis_of(&wish, axis) =
                (velocity + (offset * tick->rules->tick_rate - velocity) / grip) / top_speed;
        }
    }
    return wish;
}

/* Metres that it is about to go. Where it has little grip, that is mostly its present velocity. */
static vxs_vec3 step_of(const struct tick *tick) {
    const struct body *body = tick->body;
    vxs_vec3 wanted = vec_add(vec_scaled(tick->intent->wish, tick->intent->speed * factor_of(&tick->senses)),
                              vec_add(tick->senses.flow, body->motion.momentum));
    double grip = grip_of(tick);
    double dt = tick->rules->tick_duration;
    return (vxs_vec3){approach(body->velocity.x, wanted.x, grip) * dt, 0,
                      approach(body->velocity.z, wanted.z, grip) * dt};
}

static bool is_at_edge(const struct tick *tick) {
    vxs_vec3 step = step_of(tick);
    step.x = tick->body->flags & VXS_FLAG_BLOCKED_X ? 0 : step.x;
    step.y = -LEVEL;
    step.z = tick->body->flags & VXS_FLAG_BLOCKED_Z ? 0 : step.z;
    return vxsi_has_room(tick->collider, vec_add(tick->body->feet, step));
}

static uint32_t buttons_along(const struct tick *tick, vxs_vec3 way, enum leg leg) {
    const struct senses *senses = &tick->senses;
    uint32_t flags = tick->body->flags;
    double distance = sqrt(way.x * way.x + way.z * way.z);
    double least = greater(HEAD_ON * distance, LEVEL);
    bool at_wall = (flags & VXS_FLAG_BLOCKED_X && fabs(way.x) > least) ||
                   (flags & VXS_FLAG_BLOCKED_Z && fabs(way.z) > least);
    bool rises = way.y > LEVEL || (at_wall && leg != LEG_GLIDE && way.y > -0.5);
    if (senses->in_water)
        return bit_if(rises, VXS_BUTTON_JUMP) | bit_if(way.y < -0.5, VXS_BUTTON_HOLD);
    if (senses->climbing && !tick->on_ground)
        return bit_if(rises || (way.y > 0 && distance > NEAR_ENOUGH), VXS_BUTTON_JUMP) |
               bit_if(way.y > -LEVEL, VXS_BUTTON_HOLD);
    if (leg == LEG_WALK)
        return VXS_BUTTON_KEEPS_TO_EDGES;
    bool is_under_it = way.y > tick->rules->step_height && distance < NEAR_ENOUGH;
    /* A ledge that it only brushes may be the one to go on by. */
    bool leaps =
        leg == LEG_LEAP ? distance > 0.5 : flags & BLOCKED_SIDEWAYS && way.y > tick->rules->step_height;
    return bit_if(tick->on_ground && (at_wall || is_under_it || (leaps && is_at_edge(tick))),
                  VXS_BUTTON_JUMP);
}

double vxsi_pilot(const struct build *build, struct body *body, struct collider *collider, vxs_vec3 to,
                  enum leg leg, double speed, struct intent *intent) {
    *intent = (struct intent){.speed = leg >= LEG_TRIED ? build->rules->walk_speed : speed,
                              .slide_drag = build->slide_drag,
                              .buttons = bit_if(build->climbs_walls, VXS_BUTTON_CLIMBS_WALLS),
                              .room_ahead = DBL_MAX};
    struct tick tick;
    tick.body = body;
    tick.intent = intent;
    tick.rules = build->rules;
    tick.collider = collider;
    tick.on_ground = body->flags & VXS_FLAG_ON_GROUND;
    sense(&tick);
    tick.flies = flies_freely(body->traits, 0, tick.senses.in_water);

    vxs_vec3 way = vec_sub(to, body->feet);
    /* Going down a wall, it must stay by it, and a wish towards it would make it climb. */
    bool descends = build->climbs_walls && leg == LEG_TRIED && !tick.flies && way.y < -0.5;
    intent->speed = descends ? lesser(intent->speed, CREEPING) : intent->speed;
    double braking = 0;
    if (!descends || tick.on_ground || tick.senses.in_water)
        intent->wish = wish_along(&tick, tick.flies ? way : (vxs_vec3){way.x, 0, way.z},
                                  leg == LEG_ROUGH && way.y < -build->rules->step_height, &braking);
    if (!tick.flies)
        intent->buttons |= buttons_along(&tick, way, leg);
    return braking;
}

bool vxsi_is_settled(const struct build *build, const struct body *body) {
    if (!(body->flags & VXS_FLAG_ON_GROUND) || moves_freely(build) || is_zero(body->velocity))
        return is_in_control(body);
    vxs_box soles = body_box(build, body->feet);
    soles.max.y = soles.min.y;
    soles.min.y -= LEVEL;
    return vxsi_overlaps_blocks(build->terrain, &soles);
}

bool vxsi_has_reached(const struct build *build, const struct body *body, vxs_vec3 point, double nearness) {
    vxs_vec3 way = vec_sub(point, body->feet);
    bool is_exact = body->flags & VXS_FLAG_ON_GROUND || moves_freely(build);
    double upright =
        is_exact ? greater(nearness, NEAR_ENOUGH) : greater(nearness, 0.1 + 2 * build->rules->tick_duration);
    return way.x * way.x + way.z * way.z <= nearness * nearness && fabs(way.y) <= upright &&
           vxsi_is_settled(build, body);
}
