#include "patch.h"
#include "../blocks/cursor.h"

#define MAX_SHAPES 32

/* ---- Laying ---- */

static NEVER_INLINE void read_specials(struct cursor *cursor, struct patch *patch, int32_t x, int32_t z) {
    uint32_t common = UINT32_MAX;
    for (uint32_t left = patch->kinds[z][x] & SPECIAL_BITS; left; left &= left - 1) {
        const struct block *block =
            special_block(cursor, patch->x + x, patch->y + lowest_bit(left) / 2, patch->z + z);
        patch->state |= block->features;
        common = common == UINT32_MAX || common == block->likeness ? block->likeness : 0;
    }
    patch->likenesses[z][x] = (uint8_t)common;
}

/* Reads columns that lie in one chunk's own. */
ALWAYS_INLINE void read_columns(const struct terrain *terrain, struct patch *patch, struct extent xs,
                                struct extent zs) {
    const struct chunks *chunks = &terrain->chunks;
    vxs_cell corner = {patch->x, patch->y, patch->z};
    struct cursor cursor = {
        terrain, (corner.x + xs.first) >> 4, corner.y >> 4, (corner.z + zs.first) >> 4, NULL, NULL};
    cursor.lower = cursor.upper = chunk_at(chunks, cursor.x, cursor.y, cursor.z);
    if ((corner.y + PATCH_HEIGHT - 1) >> 4 != cursor.y)
        cursor.upper = chunk_at(chunks, cursor.x, cursor.y + 1, cursor.z);
    if (cursor.lower == &vxsi_missing_chunk || cursor.upper == &vxsi_missing_chunk)
        patch->state |= PATCH_MISSING_CHUNK;

    const struct chunk lower = *cursor.lower;
    const struct chunk upper = *cursor.upper;
    uint32_t all = 0;
    for (int32_t z = zs.first; z < zs.end; z++) {
        uint32_t index = strip_index(corner.x + xs.first, corner.z + z);
        for (int32_t x = xs.first; x < xs.end; x++, index++) {
            patch->kinds[z][x] = (uint16_t)strip_across(&lower, &upper, index, corner.y);
            all |= patch->kinds[z][x];
        }
    }
    for (int32_t z = zs.first; all & SPECIAL_BITS && z < zs.end; z++)
        for (int32_t x = xs.first; x < xs.end; x++)
            if (patch->kinds[z][x] & SPECIAL_BITS)
                read_specials(&cursor, patch, x, z);
}

/* How many of a patch's columns, from `corner` on, lie in the same chunk. */
ALWAYS_INLINE int32_t columns_in_chunk(int32_t corner) {
    int32_t left = 16 - (corner & 15);
    return left < PATCH_WIDTH ? left : PATCH_WIDTH;
}

static NEVER_INLINE void read_across_chunks(const struct terrain *terrain, struct patch *patch) {
    for (struct extent zs = {0, columns_in_chunk(patch->z)}; zs.first < PATCH_WIDTH;
         zs = (struct extent){zs.end, PATCH_WIDTH})
        for (struct extent xs = {0, columns_in_chunk(patch->x)}; xs.first < PATCH_WIDTH;
             xs = (struct extent){xs.end, PATCH_WIDTH})
            read_columns(terrain, patch, xs, zs);
}

/* Where a patch starts so as to hold some cells, with most of its spare ones ahead. */
ALWAYS_INLINE int32_t corner_for(struct extent cells, double heading) {
    int32_t spare = PATCH_WIDTH - (cells.end - cells.first);
    int32_t behind = spare / 3;
    return cells.first - (heading < 0 ? spare - behind : behind);
}

NEVER_INLINE bool vxsi_lay_patch_over(const struct terrain *terrain, struct patch *patch,
                                      const struct extent *cells, const vxs_vec3 *heading) {
    struct extent x = cells[X];
    struct extent y = cells[Y];
    struct extent z = cells[Z];
    int32_t spare_rows = PATCH_HEIGHT - (y.end - y.first);
    if (x.end - x.first > PATCH_WIDTH || z.end - z.first > PATCH_WIDTH || spare_rows < 0 ||
        y.end > INT16_MAX || y.end < INT16_MIN + 2 * PATCH_HEIGHT)
        return false;
    patch->x = corner_for(x, heading->x);
    patch->z = corner_for(z, heading->z);
    patch->y = (int16_t)(y.first - spare_rows / 2);
    patch->state = PATCH_FILLED;
    const struct extent all = {0, PATCH_WIDTH};
    if (columns_in_chunk(patch->x) + columns_in_chunk(patch->z) == 2 * PATCH_WIDTH)
        read_columns(terrain, patch, all, all);
    else
        read_across_chunks(terrain, patch);
    return true;
}

NEVER_INLINE bool vxsi_lay_patch(const struct terrain *terrain, struct patch *patch, const faces *reach,
                                 const vxs_vec3 *heading) {
    pair margin = pair_splat(2 * MARGIN);
    const struct extent cells[] = {
        extent_of(pair_add(reach->on[X], margin), 0),
        extent_of(pair_add(pair_add(reach->on[Y], pair_of(PATCH_HEADROOM, 1)), margin), 0),
        extent_of(pair_add(reach->on[Z], margin), 0)};
    return vxsi_lay_patch_over(terrain, patch, cells, heading);
}

