#include "triggers.h"
#include "../blocks/cursor.h"
#include "events.h"

#define NO_TYPE UINT32_MAX

/* Looks for the lowest trigger type above `after` that a line reaches. */
struct trigger_search {
    struct line line;
    uint32_t after, type;
    struct crossing reached; /* from the first entry to the last exit */
    struct zone first, last;
    vxs_body_id platform; /* in whose coordinates the line is, or 0 */
};

static void try_cell(void *context, vxs_cell cell, uint32_t id, const struct block *block) {
    struct trigger_search *search = context;
    vxs_box box = box_moved(UNIT_BOX, corner_of(cell));
    struct crossing crossing;
    if (!(block->features & BLOCK_TRIGGER) || id <= search->after || id > search->type ||
        !vxsi_crosses(&search->line, &box, &crossing))
        return;
    if (id < search->type)
        search->reached = (struct crossing){2, -1, 0};
    search->type = id;
    struct zone zone = {id, cell.x, cell.y, cell.z, search->platform};
    if (crossing.enter < search->reached.enter) {
        search->reached.enter = crossing.enter;
        search->first = zone;
    }
    if (crossing.leave > search->reached.leave) {
        search->reached.leave = crossing.leave;
        search->last = zone;
    }
}

static void search_hulls(const vxs_world *world, struct trigger_search *search) {
    const struct line line = search->line;
    vxs_box end = box_moved(line.box, line.delta);
    EACH_PLATFORM_NEAR(platform, &world->platforms, box_around(line.box, end)) {
        if (!platform->hull)
            continue;
        vxs_box from = vxsi_box_into(&platform->was, &line.box);
        vxs_box to = vxsi_box_into(&platform->now, &end);
        vxs_box region = box_around(from, to);
        struct span cells = vxsi_cells_near(platform, &region);
        search->line = (struct line){from, vec_sub(bottom_of(&to), bottom_of(&from))};
        search->platform = platform->id;
        vxsi_each_cell(platform->grid, &cells, KIND_SPECIAL, try_cell, search);
    }
    search->line = line;
    search->platform = 0;
}

static void find_next_trigger(const vxs_world *world, struct trigger_search *search, uint32_t after) {
    search->after = after;
    search->type = NO_TYPE;
    uint32_t stretches = vxsi_stretches_of(&search->line);
    for (uint32_t i = 0; i < stretches; i++) {
        struct span cells = span_of(vxsi_stretch_box(&search->line, i, stretches), 0);
        vxsi_each_cell(&world->terrain, &cells, KIND_SPECIAL, try_cell, search);
    }
    if (world->bodies.cold[HULLS].row_count > 0)
        search_hulls(world, search);
}

static void report_trigger(vxs_world *world, uint32_t place, uint32_t type, struct zone zone) {
    vxsi_report(
        world, place,
        &(vxs_event){
            .type = type, .other = zone.platform, .block = zone.block, .cell = {zone.x, zone.y, zone.z}});
}

/* Both the remembered types and the reached ones come in rising order. */
void vxsi_follow_triggers(vxs_world *world, uint32_t place, const struct line *line) {
    const struct zone *before = row_of(world, ZONES, place);
    size_t count = size_of_row(before) / sizeof *before;
    struct table *now = &world->events.zones;
    now->count = 0;
    struct trigger_search search = {.line = *line};
    size_t old = 0;
    for (find_next_trigger(world, &search, 0);; find_next_trigger(world, &search, search.type)) {
        for (; old < count && before[old].block < search.type; old++)
            report_trigger(world, place, VXS_EVENT_LEAVE, before[old]);
        if (search.type == NO_TYPE)
            break;
        if (old < count && before[old].block == search.type)
            old++;
        else
            report_trigger(world, place, VXS_EVENT_ENTER, search.first);
        if (search.reached.leave < 1) {
            report_trigger(world, place, VXS_EVENT_LEAVE, search.last);
            continue;
        }
        struct zone *kept = vxsi_append_row(now, &world->memory, sizeof *kept);
        if (kept)
            *kept = search.last;
        world->events.lost |= !kept;
    }
    world->events.lost |= vxsi_copy_cold_row(&world->bodies.cold[ZONES], &world->memory, place, now->rows,
                                             now->count * sizeof *before) != VXS_OK;
}
