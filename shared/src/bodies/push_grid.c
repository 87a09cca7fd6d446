/*
 * Finds the bodies that push each other.
 *
 * Bodies are sorted into a grid whose cells are as wide as they are. Each then looks at its own bucket and
 * the four after it, which meets every pair once. On many floors the grid gets layers, and each also looks at
 * the nine buckets above. The few that would make this slow, being far wider than the rest or in a crowded
 * bucket, are outsiders and go to push_tree.c.
 *
 * Which bodies are outsiders decides the estimates in a pile, and stored replays depend on those.
 */
#include "push_grid.h"
#include "push_pairs.h"
#include "push_tree.h"

#define MAX_IN_BUCKET 24
#define WIDTH_STEPS 128
#define WIDTH_STEP (VXS_MAX_BODY_SIZE / WIDTH_STEPS)
#define MIN_GRID_WIDTH 0.5
#define WIDE_SHARE 64  /* at most one body in this many is left out as too wide */
#define WIDTH_UNITS 62 /* of a cell's 64: the other two cover the rounding */
#define MIN_LAYERED_BODIES 512
#define TICKS_OF_A_PILE 8 /* for which one is taken to last */
#define MEETING_BATCH 32
#define ENOUGH_CANDIDATES 176

_Static_assert(ENOUGH_CANDIDATES + MEETING_BATCH * 2 * SPOT_GROUP + 3 * MAX_IN_BUCKET + SPOT_GROUP <=
                   MAX_PAIRS,
               "a batch and a long meeting fit a list that is not yet worked off");

struct crowd {
    const vxs_world *world;
    struct grid grid;
    uint32_t *outsiders; /* they fill the grid's members from the end */
    uint32_t member_count;
    uint32_t sharing;   /* pairs that share a bucket */
    bool is_crowded;    /* a bucket has more than MAX_IN_BUCKET */
    bool all_by_weight; /* see push_pairs.h */
    double tallest;     /* in a layered grid */
};

static NEVER_INLINE double choose_width(const struct bodies *bodies) {
    uint32_t counts[WIDTH_STEPS + 1] = {0};
    for (uint32_t i = 0; i < bodies->count; i++)
        counts[-floor_to_int(-lesser(bodies->width[i], VXS_MAX_BODY_SIZE) /
                             WIDTH_STEP)]++; /* a ship is wider */
    uint32_t steps = WIDTH_STEPS;
    for (uint32_t wider = counts[steps];
         wider <= bodies->count / WIDE_SHARE && steps * WIDTH_STEP > MIN_GRID_WIDTH;)
        wider += counts[--steps];
    return steps * WIDTH_STEP;
}

/* ---- Sorting ---- */

ALWAYS_INLINE uint32_t count_outsiders(const struct crowd *crowd) {
    return (uint32_t)(crowd->grid.members + crowd->world->bodies.count - crowd->outsiders);
}

/* With a `layer_height` of 0 the grid is flat. */
static NEVER_INLINE void count_buckets(struct crowd *crowd, const vxs_world *world, double layer_height) {
    const struct bodies bodies = world->bodies;
    double width = world->push_grid_width;
    *crowd = (struct crowd){
        .world = world,
        .grid = vxsi_begin_grid(bodies.scratch, bodies.capacity, bodies.count, WIDTH_UNITS / width),
        .tallest = layer_height};
    if (layer_height > 0)
        vxsi_layer_grid(&crowd->grid, layer_height);
    const struct grid grid = crowd->grid;
    crowd->outsiders = grid.members + bodies.count;
    uint32_t sharing = 0;
    for (uint32_t place = 0; place < bodies.count; place++) {
        if (bodies.traits[place] & GHOST_TRAITS || bodies.width[place] > width) {
            grid.entries[place].bucket = NO_BUCKET;
            if (!(bodies.traits[place] & GHOST_TRAITS))
                *--crowd->outsiders = place;
            continue;
        }
        uint32_t before = grid_add(&grid, place, &bodies.position[place]);
        sharing += before;
        if (before >= MAX_IN_BUCKET)
            crowd->is_crowded = true;
    }
    crowd->sharing = sharing;
}

