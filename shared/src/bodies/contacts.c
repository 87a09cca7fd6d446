#include "contacts.h"
#include "../base/sort.h"
#include "events.h"
#include "neighbourhood.h"
#include "projectiles.h"
#include "triggers.h"

/* Below one reporter in so many bodies, searching is cheaper than finding all neighbourhoods. */
#define FEWEST_REPORTERS 8
#define BATCH 256

/* ---- Touches ---- */

struct ids {
    vxs_body_id *list;
    uint32_t count;
};

struct touch_search {
    vxs_world *world;
    uint32_t place;
    vxs_box box;
    vxs_box way;       /* the space that it went through in its last move */
    struct ids now;    /* these grow from the start of the room for ids, */
    struct ids passed; /* and these, which it did not touch before, from its end */
};

ALWAYS_INLINE struct ids touches_of(const vxs_world *world, uint32_t place) {
    vxs_body_id *list = row_of(world, TOUCHES, place);
    return (struct ids){list, size_of_row(list) / (uint32_t)sizeof *list};
}

/* The ids rise. */
ALWAYS_INLINE bool has_id(struct ids ids, vxs_body_id id) {
    if (ids.count == 0)
        return false;
    for (; ids.count > 1; ids.count -= ids.count / 2)
        ids.list += ids.list[ids.count / 2] <= id ? ids.count / 2 : 0;
    return *ids.list == id;
}

static NEVER_INLINE bool touched_before(const struct touch_search *search, uint32_t other) {
    return has_id(touches_of(search->world, search->place), search->world->bodies.id[other]);
}

static NEVER_INLINE void find_way(struct touch_search *search, vxs_world *world, uint32_t place) {
    search->world = world;
    search->place = place;
    search->box = vxsi_find_box(world, place);
    search->way = box_swept(search->box, vec_scaled(world->bodies.last_move[place], -1));
}

static NEVER_INLINE bool lies_on_way(const struct touch_search *search, const vxs_box *box) {
    vxs_box region = box_grown(search->way, MARGIN);
    return boxes_overlap(&region, box);
}

static NEVER_INLINE bool may_touch(const vxs_world *world, uint32_t self, uint32_t other) {
    return self != other &&
           !((world->bodies.traits[self] | world->bodies.traits[other]) & VXS_TRAIT_PROJECTILE &&
             (vxsi_spares(world, self, other) || vxsi_spares(world, other, self)));
}

/* Whether one went right through the other. A platform is solid, so a straight line only cuts its corner. */
static NEVER_INLINE bool has_passed(const struct bodies *bodies, uint32_t self, const vxs_box *own,
                                    uint32_t other, const vxs_box *box) {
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

static NEVER_INLINE void add_passed(struct touch_search *search, uint32_t other) {
    if (touched_before(search, other))
        return;
    *--search->passed.list = search->world->bodies.id[other];
    search->passed.count++;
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
        add_passed(search, other);
    }
}

/* A reporter searches only its own way, so a fast body looks for those that it left behind. */
static void try_reporter(void *context, uint32_t place, const vxs_box *box) {
    const struct touch_search *fast = context;
    vxs_world *world = fast->world;
    if (!world->bodies.marks[place].reports_events)
        return;
    struct touch_search reporter;
    find_way(&reporter, world, place);
    if (!lies_on_way(&reporter, &fast->box) && may_touch(world, place, fast->place) &&
        has_passed(&world->bodies, place, box, fast->place, &fast->box))
        world->events.lost |= !vxsi_add_pass(world, place, fast->place);
}

static NEVER_INLINE void find_passes(vxs_world *world, uint32_t place) {
    struct touch_search search;
    find_way(&search, world, place);
    vxsi_each_body_near(world, &search.way, try_reporter, &search);
}

/* Reports those that it passed, and those of `some` that are not among the `known`. Both of these rise. */
static NEVER_INLINE void report_news(const struct touch_search *search, uint32_t type, const struct ids *some,
                                     const struct ids *known) {
    const struct ids passed = search->passed;
    vxs_body_id *news =
        some->count + passed.count ? vxsi_room_for_run(search->world, some->count + passed.count) : NULL;
    if (!news)
        return;
    uint32_t count = 0;
    for (uint32_t i = 0; i < some->count; i++) {
        news[count] = some->list[i];
        count += !has_id(*known, some->list[i]);
    }
    if (passed.count > 0) {
        memcpy(news + count, passed.list, passed.count * sizeof *news);
        count += passed.count;
        vxsi_sort_ids(news, count);
    }
    if (count > 0)
        vxsi_report_ids(search->world, search->place, type, count);
}

/* Whether its list shows that it touches the very bodies that it did, and has passed no other. */
ALWAYS_INLINE bool has_no_news(const vxs_world *world, uint32_t place) {
    struct ids before = touches_of(world, place);
    uint32_t link = neighbourhood_in(&world->events.neighbourhoods, place);
    uint32_t kept = 0;
    if (link > FIRST_LINK)
        return false;
    for (; link; link = link_at(world, link)->next, kept++)
        if (link_at(world, link)->closeness != TOUCHING ||
            !has_id(before, world->bodies.id[link_at(world, link)->other]))
            return false;
    return kept == before.count;
}

ALWAYS_INLINE void follow_link(struct touch_search *search, const struct link *link) {
    vxs_world *world = search->world;
    if (link->closeness == TOUCHING) {
        search->now.list[search->now.count++] = world->bodies.id[link->other];
    } else if (link->closeness == PASSED) {
        add_passed(search, link->other);
    } else if (link->closeness == UNCLEAR || !touched_before(search, link->other)) {
        vxs_box box = vxsi_find_box(world, link->other);
        find_way(search, world, search->place);
        if (lies_on_way(search, &box))
            try_body(search, link->other, &box);
    }
}

