#include "sweep.h"

/* A long sweep looks this far at a time, so that it ends soon after its first hit. */
#define STRIDE 8.0

/* Looks for an overlap when `axis` is OVERLAP, and otherwise for the nearest faces along it. */
struct search {
    faces core;
    pair nearest;
    int axis;
};

enum { OVERLAP = -1 };

ALWAYS_INLINE bool search_cell(struct search *search, const struct block *block, vxs_cell cell) {
    for (int32_t i = 0; i < block->def.box_count; i++) {
        faces obstacle = obstacle_at(&block->obstacles[i], cell);
        if (search->axis != OVERLAP)
            search->nearest = nearer(search->nearest, &obstacle, &search->core, search->axis);
        else if (faces_overlap(&obstacle, &search->core))
            return true;
    }
    return false;
}

static NEVER_INLINE bool search_cells(struct cursor *cursor, const struct span *span, struct search *search) {
    /* From one cell lower, where only a special block can be tall enough to matter. */
    uint32_t plain_cells = SOLID_BITS & ~1U;
    for (int32_t bottom = span->min[Y] - 1; bottom <= span->max[Y]; bottom += 16, plain_cells = SOLID_BITS) {
        uint32_t rows = first_cells(span->max[Y] - bottom + 1) & SOLID_BITS;
        for (int32_t z = span->min[Z]; z <= span->max[Z]; z++) {
            for (int32_t x = span->min[X]; x <= span->max[X]; x++) {
                uint32_t strip = strip_from(cursor, x, bottom, z);
                uint32_t solid = strip & rows & (plain_cells | strip >> 1);
                /* In chunks of one block, the rest of the row is the same. */
                if (!(solid | cursor->lower->strip_mask | cursor->upper->strip_mask))
                    x |= 15;
                for (; solid; solid &= solid - 1) {
                    int32_t bit = lowest_bit(solid);
                    int32_t y = bottom + bit / 2;
                    const struct block *block =
                        strip >> bit & KIND_SPECIAL ? special_block(cursor, x, y, z) : &vxsi_plain_cube;
                    if (search_cell(search, block, (vxs_cell){x, y, z}))
                        return true;
                }
            }
        }
    }
    return false;
}

static void set_span(struct span *span, int axis, pair reach) {
    span->min[axis] = floor_to_int(-pair_second(reach));
    span->max[axis] = floor_to_int(pair_first(reach));
}

static NEVER_INLINE void begin(struct search *search, struct span *span, const faces *mover, int along) {
    for (int axis = X; axis <= Z; axis++) {
        search->core.on[axis] = core_of(mover->on[axis]);
        set_span(span, axis, search->core.on[axis]);
    }
    search->nearest = pair_splat(DBL_MAX);
    search->axis = along;
}

NEVER_INLINE bool vxsi_overlaps_blocks(const struct terrain *terrain, const vxs_box *box) {
    struct cursor cursor = cursor_in(terrain);
    struct search search;
    struct span span;
    faces mover = mover_from(box);
    begin(&search, &span, &mover, OVERLAP);
    return search_cells(&cursor, &span, &search);
}

NEVER_INLINE double vxsi_sweep(struct cursor *cursor, const faces *mover, int axis, double delta) {
    if (delta == 0)
        return 0;
    struct search search;
    struct span span;
    begin(&search, &span, mover, axis);
    double lead = delta > 0 ? pair_first(mover->on[axis]) : -pair_second(mover->on[axis]);
    for (double done = 0;;) {
        double next = clamp(delta, done - STRIDE, done + STRIDE);
        set_span(&span, axis, reach_of(both_ways(lead + done), parts_of(next - done)));
        search_cells(cursor, &span, &search);
        double applied = pair_first(clipped(parts_of(delta), gaps_to(search.nearest, mover->on[axis])));
        if (fabs(applied) <= fabs(next))
            return applied;
        done = next;
    }
}
