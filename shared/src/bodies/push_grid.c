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
#include "push.h"
#include "push_tree.h"

#define MAX_IN_BUCKET 24
#define WIDTH_STEPS 128
#define WIDTH_STEP (VXS_MAX_BODY_SIZE / WIDTH_STEPS)
#define MIN_GRID_WIDTH 0.5
#define WIDE_SHARE 64  /* at most one body in this many is left out as too wide */
#define WIDTH_UNITS 62 /* of a cell's 64: the other two cover the rounding */
#define MEETING_BATCH 128
#define MAX_RANGES 5
#define MAX_PAIRS 256
#define MIN_LAYERED_BODIES 512

struct crowd {
    const vxs_world *world;
    struct grid grid;
    uint32_t *outsiders; /* they fill the grid's members from the end */
    uint32_t outsider_count, member_count;
    uint32_t sharing; /* pairs that share a bucket */
    uint32_t fullest; /* the most that a bucket held before one more came */
    double tallest;   /* in a layered grid */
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

ALWAYS_INLINE void leave_out(struct crowd *crowd, uint32_t place) {
    crowd->grid.entries[place].bucket = NO_BUCKET;
    *--crowd->outsiders = place;
    crowd->outsider_count++;
}

/* With a `layer_height` of 0 the grid is flat. */
static NEVER_INLINE struct crowd count_buckets(const vxs_world *world, double layer_height) {
    const struct bodies *bodies = &world->bodies;
    double width = world->push_grid_width;
    struct crowd crowd = {.world = world, .tallest = layer_height};
    struct grid grid = vxsi_begin_grid(bodies->scratch, bodies->capacity, bodies->count, WIDTH_UNITS / width);
    if (layer_height > 0)
        vxsi_layer_grid(&grid, layer_height);
    crowd.grid = grid;
    crowd.outsiders = grid.members + bodies->count;
    uint32_t sharing = 0;
    uint32_t fullest = 0;
    for (uint32_t place = 0, count = bodies->count; place < count; place++) {
        if (bodies->traits[place] & GHOST_TRAITS) {
            grid.entries[place].bucket = NO_BUCKET;
        } else if (bodies->width[place] > width) {
            leave_out(&crowd, place);
        } else {
            uint32_t before = grid_add(&grid, place, &bodies->position[place]);
            sharing += before;
            fullest = before > fullest ? before : fullest;
        }
    }
    crowd.sharing = sharing;
    crowd.fullest = fullest;
    return crowd;
}

static NEVER_INLINE struct crowd sorted(struct crowd crowd) {
    const struct grid *grid = &crowd.grid;
    uint32_t count = crowd.world->bodies.count;
    if (crowd.fullest >= MAX_IN_BUCKET) {
        for (uint32_t place = 0; place < count; place++)
            if (grid->entries[place].bucket != NO_BUCKET &&
                grid->starts[grid->entries[place].bucket] > MAX_IN_BUCKET)
                leave_out(&crowd, place);
        for (uint32_t bucket = 0; bucket <= grid->mask; bucket++)
            if (grid->starts[bucket] > MAX_IN_BUCKET)
                grid->starts[bucket] = 0;
    }
    crowd.member_count = vxsi_sort_grid(grid, count);
    return crowd;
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
static struct crowd sort_crowd(const vxs_world *world) {
    struct crowd flat = count_buckets(world, 0);
    bool is_stacked = world->bodies.count >= MIN_LAYERED_BODIES && flat.sharing > world->bodies.count;
    bool is_crowded = flat.fullest >= MAX_IN_BUCKET;
    double layer_height =
        is_stacked && !(is_crowded && flat.outsider_count > 0) ? layer_height_for(&world->bodies) : 0;
    if (layer_height == 0)
        return sorted(flat);
    struct crowd layered = sorted(count_buckets(world, layer_height));
    if (layered.fullest < MAX_IN_BUCKET && !(is_crowded && may_hold_pile(&layered)))
        return layered;
    return sorted(count_buckets(world, 0));
}

/* ---- Meeting ---- */

/* For two that overlap. */
ALWAYS_INLINE void push_pair(const vxs_world *world, uint32_t a, uint32_t b) {
    const struct bodies *bodies = &world->bodies;
    struct flat *sums = pushes_in_tick(world);
    if (!pushes_by_weight(world, a) || !pushes_by_weight(world, b)) {
        vxsi_add_push(world, a, b, &sums[a]);
        vxsi_add_push(world, b, a, &sums[b]);
        return;
    }
    struct flat term = plain_push(bodies, a, b);
    add_weighted_push(&sums[a], term, bodies->weight[a], bodies->weight[b]);
    add_weighted_push(&sums[b], (struct flat){-term.x, -term.z}, bodies->weight[b], bodies->weight[a]);
}

/* A member of the grid, and a range of the members after it. */
struct meeting {
    uint32_t self, first, end;
};

/* Bits 0 to 3 are the near ones among the first four of a range, and bit 4 says that it goes on. */
ALWAYS_INLINE uint32_t worth_a_look(const uint32_t *spots, struct meeting meeting) {
    uint32_t length = meeting.end - meeting.first;
    return (spots_within(spots[meeting.self], &spots[meeting.first], CELL_UNITS) | 1U << SPOT_GROUP) &
           ((1U << (length > SPOT_GROUP ? SPOT_GROUP + 1 : length)) - 1);
}

/* Pairs are listed first, and then sifted: neither has a branch to guess, and their loads overlap. */
static NEVER_INLINE void hold_meetings(const struct crowd *crowd, const struct meeting *meetings,
                                       uint32_t count) {
    const struct grid *grid = &crowd->grid;
    uint32_t pairs[MAX_PAIRS + 3 * MAX_IN_BUCKET][2];
    for (uint32_t i = 0; i < count;) {
        uint32_t found = 0;
        for (; i < count && found < MAX_PAIRS; i++) {
            uint32_t self = grid->members[meetings[i].self];
            for (struct meeting rest = meetings[i]; rest.first < rest.end; rest.first += SPOT_GROUP) {
                uint32_t near = worth_a_look(grid->spots, rest);
                for (uint32_t k = 0; k < SPOT_GROUP; k++) {
                    pairs[found][0] = self;
                    pairs[found][1] = rest.first + k;
                    found += near >> k & 1U;
                }
            }
        }
        uint32_t overlapping = 0;
        for (uint32_t k = 0; k < found; k++) {
            uint32_t self = pairs[k][0];
            uint32_t other = grid->members[pairs[k][1]];
            pairs[overlapping][0] = self;
            pairs[overlapping][1] = other;
            overlapping += bodies_overlap(&crowd->world->bodies, self, other);
        }
        for (uint32_t k = 0; k < overlapping; k++)
            push_pair(crowd->world, pairs[k][0], pairs[k][1]);
    }
}

/*
 * A member's meeting with those from `first` up to a bucket. Any part beyond the table's end is held at
 * once.
 */
ALWAYS_INLINE struct meeting meeting_with(const struct crowd *crowd, const struct grid *grid, uint32_t self,
                                          uint32_t first, uint32_t end_bucket) {
    struct meeting meeting = {self, first, grid->starts[end_bucket & grid->mask]};
    if (meeting.end < first) {
        hold_meetings(crowd, &(struct meeting){self, 0, meeting.end}, 1);
        meeting.end = crowd->member_count;
    }
    return meeting;
}

static NEVER_INLINE void meet_neighbours(const struct crowd *crowd) {
    const struct grid grid = crowd->grid;
    /* The middles of the rows to look at, beside its own. */
    const uint32_t rows[] = {grid.row_stride, grid.layer_stride - grid.row_stride, grid.layer_stride,
                             grid.layer_stride + grid.row_stride};
    struct meeting meetings[MAX_RANGES * MEETING_BATCH];
    for (uint32_t self = 0, count = crowd->member_count; self < count;) {
        uint32_t held = 0;
        uint32_t first = self;
        uint32_t end = count - self < MEETING_BATCH ? count : self + MEETING_BATCH;
        for (; self < end; self++) {
            struct meeting meeting = meeting_with(crowd, &grid, self, self + 1, grid.buckets[self] + 2);
            meetings[held] = meeting;
            held += worth_a_look(grid.spots, meeting) != 0;
        }
        for (uint32_t row = 0; row < (grid.layer_stride ? COUNT_OF(rows) : 1); row++) {
            for (self = first; self < end; self++) {
                uint32_t middle = grid.buckets[self] + rows[row];
                struct meeting meeting =
                    meeting_with(crowd, &grid, self, grid.starts[(middle - 1) & grid.mask], middle + 2);
                meetings[held] = meeting;
                held += worth_a_look(grid.spots, meeting) != 0;
            }
        }
        hold_meetings(crowd, meetings, held);
    }
}

struct outsider {
    const vxs_world *world;
    uint32_t place;
};

static void meet_members(void *context, uint32_t *members, uint32_t count) {
    const struct outsider *outsider = context;
    for (uint32_t i = 0; i < count; i++)
        if (bodies_overlap(&outsider->world->bodies, outsider->place, members[i]))
            push_pair(outsider->world, outsider->place, members[i]);
}

static NEVER_INLINE void meet_outsider(const struct crowd *crowd, uint32_t place) {
    const struct bodies *bodies = &crowd->world->bodies;
    vxs_box feet =
        standing_outline(bodies->width[place] + crowd->world->push_grid_width, bodies->height[place]);
    feet.min.y = -crowd->tallest;
    feet = box_grown(box_moved(feet, bodies->position[place]), MARGIN);
    vxsi_each_in_grid(&crowd->grid, bodies->position, &feet, meet_members,
                      &(struct outsider){crowd->world, place});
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

void vxsi_work_out_pushes(vxs_world *world) {
    if (world->push_grid_width == 0)
        world->push_grid_width = choose_width(&world->bodies);
    for (uint32_t place = 0; place < world->bodies.count; place++)
        world->bodies.room_ahead[place] = VXS_MAX_MAGNITUDE;
    vxsi_prefetch_columns(&world->bodies, COLUMNS_OF_BOXES | COLUMN_BIT(weight) | COLUMN_BIT(rule_set), 0,
                          world->bodies.count);
    prefetch(world->bodies.scratch, vxsi_grid_size(world->bodies.count));
    struct crowd crowd = sort_crowd(world);
    memset(pushes_in_tick(world), 0, world->bodies.count * sizeof(struct flat));
    meet_neighbours(&crowd);
    for (uint32_t i = 0; crowd.member_count > 0 && i < crowd.outsider_count; i++)
        meet_outsider(&crowd, crowd.outsiders[i]);
    if (crowd.outsider_count > 1)
        vxsi_push_in_tree(world, crowd.outsiders, crowd.outsider_count, crowd.grid.buckets);
    vxsi_prefetch_columns(&world->bodies, COLUMN_BIT(wish), 0, world->bodies.count);
    turn_sums_into_velocities(world, crowd.grid.members);
}
