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

/* Seconds that a rehearsal may take, and more for each metre; and for which it may get no nearer. */
#define REHEARSAL_TIME 1.5
#define REHEARSAL_TIME_A_METRE 0.75
#define PATIENCE 0.8

/* It goes no faster than it can still brake from, and asks for more than that where it has little grip. */
static vxs_vec3 wish_along(const struct tick *tick, vxs_vec3 way, bool ends_in_air) {
    const struct body *body = tick->body;
    double grip = tick->flies ? share_of(tick->rules, tick->rules->fly_acceleration) : grip_of(tick);
    double top_speed = tick->intent->speed * factor_of(&tick->senses);
    if (grip <= 0 || top_speed <= STANDSTILL)
        return NO_VECTOR;
    double distance = sqrt(length_squared(way));
    double braking = ends_in_air ? lesser(grip, share_of(tick->rules, tick->rules->air_acceleration)) : grip;
    double rate = lesser(1, 2 * (braking > 0 ? braking : grip)) * tick->rules->tick_rate;
    vxs_vec3 wanted = vec_scaled(way, distance * rate > top_speed ? top_speed / distance : rate);
    vxs_vec3 asked = vec_add(body->velocity, vec_scaled(vec_sub(wanted, body->velocity), 1 / grip));
    asked = vec_sub(asked, vec_add(tick->senses.flow, body->motion.momentum));
    asked.y = tick->flies ? asked.y : 0;
    vxs_vec3 wish = vec_scaled(asked, 1 / greater(top_speed, sqrt(length_squared(asked))));
    return (vxs_vec3){rounded_to(wish.x, WISH_STEPS), rounded_to(wish.y, WISH_STEPS),
                      rounded_to(wish.z, WISH_STEPS)};
}

static bool is_at_edge(const struct tick *tick, vxs_vec3 wish) {
    vxs_vec3 next =
        vec_add(tick->body->feet, vec_scaled(wish, tick->intent->speed * tick->rules->tick_duration));
    next.y -= LEVEL;
    return vxsi_has_room(tick->collider, next);
}

static uint32_t buttons_along(const struct tick *tick, vxs_vec3 way, vxs_vec3 wish, enum leg leg) {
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
    return bit_if(tick->on_ground && (at_wall || is_under_it ||
                                      (leg == LEG_LEAP && distance > 0.5 && is_at_edge(tick, wish))),
                  VXS_BUTTON_JUMP);
}

