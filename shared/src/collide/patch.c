#include "patch.h"
#include "../blocks/cursor.h"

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

ALWAYS_INLINE uint32_t count_specials(uint64_t slice) {
    return count_bits(slice & SPECIAL_CELLS);
}

/* How many special cells the slices before this one have. */
ALWAYS_INLINE uint32_t rank_of_slice(const struct patch *patch, int32_t z) {
    return (count_specials(slice_at(patch->kinds, 0)) & -(uint32_t)(z > 0)) +
           (count_specials(slice_at(patch->kinds, 1)) & -(uint32_t)(z > 1)) +
           (count_specials(slice_at(patch->kinds, 2)) & -(uint32_t)(z > 2));
}

/* The block of the special cell that has this bit of a slice, whose rank is `before`. */
ALWAYS_INLINE const struct block *block_in_patch(const struct terrain *terrain, const struct patch *patch,
                                                 int32_t z, uint32_t before, int32_t bit) {
    uint32_t rank = before + count_specials(slice_at(patch->kinds, (uint32_t)z) & (((uint64_t)1 << bit) - 1));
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
               ? block_in_patch(terrain, patch, (int32_t)z, rank_of_slice(patch, (int32_t)z),
                                (int32_t)(COLUMN_BITS * x + 2 * y))
               : &vxsi_plain_cube;
}

NEVER_INLINE uint32_t vxsi_list_boxes(const struct terrain *terrain, const struct patch *patch,
                                      uint64_t cells, struct extent slices, const faces *reach,
                                      faces *boxes) {
    const faces wanted = *reach;
    uint32_t count = 0;
    uint32_t rank = rank_of_slice(patch, slices.first);
    for (int32_t z = slices.first; z < slices.end; z++) {
        uint64_t slice = slice_at(patch->kinds, (uint32_t)z);
        for (uint64_t left = shapes_in(slice) & cells; left; left &= left - 1) {
            const struct block *block = block_in_patch(terrain, patch, z, rank, lowest_bit(left));
            if (count + (uint32_t)block->def.box_count > MAX_SHAPES)
                return MAX_SHAPES + 1;
            vxs_cell cell = cell_of_bit(patch, z, lowest_bit(left));
            const struct obstacle *end = block->obstacles + block->def.box_count;
            for (const struct obstacle *local = block->obstacles; local < end; local++) {
                faces box = obstacle_at(local, cell);
                boxes[count] = box;
                count += faces_overlap(&box, &wanted);
            }
        }
        rank += count_specials(slice);
    }
    return count;
}

NEVER_INLINE bool vxsi_read_band(const struct terrain *terrain, const struct patch *patch, const vxs_box *box,
                                 struct band *band) {
    faces mover = mover_from(box);
    faces core = core_of_mover(&mover);
    faces planes = planes_around(&core);
    struct volume own = volume_between(patch, &planes);
    struct volume felt = with_tall_blocks(terrain, patch, own, box->min.y);
    if (!is_in_patch(patch, felt))
        return false;
    uint64_t cubes[PATCH_WIDTH];
    copy_cubes(patch, cubes);
    band->cubes = map_along_x(own.x) & map_along_z(own.z) & ~map_without(cubes, (uint16_t)in_rows(own.y));
    uint64_t cells = in_columns(felt.x) & in_rows(felt.y);
    band->box_count = shapes_in(slices_across(patch->kinds, own.z)) & cells
                          ? vxsi_list_boxes(terrain, patch, cells, own.z, &core, band->boxes)
                          : 0;
    return band->box_count <= MAX_SHAPES;
}
