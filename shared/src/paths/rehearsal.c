#include "rehearsal.h"
#include "../move/move.h"

/* Seconds that a rehearsal may take, and more for each metre; and for which it may get no nearer. */
#define REHEARSAL_TIME 1.5
#define REHEARSAL_TIME_A_METRE 0.75
#define PATIENCE 0.8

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

/* A scratch body on its way to a point. */
struct rehearsal {
    const struct build *build;
    struct body body;
    struct patch patch;
    struct collider collider;
    double last_held; /* the height at which it was last in control */
    bool is_in_hazard;
};

static void begin(struct rehearsal *rehearsal, const struct build *build, const struct body *body) {
    rehearsal->build = build;
    rehearsal->body = *body;
    rehearsal->patch.state = 0;
    begin_collider(&rehearsal->collider, build->terrain, &rehearsal->patch,
                   standing_outline(build->width, build->height));
    rehearsal->last_held = body->feet.y;
    rehearsal->is_in_hazard = is_in_hazard(build, body);
}

/* False when the body comes to harm. One that began in a hazard may get out. */
static bool play_tick(struct rehearsal *rehearsal, vxs_vec3 to, enum leg leg, double speed) {
    const struct build *build = rehearsal->build;
    struct body *body = &rehearsal->body;
    struct intent intent;
    vxsi_pilot(build, body, &rehearsal->collider, to, leg, speed, &intent);
    vxsi_move(body, &intent, build->rules, &rehearsal->collider);
    bool was_in_hazard = rehearsal->is_in_hazard;
    rehearsal->is_in_hazard = is_in_hazard(build, body);
    /* A liquid or a ladder is felt a tick after the body came into it. */
    double fallen = rehearsal->last_held - body->feet.y +
                    (body->flags & VXS_FLAG_ON_GROUND ? 0 : 2 * body->last_move.y - 0.5);
    rehearsal->last_held = is_in_control(body) ? body->feet.y : rehearsal->last_held;
    return (was_in_hazard || !rehearsal->is_in_hazard) && fallen <= build->max_drop + TOUCH;
}

bool vxsi_rehearse(const struct build *build, struct body start, vxs_vec3 to, enum leg leg, double within) {
    struct rehearsal rehearsal;
    begin(&rehearsal, build, &start);
    const struct body *body = &rehearsal.body;
    double dt = build->rules->tick_duration;
    vxs_box room = room_to_rehearse(build, body->feet, to, leg);
    double nearest = distance_between(body->feet, to);
    double time_left = REHEARSAL_TIME + REHEARSAL_TIME_A_METRE * lesser(nearest, HIGHEST_WALL);
    double patience = PATIENCE;
    while (time_left > 0 && patience > 0) {
        if (!play_tick(&rehearsal, to, leg, build->rules->walk_speed) ||
            !box_holds(&room, &(vxs_box){body->feet, body->feet}))
            return false;
        double distance = distance_between(body->feet, to);
        if (vxsi_has_reached(build, body, to, NEAR_ENOUGH) ||
            (distance <= within && vxsi_is_settled(build, body)))
            return !rehearsal.is_in_hazard;
        bool is_nearer = distance < nearest - SKIN;
        if (!is_nearer && body->flags & VXS_FLAG_ON_GROUND && body->landing_speed > 0 &&
            body->flags & BLOCKED_SIDEWAYS)
            return false;
        time_left -= dt;
        patience = is_nearer || !is_in_control(body) ? PATIENCE : patience - dt;
        nearest = is_in_control(body) ? lesser(nearest, distance) : nearest;
    }
    return false;
}

bool vxsi_stays_safe(const struct build *build, const struct body *start, vxs_vec3 to, enum leg leg,
                     double speed, double seconds) {
    struct rehearsal rehearsal;
    begin(&rehearsal, build, start);
    for (uint32_t ticks = 1; ticks <= LONGEST_FALL * build->rules->tick_rate; ticks++) {
        if (!play_tick(&rehearsal, to, leg, speed))
            return false;
        if (ticks >= seconds * build->rules->tick_rate && vxsi_is_settled(build, &rehearsal.body))
            break;
    }
    return true;
}
