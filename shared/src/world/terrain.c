/* The calls on block types, cells and chunks. */
#include "../base/sort.h"
#include "../blocks/doors.h"
#include "../blocks/edits.h"
#include "../bodies/state.h"
#include "../paths/atlas.h"

static const struct chunk *loaded_chunk(const vxs_world *world, vxs_cell at) {
    if (!vxsi_chunk_in_world(&world->terrain.chunks, at))
        return NULL;
    const struct chunk *chunk = chunk_at(&world->terrain.chunks, at.x, at.y, at.z);
    return chunk->key ? chunk : NULL;
}

static vxs_chunk_info info_of(const vxs_world *world, const struct chunk *chunk) {
    const struct cells *cells = cells_of(chunk);
    return (vxs_chunk_info){.chunk = vxsi_chunk_position(&world->terrain.chunks, chunk->key),
                            .version = cells ? cells->version : chunk->uniform + 1U,
                            .uniform = chunk->uniform,
                            .cells = cells ? cells->ids : NULL};
}

vxs_status vxs_get_block(const vxs_world *world, vxs_cell cell, uint32_t *id) {
    REQUIRE(world && id, VXS_NULL_ARGUMENT);
    REQUIRE(is_query_cell(cell), VXS_BAD_POINT);
    const struct chunk *chunk = chunk_at(&world->terrain.chunks, cell.x >> 4, cell.y >> 4, cell.z >> 4);
    REQUIRE(chunk != &vxsi_missing_chunk, VXS_CHUNK_MISSING);
    *id = id_in(chunk, cell.x, cell.y, cell.z);
    return VXS_OK;
}

vxs_status vxs_read_chunk(const vxs_world *world, vxs_cell chunk, vxs_chunk_info *info) {
    REQUIRE(world && info, VXS_NULL_ARGUMENT);
    const struct chunk *entry = loaded_chunk(world, chunk);
    REQUIRE(entry, VXS_CHUNK_MISSING);
    *info = info_of(world, entry);
    return VXS_OK;
}

vxs_status vxs_get_chunk(const vxs_world *world, vxs_cell chunk, uint16_t *ids) {
    REQUIRE(ids, VXS_NULL_ARGUMENT);
    vxs_chunk_info info;
    TRY(vxs_read_chunk(world, chunk, &info));
    for (uint32_t i = 0; i < VXS_CHUNK_CELLS; i++)
        ids[i] = info.cells ? info.cells[i] : (uint16_t)info.uniform;
    return VXS_OK;
}

static bool comes_before(const void *first, const void *second) {
    vxs_cell a = ((const vxs_chunk_info *)first)->chunk;
    vxs_cell b = ((const vxs_chunk_info *)second)->chunk;
    if (a.x != b.x)
        return a.x < b.x;
    return a.z != b.z ? a.z < b.z : a.y < b.y;
}

vxs_status vxs_loaded_chunks(const vxs_world *world, vxs_chunk_info *chunks, uint32_t capacity) {
    REQUIRE(world && chunks, VXS_NULL_ARGUMENT);
    REQUIRE(capacity >= world->terrain.chunks.count, VXS_BUFFER_TOO_SMALL);
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->terrain.chunks.capacity; slot++)
        if (world->terrain.chunks.table[slot].key)
            chunks[count++] = info_of(world, &world->terrain.chunks.table[slot]);

    /* Sorted, because the table's own order depends on its history. */
    vxsi_sort(chunks, count, sizeof *chunks, comes_before);
    return VXS_OK;
}

vxs_status vxs_get_block_def(const vxs_world *world, uint32_t id, vxs_block_def *def) {
    REQUIRE(world && def, VXS_NULL_ARGUMENT);
    REQUIRE(id < world->blocks.count, VXS_UNKNOWN_BLOCK);
    *def = world->blocks.types[id].def;
    return VXS_OK;
}

/* ---- Writing ---- */

vxs_status vxs_define_block(vxs_world *world, const vxs_block_def *def, uint32_t *id) {
    REQUIRE(world && def && id, VXS_NULL_ARGUMENT);
    TRY(vxsi_add_block(&world->blocks, &world->memory, def));
    world->terrain_hash = 0;
    *id = world->blocks.count - 1;
    for (uint32_t other = 1; world->atlas && other < *id; other++)
        if (world->blocks.types[other].def.toggles_to == *id)
            vxsi_drop_graphs(world->atlas);
    return VXS_OK;
}

