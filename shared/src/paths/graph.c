#include "graph.h"
#include "columns.h"
#include "entrances.h"
#include "regions.h"
#include "rehearsal.h"

#define FIRST_SLOTS 64U
#define ALL_COLUMNS UINT64_MAX

/* ---- The table of tiles ---- */

static struct tile **slot_in(const struct table *slots, int32_t x, int32_t z) {
    struct tile **tiles = slots->rows;
    uint32_t slot = (uint32_t)mix((uint64_t)(uint32_t)x << 32 | (uint32_t)z) & (slots->count - 1);
    while (tiles[slot] && (tiles[slot]->x != x || tiles[slot]->z != z))
        slot = (slot + 1) & (slots->count - 1);
    return &tiles[slot];
}

static vxs_status grow_slots(struct graph *graph) {
    struct table grown = {NULL, 0, 0};
    uint32_t count = graph->slots.count ? 2 * graph->slots.count : FIRST_SLOTS;
    TRY(vxsi_reserve_rows(&grown, graph->memory, sizeof(struct tile *), count));
    grown.count = count;
    memset(grown.rows, 0, count * sizeof(struct tile *));
    for (uint32_t i = 0; i < graph->slots.count; i++) {
        struct tile *tile = ((struct tile **)graph->slots.rows)[i];
        if (tile)
            *slot_in(&grown, tile->x, tile->z) = tile;
    }
    vxsi_free_rows(&graph->slots, graph->memory, sizeof(struct tile *));
    graph->slots = grown;
    return VXS_OK;
}

static vxs_status tile_at_place(struct graph *graph, int32_t x, int32_t z, struct tile **tile) {
    if (2 * graph->tile_count >= graph->slots.count)
        TRY(grow_slots(graph));
    struct tile **slot = slot_in(&graph->slots, x, z);
    if (!*slot) {
        *slot = vxsi_allocate(graph->memory, sizeof **slot);
        REQUIRE(*slot, graph->memory->failure);
        **slot =
            (struct tile){x, z, .near[4] = *slot, .stale_spots = ALL_COLUMNS, .stale_entrances = ALL_COLUMNS};
        graph->tile_count++;
    }
    *tile = *slot;
    return VXS_OK;
}

vxs_status vxsi_create_graph(const struct build *build, struct memory *memory, struct graph **graph) {
    *graph = vxsi_allocate(memory, sizeof **graph);
    REQUIRE(*graph, memory->failure);
    **graph = (struct graph){*build, *build->rules, memory, .tile_count = 0};
    (*graph)->build.rules = &(*graph)->rules;
    return VXS_OK;
}

void vxsi_free_graph(struct graph *graph) {
    struct memory *memory = graph->memory;
    for (uint32_t i = 0; i < graph->slots.count; i++) {
        struct tile *tile = ((struct tile **)graph->slots.rows)[i];
        if (!tile)
            continue;
        vxsi_free_rows(&tile->spots, memory, sizeof(struct spot));
        vxsi_free_rows(&tile->entrances, memory, sizeof(struct entrance));
        vxsi_free_rows(&tile->regions, memory, sizeof(struct region));
        vxsi_free_rows(&tile->links, memory, sizeof(struct link));
        vxsi_free(memory, tile, sizeof *tile);
    }
    vxsi_free_rows(&graph->slots, memory, sizeof(struct tile *));
    vxsi_free_rows(&graph->scratch, memory, sizeof(struct entrance));
    vxsi_free(memory, graph, sizeof *graph);
}

/* ---- Bringing a tile up to date ---- */

/* A column that outgrows its room moves to the end, with twice as much. So what is left behind stays bounded.
 */
static vxs_status store(struct graph *graph, struct table *table, struct slice *slice, const void *rows,
                        uint32_t count, size_t size) {
    if (count > slice->room) {
        uint32_t room = slice->room ? 2 * count : count;
        uint32_t likely = table->count ? 0 : TILE_COLUMNS * (count < 4 ? 1 : 4);
        if (table->count + room > table->capacity)
            TRY(vxsi_reserve_rows(table, graph->memory, size, table->count + room + likely));
        *slice = (struct slice){table->count, .room = (uint16_t)room};
        table->count += room;
    }
    slice->count = (uint16_t)count;
    if (count > 0)
        memcpy((uint8_t *)table->rows + slice->first * size, rows, count * size);
    return VXS_OK;
}

