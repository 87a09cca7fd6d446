/*
 * Finds the bodies that push each other.
 *
 * Bodies are sorted into the buckets of a grid that wraps around, so its size follows their number and not
 * their spread. Each then looks at its own bucket and the four after it, which meets every pair once. The few
 * that would make this slow, being far wider than the rest or in a crowded bucket, go to push_tree.c.
 */
#include "pair.h"
#include "push.h"

#define MAX_IN_BUCKET 24
#define WIDTH_STEPS 128
#define WIDTH_STEP (VXS_MAX_BODY_SIZE / WIDTH_STEPS)
#define MIN_GRID_WIDTH 0.5
#define WIDE_SHARE 64 /* at most one body in this many is left out as too wide */

/* A spot is x and z as 16 bits each, in 64ths of a cell. A body is at most 62 wide: 2 cover the rounding. */
#define CELL_BITS 6
#define CELL_UNITS 64
#define WIDTH_UNITS 62
#define GROUP 4 /* spots are compared this many at a time */
#define MEETING_BATCH 256
#define MAX_PAIRS 256

struct grid {
    const struct bodies *bodies;
    uint32_t *starts;  /* by bucket: where its bodies begin in `members` and `spots` */
    uint32_t *members; /* places in order of bucket; the tree's bodies fill it from the end */
    uint32_t *spots, *buckets;
    uint32_t *unsorted; /* by place: bucket and rank in it, or NO_BODY, and spot */
    uint32_t mask, stride;
    double scale;
};

static uint32_t bucket_bits(uint32_t count) {
    uint32_t bits = 6;
    while (1U << bits < count + count / 2)
        bits++;
    return bits;
}

static size_t shared_room_size(uint32_t capacity) {
    size_t unsorted = 2 * sizeof(uint32_t) * capacity;
    size_t tree = vxsi_tree_room_size(capacity);
    return tree > unsorted ? tree : unsorted;
}

SELDOM size_t vxsi_push_room_size(uint32_t capacity) {
    return shared_room_size(capacity) +
           (3 * (size_t)capacity + GROUP + ((size_t)1 << bucket_bits(capacity)) + 1) * sizeof(uint32_t);
}

static SELDOM double choose_width(const struct bodies *bodies) {
    uint32_t counts[WIDTH_STEPS + 1] = {0};
    for (uint32_t i = 0; i < bodies->count; i++)
        counts[-floor_to_int(-lesser(VXS_MAX_BODY_SIZE, fabs(bodies->width[i])) / WIDTH_STEP)]++;
    uint32_t steps = WIDTH_STEPS;
    for (uint32_t wider = counts[steps];
         wider <= bodies->count / WIDE_SHARE && steps * WIDTH_STEP > MIN_GRID_WIDTH;)
        wider += counts[--steps];
    return steps * WIDTH_STEP;
}

/* A coordinate in units. Only its low bits are kept, which is all that a grid that wraps needs. */
ALWAYS_INLINE uint32_t in_units(const struct grid *grid, double coordinate) {
    return (uint32_t)bits_of(coordinate * grid->scale + ROUNDER);
}

ALWAYS_INLINE uint32_t bucket_of(const struct grid *grid, uint32_t x, uint32_t z) {
    return ((x >> CELL_BITS) + (z >> CELL_BITS) * grid->stride) & grid->mask;
}

/* Bit i is set when spots[i] is within a cell's width of `spot`. */
ALWAYS_INLINE uint32_t near_spots(uint32_t spot, const uint32_t *spots) {
#ifdef __wasm_simd128__
    v128_t apart = wasm_i16x8_sub(wasm_v128_load(spots), wasm_i32x4_splat((int32_t)spot));
    return wasm_i32x4_bitmask(
        wasm_u32x4_le(wasm_i32x4_dot_i16x8(apart, apart), wasm_i32x4_splat(CELL_UNITS * CELL_UNITS)));
#else
    uint32_t near = 0;
    for (uint32_t i = 0; i < GROUP; i++) {
        int32_t dx = (int16_t)(spots[i] - spot);
        int32_t dz = (int16_t)((spots[i] >> 16) - (spot >> 16));
        near |= (uint32_t)((uint32_t)(dx * dx) + (uint32_t)(dz * dz) <= CELL_UNITS * CELL_UNITS) << i;
    }
    return near;
#endif
}

