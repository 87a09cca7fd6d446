#include "neighbourhood.h"
#include "sketch.h"

/* To a cell. A way is shorter than a cell, so two together are short enough for sketches. */
#define SKETCH_UNITS (SKETCH_SIGN * 0.5)
#define BATCH 128

static void mark_members(void *context, const uint32_t *places, uint32_t count) {
    uint32_t *neighbourhoods = context;
    for (uint32_t i = 0; i < count; i++)
        neighbourhoods[places[i]] |= NEAR_STRAYS;
}

static NEVER_INLINE void mark_around_stray(const vxs_world *world, uint32_t place) {
    const struct grid *grid = &world->index.grid;
    vxs_box region = box_grown(vxsi_find_box(world, place), CELL_UNITS / grid->units_per_metre);
    vxsi_each_in_grid(grid, world->bodies.position, &region, mark_members, world->events.neighbourhoods.rows);
}

/* A body that went further than `furthest` is sketched where it ended, and searches. */
static NEVER_INLINE void sketch_ways(const vxs_world *world, double units, double furthest,
                                     uint32_t *sketches) {
    const struct bodies *bodies = &world->bodies;
    const struct grid *grid = &world->index.grid;
    uint32_t *neighbourhoods = memset(world->events.neighbourhoods.rows, 0, bodies->count * sizeof(uint32_t));
    for (uint32_t place = 0; place < bodies->count; place++) {
        pair feet = sideways(&bodies->position[place]);
        pair moved = sideways(&bodies->last_move[place]);
        bool is_member = grid->entries[place].bucket <= grid->mask;
        if (!is_member || !mask_both(pair_at_most(pair_abs(moved), pair_splat(furthest)))) {
            neighbourhoods[place] = SEARCHES;
            moved = pair_splat(0);
            if (!is_member)
                mark_around_stray(world, place);
        }
        pair start = pair_sub(feet, moved);
        pair reach = pair_splat(reach_of_body(world, place) + 2 * MARGIN);
        sketches[place] = sketch_of(pair_mul(pair_add(reach, pair_greater(feet, start)), pair_splat(units)),
                                    pair_mul(pair_sub(reach, pair_lesser(feet, start)), pair_splat(units)));
    }
}

/* It is sure only by a margin, so that its rounding plays no part. */
ALWAYS_INLINE enum closeness closeness_of(const struct bodies *bodies, uint32_t a, uint32_t b) {
    if ((bodies->traits[a] | bodies->traits[b]) & (VXS_TRAIT_LYING | VXS_TRAIT_PROJECTILE))
        return UNCLEAR;
    pair apart = pair_sub(sideways(&bodies->position[a]), sideways(&bodies->position[b]));
    pair moved = pair_sub(sideways(&bodies->last_move[a]), sideways(&bodies->last_move[b]));
    pair before = pair_sub(apart, moved);
    pair nearest =
        pair_greater(pair_lesser(apart, before), pair_sub(pair_splat(0), pair_greater(apart, before)));
    pair reach = pair_splat((bodies->width[a] + bodies->width[b]) * 0.5);

    pair feet = pair_of(bodies->position[a].y, bodies->position[b].y);
    pair rise = pair_of(bodies->last_move[a].y, bodies->last_move[b].y);
    pair above = pair_sub(pair_sub(feet, pair_swap(feet)), pair_of(bodies->height[b], bodies->height[a]));
    pair least_above = pair_lesser(above, pair_sub(above, pair_sub(rise, pair_swap(rise))));

    pair gaps = pair_greater(pair_sub(pair_abs(apart), reach), above);
    pair least_gaps = pair_greater(pair_sub(nearest, reach), least_above);
    return (enum closeness)(mask_both(pair_below(least_gaps, pair_splat(MARGIN))) +
                            mask_both(pair_below(gaps, pair_splat(MARGIN))) +
                            mask_both(pair_below(gaps, pair_splat(-MARGIN))));
}

ALWAYS_INLINE void add_link(struct table *links, uint32_t *neighbourhood, uint32_t other,
                            enum closeness closeness) {
    uint32_t before = *neighbourhood;
    ((struct link *)links->rows)[links->count++] = (struct link){other, before & FIRST_LINK, closeness};
    *neighbourhood = (before & ~FIRST_LINK) | links->count;
}

static NEVER_INLINE bool link_pairs(vxs_world *world, uint32_t (*pairs)[2], uint32_t count) {
    struct events *events = &world->events;
    if (vxsi_reserve_rows(&events->links, &world->memory, sizeof(struct link),
                          events->links.count + 2 * count) != VXS_OK)
        return false;
    enum closeness found[BATCH + SKETCH_GROUP];
    const struct bodies bodies = world->bodies;
    uint32_t close = 0;
    for (uint32_t i = 0; i < count; i++) {
        found[close] = closeness_of(&bodies, pairs[i][0], pairs[i][1]);
        memmove(pairs[close], pairs[i], sizeof *pairs);
        close += found[close] != APART;
    }
    struct table links = events->links;
    uint32_t *neighbourhoods = events->neighbourhoods.rows;
    for (uint32_t i = 0; i < close; i++) {
        uint32_t a = pairs[i][0];
        uint32_t b = pairs[i][1];
        add_link(&links, &neighbourhoods[a], b, found[i]);
        add_link(&links, &neighbourhoods[b], a, found[i]);
    }
    events->links.count = links.count;
    return true;
}