static bool has_spots(const struct tile *tile, uint32_t column, const struct spot *spots, uint32_t count) {
    const struct slice *slice = &tile->spots_of[column];
    bool same = slice->count == count;
    for (uint32_t i = 0; same && i < count; i++) {
        const struct spot *old = (const struct spot *)tile->spots.rows + slice->first + i;
        same = old->y == spots[i].y && old->top == spots[i].top && old->cost == spots[i].cost &&
               old->half_x == spots[i].half_x && old->half_z == spots[i].half_z &&
               old->flags == spots[i].flags && old->seen == spots[i].seen;
    }
    return same;
}

static vxs_status refresh_spots(struct graph *graph, struct tile *tile) {
    if (!tile->stale_spots) /* NOLINT(clang-analyzer-core.NullDereference): a failure has a status */
        return VXS_OK;
    struct scanner scanner;
    uint64_t digest = 0;
    vxsi_begin_scanner(&scanner, &graph->build, tile);
    for (; tile->stale_spots; tile->stale_spots &= tile->stale_spots - 1) {
        uint32_t column = (uint32_t)lowest_bit(tile->stale_spots);
        vxsi_scan_column(&scanner, tile, column, &digest);
        if (has_spots(tile, column, scanner.spots, scanner.count))
            continue;
        tile->has_changed = true;
        TRY(store(graph, &tile->spots, &tile->spots_of[column], scanner.spots, scanner.count,
                  sizeof(struct spot)));
    }
    return VXS_OK;
}

static vxs_status refresh_column(struct graph *graph, struct tile *tile, int32_t index) {
    struct column column = column_in(tile, index % TILE_SIDE, index / TILE_SIDE);
    TRY(vxsi_reserve_rows(&graph->scratch, graph->memory, sizeof(struct entrance),
                          column.count * MAX_ENTRANCES));
    struct entrance *entrances = graph->scratch.rows;
    struct sight *sight = &tile->sights[index];
    struct slice *slice = &tile->entrances_of[index];
    uint32_t count = 0;
    *sight = (struct sight){.is_far = false};
    EACH_IN_COLUMN(spot, column) {
        uint32_t found = vxsi_find_entrances(&graph->build, spot, entrances + count, sight);
        tile->has_changed |= spot->entrance_count != found;
        spot->first_entrance = (uint16_t)count;
        spot->entrance_count = (uint8_t)found;
        count += found;
    }
    uint64_t bit = (uint64_t)1 << index;
    tile->far_sighted = sight->is_far ? tile->far_sighted | bit : tile->far_sighted & ~bit;
    tile->has_changed = tile->has_changed || (count > 0 && memcmp(entrances, entrance_of(column.spots, 0),
                                                                  count * sizeof *entrances) != 0);
    return store(graph, &tile->entrances, slice, entrances, count, sizeof *entrances);
}

static vxs_status refresh_regions(struct graph *graph, struct tile *tile) {
    if (!tile->stale_entrances)
        return VXS_OK;
    for (int32_t i = 0; i < 9; i++) {
        if (!tile->near[i])
            TRY(tile_at_place(graph, tile->x + i % 3 - 1, tile->z + i / 3 - 1, &tile->near[i]));
        TRY(refresh_spots(graph, tile->near[i]));
    }
    for (; tile->stale_entrances; tile->stale_entrances &= tile->stale_entrances - 1)
        TRY(refresh_column(graph, tile, lowest_bit(tile->stale_entrances)));
    tile->linked_digest = 0;
    bool has_changed = tile->has_changed;
    tile->has_changed = false;
    return has_changed ? vxsi_find_regions(tile, graph->memory) : VXS_OK;
}

vxs_status vxsi_make_ready(struct graph *graph, struct tile *tile) {
    TRY(refresh_regions(graph, tile));
    uint64_t digest = 0;
    for (int32_t i = 0; i < 9; i++) {
        if (!(tile->neighbours >> i & 1))
            continue;
        TRY(refresh_regions(graph, tile->near[i]));
        digest += tile->near[i]->digest;
    }
    if (tile->linked_digest != (digest | 1))
        TRY(vxsi_link_regions(tile, graph->memory));
    tile->linked_digest = digest | 1;
    tile->is_ready = true;
    return VXS_OK;
}

