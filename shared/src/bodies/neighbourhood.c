#include "neighbourhood.h"

/* In place of the first link of a body that has no list. */
#define SEARCHES UINT32_MAX
/* Below one reporter in so many bodies, searching is cheaper. */
#define FEWEST_REPORTERS 4
#define BATCH 256

/* Links count from 1. */
struct link {
    uint32_t other, next;
};

/*
 * A sketch is a box as six numbers in one word, which wrap around: 10 bits each on x and z, and 12 on y. The
 * top bit of each is spare, to take a carry.
 */
#define SKETCH_UNITS 16 /* to a metre, on x and z */
#define SKETCH_UNITS_Y 8
#define LANES(sideways, upright) ((uint64_t)(sideways)*0x40100401U | (uint64_t)(upright)*0x1001U << 40)
#define SIGN_BITS LANES(0x100, 0x400)
/* Metres. In larger cells, two boxes together could be too long for a sketch. */
#define LARGEST_CELL 5.0

ALWAYS_INLINE uint64_t lanes_of(double low, double high, double units, uint32_t bits) {
    int32_t first;
    int32_t second;
    pair_to_ints(pair_ceil(pair_mul(pair_of(high + 2 * MARGIN, 2 * MARGIN - low), pair_splat(units))), &first,
                 &second);
    uint32_t mask = (1U << (bits - 1)) - 1;
    return ((uint32_t)first & mask) | ((uint32_t)second & mask) << bits;
}

/* As a mover: (max, -min) on each axis. */
ALWAYS_INLINE uint64_t sketch_of(const vxs_box *box) {
    return lanes_of(box->min.x, box->max.x, SKETCH_UNITS, 10) |
           lanes_of(box->min.z, box->max.z, SKETCH_UNITS, 10) << 20 |
           lanes_of(box->min.y, box->max.y, SKETCH_UNITS_Y, 12) << 40;
}

/* With the two numbers of each axis swapped. Added to another sketch, it gives the depths of their overlap.
 */
ALWAYS_INLINE uint64_t swapped(uint64_t sketch) {
    const uint64_t sideways = 0x3FF003FFU;
    const uint64_t upright = (uint64_t)0xFFF << 40;
    return (sketch & sideways) << 10 | (sketch >> 10 & sideways) | (sketch & upright) << 12 |
           (sketch >> 12 & upright);
}

/* A body that went further than the cells allow for is sketched where it ended, and searches by itself. */
static NEVER_INLINE void sketch_bodies(const vxs_world *world, double slack, uint64_t *sketches,
                                       uint32_t *firsts) {
    const struct bodies *bodies = &world->bodies;
    for (uint32_t place = 0; place < bodies->count; place++) {
        firsts[place] = SEARCHES;
        if (world->index.grid.entries[place].bucket > world->index.grid.mask)
            continue;
        vxs_box box = box_of(world, place);
        if (bodies->marks[place].reports_events && vec_within(bodies->last_move[place], slack)) {
            firsts[place] = 0;
            box = way_of(world, place, &box);
        }
        sketches[place] = sketch_of(&box);
    }
}

ALWAYS_INLINE void add_link(struct table *links, uint32_t *first, uint32_t other) {
    if (*first == SEARCHES)
        return;
    ((struct link *)links->rows)[links->count++] = (struct link){other, *first};
    *first = links->count;
}

static NEVER_INLINE bool link_pairs(vxs_world *world, uint32_t (*pairs)[2], uint32_t count) {
    struct table *links = &world->events.links;
    uint32_t *firsts = world->events.first_links.rows;
    if (vxsi_reserve_rows(links, &world->memory, sizeof(struct link), links->count + 2 * count) != VXS_OK)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        add_link(links, &firsts[pairs[i][0]], pairs[i][1]);
        add_link(links, &firsts[pairs[i][1]], pairs[i][0]);
    }
    return true;
}