/* ---- Special cells ---- */

static NEVER_INLINE const struct block *block_outside(const struct terrain *terrain, vxs_cell cell) {
    const struct block *block = block_at(terrain, cell);
    return block->kind & KIND_SPECIAL ? block : &vxsi_plain_cube;
}

ALWAYS_INLINE const struct block *block_in_patch(const struct terrain *terrain, const struct patch *patch,
                                                 int32_t x, int32_t y, int32_t z) {
    return patch->likenesses[z][x]
               ? &terrain->blocks->types[terrain->blocks->first_alike[patch->likenesses[z][x]]]
               : block_outside(terrain, (vxs_cell){patch->x + x, patch->y + y, patch->z + z});
}

const struct block *vxsi_special_block(const struct terrain *terrain, const struct patch *patch,
                                       vxs_cell cell) {
    uint32_t x = (uint32_t)(cell.x - patch->x);
    uint32_t y = (uint32_t)(cell.y - patch->y);
    uint32_t z = (uint32_t)(cell.z - patch->z);
    if ((x | z) >= PATCH_WIDTH || y >= PATCH_HEIGHT || !patch->state)
        return block_outside(terrain, cell);
    return patch->kinds[z][x] >> 2 * y & KIND_SPECIAL
               ? block_in_patch(terrain, patch, (int32_t)x, (int32_t)y, (int32_t)z)
               : &vxsi_plain_cube;
}

/*
 * The solid cells of a patch that holds shapes, within a reach: plain cubes as bits, and the rest as boxes.
 */
struct shapes {
    uint64_t cubes[PATCH_WIDTH];
    uint32_t count;
    faces boxes[MAX_SHAPES];
};

/* False when there are too many boxes. */
static NEVER_INLINE bool list_shapes(const struct terrain *terrain, const struct patch *patch,
                                     const faces *reach, struct shapes *shapes) {
    struct extent rows = extent_of(reach->on[Y], patch->y);
    struct extent slices = extent_of(reach->on[Z], patch->z);
    uint64_t reached =
        in_columns(extent_of(reach->on[X], patch->x)) & in_rows((struct extent){rows.first - 1, rows.end});

    uint32_t count = 0;
    for (int32_t z = 0; z < PATCH_WIDTH; z++)
        shapes->cubes[z] = slice_at(patch->kinds, (uint32_t)z) & ~(slice_at(patch->kinds, (uint32_t)z) >> 1);
    for (int32_t z = slices.first; z < slices.end; z++) {
        uint64_t special = slice_at(patch->kinds, (uint32_t)z) & ~shapes->cubes[z];
        for (uint64_t left = special & reached; left; left &= left - 1) {
            int32_t x = lowest_bit(left) / COLUMN_BITS;
            int32_t y = lowest_bit(left) % COLUMN_BITS / 2;
            const struct block *block = block_in_patch(terrain, patch, x, y, z);
            if (count + (uint32_t)block->def.box_count > MAX_SHAPES)
                return false;
            for (int32_t i = 0; i < block->def.box_count; i++)
                shapes->boxes[count++] =
                    obstacle_at(&block->obstacles[i], (vxs_cell){patch->x + x, patch->y + y, patch->z + z});
        }
    }
    shapes->count = count;
    return true;
}

/* ---- Moving ---- */

/* A move that is under way. */
struct trip {
    const void *cubes; /* four slices, in which only the solid bits count */
    const faces *shapes;
    uint32_t shape_count;
    faces mover, parts;
    struct extent cells[3];
    uint64_t across; /* the slices that it is in */
    uint32_t blocked;
};

/* Whether a cube lies in the mover's way in one layer of cells. A layer outside the patch is out of reach. */
ALWAYS_INLINE bool has_cube_in(const struct trip *trip, int axis, int32_t layer) {
    if (axis == Y)
        return trip->across & in_columns(trip->cells[X]) & BOTTOM_CELLS << (2 * layer & 63);
    if (axis == X)
        return (uint16_t)((trip->across & in_rows(trip->cells[Y])) >> (COLUMN_BITS * layer & 63));
    return slice_at(trip->cubes, (uint32_t)layer % PATCH_WIDTH) & in_rows(trip->cells[Y]) &
           in_columns(trip->cells[X]);
}

ALWAYS_INLINE faces core_of_mover(const faces *mover) {
    return (faces){{core_of(mover->on[X]), core_of(mover->on[Y]), core_of(mover->on[Z])}};
}

