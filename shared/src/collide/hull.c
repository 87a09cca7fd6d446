#include "hull.h"

/* Bodies share a patch when there are more of them than this, which costs only time. */
#define MOST_PATCHES 1024U

static vxs_cell size_in_chunks(vxs_cell size) {
    return (vxs_cell){(size.x + 15) >> 4, (size.y + 15) >> 4, (size.z + 15) >> 4};
}

/* Of the number of entries in its table, which stays at most a quarter full. */
static uint32_t table_bits(vxs_cell size) {
    return (uint32_t)highest_bit(volume_of(size_in_chunks(size))) + 3;
}

static uint32_t patches_for(vxs_cell size) {
    uint32_t area = (uint32_t)(size.x * size.z);
    return area < MOST_PATCHES ? area : MOST_PATCHES;
}

static struct cells *first_cells_of(const struct hull *hull) {
    return (struct cells *)((struct chunk *)(hull + 1) + ((size_t)1 << table_bits(hull->size)));
}

static struct cells *cells_around(const struct hull *hull, vxs_cell cell) {
    vxs_cell chunks = size_in_chunks(hull->size);
    return &first_cells_of(hull)[(cell.x >> 4) + chunks.x * ((cell.z >> 4) + chunks.z * (cell.y >> 4))];
}

size_t vxsi_hull_size(vxs_cell size) {
    return sizeof(struct hull) + (sizeof(struct chunk) << table_bits(size)) +
           volume_of(size_in_chunks(size)) * sizeof(struct cells) + patches_for(size) * sizeof(struct patch);
}

void vxsi_link_hull(struct hull *hull, const struct blocks *blocks) {
    struct chunk *table = (struct chunk *)(hull + 1);
    if (hull->grid.chunks.table == table)
        return;
    vxs_cell chunks = size_in_chunks(hull->size);
    uint32_t bits = table_bits(hull->size);
    struct cells *cells = first_cells_of(hull);
    memset(table, 0, sizeof *table << bits);
    hull->grid = (struct terrain){.blocks = blocks,
                                  .chunks = {table, .capacity = 1U << bits, .shift = 64 - bits,
                                             .rows = chunks.y, .has_air_around = true}};
    for (uint32_t i = 0; i < volume_of(chunks); i++, cells++) {
        struct chunk *chunk = vxsi_load_chunk(&hull->grid.chunks, cell_at_index(chunks, i));
        *chunk = (struct chunk){.key = chunk->key, .strips = cells->strips, .strip_mask = 255};
    }
    hull->patches = (struct patch *)cells;
    hull->patch_count = patches_for(hull->size);
}

static uint16_t *id_of(struct cells *cells, vxs_cell cell) {
    return &cells->ids[strip_index(cell.x, cell.z) | ((uint32_t)cell.y & 15U) << 8];
}

uint32_t vxsi_hull_cell(const struct hull *hull, vxs_cell cell) {
    return is_within_size(hull->size, cell) ? *id_of(cells_around(hull, cell), cell) : VXS_AIR;
}

void vxsi_read_hull_row(const struct hull *hull, int32_t y, int32_t z, uint16_t *ids) {
    for (vxs_cell cell = {0, y, z}; cell.x < hull->size.x; cell.x += 16) {
        int32_t left = hull->size.x - cell.x;
        memcpy(ids + cell.x, id_of(cells_around(hull, cell), cell),
               (size_t)(left < 16 ? left : 16) * sizeof *ids);
    }
}

static uint64_t digest_of(vxs_cell cell, uint64_t id) {
    return id ? mix(id << 24 | (uint32_t)(cell.x << 16 | cell.y << 8 | cell.z)) : 0;
}

void vxsi_write_hull(struct hull *hull, const struct blocks *blocks, vxs_cell cell, uint32_t id) {
    struct cells *cells = cells_around(hull, cell);
    uint32_t *strip = &cells->strips[strip_index(cell.x, cell.z)];
    uint32_t shift = 2 * ((uint32_t)cell.y & 15U);
    hull->digest += digest_of(cell, id) - digest_of(cell, *id_of(cells, cell));
    *id_of(cells, cell) = (uint16_t)id;
    *strip = (*strip & ~(3U << shift)) | (uint32_t)blocks->types[id].kind << shift;
}

void vxsi_forget_patches(struct hull *hull) {
    for (uint32_t i = 0; i < hull->patch_count; i++)
        hull->patches[i].state = 0;
}

static bool has_wall(const struct terrain *grid, vxs_cell cell, int axis, int32_t end) {
    int32_t *moving = axis == X ? &cell.x : &cell.z;
    while (*moving != end) {
        *moving += *moving < end ? 1 : -1;
        if (block_at(grid, cell)->kind & KIND_SOLID)
            return true;
    }
    return false;
}

bool vxsi_is_enclosed(const struct terrain *grid, const struct span *span, vxs_cell cell) {
    for (int axis = X; axis <= Z; axis += Z) {
        int32_t at = axis == X ? cell.x : cell.z;
        if (at <= span->min[axis] || at >= span->max[axis] || !has_wall(grid, cell, axis, span->min[axis]) ||
            !has_wall(grid, cell, axis, span->max[axis]))
            return false;
    }
    return true;
}
