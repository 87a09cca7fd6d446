#include "collide.h"
#include "pair.h"

/* Added around a region, so that rounding never hides a cell at its border. */
#define MARGIN 1e-6
#define MAX_LISTED 64
#define UNLISTED UINT32_MAX
/* A long sweep looks this far at a time, so that it ends soon after its first hit. */
#define STRIDE 8.0

/*
 * An obstacle is (min, -max) on each axis and a mover (max, -min). They overlap when each of the obstacle's
 * six numbers is below the mover's; the first of a pair faces a move up the axis, the second one down it.
 */
typedef struct faces {
    pair on[3];
} faces;

/* The obstacles in a region, or UNLISTED when there are too many: then each sweep reads the cells itself. */
struct region {
    struct cursor *cursor;
    uint32_t count;
    faces listed[MAX_LISTED];
};

/* Gives false to end the visit. */
typedef bool obstacle_visitor(void *context, faces obstacle);

ALWAYS_INLINE pair both_ways(double value) {
    return pair_of(value, -value);
}

ALWAYS_INLINE bool visit_cell(const struct block *block, int32_t x, int32_t y, int32_t z,
                              obstacle_visitor *visit, void *context) {
    for (int32_t i = 0; i < block->def.box_count; i++) {
        const struct obstacle *local = &block->obstacles[i];
        faces obstacle = {{pair_add(both_ways(x), pair_load(local->faces[X])),
                           pair_add(both_ways(y), pair_load(local->faces[Y])),
                           pair_add(both_ways(z), pair_load(local->faces[Z]))}};
        if (!visit(context, obstacle))
            return false;
    }
    return true;
}

ALWAYS_INLINE bool visit_obstacles(struct cursor *cursor, const struct span *span, obstacle_visitor *visit,
                                   void *context) {
    /* From one cell lower, where only a special block can be tall enough to matter. */
    uint32_t plain_cells = SOLID_BITS & ~1U;
    for (int32_t bottom = span->min[Y] - 1; bottom <= span->max[Y]; bottom += 16, plain_cells = SOLID_BITS) {
        uint32_t rows = first_cells(span->max[Y] - bottom + 1) & SOLID_BITS;
        for (int32_t z = span->min[Z]; z <= span->max[Z]; z++) {
            for (int32_t x = span->min[X]; x <= span->max[X]; x++) {
                uint32_t strip = strip_from(cursor, x, bottom, z);
                for (uint32_t solid = strip & rows & (plain_cells | strip >> 1); solid; solid &= solid - 1) {
                    int32_t bit = lowest_bit(solid);
                    int32_t y = bottom + bit / 2;
                    const struct block *block =
                        strip >> bit & KIND_SPECIAL ? special_block(cursor, x, y, z) : &vxsi_plain_cube;
                    if (!visit_cell(block, x, y, z, visit, context))
                        return false;
                }
            }
        }
    }
    return true;
}

ALWAYS_INLINE faces mover_from(const vxs_box *box) {
    return (faces){{pair_of(box->max.x, -box->min.x), pair_of(box->max.y, -box->min.y),
                    pair_of(box->max.z, -box->min.z)}};
}

ALWAYS_INLINE faces mover_at(const faces *outline, const double *at) {
    return (faces){{pair_add(both_ways(at[X]), outline->on[X]), pair_add(both_ways(at[Y]), outline->on[Y]),
                    pair_add(both_ways(at[Z]), outline->on[Z])}};
}

ALWAYS_INLINE faces core_of(faces mover) {
    pair touch = pair_splat(TOUCH);
    return (faces){
        {pair_sub(mover.on[X], touch), pair_sub(mover.on[Y], touch), pair_sub(mover.on[Z], touch)}};
}

/* The cells that a mover can reach on one axis, going by `delta`. */
ALWAYS_INLINE void reach(struct span *span, int axis, pair mover, double delta) {
    pair far = pair_add(pair_add(mover, pair_greater(both_ways(delta), pair_splat(0))), pair_splat(MARGIN));
    span->min[axis] = floor_to_int(-pair_second(far));
    span->max[axis] = floor_to_int(pair_first(far));
}

ALWAYS_INLINE bool is_clear_of(void *context, faces obstacle) {
    const faces *core = context;
    return !mask_both(
        mask_and(mask_and(pair_below(obstacle.on[X], core->on[X]), pair_below(obstacle.on[Y], core->on[Y])),
                 pair_below(obstacle.on[Z], core->on[Z])));
}

bool vxsi_overlaps(struct cursor *cursor, vxs_box box) {
    faces core = core_of(mover_from(&box));
    struct span span = span_of(box, 0);
    return !visit_obstacles(cursor, &span, is_clear_of, &core);
}

/* The nearest faces that lie ahead of `core`, up and down an axis. */
ALWAYS_INLINE pair nearer(pair nearest, const faces *obstacle, const faces *core, int axis) {
    int u = (axis + 1) % 3;
    int v = (axis + 2) % 3;
    pair_mask across =
        mask_and(pair_below(obstacle->on[u], core->on[u]), pair_below(obstacle->on[v], core->on[v]));
    pair_mask ahead =
        mask_and(mask_and(across, mask_swap(across)), pair_at_most(core->on[axis], obstacle->on[axis]));
    return pair_lesser(nearest, pair_select(ahead, obstacle->on[axis], pair_splat(DBL_MAX)));
}

/* `delta`, shortened to the gaps between a mover and the nearest faces. */
ALWAYS_INLINE double clipped(double delta, pair nearest, pair mover) {
    pair gaps = pair_greater(pair_sub(nearest, mover), pair_splat(0));
    pair parts = pair_lesser(pair_greater(both_ways(delta), pair_splat(0)), gaps);
    return pair_first(parts) - pair_second(parts) + 0.0;
}