struct intent vxsi_pilot(const struct build *build, struct body *body, struct collider *collider, vxs_vec3 to,
                         enum leg leg, double speed) {
    struct intent intent = {.speed = leg >= LEG_TRIED ? build->rules->walk_speed : speed,
                            .slide_drag = build->slide_drag,
                            .buttons = bit_if(build->climbs_walls, VXS_BUTTON_CLIMBS_WALLS),
                            .room_ahead = DBL_MAX};
    struct tick tick;
    tick.body = body;
    tick.intent = &intent;
    tick.rules = build->rules;
    tick.collider = collider;
    tick.on_ground = body->flags & VXS_FLAG_ON_GROUND;
    sense(&tick);
    tick.flies = flies_freely(body->traits, 0, tick.senses.in_water);

    vxs_vec3 way = vec_sub(to, body->feet);
    /* Going down a wall, it must stay by it, and a wish towards it would make it climb. */
    bool descends = build->climbs_walls && leg == LEG_TRIED && !tick.flies && way.y < -0.5;
    intent.speed = descends ? lesser(intent.speed, CREEPING) : intent.speed;
    if (!descends || tick.on_ground || tick.senses.in_water)
        intent.wish = wish_along(&tick, tick.flies ? way : (vxs_vec3){way.x, 0, way.z},
                                 leg == LEG_ROUGH && way.y < -build->rules->step_height);
    if (!tick.flies)
        intent.buttons |= buttons_along(&tick, way, intent.wish, leg);
    return intent;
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

struct body vxsi_body_at(const struct build *build, vxs_vec3 feet, bool on_ground) {
    return (struct body){feet, .width = build->width, .height = build->height, .traits = build->traits,
                         .flags = bit_if(on_ground, VXS_FLAG_ON_GROUND)};
}

static bool is_in_hazard(const struct build *build, const struct body *body) {
    vxs_box box = body_box(build, body->feet);
    return build->terrain->blocks->has_hazards && vxsi_feel(build, &box).seen & SEEN_HAZARD;
}

/* Where its feet may go. */
static vxs_box room_to_rehearse(const struct build *build, vxs_vec3 from, vxs_vec3 to, enum leg leg) {
    vxs_box room = box_grown(box_around((vxs_box){from, from}, (vxs_box){to, to}), REHEARSAL_ROOM);
    room.min.y -= leg == LEG_LEAP ? 0 : REHEARSAL_DEPTH - REHEARSAL_ROOM;
    room.max.y += build->jump;
    return room;
}

uint64_t vxsi_digest_of_rehearsal(const struct build *build, const struct body *body, vxs_vec3 to,
                                  enum leg leg) {
    vxs_box room = room_to_rehearse(build, body->feet, to, leg);
    room = box_around(body_box(build, room.min), body_box(build, room.max));
    struct span span = span_of(room, reach_of_feelers(build));
    struct cursor cursor = cursor_in(build->terrain);
    uint64_t digest = 2 * (uint64_t)leg + (body->flags & VXS_FLAG_ON_GROUND);
    for (int axis = X; axis <= Z; axis++)
        digest = mix(mix(digest + bits_of(along(&body->feet, axis))) + bits_of(along(&to, axis)));
    for (int32_t y = span.min[Y] - 2; y <= span.max[Y] + 1; y += 16) {
        for (int32_t z = span.min[Z]; z <= span.max[Z]; z++) {
            for (int32_t x = span.min[X]; x <= span.max[X]; x++) {
                uint32_t strip = strip_from(&cursor, x, y, z) & first_cells(span.max[Y] + 2 - y);
                digest = mix(digest + strip + ((uint64_t)(cursor.lower == &vxsi_missing_chunk) << 32));
                for (uint32_t left = strip & SPECIAL_BITS; left; left &= left - 1)
                    digest = mix(digest + special_id(&cursor, x, y + lowest_bit(left) / 2, z));
            }
        }
    }
    return digest;
}

bool vxsi_rehearse(const struct build *build, struct body body, vxs_vec3 to, enum leg leg, double within) {
    const vxs_rules *rules = build->rules;
    struct patch patch = {.state = 0};
    struct collider collider;
    begin_collider(&collider, build->terrain, &patch, standing_outline(build->width, build->height));
    vxs_box room = room_to_rehearse(build, body.feet, to, leg);
    double nearest = distance_between(body.feet, to);
    double time_left = REHEARSAL_TIME + REHEARSAL_TIME_A_METRE * lesser(nearest, HIGHEST_WALL);
    double patience = PATIENCE;
    double last_held = body.feet.y;
    bool was_in_hazard = is_in_hazard(build, &body); /* and may get out */
    while (time_left > 0 && patience > 0) {
        struct intent intent = vxsi_pilot(build, &body, &collider, to, leg, rules->walk_speed);
        vxsi_move(&body, &intent, rules, &collider);
        vxs_vec3 feet = body.feet;
        bool in_hazard = is_in_hazard(build, &body);
        /* A liquid or a ladder is felt a tick after the body came into it. */
        double fallen =
            last_held - feet.y + (body.flags & VXS_FLAG_ON_GROUND ? 0 : 2 * body.last_move.y - 0.5);
        if ((in_hazard && !was_in_hazard) || fallen > build->max_drop + TOUCH || feet.y < room.min.y ||
            feet.y > room.max.y || feet.x < room.min.x || feet.x > room.max.x || feet.z < room.min.z ||
            feet.z > room.max.z)
            return false;
        double distance = distance_between(feet, to);
        if (vxsi_has_reached(build, &body, to, NEAR_ENOUGH) ||
            (distance <= within && vxsi_is_settled(build, &body)))
            return !in_hazard;
        was_in_hazard = in_hazard;
        last_held = is_in_control(&body) ? feet.y : last_held;
        time_left -= rules->tick_duration;
        patience =
            distance < nearest - SKIN || !is_in_control(&body) ? PATIENCE : patience - rules->tick_duration;
        if (body.flags & VXS_FLAG_ON_GROUND && body.landing_speed > 0 && distance >= nearest - SKIN &&
            body.flags & BLOCKED_SIDEWAYS)
            return false;
        nearest = is_in_control(&body) ? lesser(nearest, distance) : nearest;
    }
    return false;
}