vxs_status vxs_set_toggles_to(vxs_world *world, uint32_t id, uint32_t other) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    REQUIRE(id < world->blocks.count && other < world->blocks.count, VXS_UNKNOWN_BLOCK);
    REQUIRE(world->blocks.types[id].def.toggles_to >= 0, VXS_BAD_BLOCK_PROPERTY);
    world->blocks.types[id].def.toggles_to = other;
    world->terrain_hash = 0;
    vxsi_drop_graphs(world->atlas);
    return VXS_OK;
}

static void note_change(vxs_world *world, vxs_cell min, vxs_cell max) {
    vxsi_mark_changes(&world->changes, min, max);
    vxsi_outdate_atlas(world->atlas, &world->terrain, min, max);
    world->block_revision++;
    world->terrain_hash = 0;
}

static void note_changed_chunk(vxs_world *world, vxs_cell chunk) {
    note_change(world, (vxs_cell){16 * chunk.x, 16 * chunk.y, 16 * chunk.z},
                (vxs_cell){16 * chunk.x + 15, 16 * chunk.y + 15, 16 * chunk.z + 15});
}

vxs_status vxs_fill(vxs_world *world, vxs_cell min, vxs_cell max, uint32_t id) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    uint32_t chunks_before = world->terrain.chunks.count;
    TRY(vxsi_fill(&world->terrain, &world->memory, min, max, id));
    int32_t whole = world->terrain.chunks.count == chunks_before ? 0 : 15;
    note_change(world, (vxs_cell){min.x & ~whole, whole ? INT32_MIN : min.y, min.z & ~whole},
                (vxs_cell){max.x | whole, whole ? INT32_MAX : max.y, max.z | whole});
    return VXS_OK;
}

vxs_status vxs_set_block(vxs_world *world, vxs_cell cell, uint32_t id) {
    return vxs_fill(world, cell, cell, id);
}

vxs_status vxs_door_cells(const vxs_world *world, vxs_cell cell, vxs_cell *cells, uint32_t *count) {
    REQUIRE(world && cells && count, VXS_NULL_ARGUMENT);
    REQUIRE(is_query_cell(cell), VXS_BAD_POINT);
    *count = vxsi_door_cells(&world->terrain, cell, cells);
    return VXS_OK;
}

vxs_status vxs_toggle_block(vxs_world *world, vxs_cell cell, bool *toggled) {
    REQUIRE(toggled, VXS_NULL_ARGUMENT);
    vxs_cell cells[VXS_MAX_DOOR_CELLS];
    uint32_t before[VXS_MAX_DOOR_CELLS];
    uint32_t count;
    TRY(vxs_door_cells(world, cell, cells, &count));
    for (uint32_t i = 0; i < count; i++) {
        const struct block *block = block_at(&world->terrain, cells[i]);
        before[i] = (uint32_t)(block - world->blocks.types);
        vxs_status status = vxs_set_block(world, cells[i], (uint32_t)block->def.toggles_to);
        while (status != VXS_OK && i-- > 0)
            vxs_set_block(world, cells[i], before[i]);
        TRY(status);
    }
    *toggled = count > 0;
    return VXS_OK;
}

vxs_status vxs_set_chunk(vxs_world *world, vxs_cell chunk, const uint16_t *ids) {
    REQUIRE(world && ids, VXS_NULL_ARGUMENT);
    TRY(vxsi_set_chunk(&world->terrain, &world->memory, chunk, ids));
    world->terrain.is_streamed = true;
    note_changed_chunk(world, chunk);
    return VXS_OK;
}

vxs_status vxs_unload_chunk(vxs_world *world, vxs_cell chunk) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    struct chunks *chunks = &world->terrain.chunks;
    REQUIRE(vxsi_chunk_in_world(chunks, chunk), VXS_OUTSIDE_WORLD);
    world->terrain.is_streamed = true;
    if (loaded_chunk(world, chunk)) {
        vxsi_drop_chunk(chunks, &world->memory, vxsi_load_chunk(chunks, chunk));
        note_changed_chunk(world, chunk);
    }
    return VXS_OK;
}
