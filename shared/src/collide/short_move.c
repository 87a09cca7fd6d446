#include "short_move.h"

/* A short move reaches at most the next layer of cells on each axis. The pairs are up an axis and down it. */
struct course {
    faces mover;
    faces ways;   /* the move, both ways */
    faces planes; /* around the cells that the body is in */
    faces gaps;   /* from the body to those */
    faces swept;  /* around all the cells on its way */
};

/* What it may meet there. */
struct solids {
    const void *cubes; /* four slices, in which only the solid bits count */
    const faces *boxes;
    uint32_t box_count;
};

ALWAYS_INLINE void plot(struct course *course, int axis, double delta) {
    pair sides = course->mover.on[axis];
    course->ways.on[axis] = both_ways(delta);
    course->planes.on[axis] = pair_ceil(core_of(sides));
    course->gaps.on[axis] = gaps_ahead(sides);
    course->swept.on[axis] = planes_reached(sides, both_ways(delta));
}

ALWAYS_INLINE bool is_short(const struct course *course) {
    const pair *ways = course->ways.on;
    return mask_both(
        pair_below(pair_greater(pair_greater(ways[X], ways[Y]), ways[Z]), pair_splat(1 - MARGIN)));
}

ALWAYS_INLINE faces reach_of_move(const faces *outline, const vxs_vec3 *from, const vxs_vec3 *delta) {
    faces mover = mover_at(outline, from);
    return (faces){{reach_of(mover.on[X], parts_of(delta->x)), reach_of(mover.on[Y], parts_of(delta->y)),
                    reach_of(mover.on[Z], parts_of(delta->z))}};
}

/* The gaps to the nearest boxes, up and down an axis. */
ALWAYS_INLINE pair gaps_to_boxes(struct solids solids, const faces *outline, vxs_vec3 at, int axis) {
    faces mover = mover_at(outline, &at);
    faces core = core_of_mover(&mover);
    pair nearest = pair_splat(DBL_MAX);
    for (uint32_t i = 0; i < solids.box_count; i++)
        nearest = nearer(nearest, &solids.boxes[i], &core, axis);
    return gaps_to(nearest, mover.on[axis]);
}

ALWAYS_INLINE void shorten_move(struct sweep *move, int axis, pair gaps) {
    *axis_of(&move->applied, axis) = pair_first(clipped(parts_of(along(&move->applied, axis)), gaps));
    move->blocked |= blocked_on(axis);
}

/*
 * Makes the move along one axis. It branches where that is blocked. Arithmetic in place of those branches is
 * slower: each axis would then have to wait for the one before.
 */
ALWAYS_INLINE void advance(struct sweep *move, const struct course *course, bool meets_cube,
                           struct solids solids, const faces *outline, int axis) {
    if (meets_cube)
        shorten_move(move, axis, course->gaps.on[axis]);
    if (solids.box_count > 0) {
        pair gaps = gaps_to_boxes(solids, outline, move->at, axis);
        if (mask_bits(pair_below(gaps, both_ways(along(&move->applied, axis)))))
            shorten_move(move, axis, gaps);
    }
    *axis_of(&move->at, axis) += along(&move->applied, axis);
}

ALWAYS_INLINE struct extent cells_at(double at, pair outline, int32_t corner) {
    return extent_of(core_of(pair_add(both_ways(at), outline)), corner);
}

