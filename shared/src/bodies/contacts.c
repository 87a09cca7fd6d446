#include "contacts.h"
#include "../base/sort.h"
#include "../blocks/cursor.h"
#include "../collide/line.h"
#include "events.h"
#include "neighbourhood.h"
#include "projectiles.h"

#define NO_TYPE UINT32_MAX

/* ---- Triggers ---- */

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

static NEVER_INLINE void search_hulls(const vxs_world *world, struct trigger_search *search) {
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

static bool is_far_from_triggers(const vxs_world *world, uint32_t place, const struct line *line) {
    const struct patch *patch = &world->bodies.patch[place];
    vxs_box region = box_swept(line->box, line->delta);
    faces reach = mover_from(&region);
    return !(patch->state & BLOCK_TRIGGER) && patch_covers(patch, &reach) &&
           !(world->bodies.cold[HULLS].row_count > 0 && vxsi_any_platform_near(&world->platforms, &region));
}

/* Both the remembered types and the reached ones come in rising order. */
static NEVER_INLINE void follow_triggers(vxs_world *world, uint32_t place, const struct line *line) {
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

static void report_triggers(vxs_world *world, uint32_t place) {
    vxs_vec3 moved = world->bodies.last_move[place];
    struct line line = {box_moved(box_grown(box_of(world, place), -SKIN), vec_scaled(moved, -1)), moved};
    if (row_of(world, ZONES, place) || !is_far_from_triggers(world, place, &line))
        follow_triggers(world, place, &line);
}

/* ---- Touches ---- */

struct ids {
    vxs_body_id *list;
    uint32_t count;
};

/* A fast body went right through one that reports events. */
struct pass {
    uint32_t reporter; /* its place */
    vxs_body_id other;
};

struct touch_search {
    vxs_world *world;
    uint32_t place;
    vxs_box box;
    struct ids now;    /* these grow from the start of the room for ids, */
    struct ids passed; /* and these from its end */
};

static bool may_touch(const vxs_world *world, uint32_t self, uint32_t other) {
    return self != other &&
           !((world->bodies.traits[self] | world->bodies.traits[other]) & VXS_TRAIT_PROJECTILE &&
             (vxsi_spares(world, self, other) || vxsi_spares(world, other, self)));
}

/* Whether one went right through the other. A platform is solid, so a straight line only cuts its corner. */
static bool has_passed(const struct bodies *bodies, uint32_t self, const vxs_box *own, uint32_t other,
                       const vxs_box *box) {
    struct line back = {*own, vec_sub(bodies->last_move[other], bodies->last_move[self])};
    struct crossing crossing;
    return !((bodies->traits[other] | bodies->traits[self]) & VXS_TRAIT_PLATFORM) &&
           vxsi_crosses(&back, box, &crossing);
}

/* Of two whose boxes overlap, one is a platform. Its box is only around its blocks. */
static NEVER_INLINE bool are_in_touch(const struct touch_search *search, uint32_t other, const vxs_box *box) {
    const vxs_world *world = search->world;
    bool is_platform = world->bodies.traits[other] & VXS_TRAIT_PLATFORM;
    const struct platform *platform =
        vxsi_platform_with_id(&world->platforms, world->bodies.id[is_platform ? other : search->place]);
    return !platform || vxsi_overlaps_platform(&world->platforms, platform, is_platform ? &search->box : box);
}

static void try_body(void *context, uint32_t other, const vxs_box *box) {
    struct touch_search *search = context;
    const struct bodies *bodies = &search->world->bodies;
    if (!may_touch(search->world, search->place, other))
        return;
    if (boxes_overlap(&search->box, box)) {
        if (!((bodies->traits[search->place] | bodies->traits[other]) & VXS_TRAIT_PLATFORM) ||
            are_in_touch(search, other, box))
            search->now.list[search->now.count++] = bodies->id[other];
    } else if (has_passed(bodies, search->place, &search->box, other, box)) {
        *--search->passed.list = bodies->id[other];
        search->passed.count++;
    }
}

/* A reporter searches only its own way, so a fast body looks for those that it left behind. */
static void try_reporter(void *context, uint32_t reporter, const vxs_box *box) {
    const struct touch_search *search = context;
    vxs_world *world = search->world;
    vxs_box way = box_grown(way_of(world, reporter, box), MARGIN);
    if (!world->bodies.marks[reporter].reports_events || !may_touch(world, reporter, search->place) ||
        boxes_overlap(&way, &search->box) ||
        !has_passed(&world->bodies, reporter, box, search->place, &search->box))
        return;
    struct pass *pass = vxsi_append_row(&world->events.passes, &world->memory, sizeof *pass);
    if (pass)
        *pass = (struct pass){reporter, world->bodies.id[search->place]};
    world->events.lost |= !pass;
}

static void find_passes(vxs_world *world) {
    const struct bodies *bodies = &world->bodies;
    struct table *passes = &world->events.passes;
    passes->count = 0;
    for (uint32_t place = 0; place < bodies->count; place++) {
        vxs_vec3 moved = bodies->last_move[place];
        if (greater(fabs(moved.x), fabs(moved.z)) <= bodies->width[place] &&
            fabs(moved.y) <= bodies->height[place])
            continue;
        struct touch_search search = {world, place, .box = box_of(world, place)};
        vxs_box way = way_of(world, place, &search.box);
        vxsi_each_body_near(world, &way, try_reporter, &search);
    }
    vxsi_sort(passes->rows, passes->count, sizeof(struct pass), vxsi_has_lower_id);
}

static bool has_id(struct ids ids, vxs_body_id id) {
    for (const vxs_body_id *first = ids.list; ids.count > 0;) {
        uint32_t half = ids.count / 2;
        if (first[half] == id)
            return true;
        ids.count = first[half] < id ? ids.count - half - 1 : half;
        first += first[half] < id ? half + 1 : 0;
    }
    return false;
}

/* Reports those of `some` and of `passed` that are not among the rising `known`. */
static void report_news(vxs_world *world, uint32_t place, uint32_t type, struct ids some, struct ids passed,
                        struct ids known) {
    vxs_body_id *news = vxsi_room_for_run(world, some.count + passed.count);
    if (!news)
        return;
    uint32_t count = 0;
    for (uint32_t i = 0; i < some.count; i++)
        if (!has_id(known, some.list[i]))
            news[count++] = some.list[i];
    for (uint32_t i = 0; i < passed.count; i++)
        if (!has_id(known, passed.list[i]) && !has_id(some, passed.list[i]))
            news[count++] = passed.list[i];
    vxsi_report_ids(world, place, type, count);
}

static struct ids touches_of(const vxs_world *world, uint32_t place) {
    vxs_body_id *list = row_of(world, TOUCHES, place);
    return (struct ids){list, size_of_row(list) / (uint32_t)sizeof *list};
}

/* `next_pass` goes through the passes, which are in the order of places. */
static void report_touches(vxs_world *world, uint32_t place, uint32_t *next_pass) {
    const struct pass *passes = world->events.passes.rows;
    bool was_passed = *next_pass < world->events.passes.count && passes[*next_pass].reporter == place;
    if (vxsi_has_way_to_itself(world, place) && !row_of(world, TOUCHES, place) && !was_passed)
        return;
    vxs_body_id *room = vxsi_room_for_ids(world);
    struct touch_search search = {
        world, place, box_of(world, place), {room, 0}, {room + world->bodies.count, 0}};
    vxsi_each_body_on_way(world, place, &search.box, try_body, &search);
    for (; *next_pass < world->events.passes.count && passes[*next_pass].reporter == place;
         search.passed.count++)
        *--search.passed.list = passes[(*next_pass)++].other;

    struct ids now = search.now;
    struct ids before = touches_of(world, place);
    size_t size = now.count * sizeof *room;
    if (now.count > 1)
        vxsi_sort_ids(now.list, now.count);
    if (search.passed.count == 0 && now.count == before.count &&
        (size == 0 || memcmp(now.list, before.list, size) == 0))
        return;
    report_news(world, place, VXS_EVENT_TOUCH, now, search.passed, before);
    report_news(world, place, VXS_EVENT_PART, before, search.passed, now);
    world->events.lost |=
        vxsi_copy_cold_row(&world->bodies.cold[TOUCHES], &world->memory, place, now.list, size) != VXS_OK;
}

/* ---- Both ---- */

void vxsi_report_contacts(vxs_world *world) {
    const struct bodies *bodies = &world->bodies;
    uint32_t reporters = 0;
    for (uint32_t place = 0; place < bodies->count; place++)
        reporters += bodies->marks[place].reports_events;
    if (reporters == 0)
        return;
    vxsi_prefetch_columns(bodies, COLUMNS_OF_BOXES | COLUMN_BIT(last_move) | COLUMN_BIT(id), 0,
                          bodies->count);
    find_passes(world);
    vxsi_find_neighbourhoods(world, reporters);
    for (uint32_t place = 0, next_pass = 0; place < bodies->count; place++) {
        if (!bodies->marks[place].reports_events)
            continue;
        if (world->blocks.features & BLOCK_TRIGGER)
            report_triggers(world, place);
        report_touches(world, place, &next_pass);
        if (bodies->position[place].y == void_floor(&world->terrain) && bodies->last_move[place].y < 0)
            vxsi_report(world, place, &(vxs_event){.type = VXS_EVENT_VOID});
    }
}

void vxsi_end_contacts(vxs_world *world, uint32_t place) {
    vxs_body_id id = world->bodies.id[place];
    const struct zone *zones = row_of(world, ZONES, place);
    for (size_t i = 0; i < size_of_row(zones) / sizeof *zones; i++)
        vxsi_owe_farewell(world, (struct farewell){id, 0, zones[i].block, zones[i].x, zones[i].y, zones[i].z,
                                                   .platform = zones[i].platform});
    struct ids touches = touches_of(world, place);
    for (uint32_t i = 0; i < touches.count; i++)
        vxsi_owe_farewell(world, (struct farewell){id, .other = touches.list[i]});
    vxsi_put_cold_row(&world->bodies.cold[ZONES], place, 0);
    vxsi_put_cold_row(&world->bodies.cold[TOUCHES], place, 0);
}

void vxsi_free_contacts(vxs_world *world) {
    vxsi_free_neighbourhoods(world);
    vxsi_free_rows(&world->events.passes, &world->memory, sizeof(struct pass));
    vxsi_free_rows(&world->events.zones, &world->memory, sizeof(struct zone));
}
