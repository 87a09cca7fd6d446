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
#define MAX_PENDING 256

struct grid {
    const struct bodies *bodies;
    struct flat *sums;
    uint32_t *starts;  /* by bucket: where its bodies begin in `members` and `spots` */
    uint32_t *members; /* places in order of bucket; the tree's bodies fill it from the end */
    uint32_t *spots;
    uint32_t *unsorted; /* by place: bucket and rank in it, or NO_BODY, and spot */
    uint32_t mask, stride;
    double scale;
    uint32_t pending[MAX_PENDING + GROUP][2]; /* pairs that may overlap */
    uint32_t pending_count;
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

size_t vxsi_push_room_size(uint32_t capacity) {
    return capacity * sizeof(struct flat) + shared_room_size(capacity) +
           (2 * (size_t)capacity + GROUP + ((size_t)1 << bucket_bits(capacity)) + 1) * sizeof(uint32_t);
}

static double choose_width(const struct bodies *bodies) {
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

static NEVER_INLINE void push_pending(struct grid *grid) {
    for (uint32_t i = 0; i < grid->pending_count; i++) {
        uint32_t a = grid->pending[i][0];
        uint32_t b = grid->pending[i][1];
        if (!bodies_overlap(grid->bodies, a, b))
            continue;
        struct flat term = push_term(grid->bodies, a, b);
        grid->sums[a] = (struct flat){grid->sums[a].x + term.x, grid->sums[a].z + term.z};
        grid->sums[b] = (struct flat){grid->sums[b].x - term.x, grid->sums[b].z - term.z};
    }
    grid->pending_count = 0;
}

ALWAYS_INLINE void note_pair(struct grid *grid, uint32_t a, uint32_t b) {
    grid->pending[grid->pending_count][0] = a;
    grid->pending[grid->pending_count][1] = b;
    if (++grid->pending_count == MAX_PENDING)
        push_pending(grid);
}

ALWAYS_INLINE void meet_range(struct grid *grid, uint32_t self, uint32_t first, uint32_t end) {
    do {
        uint32_t left = end - first;
        uint32_t near =
            near_spots(grid->spots[self], &grid->spots[first]) & ((1U << (left < GROUP ? left : GROUP)) - 1);
        for (; near; near &= near - 1)
            note_pair(grid, grid->members[self], grid->members[first + (uint32_t)lowest_bit(near)]);
        first += GROUP;
    } while (first < end);
}

static void meet_neighbours(struct grid *grid, const uint32_t *buckets, uint32_t count) {
    const uint32_t *starts = grid->starts;
    for (uint32_t self = 0; self < count; self++) {
        uint32_t bucket = buckets[grid->members[self] * 2] >> 8;
        uint32_t next_row = bucket + grid->stride - 1;
        if (next_row + 2 <= grid->mask) {
            meet_range(grid, self, self + 1, starts[bucket + 2]);
            meet_range(grid, self, starts[next_row], starts[next_row + 3]);
            continue;
        }
        /* Near the table's end the neighbours wrap around, so take them one by one. */
        const uint32_t around[] = {bucket, bucket + 1, next_row, next_row + 1, next_row + 2};
        for (uint32_t i = 0; i < COUNT_OF(around); i++) {
            uint32_t other = around[i] & grid->mask;
            meet_range(grid, self, i == 0 ? self + 1 : starts[other], starts[other + 1]);
        }
    }
}

/* Pairs a body that is not in the grid with those that are. */
static void meet_outsider(struct grid *grid, uint32_t self) {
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
                    note_pair(grid, self, grid->members[i]);
        }
    }
}

/* Counts the bodies of each bucket. Those for the tree go below `outsiders`, whose new start it gives. */
static uint32_t *count_buckets(struct grid *grid, uint32_t *outsiders) {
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

static uint32_t sort_into_buckets(struct grid *grid) {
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
        grid->spots[sorted] = grid->unsorted[2 * i + 1];
    }
    memset(&grid->spots[total], 0, GROUP * sizeof *grid->spots);
    return total;
}

const struct flat *vxsi_sum_pushes(struct bodies *bodies) {
    if (bodies->grid_width == 0)
        bodies->grid_width = choose_width(bodies);
    uint32_t bits = bucket_bits(bodies->count);
    struct grid grid;
    grid.bodies = bodies;
    grid.sums = bodies->push_room;
    grid.unsorted = (uint32_t *)(grid.sums + bodies->capacity);
    grid.members = grid.unsorted + shared_room_size(bodies->capacity) / sizeof(uint32_t);
    grid.spots = grid.members + bodies->capacity;
    grid.starts = grid.spots + bodies->capacity + GROUP;
    grid.mask = (1U << bits) - 1;
    /* Near the table's square root, and odd, so that bodies along either axis use all of the buckets. */
    grid.stride = (uint32_t)(sqrt(grid.mask) * 1.309) | 1U;
    grid.scale = WIDTH_UNITS / bodies->grid_width;
    grid.pending_count = 0;
    memset(grid.sums, 0, bodies->count * sizeof *grid.sums);

    uint32_t *end = grid.members + bodies->count;
    uint32_t *outsiders = count_buckets(&grid, end);
    uint32_t sorted = sort_into_buckets(&grid);
    meet_neighbours(&grid, grid.unsorted, sorted);
    for (const uint32_t *outsider = outsiders; sorted > 0 && outsider < end; outsider++)
        meet_outsider(&grid, *outsider);
    push_pending(&grid);
    if (end - outsiders > 1)
        vxsi_push_in_tree(bodies, outsiders, (uint32_t)(end - outsiders), grid.unsorted, grid.sums);
    return grid.sums;
}