static NEVER_INLINE void leave_out_crowded(struct crowd *crowd) {
    const struct grid grid = crowd->grid;
    uint32_t *outsiders = crowd->outsiders;
    for (uint32_t place = 0, count = crowd->world->bodies.count; place < count; place++) {
        uint32_t bucket = grid.entries[place].bucket;
        if (bucket == NO_BUCKET)
            continue;
        /* Without a branch to guess. */
        uint32_t leaves = grid.starts[bucket] > MAX_IN_BUCKET;
        grid.entries[place].bucket = bucket | leaves * NO_BUCKET;
        outsiders[-1] = place;
        outsiders -= leaves;
    }
    crowd->outsiders = outsiders;
    for (uint32_t bucket = 0; bucket <= grid.mask; bucket++)
        if (grid.starts[bucket] > MAX_IN_BUCKET)
            grid.starts[bucket] = 0;
}

/* The height of the tallest body, if the bodies lie on many such layers; else 0. */
static NEVER_INLINE double layer_height_for(const struct bodies *bodies) {
    double tallest = 0;
    double lowest = DBL_MAX;
    double highest = -DBL_MAX;
    for (uint32_t place = 0; place < bodies->count; place++) {
        if (bodies->traits[place] & GHOST_TRAITS)
            continue;
        tallest = greater(tallest, bodies->height[place]);
        lowest = lesser(lowest, bodies->position[place].y);
        highest = greater(highest, bodies->position[place].y);
    }
    return highest - lowest > 8 * tallest ? tallest : 0;
}

/* Whether a body of a layered grid may overlap so many that a flat grid would have estimated their push. */
static NEVER_INLINE bool may_hold_pile(const struct crowd *crowd) {
    const struct grid *grid = &crowd->grid;
    for (uint32_t member = 0; member < crowd->member_count; member++) {
        uint32_t near = 0;
        uint32_t corner = grid->buckets[member] - 1 - grid->row_stride - grid->layer_stride;
        for (uint32_t row = 0; row < 9; row++) {
            uint32_t first = corner + row % 3 * grid->row_stride + row / 3 * grid->layer_stride;
            uint32_t count = grid->starts[(first + 3) & grid->mask] - grid->starts[first & grid->mask];
            near +=
                count + (count > crowd->member_count ? crowd->member_count : 0); /* around the table's end */
        }
        if (near > MAX_EXACT_PUSHES)
            return true;
    }
    return false;
}

/* Layers are taken only where they give the very sums that a flat grid would. */
static void sort_crowd(struct crowd *crowd, vxs_world *world) {
    uint32_t count = world->bodies.count;
    count_buckets(crowd, world, 0);
    world->flat_ticks -= world->flat_ticks > 0;
    bool is_stacked = world->flat_ticks == 0 && count >= MIN_LAYERED_BODIES && crowd->sharing > count;
    bool is_crowded = crowd->is_crowded;
    double layer_height =
        is_stacked && !(is_crowded && count_outsiders(crowd) > 0) ? layer_height_for(&world->bodies) : 0;
    if (layer_height > 0) {
        count_buckets(crowd, world, layer_height);
        if (!crowd->is_crowded) {
            crowd->member_count = vxsi_sort_grid(&crowd->grid, count);
            if (!is_crowded || !may_hold_pile(crowd))
                return;
        } else {
            world->flat_ticks = TICKS_OF_A_PILE;
        }
        count_buckets(crowd, world, 0);
    }
    if (is_crowded)
        leave_out_crowded(crowd);
    crowd->member_count = vxsi_sort_grid(&crowd->grid, count);
}

/* ---- Meeting ---- */

/* A candidate is two numbers in one word. The low bits choose among `others`, and the rest among `selves`. */
#define OTHER_BITS 20
#define MAX_SELVES (1U << (32 - OTHER_BITS))

_Static_assert(VXS_MAX_BODIES <= 1 << OTHER_BITS && MAX_SELVES % MEETING_BATCH == 0,
               "a candidate can name any member");