/* Each member looks at the rest of its bucket and the next, and at three buckets of the next row. */
static NEVER_INLINE bool find_pairs(vxs_world *world, const uint64_t *sketches) {
    const struct grid grid = world->index.grid;
    const uint32_t total = grid.starts[grid.mask + 1];
    uint32_t pairs[BATCH][2] = {{0}};
    uint32_t count = 0;
    for (uint32_t member = 0; member < total; member++) {
        uint32_t self = grid.members[member];
        uint64_t own = swapped(sketches[self]);
        uint32_t middle = grid.buckets[member] + grid.row_stride;
        const uint32_t ranges[2][2] = {
            {member + 1, grid.starts[(grid.buckets[member] + 2) & grid.mask]},
            {grid.starts[(middle - 1) & grid.mask], grid.starts[(middle + 2) & grid.mask]}};
        for (int row = 0; row < 2; row++) {
            /* It may go round the end of the table. */
            uint32_t end = ranges[row][1] + (ranges[row][1] < ranges[row][0] ? total : 0);
            for (uint32_t next = ranges[row][0]; next < end; next++) {
                uint32_t other = grid.members[next < total ? next : next - total];
                pairs[count][0] = self;
                pairs[count][1] = other;
                count += !((own + sketches[other]) & SIGN_BITS);
                if (count == BATCH && !link_pairs(world, pairs, count))
                    return false;
                count %= BATCH;
            }
        }
    }
    return link_pairs(world, pairs, count);
}

void vxsi_find_neighbourhoods(vxs_world *world, uint32_t reporters) {
    struct events *events = &world->events;
    uint32_t count = world->bodies.count;
    events->links.count = events->first_links.count = 0;
    if (reporters < count / FEWEST_REPORTERS)
        return;
    vxsi_build_index(world);
    const struct body_index *index = &world->index;
    double cell = CELL_UNITS / index->grid.units_per_metre;
    if (index->grid.layer_stride || cell > LARGEST_CELL ||
        vxsi_reserve_rows(&events->sketches, &world->memory, sizeof(uint64_t), count) != VXS_OK ||
        vxsi_reserve_rows(&events->first_links, &world->memory, sizeof(uint32_t), count) != VXS_OK)
        return;
    /* A sixteenth of a cell covers the rounding of the grid. */
    sketch_bodies(world, cell * 15 / 16 - 2 * index->reach, events->sketches.rows, events->first_links.rows);
    events->first_links.count = find_pairs(world, events->sketches.rows) ? count : 0;
}

ALWAYS_INLINE uint32_t first_link_of(const vxs_world *world, uint32_t place) {
    const struct table *firsts = &world->events.first_links;
    return place < firsts->count ? ((const uint32_t *)firsts->rows)[place] : SEARCHES;
}

bool vxsi_has_way_to_itself(const vxs_world *world, uint32_t place) {
    return first_link_of(world, place) == 0 && world->index.stray_count + world->platform_count == 0;
}

void vxsi_each_body_on_way(vxs_world *world, uint32_t place, const vxs_box *box, body_visitor *visit,
                           void *context) {
    const struct events *events = &world->events;
    uint32_t link = first_link_of(world, place);
    vxs_box way = way_of(world, place, box);
    if (link == SEARCHES) {
        vxsi_each_body_near(world, &way, visit, context);
        return;
    }
    vxs_box region = box_grown(way, MARGIN);
    for (const struct link *links = events->links.rows; link; link = links[link - 1].next) {
        vxs_box other = box_of(world, links[link - 1].other);
        if (boxes_overlap(&region, &other))
            visit(context, links[link - 1].other, &other);
    }
    vxsi_each_stray_near(world, &way, visit, context);
}

void vxsi_free_neighbourhoods(vxs_world *world) {
    vxsi_free_rows(&world->events.sketches, &world->memory, sizeof(uint64_t));
    vxsi_free_rows(&world->events.first_links, &world->memory, sizeof(uint32_t));
    vxsi_free_rows(&world->events.links, &world->memory, sizeof(struct link));
}