static NEVER_INLINE void push_pair(const struct bodies *bodies, uint32_t a, uint32_t b) {
    if (!bodies_overlap(bodies, a, b))
        return;
    struct flat term = push_term(bodies, a, b);
    add_push(bodies, a, term);
    add_push(bodies, b, (struct flat){-term.x, -term.z});
}

/* A body of the grid, and a range of the bodies after it. */
struct meeting {
    uint32_t self, first, end;
};

/* Bits 0 to GROUP - 1 are the near ones among the first of a range, and bit GROUP says that it goes on. */
ALWAYS_INLINE uint32_t worth_a_look(const uint32_t *spots, struct meeting meeting) {
    uint32_t length = meeting.end - meeting.first;
    return (near_spots(spots[meeting.self], &spots[meeting.first]) | 1U << GROUP) &
           ((1U << (length > GROUP ? GROUP + 1 : length)) - 1);
}

/* All pairs are listed first: the sums then run without a branch to guess, and their loads overlap. */
static NEVER_INLINE void hold_meetings(const struct grid *grid, const struct meeting *meetings,
                                       uint32_t count) {
    uint32_t pairs[MAX_PAIRS + 3 * MAX_IN_BUCKET][2];
    for (uint32_t i = 0; i < count;) {
        uint32_t found = 0;
        for (; i < count && found < MAX_PAIRS; i++) {
            uint32_t self = grid->members[meetings[i].self];
            for (struct meeting rest = meetings[i]; rest.first < rest.end; rest.first += GROUP) {
                uint32_t near = worth_a_look(grid->spots, rest);
                for (uint32_t k = 0; k < GROUP; k++) {
                    pairs[found][0] = self;
                    pairs[found][1] = rest.first + k;
                    found += near >> k & 1U;
                }
            }
        }
        for (uint32_t k = 0; k < found; k++)
            push_pair(grid->bodies, pairs[k][0], grid->members[pairs[k][1]]);
    }
}

static NEVER_INLINE void meet_neighbours(const struct grid *grid, uint32_t count) {
    const uint32_t *starts = grid->starts;
    const uint32_t *spots = grid->spots;
    struct meeting meetings[2 * MEETING_BATCH];
    /* From here on a body's neighbours wrap around the table's end. */
    uint32_t wrapping = starts[grid->mask - grid->stride];
    for (uint32_t self = 0; self < wrapping;) {
        uint32_t held = 0;
        for (uint32_t end = wrapping - self < MEETING_BATCH ? wrapping : self + MEETING_BATCH; self < end;
             self++) {
            const uint32_t *row = &starts[grid->buckets[self]];
            struct meeting beside = {self, self + 1, row[2]};
            struct meeting below = {self, row[grid->stride - 1], row[grid->stride + 2]};
            meetings[held] = beside;
            held += worth_a_look(spots, beside) != 0;
            meetings[held] = below;
            held += worth_a_look(spots, below) != 0;
        }
        hold_meetings(grid, meetings, held);
    }
    for (uint32_t self = wrapping; self < count; self++) {
        const uint32_t offsets[] = {0, 1, grid->stride - 1, grid->stride, grid->stride + 1};
        for (uint32_t i = 0; i < COUNT_OF(offsets); i++) {
            uint32_t bucket = (grid->buckets[self] + offsets[i]) & grid->mask;
            meetings[i] = (struct meeting){self, i == 0 ? self + 1 : starts[bucket], starts[bucket + 1]};
        }
        hold_meetings(grid, meetings, COUNT_OF(offsets));
    }
}

/* Pairs a body that is not in the grid with those that are. */
static NEVER_INLINE void meet_outsider(struct grid *grid, uint32_t self) {
    const struct bodies *bodies = grid->bodies;
    uint32_t reach = (uint32_t)((bodies->width[self] + bodies->grid_width) * 0.5 * grid->scale) + 2;
    uint32_t x = in_units(grid, bodies->position[self].x) - reach;
    uint32_t z = in_units(grid, bodies->position[self].z) - reach;
    uint32_t columns = (x % CELL_UNITS + 2 * reach) / CELL_UNITS + 1;
    for (uint32_t rows = (z % CELL_UNITS + 2 * reach) / CELL_UNITS + 1; rows > 0; rows--, z += CELL_UNITS) {
        for (uint32_t column = 0; column < columns; column++) {
            uint32_t bucket = (bucket_of(grid, x, z) + column) & grid->mask;
            /* Two rows can share a bucket, and a pair must count once. */
            for (uint32_t i = grid->starts[bucket]; i < grid->starts[bucket + 1]; i++)
                if (((grid->spots[i] >> 16) ^ (z & 0xFFFFU)) >> CELL_BITS == 0)
                    push_pair(bodies, self, grid->members[i]);
        }
    }
}