/* Those that overlap push each other. */
static NEVER_INLINE void push_candidates(const struct crowd *crowd, const uint32_t *selves,
                                         const uint32_t *others, const uint32_t *candidate,
                                         const uint32_t *end) {
    const struct bodies bodies = crowd->world->bodies;
    struct pairs pairs;
    uint32_t count = 0;
    for (; candidate < end; candidate++) {
        uint32_t self = selves[*candidate >> OTHER_BITS];
        uint32_t other = others[*candidate % (1U << OTHER_BITS)];
        pairs.self[count] = self;
        pairs.other[count] = other;
        count += bodies_overlap(&bodies, self, other);
    }
    pairs.count = count;
    pairs.all_by_weight = crowd->all_by_weight;
    if (count > 0)
        vxsi_push_pairs(crowd->world, &pairs, pushes_in_tick(crowd->world), pairs.other);
}

/* Likewise for members that were listed by `self` and some before it. Gives the list, which is empty again.
 */
ALWAYS_INLINE uint32_t *push_members(const struct crowd *crowd, uint32_t self, uint32_t *list,
                                     const uint32_t *end) {
    push_candidates(crowd, crowd->grid.members + self / MAX_SELVES * MAX_SELVES, crowd->grid.members, list,
                    end);
    return list;
}

/* A member of the grid, and those from `first` up to a bucket, which may lie beyond the table's end. */
struct meeting {
    uint32_t self, first, end_bucket;
};

/* Lists the near ones among the first `count` of a meeting, at most four, without a branch to guess. */
ALWAYS_INLINE uint32_t *list_near(const uint32_t *spots, uint32_t spot, struct meeting meeting,
                                  uint32_t count, uint32_t *next) {
    enum { NEAR = CELL_UNITS * CELL_UNITS + 1, NEVER = INT32_MIN };
    static const int32_t limits[2 * SPOT_GROUP] = {NEAR, NEAR, NEAR, NEAR, NEVER, NEVER, NEVER, NEVER};
    static const uint32_t bits_in[1 << SPOT_GROUP][SPOT_GROUP] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    uint32_t near = spots_within(spot, &spots[meeting.first], &limits[SPOT_GROUP - count]);
    store_four_sums(next, meeting.self << OTHER_BITS | meeting.first, bits_in[near]);
    return next + count_bits(near);
}

static NEVER_INLINE uint32_t *hold_long_meetings(const struct crowd *crowd, const struct meeting *meetings,
                                                 const struct meeting *end, uint32_t *list, uint32_t *next) {
    const struct grid grid = crowd->grid;
    for (; meetings < end; meetings++) {
        struct meeting rest = *meetings;
        uint32_t spot = grid.spots[rest.self];
        uint32_t last = grid.starts[rest.end_bucket & grid.mask];
        /* Twice if it goes round the end of the table. */
        for (uint32_t stop = rest.first <= last ? last : crowd->member_count;; rest.first = 0, stop = last) {
            for (; rest.first < stop; rest.first += SPOT_GROUP)
                next = list_near(grid.spots, spot, rest,
                                 stop - rest.first < SPOT_GROUP ? stop - rest.first : SPOT_GROUP, next);
            if (stop == last)
                break;
        }
        if (next >= list + ENOUGH_CANDIDATES)
            next = push_members(crowd, rest.self, list, next);
    }
    return next;
}

/*
 * Each member meets those of three buckets, whose middle is `ahead` of its own. With all bits in `own_row` it
 * also meets the rest of its own bucket and the next.
 */
static NEVER_INLINE void meet_row(const struct crowd *crowd, uint32_t ahead, uint32_t own_row) {
    const struct grid grid = crowd->grid;
    uint32_t list[MAX_PAIRS];
    uint32_t *next = list;
    for (uint32_t self = 0, count = crowd->member_count; self < count;) {
        struct meeting long_meetings[2 * MEETING_BATCH];
        struct meeting *next_long = long_meetings;
        for (uint32_t end = count - self < MEETING_BATCH ? count : self + MEETING_BATCH; self < end; self++) {
            uint32_t corner = (grid.buckets[self] + ahead - 1) & grid.mask;
            struct meeting beside = {self, self + 1, grid.buckets[self] + 2};
            struct meeting in_front = {self, grid.starts[corner], corner + 3};
            uint32_t count_beside = (grid.starts[beside.end_bucket] - beside.first) & own_row;
            uint32_t count_in_front = grid.starts[in_front.end_bucket] - in_front.first;
            if (count_beside > SPOT_GROUP || count_in_front > SPOT_GROUP) {
                *next_long++ = in_front;
                *next_long = beside;
                next_long += count_beside > 0;
                continue;
            }
            uint32_t spot = grid.spots[self];
            next = list_near(grid.spots, spot, beside, count_beside, next);
            next = list_near(grid.spots, spot, in_front, count_in_front, next);
        }
        next = hold_long_meetings(crowd, long_meetings, next_long, list, next);
        if (next >= list + ENOUGH_CANDIDATES || self % MAX_SELVES == 0 || self == count)
            next = push_members(crowd, self - 1, list, next);
    }
}

