#include "patch.h"
#include "../blocks/cursor.h"

#define MAX_SHAPES 32

/* ---- Laying ---- */

ALWAYS_INLINE vxs_cell cell_of_bit(const struct patch *patch, int32_t z, int32_t bit) {
    return (vxs_cell){patch->x + (bit >> 4), patch->y + (bit >> 1 & 7), patch->z + z};
}

static NEVER_INLINE void read_specials(const struct terrain *terrain, struct patch *patch) {
    struct cursor cursor = cursor_in(terrain);
    uint32_t rank = 0;
    uint32_t features = 0;
    for (int32_t z = 0; z < PATCH_WIDTH; z++) {
        for (uint64_t left = slice_at(patch->kinds, (uint32_t)z) & SPECIAL_CELLS; left; left &= left - 1) {
            vxs_cell cell = cell_of_bit(patch, z, lowest_bit(left));
            seek(&cursor, cell.x >> 4, patch->y >> 4, cell.z >> 4);
            const struct block *block = special_block(&cursor, cell.x, cell.y, cell.z);
            features |= block->features;
            if (rank < KNOWN_SPECIALS)
                patch->likenesses[rank++] = block->likeness;
        }
    }
    patch->state |= (uint16_t)features;
}

/* Reads columns that lie in one chunk's own. */
ALWAYS_INLINE void read_columns(const struct terrain *terrain, struct patch *patch, struct extent xs,
                                struct extent zs) {
    const struct chunks *chunks = &terrain->chunks;
    vxs_cell corner = {patch->x, patch->y, patch->z};
    vxs_cell chunk = {(corner.x + xs.first) >> 4, corner.y >> 4, (corner.z + zs.first) >> 4};
    const struct chunk *below = chunk_at(chunks, chunk.x, chunk.y, chunk.z);
    const struct chunk *above = (corner.y + PATCH_HEIGHT - 1) >> 4 == chunk.y
                                    ? below
                                    : chunk_at(chunks, chunk.x, chunk.y + 1, chunk.z);
    if (below == &vxsi_missing_chunk || above == &vxsi_missing_chunk)
        patch->state |= PATCH_MISSING_CHUNK;

    const struct chunk lower = *below;
    const struct chunk upper = *above;
    for (int32_t z = zs.first; z < zs.end; z++) {
        uint32_t index = strip_index(corner.x + xs.first, corner.z + z);
        for (int32_t x = xs.first; x < xs.end; x++, index++)
            patch->kinds[z][x] = (uint16_t)strip_across(&lower, &upper, index, corner.y);
    }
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
    /* More bodies are about to jump than to fall. */
    patch->y = (int16_t)(y.first - (spare_rows + 1) / 4);
    patch->state = PATCH_FILLED;
    const struct extent all = {0, PATCH_WIDTH};
    if (columns_in_chunk(patch->x) + columns_in_chunk(patch->z) == 2 * PATCH_WIDTH)
        read_columns(terrain, patch, all, all);
    else
        read_across_chunks(terrain, patch);
    if (slices_across(patch->kinds, all) & SPECIAL_CELLS)
        read_specials(terrain, patch);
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

/* The block of the special cell that has this bit of a slice. */
ALWAYS_INLINE const struct block *block_in_patch(const struct terrain *terrain, const struct patch *patch,
                                                 int32_t z, int32_t bit) {
    uint32_t rank =
        count_bits(slice_at(patch->kinds, (uint32_t)z) & SPECIAL_CELLS & (((uint64_t)1 << bit) - 1));
    for (int32_t before = 0; before < PATCH_WIDTH - 1; before++)
        rank +=
            count_bits(slice_at(patch->kinds, (uint32_t)before) & SPECIAL_CELLS & -(uint64_t)(before < z));
    return rank < KNOWN_SPECIALS && patch->likenesses[rank]
               ? &terrain->blocks->types[terrain->blocks->first_alike[patch->likenesses[rank]]]
               : block_outside(terrain, cell_of_bit(patch, z, bit));
}

const struct block *vxsi_special_block(const struct terrain *terrain, const struct patch *patch,
                                       vxs_cell cell) {
    uint32_t x = (uint32_t)(cell.x - patch->x);
    uint32_t y = (uint32_t)(cell.y - patch->y);
    uint32_t z = (uint32_t)(cell.z - patch->z);
    if ((x | z) >= PATCH_WIDTH || y >= PATCH_HEIGHT || !patch->state)
        return block_outside(terrain, cell);
    return patch->kinds[z][x] >> 2 * y & KIND_SPECIAL
               ? block_in_patch(terrain, patch, (int32_t)z, (int32_t)(COLUMN_BITS * x + 2 * y))
               : &vxsi_plain_cube;
}

/* The cells that a mover overlaps, and the row below them. */
ALWAYS_INLINE uint64_t cells_reached(const struct patch *patch, const faces *mover) {
    struct extent rows = extent_of(mover->on[Y], patch->y);
    return in_columns(extent_of(mover->on[X], patch->x)) & in_rows((struct extent){rows.first - 1, rows.end});
}

/*
 * Lists the boxes of special cells that overlap a reach, or lie above it in its rows: a short body may step
 * onto those. Gives their number, which is over MAX_SHAPES when they are too many.
 */
static NEVER_INLINE uint32_t list_boxes(const struct terrain *terrain, const struct patch *patch,
                                        const faces *reach, faces *boxes) {
    struct extent slices = extent_of(reach->on[Z], patch->z);
    uint64_t reached = cells_reached(patch, reach);
    pair whole_rows = pair_of(pair_first(pair_ceil(reach->on[Y])), pair_second(reach->on[Y]));
    faces wanted = {{reach->on[X], whole_rows, reach->on[Z]}};
    uint32_t count = 0;
    for (int32_t z = slices.first; z < slices.end; z++) {
        for (uint64_t left = shapes_in(slice_at(patch->kinds, (uint32_t)z)) & reached; left;
             left &= left - 1) {
            const struct block *block = block_in_patch(terrain, patch, z, lowest_bit(left));
            if (count + (uint32_t)block->def.box_count > MAX_SHAPES)
                return MAX_SHAPES + 1;
            vxs_cell cell = cell_of_bit(patch, z, lowest_bit(left));
            for (int32_t i = 0; i < block->def.box_count; i++) {
                boxes[count] = obstacle_at(&block->obstacles[i], cell);
                count += faces_overlap(&boxes[count], &wanted);
            }
        }
    }
    return count;
}

/* ---- Questions ---- */

NEVER_INLINE bool vxsi_move_in_patch(const struct terrain *terrain, struct patch *patch, const faces *outline,
                                     const vxs_vec3 *from, const vxs_vec3 *delta, struct sweep *move) {
    faces mover = mover_at(outline, from);
    faces reach = {{reach_of(mover.on[X], parts_of(delta->x)), reach_of(mover.on[Y], parts_of(delta->y)),
                    reach_of(mover.on[Z], parts_of(delta->z))}};
    if (!is_short(*delta) || !cover_with_patch(terrain, patch, &reach, delta))
        return false;
    uint64_t cubes[PATCH_WIDTH];
    faces boxes[MAX_SHAPES];
    struct solids solids = {patch->kinds, boxes, 0};
    if (patch->state & BLOCK_SHAPED) {
        for (uint32_t z = 0; z < PATCH_WIDTH; z++)
            cubes[z] = cubes_in(slice_at(patch->kinds, z));
        solids = (struct solids){cubes, boxes, list_boxes(terrain, patch, &reach, boxes)};
        if (solids.box_count > MAX_SHAPES)
            return false;
    }
    struct footprint print = footprint_of(patch, outline, *from, *delta);
    struct sweep made = short_move(patch, solids, outline, &print, *from, *delta);
    faces core = core_of_mover(&mover);
    for (uint32_t i = 0; i < solids.box_count; i++) {
        double top = -pair_second(boxes[i].on[Y]);
        made.may_be_buried |= faces_overlap(&boxes[i], &core);
        made.lowest_ledge =
            top >= from->y + TOUCH / 2 ? lesser(made.lowest_ledge, top - from->y) : made.lowest_ledge;
    }
    *move = made;
    return true;
}

NEVER_INLINE bool vxsi_overlaps_in_patch(const struct terrain *terrain, const struct patch *patch,
                                         const faces *mover, bool *overlaps) {
    faces core = core_of_mover(mover);
    struct extent slices = extent_of(core.on[Z], patch->z);
    struct extent rows = extent_of(core.on[Y], patch->y);
    uint64_t columns = in_columns(extent_of(core.on[X], patch->x));
    uint64_t cubes = 0;
    uint64_t shapes = 0;
    for (int32_t z = slices.first; z < slices.end; z++) {
        uint64_t slice = slice_at(patch->kinds, (uint32_t)z) & columns;
        cubes |= cubes_in(slice);
        shapes |= shapes_in(slice);
    }
    *overlaps = cubes & in_rows(rows);
    if (*overlaps || !(shapes & in_rows((struct extent){rows.first - 1, rows.end})))
        return true;
    faces boxes[MAX_SHAPES];
    uint32_t count = list_boxes(terrain, patch, &core, boxes);
    for (uint32_t i = 0; count <= MAX_SHAPES && i < count; i++)
        *overlaps |= faces_overlap(&boxes[i], &core);
    return count <= MAX_SHAPES;
}