/* A member of the grid, and a range of others. It may go round the end of the table. */
struct meeting {
    uint32_t self, first, end;
};

static NEVER_INLINE bool hold_meetings(vxs_world *world, const struct meeting *meetings, uint32_t count) {
    const uint32_t *sketches = world->events.sketches.rows;
    const uint32_t *members = world->index.grid.members;
    const uint32_t total = world->events.sketches.count;
    uint32_t pairs[BATCH + SKETCH_GROUP][2];
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct meeting rest = meetings[i];
        do {
            uint32_t length = (rest.end < rest.first ? total : rest.end) - rest.first;
            length = length < SKETCH_GROUP ? length : SKETCH_GROUP;
            uint32_t over = sketches_over(sketches[rest.self], &sketches[rest.first]) & ((1U << length) - 1);
            for (; over; over &= over - 1, found++) {
                pairs[found][0] = members[rest.self];
                pairs[found][1] = members[rest.first + (uint32_t)lowest_bit(over)];
            }
            if (found >= BATCH) {
                if (!link_pairs(world, pairs, found))
                    return false;
                found = 0;
            }
            rest.first = rest.first == total ? 0 : rest.first + length;
        } while (rest.first != rest.end);
    }
    return link_pairs(world, pairs, found);
}

/* Whether a sketch in the first group of a range overlaps, or the range goes on after that. */
ALWAYS_INLINE bool is_worth_holding(const uint32_t *sketches, struct meeting meeting) {
    uint32_t over = sketches_over(sketches[meeting.self], &sketches[meeting.first]);
    return (uint32_t)lowest_bit(over | 1U << SKETCH_GROUP) < meeting.end - meeting.first;
}

/* Each member looks at the rest of its bucket and the next, and at three buckets of the next row. */
static NEVER_INLINE bool find_pairs(vxs_world *world) {
    const struct grid grid = world->index.grid;
    const uint32_t *sketches = world->events.sketches.rows;
    struct meeting meetings[2 * BATCH];
    for (uint32_t self = 0, total = world->events.sketches.count; self < total;) {
        struct meeting *next = meetings;
        for (uint32_t end = total - self < BATCH ? total : self + BATCH; self < end; self++) {
            uint32_t bucket = grid.buckets[self];
            uint32_t middle = bucket + grid.row_stride;
            struct meeting beside = {self, self + 1, grid.starts[(bucket + 2) & grid.mask]};
            struct meeting ahead = {self, grid.starts[(middle - 1) & grid.mask],
                                    grid.starts[(middle + 2) & grid.mask]};
            bool worth[] = {is_worth_holding(sketches, beside), is_worth_holding(sketches, ahead)};
            *next = beside;
            next += worth[0];
            *next = ahead;
            next += worth[1];
        }
        if (!hold_meetings(world, meetings, (uint32_t)(next - meetings)))
            return false;
    }
    return true;
}

static bool link_all(vxs_world *world) {
    struct table *sketches = &world->events.sketches;
    const struct grid *grid = &world->index.grid;
    vxsi_build_index(world);
    if (grid->layer_stride || vxsi_reserve_rows(sketches, &world->memory, sizeof(uint32_t),
                                                world->bodies.count + SKETCH_GROUP) != VXS_OK)
        return false;
    uint32_t *by_place = vxsi_room_for_ids(world);
    double units = grid->units_per_metre * SKETCH_UNITS / CELL_UNITS;
    /* Those that met must be in neighbouring cells. A sixteenth of one covers the rounding of the grid. */
    sketch_ways(world, units, (SKETCH_UNITS - 2) / units - 2 * world->index.reach, by_place);
    uint32_t *by_member = sketches->rows;
    const uint32_t *members = grid->members;
    const uint32_t total = sketches->count = grid->starts[grid->mask + 1];
    for (uint32_t member = 0; member < total; member++)
        by_member[member] = by_place[members[member]];
    memset(by_member + total, 0, SKETCH_GROUP * sizeof *by_member);
    return find_pairs(world);
}

void vxsi_find_neighbourhoods(vxs_world *world, bool has_many_reporters) {
    struct table *all = &world->events.neighbourhoods;
    const uint32_t count = world->bodies.count;
    world->events.links.count = all->count = 0;
    if (vxsi_reserve_rows(all, &world->memory, sizeof(uint32_t), count) != VXS_OK)
        return;
    all->count = count;
    if (has_many_reporters && link_all(world))
        return;
    world->events.links.count = 0;
    for (uint32_t *first = all->rows, *next = first; next < first + count; next++)
        *next = SEARCHES;
}

bool vxsi_add_pass(vxs_world *world, uint32_t reporter, uint32_t other) {
    struct table *links = &world->events.links;
    if (reporter >= world->events.neighbourhoods.count ||
        vxsi_reserve_rows(links, &world->memory, sizeof(struct link), links->count + 1) != VXS_OK)
        return false;
    add_link(links, (uint32_t *)world->events.neighbourhoods.rows + reporter, other, PASSED);
    return true;
}

void vxsi_free_neighbourhoods(vxs_world *world) {
    vxsi_free_rows(&world->events.sketches, &world->memory, sizeof(uint32_t));
    vxsi_free_rows(&world->events.neighbourhoods, &world->memory, sizeof(uint32_t));
    vxsi_free_rows(&world->events.links, &world->memory, sizeof(struct link));
}
