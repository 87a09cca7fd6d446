#include "edits.h"

/* Versions up to here name the chunks of one block. */
#define LAST_UNIFORM_VERSION (VXS_MAX_BLOCK_TYPES + 1U)

struct fill {
    struct memory *memory;
    vxs_cell min, max;
    uint32_t id;
    uint32_t new_chunks, new_cells; /* what it needs */
    bool guesses;                   /* it would load as air a chunk of which it spans only a part */
    struct cells *spares;
};

static void note_new_contents(struct chunks *chunks, struct cells *cells) {
    if (++chunks->last_version <= LAST_UNIFORM_VERSION)
        chunks->last_version = LAST_UNIFORM_VERSION + 1;
    cells->version = chunks->last_version;
    cells->hash = 0;
}

static bool all_alike(const uint16_t *ids) {
    if (ids[0] != ids[VXS_CHUNK_CELLS - 1])
        return false;
    for (uint32_t i = 1; i < VXS_CHUNK_CELLS; i++)
        if (ids[i] != ids[0])
            return false;
    return true;
}

static void make_uniform(const struct terrain *terrain, struct memory *memory, struct chunk *chunk,
                         uint32_t id) {
    vxsi_make_uniform(chunk, memory, id, terrain->blocks->types[id].kind);
}

static void attach(struct chunk *chunk, struct cells *cells) {
    *chunk = (struct chunk){.key = chunk->key, .strips = cells->strips, .strip_mask = 255};
}

static struct cells *spread_out(struct chunk *chunk, struct fill *fill) {
    struct cells *cells = fill->spares;
    fill->spares = cells->next_spare; /* NOLINT(clang-analyzer-core.NullDereference): counted beforehand */
    for (uint32_t i = 0; i < COUNT_OF(cells->strips); i++)
        cells->strips[i] = *chunk->strips;
    for (uint32_t i = 0; i < VXS_CHUNK_CELLS; i++)
        cells->ids[i] = chunk->uniform;
    attach(chunk, cells);
    return cells;
}

static uint32_t inside_chunk(int32_t cell, int32_t chunk) {
    int32_t offset = cell - 16 * chunk;
    if (offset < 0)
        return 0;
    return offset > 15 ? 15U : (uint32_t)offset;
}

static bool spans_column(const struct fill *fill, int32_t x, int32_t z) {
    return fill->min.x <= 16 * x && fill->min.z <= 16 * z && fill->max.x >= 16 * x + 15 &&
           fill->max.z >= 16 * z + 15;
}

static bool covers(const struct fill *fill, vxs_cell at) {
    return spans_column(fill, at.x, at.z) && fill->min.y <= 16 * at.y && fill->max.y >= 16 * at.y + 15;
}

static void fill_chunk(struct terrain *terrain, struct fill *fill, vxs_cell at) {
    struct chunk *chunk = vxsi_load_chunk(&terrain->chunks, at);
    struct cells *cells = cells_of(chunk);
    if (covers(fill, at) || (!cells && chunk->uniform == fill->id)) {
        make_uniform(terrain, fill->memory, chunk, fill->id);
        return;
    }
    if (!cells)
        cells = spread_out(chunk, fill);

    uint32_t bottom = inside_chunk(fill->min.y, at.y);
    uint32_t top = inside_chunk(fill->max.y, at.y);
    uint32_t rows = (UINT32_MAX << 2 * bottom) & (UINT32_MAX >> 2 * (15 - top));
    uint32_t kinds = terrain->blocks->types[fill->id].kind * SOLID_BITS & rows;
    for (uint32_t z = inside_chunk(fill->min.z, at.z); z <= inside_chunk(fill->max.z, at.z); z++) {
        for (uint32_t x = inside_chunk(fill->min.x, at.x); x <= inside_chunk(fill->max.x, at.x); x++) {
            cells->strips[x + 16 * z] = (cells->strips[x + 16 * z] & ~rows) | kinds;
            for (uint32_t y = bottom; y <= top; y++)
                cells->ids[x + 16 * z + 256 * y] = (uint16_t)fill->id;
        }
    }
    note_new_contents(&terrain->chunks, cells);
    if (all_alike(cells->ids))
        make_uniform(terrain, fill->memory, chunk, fill->id);
}

static bool column_is_missing(const struct chunks *chunks, int32_t x, int32_t z) {
    for (int32_t row = 0; row < chunks->rows; row++)
        if (chunk_at(chunks, x, chunks->min_y + row, z)->key)
            return false;
    return true;
}

static void plan_column(struct terrain *terrain, struct fill *fill, int32_t x, int32_t z) {
    bool missing = column_is_missing(&terrain->chunks, x, z);
    if (missing)
        fill->new_chunks += (uint32_t)terrain->chunks.rows;
    for (int32_t y = fill->min.y >> 4; y <= fill->max.y >> 4; y++) {
        const struct chunk *chunk = chunk_at(&terrain->chunks, x, y, z);
        fill->new_chunks += !missing && !chunk->key;
        fill->guesses |= !chunk->key && !spans_column(fill, x, z);
        fill->new_cells +=
            !cells_of(chunk) && chunk->uniform != fill->id && !covers(fill, (vxs_cell){x, y, z});
    }
}