/* Counts the bodies of each bucket. Those for the tree go below `outsiders`, whose new start it gives. */
static NEVER_INLINE uint32_t *count_buckets(struct grid *grid, uint32_t *outsiders) {
    const struct bodies *bodies = grid->bodies;
    uint32_t *counts = grid->starts;
    uint32_t *unsorted = grid->unsorted;
    memset(counts, 0, (grid->mask + 2) * sizeof *counts);
    bool crowded = false;
    for (size_t i = 0; i < bodies->count; i++) {
        unsorted[2 * i] = NO_BODY;
        if (bodies->traits[i] & GHOST_TRAITS)
            continue;
        if (bodies->width[i] > bodies->grid_width) {
            *--outsiders = (uint32_t)i;
            continue;
        }
        uint32_t x = in_units(grid, bodies->position[i].x);
        uint32_t z = in_units(grid, bodies->position[i].z);
        uint32_t bucket = bucket_of(grid, x, z);
        uint32_t rank = counts[bucket]++;
        crowded |= rank >= MAX_IN_BUCKET;
        unsorted[2 * i] = bucket << 8 | (rank & 255U);
        unsorted[2 * i + 1] = (x & 0xFFFFU) | z << 16;
    }
    if (!crowded)
        return outsiders;

    for (size_t i = 0; i < bodies->count; i++) {
        if (unsorted[2 * i] != NO_BODY && counts[unsorted[2 * i] >> 8] > MAX_IN_BUCKET) {
            unsorted[2 * i] = NO_BODY;
            *--outsiders = (uint32_t)i;
        }
    }
    for (uint32_t bucket = 0; bucket <= grid->mask; bucket++)
        if (counts[bucket] > MAX_IN_BUCKET)
            counts[bucket] = 0;
    return outsiders;
}

static NEVER_INLINE uint32_t sort_into_buckets(struct grid *grid) {
    uint32_t total = 0;
    for (uint32_t bucket = 0; bucket <= grid->mask + 1; bucket++) {
        uint32_t count = grid->starts[bucket];
        grid->starts[bucket] = total;
        total += count;
    }
    for (size_t i = 0; i < grid->bodies->count; i++) {
        uint32_t entry = grid->unsorted[2 * i];
        if (entry == NO_BODY)
            continue;
        uint32_t sorted = grid->starts[entry >> 8] + (entry & 255U);
        grid->members[sorted] = (uint32_t)i;
        grid->buckets[sorted] = entry >> 8;
        grid->spots[sorted] = grid->unsorted[2 * i + 1];
    }
    memset(&grid->spots[total], 0, GROUP * sizeof *grid->spots);
    return total;
}

void vxsi_sum_pushes(struct bodies *bodies) {
    if (bodies->grid_width == 0)
        bodies->grid_width = choose_width(bodies);
    uint32_t bits = bucket_bits(bodies->count);
    struct grid grid;
    grid.bodies = bodies;
    grid.unsorted = bodies->push_room;
    grid.members = grid.unsorted + shared_room_size(bodies->capacity) / sizeof(uint32_t);
    grid.buckets = grid.members + bodies->capacity;
    grid.spots = grid.buckets + bodies->capacity;
    grid.starts = grid.spots + bodies->capacity + GROUP;
    grid.mask = (1U << bits) - 1;
    /* Near the table's square root, and odd, so that bodies along either axis use all of the buckets. */
    grid.stride = (uint32_t)(sqrt(grid.mask) * 1.309) | 1U;
    grid.scale = WIDTH_UNITS / bodies->grid_width;
    memset(bodies->last_move, 0, bodies->count * sizeof *bodies->last_move);

    uint32_t *end = grid.members + bodies->count;
    uint32_t *outsiders = count_buckets(&grid, end);
    uint32_t sorted = sort_into_buckets(&grid);
    meet_neighbours(&grid, sorted);
    for (const uint32_t *outsider = outsiders; sorted > 0 && outsider < end; outsider++)
        meet_outsider(&grid, *outsider);
    if (end - outsiders > 1)
        vxsi_push_in_tree(bodies, outsiders, (uint32_t)(end - outsiders), grid.unsorted);
}
