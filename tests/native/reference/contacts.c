/* Enter, leave, touch, part and void. */
#include "reference.h"

struct visit {
    double enter, leave;
    vxs_cell first, last;
};

static void find_visits(const struct plain_world *world, const struct plain_body *body,
                        struct visit *visits) {
    for (int type = 0; type < MAX_ZONES; type++)
        visits[type] = (struct visit){.enter = INFINITY, .leave = -INFINITY};
    vxs_vec3 moved = body->state.last_move;
    vxs_box start = placed(grown(box_of(body), -SKIN), times(moved, -1));
    struct cells cells = cells_along(start, moved, 0);
    for (const vxs_cell *cell = cells.list; cell < cells.list + cells.count; cell++) {
        struct plain_block block = block_in(world->terrain, *cell);
        if (!block.def.trigger)
            continue;
        CHECK(block.id < MAX_ZONES);
        struct passage passage = plain_passage(start, moved, in_cell(*plain_cube.def.boxes, *cell));
        struct visit *visit = &visits[block.id];
        if (passage.found && passage.enter < visit->enter)
            *visit = (struct visit){passage.enter, visit->leave, *cell, visit->last};
        if (passage.found && passage.leave > visit->leave)
            *visit = (struct visit){visit->enter, passage.leave, visit->first, *cell};
    }
}

static void report_triggers(struct plain_world *world, struct plain_body *body) {
    struct visit visits[MAX_ZONES];
    find_visits(world, body, visits);
    for (uint32_t type = 1; type < MAX_ZONES; type++) {
        struct visit visit = visits[type];
        bool was_in = body->hidden.is_in[type];
        bool reaches = visit.enter <= 1;
        if (was_in && !reaches)
            visit.last = body->hidden.last_cell[type];
        if (reaches && !was_in)
            report(world, body, (vxs_event){.type = VXS_EVENT_ENTER, .block = type, .cell = visit.first});
        if ((reaches || was_in) && visit.leave < 1)
            report(world, body, (vxs_event){.type = VXS_EVENT_LEAVE, .block = type, .cell = visit.last});
        body->hidden.is_in[type] = visit.leave == 1;
        body->hidden.last_cell[type] = visit.leave == 1 ? visit.last : (vxs_cell){0, 0, 0};
    }
}

static bool lies_on_way(const struct plain_body *body, const struct plain_body *other) {
    vxs_box box = box_of(body);
    vxs_box way = around(box, placed(box, times(body->state.last_move, -1)));
    return plain_boxes_overlap(grown(way, MARGIN), box_of(other));
}

/* Whether they went right through each other. One that is faster than its own size counts from any side. */
static bool has_passed(const struct plain_body *body, const struct plain_body *other) {
    vxs_vec3 moved = other->state.last_move;
    bool is_fast =
        fmax(fabs(moved.x), fabs(moved.z)) > other->state.width || fabs(moved.y) > other->state.height;
    return !is(body, VXS_TRAIT_PLATFORM) && !is(other, VXS_TRAIT_PLATFORM) &&
           (lies_on_way(body, other) || (is_fast && lies_on_way(other, body))) &&
           plain_passage(box_of(body), minus(moved, body->state.last_move), box_of(other)).found;
}

static bool touches(const struct hidden *hidden, vxs_body_id id) {
    for (uint32_t i = 0; i < hidden->touch_count; i++)
        if (hidden->touches[i] == id)
            return true;
    return false;
}

static void report_touches(struct plain_world *world, struct plain_body *body) {
    const struct hidden before = body->hidden;
    struct hidden *now = &body->hidden;
    memset(now->touches, 0, sizeof now->touches);
    now->touch_count = 0;
    EACH_BODY(other, world) {
        if (other == body || spares(world, body, other) || spares(world, other, body))
            continue;
        bool overlaps = plain_boxes_overlap(box_of(body), box_of(other));
        if (overlaps)
            now->touches[now->touch_count++] = other->id;
        if (touches(&before, other->id) || !(overlaps || has_passed(body, other)))
            continue;
        report(world, body, (vxs_event){.type = VXS_EVENT_TOUCH, .other = other->id});
        if (!overlaps)
            report(world, body, (vxs_event){.type = VXS_EVENT_PART, .other = other->id});
    }
    for (uint32_t i = 0; i < before.touch_count; i++)
        if (!touches(now, before.touches[i]))
            report(world, body, (vxs_event){.type = VXS_EVENT_PART, .other = before.touches[i]});
}

void report_contacts(struct plain_world *world, struct plain_body *body) {
    report_triggers(world, body);
    report_touches(world, body);
    if (body->state.position.y == info_of(world->terrain).min_y - 256 && body->state.last_move.y < 0)
        report(world, body, (vxs_event){.type = VXS_EVENT_VOID});
}