static void fill_column(struct terrain *terrain, struct fill *fill, int32_t x, int32_t z) {
    if (column_is_missing(&terrain->chunks, x, z))
        for (int32_t row = 0; row < terrain->chunks.rows; row++)
            vxsi_load_chunk(&terrain->chunks, (vxs_cell){x, terrain->chunks.min_y + row, z});
    for (int32_t y = fill->min.y >> 4; y <= fill->max.y >> 4; y++)
        fill_chunk(terrain, fill, (vxs_cell){x, y, z});
}

static void each_column(struct terrain *terrain, struct fill *fill,
                        void (*visit)(struct terrain *, struct fill *, int32_t, int32_t)) {
    for (int32_t x = fill->min.x >> 4; x <= fill->max.x >> 4; x++)
        for (int32_t z = fill->min.z >> 4; z <= fill->max.z >> 4; z++)
            visit(terrain, fill, x, z);
}

static vxs_status take_memory(struct terrain *terrain, struct fill *fill) {
    struct memory *memory = fill->memory;
    REQUIRE(memory->used + (uint64_t)fill->new_cells * sizeof(struct cells) <= memory->limit,
            VXS_MEMORY_LIMIT);
    for (uint32_t i = 0; i < fill->new_cells; i++) {
        struct cells *cells = vxsi_allocate(memory, sizeof *cells);
        REQUIRE(cells, memory->failure);
        cells->next_spare = fill->spares;
        fill->spares = cells;
    }
    return fill->new_chunks ? vxsi_reserve_chunks(&terrain->chunks, memory, fill->new_chunks) : VXS_OK;
}

vxs_status vxsi_fill(struct terrain *terrain, struct memory *memory, vxs_cell min, vxs_cell max,
                     uint32_t id) {
    REQUIRE(id < terrain->blocks->count, VXS_UNKNOWN_BLOCK);
    REQUIRE(min.x <= max.x && min.y <= max.y && min.z <= max.z, VXS_BAD_CORNERS);
    vxs_cell first = {min.x >> 4, min.y >> 4, min.z >> 4};
    vxs_cell last = {max.x >> 4, max.y >> 4, max.z >> 4};
    REQUIRE(vxsi_chunk_in_world(&terrain->chunks, first) && vxsi_chunk_in_world(&terrain->chunks, last),
            VXS_OUTSIDE_WORLD);
    int64_t columns = (int64_t)(last.x - first.x + 1) * (last.z - first.z + 1);
    REQUIRE(columns * terrain->chunks.rows <= VXS_MAX_FILL_CHUNKS, VXS_FILL_TOO_LARGE);

    struct fill fill = {.memory = memory, .min = min, .max = max, .id = id};
    each_column(terrain, &fill, plan_column);
    REQUIRE(!(fill.guesses && terrain->is_streamed), VXS_EDIT_IN_MISSING_CHUNK);
    vxs_status status = take_memory(terrain, &fill);
    if (status == VXS_OK)
        each_column(terrain, &fill, fill_column);
    while (fill.spares) {
        struct cells *unused = fill.spares;
        fill.spares = unused->next_spare;
        vxsi_free(memory, unused, sizeof *unused);
    }
    return status;
}

static void copy_ids(struct terrain *terrain, struct cells *cells, const uint16_t *ids) {
    memmove(cells->ids, ids, sizeof cells->ids);
    memset(cells->strips, 0, sizeof cells->strips);
    for (uint32_t i = 0; i < VXS_CHUNK_CELLS; i++)
        cells->strips[i & 255U] |= (uint32_t)terrain->blocks->types[ids[i]].kind << 2 * (i >> 8);
    note_new_contents(&terrain->chunks, cells);
}

vxs_status vxsi_set_chunk(struct terrain *terrain, struct memory *memory, vxs_cell chunk,
                          const uint16_t *ids) {
    REQUIRE(vxsi_chunk_in_world(&terrain->chunks, chunk), VXS_OUTSIDE_WORLD);
    for (uint32_t i = 0; i < VXS_CHUNK_CELLS; i++)
        REQUIRE(ids[i] < terrain->blocks->count, VXS_UNKNOWN_BLOCK);

    const struct chunk *old = chunk_at(&terrain->chunks, chunk.x, chunk.y, chunk.z);
    struct cells *cells = cells_of(old);
    if (!old->key)
        TRY(vxsi_reserve_chunks(&terrain->chunks, memory, 1));
    if (all_alike(ids)) {
        make_uniform(terrain, memory, vxsi_load_chunk(&terrain->chunks, chunk), ids[0]);
    } else {
        if (!cells)
            cells = vxsi_allocate(memory, sizeof *cells);
        REQUIRE(cells, memory->failure);
        copy_ids(terrain, cells, ids);
        attach(vxsi_load_chunk(&terrain->chunks, chunk), cells);
    }
    return VXS_OK;
}