/* Its may_be_buried and lowest_ledge are those of the cubes alone. */
ALWAYS_INLINE struct sweep slide_among(struct solids solids, const struct patch *patch, const faces *outline,
                                       const struct course *course, struct volume swept, struct sweep move) {
    struct volume own = volume_between(patch, &course->planes);
    uint64_t across = slices_across(solids.cubes, own.z);
    uint64_t columns = in_columns(own.x);
    uint64_t rows = in_rows(own.y);
    uint64_t next_row = in_rows(swept.y) ^ rows;
    uint64_t next_column = in_columns(swept.x) ^ columns;
    bool falls = move.applied.y < 0;
    move.may_be_buried = across & columns & rows;
    move.lowest_ledge = height_of_next_cube(move.at.y);

    advance(&move, course, across & columns & next_row, solids, outline, Y);
    if (move.applied.y != 0)
        rows = in_rows(cells_at(move.at.y, outline->on[Y], patch->y));

    advance(&move, course, across & rows & next_column, solids, outline, X);
    columns = in_columns(cells_at(move.at.x, outline->on[X], patch->x));

    uint64_t next_slice =
        (slice_at(solids.cubes, (uint32_t)swept.z.first) & -(uint64_t)(swept.z.first < own.z.first)) |
        (slice_at(solids.cubes, (uint32_t)swept.z.end - 1) & -(uint64_t)(swept.z.end > own.z.end));
    advance(&move, course, next_slice & rows & columns, solids, outline, Z);

    if (falls && move.applied.y == 0)
        move.stands = (pair_second(course->gaps.on[Y]) == 0 &&
                       slices_across(solids.cubes, cells_at(move.at.z, outline->on[Z], patch->z)) & columns &
                           next_row) ||
                      (solids.box_count > 0 && pair_second(gaps_to_boxes(solids, outline, move.at, Y)) == 0);
    return move;
}

/* A patch that was laid over a move holds it, so this goes only one deep. NOLINTBEGIN(misc-no-recursion) */

static NEVER_INLINE bool lay_and_move(const struct terrain *terrain, struct patch *patch,
                                      const faces *outline, const vxs_vec3 *from, const vxs_vec3 *delta,
                                      struct sweep *move) {
    faces reach = reach_of_move(outline, from, delta);
    return vxsi_lay_patch(terrain, patch, &reach, delta) &&
           vxsi_move_in_patch(terrain, patch, outline, from, delta, move);
}

NEVER_INLINE bool vxsi_move_in_patch(const struct terrain *terrain, struct patch *patch, const faces *outline,
                                     const vxs_vec3 *from, const vxs_vec3 *delta, struct sweep *move) {
    struct course course = {.mover = mover_at(outline, from)};
    plot(&course, X, delta->x);
    plot(&course, Y, delta->y);
    plot(&course, Z, delta->z);
    if (!is_short(&course))
        return false;

    struct volume swept = volume_between(patch, &course.swept);
    struct volume felt = with_tall_blocks(terrain, patch, swept, from->y + lesser(0, delta->y));
    if (!is_in_patch(patch, felt))
        return lay_and_move(terrain, patch, outline, from, delta, move);

    struct sweep made = {*from, vec_add(*delta, NO_VECTOR), .blocked = 0};
    uint64_t near = slices_across(patch->kinds, swept.z);
    uint64_t cells = in_columns(felt.x) & in_rows(felt.y);
    bool is_special = shapes_in(near) & cells;
    bool meets_shapes = is_special && patch->state & BLOCK_SHAPED;
    if (!meets_shapes && !(near & cells & in_rows(swept.y))) {
        made.at = vec_add(made.at, made.applied);
        *move = made;
        return true;
    }

    uint64_t cubes[PATCH_WIDTH];
    faces boxes[MAX_SHAPES];
    struct solids solids = {patch->kinds, boxes, 0};
    if (meets_shapes) {
        /* Also those above it in its rows: a short body may step onto them. */
        faces reach = reach_of_move(outline, from, delta);
        reach.on[Y] = pair_greater(reach.on[Y], pair_of(pair_first(course.swept.on[Y]), -DBL_MAX));
        copy_cubes(patch, cubes);
        solids =
            (struct solids){cubes, boxes, vxsi_list_boxes(terrain, patch, cells, swept.z, &reach, boxes)};
        if (solids.box_count > MAX_SHAPES)
            return false;
    }
    double feet = from->y;
    made.met_special = is_special;
    made = slide_among(solids, patch, outline, &course, swept, made);
    faces core = core_of_mover(&course.mover);
    for (uint32_t i = 0; i < solids.box_count; i++) {
        double top = -pair_second(boxes[i].on[Y]);
        made.may_be_buried |= faces_overlap(&boxes[i], &core);
        made.lowest_ledge =
            top >= feet + TOUCH / 2 ? lesser(made.lowest_ledge, top - feet) : made.lowest_ledge;
    }
    *move = made;
    return true;
}

/* NOLINTEND(misc-no-recursion) */