vxs_status vxsi_ready_tile_at(struct graph *graph, int32_t x, int32_t z, struct tile **tile) {
    TRY(tile_at_place(graph, x, z, tile));
    return ready_tile(graph, *tile);
}

/* ---- Edits ---- */

/* The bits of a row of columns that lie from `min` to `max`. */
static uint64_t row_between(int32_t min, int32_t max) {
    if (min >= TILE_SIDE || max < 0)
        return 0;
    return (0xFFU << (min < 0 ? 0 : min) & 0xFFU >> (max < TILE_SIDE ? 7 - max : 0));
}

/* The columns that depend on cells from min to max, when each reaches so far. */
static uint64_t columns_near(const struct tile *tile, vxs_cell min, vxs_cell max, struct reach reach,
                             int32_t more) {
    int32_t x = TILE_SIDE * tile->x;
    int32_t z = TILE_SIDE * tile->z;
    uint64_t row = row_between(min.x - reach.up - more - x, max.x + reach.down + more - x);
    uint64_t columns = 0;
    for (uint64_t left = row_between(min.z - reach.up - more - z, max.z + reach.down + more - z); left;
         left &= left - 1)
        columns |= row << TILE_SIDE * lowest_bit(left);
    return columns;
}

/* How many more columns a rehearsal may feel. */
static int32_t reach_of_mover(const struct build *build) {
    return -floor_to_int(-REHEARSAL_ROOM - reach_of_feelers(build));
}

static void outdate_tile(const struct build *build, struct tile *tile, vxs_cell min, vxs_cell max) {
    struct reach reach = vxsi_reach_of_spots(build);
    uint64_t stale = columns_near(tile, min, max, reach, 1);
    uint64_t far = tile->far_sighted &
                   columns_near(tile, min, max, reach, reach_of_mover(build) + LONGEST_LEAP) & ~stale;
    for (; far; far &= far - 1) {
        const struct sight *sight = &tile->sights[lowest_bit(far)];
        int32_t more = sight->has_rehearsed ? reach_of_mover(build) : 0;
        int32_t x = TILE_SIDE * tile->x + lowest_bit(far) % TILE_SIDE;
        int32_t z = TILE_SIDE * tile->z + lowest_bit(far) / TILE_SIDE;
        if (min.x <= x + sight->max_x + reach.up + more && max.x >= x + sight->min_x - reach.down - more &&
            min.z <= z + sight->max_z + reach.up + more && max.z >= z + sight->min_z - reach.down - more &&
            (sight->has_leaps || (min.y <= sight->high && max.y >= sight->low)))
            stale |= far & -far;
    }
    tile->stale_spots |= columns_near(tile, min, max, reach, 0);
    tile->stale_entrances |= stale;
    for (int32_t i = 0; stale && i < 9; i++)
        if (tile->near[i])
            tile->near[i]->is_ready = false;
}

void vxsi_outdate_graph(struct graph *graph, vxs_cell min, vxs_cell max) {
    int32_t reach = vxsi_reach_of_spots(&graph->build).up + reach_of_mover(&graph->build) + LONGEST_LEAP;
    vxs_cell first = {(min.x - reach) >> 3, 0, (min.z - reach) >> 3};
    vxs_cell last = {(max.x + reach) >> 3, 0, (max.z + reach) >> 3};
    if ((int64_t)(last.x - first.x + 1) * (last.z - first.z + 1) > graph->slots.count) {
        for (uint32_t i = 0; i < graph->slots.count; i++)
            if (((struct tile **)graph->slots.rows)[i])
                outdate_tile(&graph->build, ((struct tile **)graph->slots.rows)[i], min, max);
        return;
    }
    for (int32_t z = first.z; z <= last.z; z++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            struct tile *tile = *slot_in(&graph->slots, x, z);
            if (tile)
                outdate_tile(&graph->build, tile, min, max);
        }
    }
}