static void meet_neighbours(const struct crowd *crowd) {
    const struct grid *grid = &crowd->grid;
    meet_row(crowd, grid->row_stride, UINT32_MAX);
    for (uint32_t row = 0; grid->layer_stride && row < 3; row++)
        meet_row(crowd, grid->layer_stride + (row - 1) * grid->row_stride, 0);
}

struct outsider {
    const struct crowd *crowd;
    uint32_t place;
};

static void meet_members(void *context, const uint32_t *places, uint32_t count) {
    const struct outsider *outsider = context;
    uint32_t list[MAX_PAIRS];
    for (uint32_t i = 0; i < count; i++)
        list[i] = i;
    push_candidates(outsider->crowd, &outsider->place, places, list, list + count);
}

static NEVER_INLINE void meet_outsider(const struct crowd *crowd, uint32_t place) {
    const struct bodies *bodies = &crowd->world->bodies;
    vxs_box feet =
        standing_outline(bodies->width[place] + crowd->world->push_grid_width, bodies->height[place]);
    feet.min.y = -crowd->tallest;
    feet = box_grown(box_moved(feet, bodies->position[place]), MARGIN);
    vxsi_each_in_grid(&crowd->grid, bodies->position, &feet, meet_members, &(struct outsider){crowd, place});
}

/* `pushed` has room for a list of all bodies. With one, neither loop has a branch to guess. */
static NEVER_INLINE void turn_sums_into_velocities(const vxs_world *world, uint32_t *pushed) {
    struct flat *pushes = pushes_in_tick(world);
    uint32_t count = 0;
    for (uint32_t place = 0, end = world->bodies.count; place < end; place++) {
        pushed[count] = place;
        count += (bits_of(pushes[place].x) | bits_of(pushes[place].z)) != 0;
    }
    for (uint32_t i = 0; i < count; i++)
        pushes[pushed[i]] =
            push_velocity(&world->bodies, pushed[i], rules_of(world, pushed[i]), pushes[pushed[i]]);
}

static bool do_all_push_by_weight(const vxs_world *world) {
    const struct rule_set *sets = world->rule_sets.rows;
    bool all = world->rules.firmness == 0 && world->bodies.cold[SEATS].row_count == 0;
    for (uint32_t set = 0; all && set < world->rule_sets.count; set++)
        all = sets[set].rules.firmness == 0;
    return all;
}

NEVER_INLINE void vxsi_work_out_pushes(vxs_world *world) {
    if (world->push_grid_width == 0)
        world->push_grid_width = choose_width(&world->bodies);
    struct crowd crowd;
    sort_crowd(&crowd, world);
    crowd.all_by_weight = do_all_push_by_weight(world);
    if (!crowd.all_by_weight)
        for (uint32_t place = 0; place < world->bodies.count; place++)
            world->bodies.room_ahead[place] = VXS_MAX_MAGNITUDE;
    memset(pushes_in_tick(world), 0, world->bodies.count * sizeof(struct flat));
    meet_neighbours(&crowd);
    uint32_t outsider_count = count_outsiders(&crowd);
    for (uint32_t i = 0; crowd.member_count > 0 && i < outsider_count; i++)
        meet_outsider(&crowd, crowd.outsiders[i]);
    if (outsider_count > 1)
        vxsi_push_in_tree(world, crowd.outsiders, outsider_count, crowd.grid.buckets, crowd.all_by_weight);
    turn_sums_into_velocities(world, crowd.grid.members);
}