/* How far the mover gets along one axis. Only a move of about a cell or more looks past the next layer. */
ALWAYS_INLINE double advance(struct trip *trip, int axis, double delta) {
    bool up = delta > 0;
    int32_t layer = (trip->cells[axis].end & -up) | ((trip->cells[axis].first - 1) & (up - 1));
    pair planes = pair_ceil(core_of(trip->mover.on[axis]));
    for (int32_t passed = 1; fabs(delta) > passed - MARGIN && !has_cube_in(trip, axis, layer); passed++) {
        layer += 2 * up - 1;
        planes = pair_add(planes, pair_splat(1));
    }
    static const double out_of_reach[2][2] = {{1e30, 1e30}, {0, 0}};
    pair nearest = pair_add(planes, pair_load(out_of_reach[has_cube_in(trip, axis, layer)]));
    for (uint32_t i = 0; i < trip->shape_count; i++) {
        faces core = core_of_mover(&trip->mover);
        nearest = nearer(nearest, &trip->shapes[i], &core, axis);
    }
    pair gaps = gaps_to(nearest, trip->mover.on[axis]);
    if (!mask_bits(pair_below(gaps, trip->parts.on[axis])))
        return delta + 0.0;
    trip->blocked |= blocked_on(axis);
    return pair_first(clipped(trip->parts.on[axis], gaps));
}

ALWAYS_INLINE void place(struct trip *trip, const faces *outline, int axis, double at, int32_t corner) {
    trip->mover.on[axis] = pair_add(both_ways(at), outline->on[axis]);
    trip->cells[axis] = extent_of(core_of(trip->mover.on[axis]), corner);
}

ALWAYS_INLINE double lowest_ledge(const struct trip *trip, double feet) {
    double above = feet + TOUCH / 2;
    double lowest = pair_first(pair_ceil(pair_splat(above)));
    for (uint32_t i = 0; i < trip->shape_count; i++) {
        double top = -pair_second(trip->shapes[i].on[Y]);
        lowest = top >= above ? lesser(lowest, top) : lowest;
    }
    return lowest - feet;
}

ALWAYS_INLINE bool overlaps_any(uint64_t cubes, const faces *shapes, uint32_t count, const faces *mover) {
    faces core = core_of_mover(mover);
    bool overlaps = cubes;
    for (uint32_t i = 0; i < count; i++)
        overlaps |= faces_overlap(&shapes[i], &core);
    return overlaps;
}

NEVER_INLINE bool vxsi_move_in_patch(const struct terrain *terrain, struct patch *patch, const faces *outline,
                                     const vxs_vec3 *from, const vxs_vec3 *delta, struct sweep *move) {
    struct trip trip = {.cubes = patch->kinds,
                        .mover = mover_at(outline, from),
                        .parts = {{parts_of(delta->x), parts_of(delta->y), parts_of(delta->z)}}};
    faces reach = {{reach_of(trip.mover.on[X], trip.parts.on[X]),
                    reach_of(trip.mover.on[Y], trip.parts.on[Y]),
                    reach_of(trip.mover.on[Z], trip.parts.on[Z])}};
    if (!cover_with_patch(terrain, patch, &reach, delta))
        return false;
    struct shapes shapes;
    if (patch->state & BLOCK_SHAPED) {
        if (!list_shapes(terrain, patch, &reach, &shapes))
            return false;
        trip.cubes = shapes.cubes;
        trip.shapes = shapes.boxes;
        trip.shape_count = shapes.count;
    }
    place(&trip, outline, X, from->x, patch->x);
    place(&trip, outline, Y, from->y, patch->y);
    place(&trip, outline, Z, from->z, patch->z);
    trip.across = slices_across(trip.cubes, trip.cells[Z]);
    bool buried = overlaps_any(trip.across & in_columns(trip.cells[X]) & in_rows(trip.cells[Y]), trip.shapes,
                               trip.shape_count, &trip.mover);

    vxs_vec3 applied;
    applied.y = advance(&trip, Y, delta->y);
    place(&trip, outline, Y, from->y + applied.y, patch->y);
    applied.x = advance(&trip, X, delta->x);
    place(&trip, outline, X, from->x + applied.x, patch->x);
    applied.z = advance(&trip, Z, delta->z);
    *move = (struct sweep){vec_add(*from, applied),     applied, trip.blocked, buried, false,
                           lowest_ledge(&trip, from->y)};
    if (delta->y < 0 && applied.y == 0) {
        place(&trip, outline, Z, move->at.z, patch->z);
        trip.across = slices_across(trip.cubes, trip.cells[Z]);
        move->stands = advance(&trip, Y, delta->y) == 0;
    }
    return true;
}

NEVER_INLINE bool vxsi_overlaps_in_patch(const struct terrain *terrain, const struct patch *patch,
                                         const faces *mover, bool *overlaps) {
    faces core = core_of_mover(mover);
    struct shapes shapes;
    shapes.count = 0;
    bool has_shapes = patch->state & BLOCK_SHAPED;
    if (has_shapes && !list_shapes(terrain, patch, mover, &shapes))
        return false;
    uint64_t cubes = slices_across(has_shapes ? (const void *)shapes.cubes : patch->kinds,
                                   extent_of(core.on[Z], patch->z)) &
                     in_columns(extent_of(core.on[X], patch->x)) & in_rows(extent_of(core.on[Y], patch->y));
    *overlaps = overlaps_any(cubes, shapes.boxes, shapes.count, mover);
    return true;
}
