#include "events.h"
#include "../base/sort.h"

struct run {
    uint64_t tick;
    vxs_body_id body;
    uint32_t type;
    uint32_t subject;      /* the other body or the block of its first event */
    uint32_t first, count; /* among the ids; with a count of 0 it is one event among the details */
};

static void add_run(vxs_world *world, vxs_body_id body, uint32_t type, uint32_t subject, uint32_t first,
                    uint32_t count) {
    struct run *added = vxsi_append_row(&world->events.runs, &world->memory, sizeof *added);
    if (added)
        *added = (struct run){world->tick + 1, body, type, subject, first, count};
    world->events.lost |= !added;
}

void vxsi_announce(vxs_world *world, vxs_body_id body, const vxs_event *event) {
    struct table *details = &world->events.details;
    vxs_event *added = vxsi_append_row(details, &world->memory, sizeof *event);
    world->events.lost |= !added;
    if (!added)
        return;
    *added = *event;
    add_run(world, body, event->type, event->block ? event->block : event->other, details->count - 1, 0);
}

void vxsi_report(vxs_world *world, uint32_t place, const vxs_event *event) {
    if (world->bodies.marks[place].reports_events)
        vxsi_announce(world, world->bodies.id[place], event);
}

vxs_body_id *vxsi_room_for_run(vxs_world *world, uint32_t most) {
    struct table *ids = &world->events.ids;
    if (vxsi_reserve_rows(ids, &world->memory, sizeof(vxs_body_id), ids->count + most + 1) == VXS_OK)
        return (vxs_body_id *)ids->rows + ids->count;
    world->events.lost = true;
    return NULL;
}

void vxsi_report_ids(vxs_world *world, uint32_t place, uint32_t type, uint32_t count) {
    struct table *ids = &world->events.ids;
    vxs_body_id *first = (vxs_body_id *)ids->rows + ids->count;
    add_run(world, world->bodies.id[place], type, *first, ids->count, count);
    ids->count += count;
}

void vxsi_owe_farewell(vxs_world *world, struct farewell farewell) {
    struct farewell *added = vxsi_append_row(&world->events.farewells, &world->memory, sizeof farewell);
    if (added)
        *added = farewell;
    world->events.lost |= !added;
}

void vxsi_end_contacts(vxs_world *world, uint32_t place) {
    vxs_body_id id = world->bodies.id[place];
    const struct zone *zones = row_of(world, ZONES, place);
    for (size_t i = 0; i < size_of_row(zones) / sizeof *zones; i++)
        vxsi_owe_farewell(world, (struct farewell){id, 0, zones[i].block, zones[i].x, zones[i].y, zones[i].z,
                                                   .platform = zones[i].platform});
    const vxs_body_id *touches = row_of(world, TOUCHES, place);
    for (size_t i = 0; i < size_of_row(touches) / sizeof *touches; i++)
        vxsi_owe_farewell(world, (struct farewell){id, .other = touches[i]});
    vxsi_put_cold_row(&world->bodies.cold[ZONES], place, 0);
    vxsi_put_cold_row(&world->bodies.cold[TOUCHES], place, 0);
}

void vxsi_clear_events(struct events *events) {
    events->runs.count = events->details.count = events->ids.count = 0;
}

static bool comes_before(const void *first, const void *second) {
    const struct run *a = first;
    const struct run *b = second;
    if (a->body != b->body)
        return a->body < b->body;
    return a->type != b->type ? a->type < b->type : a->subject < b->subject;
}

static struct run *end_of_order(struct run *run, const struct run *end) {
    while (++run < end && !comes_before(run, run - 1)) {
    }
    return run;
}

/* Merges each two stretches that are in order, and gives false if there was only one. */
static bool merge_stretches(struct run *next, struct run *end, struct run *room) {
    bool merged = false;
    for (struct run *right; (right = end_of_order(next, end)) < end; merged = true) {
        const struct run *right_end = end_of_order(right, end);
        const struct run *left = memcpy(room, next, (size_t)(right - next) * sizeof *next);
        while (next < right)
            *next++ = right < right_end && comes_before(right, left) ? *right++ : *left++;
        next += right_end - right;
    }
    return merged;
}

/* It needs as much room again after the end. The last stretch, of touches, is long and so joins last. */
static void merge_sort(struct run *first, struct run *end) {
    struct run *last = end - 1;
    while (last > first && !comes_before(last, last - 1))
        last--;
    while (merge_stretches(first, last, end)) {
    }
    merge_stretches(first, end, end);
}

void vxsi_finish_events(vxs_world *world, uint32_t first_run) {
    struct events *events = &world->events;
    for (uint32_t i = 0; i < events->farewells.count; i++) {
        const struct farewell *owed = (const struct farewell *)events->farewells.rows + i;
        vxsi_announce(world, owed->body,
                      &(vxs_event){.type = owed->is_crush ? VXS_EVENT_CRUSH
                                           : owed->other  ? VXS_EVENT_PART
                                                          : VXS_EVENT_LEAVE,
                                   .other = owed->other | owed->platform,
                                   .cell = {owed->x, owed->y, owed->z},
                                   .block = owed->block});
    }
    events->farewells.count = 0;
    uint32_t count = events->runs.count - first_run;
    if (count < 2)
        return;
    bool has_room =
        vxsi_reserve_rows(&events->runs, &world->memory, sizeof(struct run), first_run + 2 * count) == VXS_OK;
    struct run *first = (struct run *)events->runs.rows + first_run;
    if (has_room)
        merge_sort(first, first + count);
    else
        vxsi_sort(first, count, sizeof *first, comes_before);
}

void vxsi_free_events(vxs_world *world) {
    struct events *events = &world->events;
    vxsi_free_rows(&events->runs, &world->memory, sizeof(struct run));
    vxsi_free_rows(&events->details, &world->memory, sizeof(vxs_event));
    vxsi_free_rows(&events->ids, &world->memory, sizeof(vxs_body_id));
    vxsi_free_rows(&events->farewells, &world->memory, sizeof(struct farewell));
}

bool vxs_next_event(const vxs_world *world, vxs_event_cursor *cursor, vxs_event *event) {
    if (!world || !cursor || !event || cursor->run >= world->events.runs.count)
        return false;
    const struct run *run = (const struct run *)world->events.runs.rows + cursor->run;
    const vxs_body_id *ids = world->events.ids.rows;
    if (run->count == 0)
        *event = ((const vxs_event *)world->events.details.rows)[run->first];
    else
        *event = (vxs_event){.type = run->type,
                             .other = ids[run->first + (cursor->item < run->count ? cursor->item : 0)]};
    event->tick = run->tick;
    event->body = run->body;
    if (++cursor->item >= run->count)
        *cursor = (vxs_event_cursor){cursor->run + 1, 0};
    return true;
}
