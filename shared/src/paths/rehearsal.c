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
        struct intent intent;
        vxsi_pilot(build, &body, &collider, to, leg, rules->walk_speed, &intent);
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