struct long_sweep {
    faces core;
    pair nearest;
    int axis;
};

ALWAYS_INLINE bool keep_nearest(void *context, faces obstacle) {
    struct long_sweep *sweep = context;
    sweep->nearest = nearer(sweep->nearest, &obstacle, &sweep->core, sweep->axis);
    return true;
}

static NEVER_INLINE double sweep_cells(struct cursor *cursor, faces mover, int axis, double delta) {
    struct long_sweep sweep = {core_of(mover), pair_splat(DBL_MAX), axis};
    struct span span;
    for (int other = X; other <= Z; other++)
        reach(&span, other, mover.on[other], 0);
    for (double done = 0;;) {
        double next = clamp(delta, done - STRIDE, done + STRIDE);
        reach(&span, axis, pair_add(mover.on[axis], both_ways(done)), next - done);
        visit_obstacles(cursor, &span, keep_nearest, &sweep);
        double applied = clipped(delta, sweep.nearest, mover.on[axis]);
        if (fabs(applied) <= fabs(next))
            return applied;
        done = next;
    }
}

ALWAYS_INLINE bool add_to_list(void *context, faces obstacle) {
    struct region *region = context;
    if (region->count == MAX_LISTED)
        return false;
    region->listed[region->count++] = obstacle;
    return true;
}

/* Lists what a move by `delta` can meet, and what has its top within `step` above the feet. */
static void survey(struct region *region, faces mover, const double *delta, double step) {
    struct span span;
    for (int axis = X; axis <= Z; axis++)
        reach(&span, axis, mover.on[axis], delta[axis]);
    int32_t step_top = floor_to_int(step - pair_second(mover.on[Y]) + MARGIN);
    if (span.max[Y] < step_top)
        span.max[Y] = step_top;
    region->count = 0;
    if (fabs(delta[X]) + fabs(delta[Y]) + fabs(delta[Z]) > STRIDE ||
        !visit_obstacles(region->cursor, &span, add_to_list, region))
        region->count = UNLISTED;
}

ALWAYS_INLINE void sweep(const struct region *region, const faces *outline, struct move *move, int axis,
                         double delta) {
    faces mover = mover_at(outline, move->at);
    double applied;
    if (region->count == UNLISTED) {
        applied = sweep_cells(region->cursor, mover, axis, delta);
    } else {
        faces core = core_of(mover);
        pair nearest = pair_splat(DBL_MAX);
        for (uint32_t i = 0; i < region->count; i++)
            nearest = nearer(nearest, &region->listed[i], &core, axis);
        applied = clipped(delta, nearest, mover.on[axis]);
    }
    move->at[axis] += applied;
    move->applied[axis] += applied;
    move->blocked |= (uint32_t)(applied != delta) * ((uint32_t)VXS_FLAG_BLOCKED_X << axis);
}

static struct move move_in(const struct region *region, const faces *outline, const double *from,
                           const double *delta) {
    struct move move = {.at = {from[X], from[Y], from[Z]}};
    sweep(region, outline, &move, Y, delta[Y]);
    sweep(region, outline, &move, X, delta[X]);
    sweep(region, outline, &move, Z, delta[Z]);
    return move;
}

struct move vxsi_move(struct cursor *cursor, const vxs_box *outline, const double *from,
                      const double *delta) {
    faces shape = mover_from(outline);
    struct region region;
    region.cursor = cursor;
    survey(&region, mover_at(&shape, from), delta, 0);
    return move_in(&region, &shape, from, delta);
}

/* A step ends on top of something, so without a top at the right height there is none to try. */
static bool has_top_between(const struct region *region, double low, double high) {
    if (region->count == UNLISTED)
        return true;
    bool found = false;
    for (uint32_t i = 0; i < region->count; i++)
        found |= within(-pair_second(region->listed[i].on[Y]), low, high);
    return found;
}

static double sideways_squared(const struct move *move) {
    return move->applied[X] * move->applied[X] + move->applied[Z] * move->applied[Z];
}

static bool try_step(const struct region *region, const faces *outline, const double *from,
                     const double *delta, double lift, struct move *best) {
    if (!has_top_between(region, from[Y] + TOUCH / 2, from[Y] + lift + MARGIN))
        return false;
    struct move step = move_in(region, outline, from, (double[]){delta[X], lift, delta[Z]});
    sweep(region, outline, &step, Y, -step.applied[Y]);
    if (step.applied[Y] <= TOUCH || sideways_squared(&step) <= sideways_squared(best))
        return false;
    step.blocked |= VXS_FLAG_BLOCKED_Y;
    *best = step;
    return true;
}

struct move vxsi_move_with_steps(struct cursor *cursor, const vxs_box *outline, const double *from,
                                 const double *delta) {
    const vxs_rules *rules = &cursor->world->rules;
    double highest = greater(rules->step_height, rules->low_step_height);
    faces shape = mover_from(outline);
    struct region region;
    region.cursor = cursor;
    survey(&region, mover_at(&shape, from), delta, highest);
    struct move move = move_in(&region, &shape, from, delta);
    if (!(move.blocked & BLOCKED_SIDEWAYS) ||
        !has_top_between(&region, from[Y] + TOUCH / 2, from[Y] + highest + MARGIN))
        return move;

    survey(&region, mover_at(&shape, from), (double[]){delta[X], highest, delta[Z]}, 0);
    if (!try_step(&region, &shape, from, delta, rules->step_height, &move))
        try_step(&region, &shape, from, delta, rules->low_step_height, &move);
    return move;
}