static NEVER_INLINE void report_touches(vxs_world *world, uint32_t place) {
    const uint32_t neighbourhood = neighbourhood_in(&world->events.neighbourhoods, place);
    vxs_body_id *room = vxsi_room_for_ids(world);
    struct touch_search search;
    search.world = world;
    search.place = place;
    search.now = (struct ids){room, 0};
    search.passed = (struct ids){room + world->bodies.count, 0};
    if (neighbourhood > FIRST_LINK)
        find_way(&search, world, place);
    if (neighbourhood & SEARCHES)
        vxsi_each_body_near(world, &search.way, try_body, &search);
    else if (neighbourhood & NEAR_STRAYS)
        vxsi_each_stray_near(world, &search.way, try_body, &search);
    for (uint32_t link = neighbourhood & FIRST_LINK; link; link = link_at(world, link)->next)
        if (!(neighbourhood & SEARCHES) || link_at(world, link)->closeness == PASSED)
            follow_link(&search, link_at(world, link));

    const struct ids before = touches_of(world, place);
    const size_t size = search.now.count * sizeof *room;
    if (search.now.count > 1)
        vxsi_sort_ids(room, search.now.count);
    if (search.passed.count == 0 && search.now.count == before.count &&
        (size == 0 || memcmp(room, before.list, size) == 0))
        return;
    report_news(&search, VXS_EVENT_TOUCH, &search.now, &before);
    report_news(&search, VXS_EVENT_PART, &before, &search.now);
    world->events.lost |=
        vxsi_copy_cold_row(&world->bodies.cold[TOUCHES], &world->memory, place, room, size) != VXS_OK;
}

/* Lists the reporters that touch, touched or search, without a branch to guess between them and the rest. */
static NEVER_INLINE uint32_t list_busy(const vxs_world *world, uint32_t place, uint32_t end, uint32_t *busy) {
    const struct marks *marks = world->bodies.marks;
    const struct table neighbourhoods = world->events.neighbourhoods;
    const struct cold_table touches = world->bodies.cold[TOUCHES];
    uint32_t count = 0;
    for (; place < end; place++) {
        if (!marks[place].reports_events)
            continue;
        busy[count] = place;
        count += (neighbourhood_in(&neighbourhoods, place) | cold_start(&touches, place)) != 0;
    }
    return count;
}

static NEVER_INLINE void report_all_touches(vxs_world *world) {
    const struct table *touches = &world->bodies.cold[TOUCHES].words;
    const uint32_t total = world->bodies.count;
    vxsi_prefetch_columns(&world->bodies, COLUMN_BIT(id), 0, total);
    prefetch(touches->rows, touches->count * sizeof(struct cold_head));
    uint32_t busy[BATCH];
    for (uint32_t first = 0; first < total; first += BATCH) {
        uint32_t count = list_busy(world, first, total - first < BATCH ? total : first + BATCH, busy);
        for (uint32_t i = 0; i < count; i++)
            if (!has_no_news(world, busy[i]))
                report_touches(world, busy[i]);
    }
}

/* ---- All contacts ---- */

static bool is_far_from_triggers(const vxs_world *world, uint32_t place, const struct line *line) {
    const struct patch *patch = &world->bodies.patch[place];
    vxs_box region = box_swept(line->box, line->delta);
    faces reach = mover_from(&region);
    return !(patch->state & BLOCK_TRIGGER) && patch_covers(patch, &reach) &&
           !(world->bodies.cold[HULLS].row_count > 0 && vxsi_any_platform_near(&world->platforms, &region));
}

static NEVER_INLINE void report_triggers(vxs_world *world, uint32_t place) {
    vxs_vec3 moved = world->bodies.last_move[place];
    struct line line = {box_moved(box_grown(vxsi_find_box(world, place), -SKIN), vec_scaled(moved, -1)),
                        moved};
    if (row_of(world, ZONES, place) || !is_far_from_triggers(world, place, &line))
        vxsi_follow_triggers(world, place, &line);
}

static NEVER_INLINE void follow_moves(vxs_world *world) {
    const struct bodies bodies = world->bodies;
    const double bottom = void_floor(&world->terrain);
    const bool has_triggers = world->blocks.features & BLOCK_TRIGGER;
    for (uint32_t place = 0; place < bodies.count; place++) {
        const vxs_vec3 *moved = &bodies.last_move[place];
        if (fabs(moved->x) > bodies.width[place] || fabs(moved->z) > bodies.width[place] ||
            fabs(moved->y) > bodies.height[place])
            find_passes(world, place);
        if (has_triggers && bodies.marks[place].reports_events)
            report_triggers(world, place);
        if (bodies.position[place].y == bottom && moved->y < 0)
            vxsi_report(world, place, &(vxs_event){.type = VXS_EVENT_VOID});
    }
}

void vxsi_report_contacts(vxs_world *world) {
    const struct bodies *bodies = &world->bodies;
    const uint32_t many = bodies->count / FEWEST_REPORTERS + 1;
    uint32_t reporters = 0;
    for (uint32_t place = 0; place < bodies->count && reporters < many; place++)
        reporters += bodies->marks[place].reports_events;
    if (reporters == 0)
        return;
    vxsi_find_neighbourhoods(world, reporters == many);
    follow_moves(world);
    report_all_touches(world);
}

void vxsi_free_contacts(vxs_world *world) {
    vxsi_free_neighbourhoods(world);
    vxsi_free_rows(&world->events.zones, &world->memory, sizeof(struct zone));
}
