#include "grid.h"

#define BYTES_BY_PLACE 16

static uint32_t bucket_count(uint32_t count) {
    uint32_t buckets = 64;
    while (buckets < count + count / 2)
        buckets *= 2;
    return buckets;
}

size_t vxsi_grid_size(uint32_t capacity) {
    return BYTES_BY_PLACE * (size_t)capacity +
           (3 * (size_t)capacity + SPOT_GROUP + bucket_count(capacity) + 3) * sizeof(uint32_t);
}

NEVER_INLINE struct grid vxsi_begin_grid(void *scratch, uint32_t capacity, uint32_t count,
                                         double units_per_metre) {
    struct grid grid = {
        .entries = scratch, .mask = bucket_count(count) - 1, .units_per_metre = units_per_metre};
    grid.members = (uint32_t *)scratch + BYTES_BY_PLACE / sizeof(uint32_t) * capacity;
    grid.buckets = grid.members + capacity;
    grid.spots = grid.buckets + capacity;
    grid.starts = grid.spots + capacity + SPOT_GROUP;
    /* Near the table's square root, and odd, so that bodies along either axis use all of the buckets. */
    grid.row_stride = (uint32_t)(sqrt(grid.mask) * 1.309) | 1U;
    memset(grid.starts, 0, (grid.mask + 2) * sizeof *grid.starts);
    return grid;
}

void vxsi_layer_grid(struct grid *grid, double height) {
    grid->layers_per_metre = 1 / (height + SKIN);
    grid->layer_stride =
        (uint32_t)(grid->mask * 0.381966) | 1U; /* the golden section spreads layers evenly */
}

NEVER_INLINE uint32_t vxsi_sort_grid(const struct grid *grid, uint32_t count) {
    /* A copy, which the stores below cannot change. */
    const struct grid copy = *grid;
    uint32_t total = 0;
    /* Four at a time, since the loop would cost as much as the sums. */
    for (uint32_t *start = copy.starts; start < copy.starts + copy.mask; start += 4) {
        start[0] = total += start[0];
        start[1] = total += start[1];
        start[2] = total += start[2];
        start[3] = total += start[3];
    }
    copy.starts[copy.mask + 1] = total;
    copy.starts[copy.mask + 2] = copy.starts[copy.mask + 3] = UINT32_MAX;
    for (uint32_t place = 0; place < count; place++)
        if (copy.entries[place].bucket <= copy.mask)
            copy.members[--copy.starts[copy.entries[place].bucket]] = place;
    /* Apart, since loads from all over are cheaper than such stores. */
    for (uint32_t member = 0; member < total; member++) {
        struct grid_entry entry = copy.entries[copy.members[member]];
        copy.buckets[member] = entry.bucket;
        copy.spots[member] = entry.spot;
    }
    memset(&copy.spots[total], 0, SPOT_GROUP * sizeof *copy.spots);
    return total;
}

#define BATCH 64

/* What a search has found is listed without a branch to guess, and handed over in batches. */
struct search {
    const struct grid *grid;
    const vxs_vec3 *positions;
    places_visitor *visit;
    void *context;
    uint32_t count;
    uint32_t places[2 * BATCH];
};

/* A stretch of one row of the grid, in units. */
struct row {
    uint32_t x, width, z, depth, layer;
};

/* Rows and layers share buckets, and each takes only its own of the members from `first` up to `end`. */
ALWAYS_INLINE void list_members(struct search *search, struct row row, uint32_t first, uint32_t end) {
    const struct grid *grid = search->grid;
    while (first < end) {
        uint32_t *next = search->places + search->count;
        for (uint32_t stop = end - first > BATCH ? first + BATCH : end; first < stop; first++) {
            uint32_t spot = grid->spots[first];
            *next = grid->members[first];
            next += ((uint16_t)(spot - row.x) <= row.width) & ((uint16_t)((spot >> 16) - row.z) <= row.depth);
        }
        uint32_t listed = (uint32_t)(next - search->places);
        if (!grid->layer_stride)
            search->count = listed;
        for (uint32_t i = search->count; i < listed; i++) {
            search->places[search->count] = search->places[i];
            search->count += grid_layer(grid, search->positions[search->places[i]].y) == row.layer;
        }
        if (search->count >= BATCH) {
            search->visit(search->context, search->places, search->count);
            search->count = 0;
        }
    }
}

ALWAYS_INLINE void list_row(struct search *search, struct row row) {
    const struct grid *grid = search->grid;
    uint32_t first =
        ((row.x >> CELL_BITS) + (row.z >> CELL_BITS) * grid->row_stride + row.layer * grid->layer_stride) &
        grid->mask;
    /* It may go round the end of the table. */
    for (uint32_t left = (row.x % CELL_UNITS + row.width) / CELL_UNITS + 1; left > 0; first = 0) {
        uint32_t buckets = left <= grid->mask - first ? left : grid->mask + 1 - first;
        list_members(search, row, grid->starts[first], grid->starts[first + buckets]);
        left -= buckets;
    }
}

static NEVER_INLINE void visit_all(const struct grid *grid, places_visitor *visit, void *context) {
    uint32_t places[BATCH];
    for (uint32_t first = 0, total = grid->starts[grid->mask + 1]; first < total; first += BATCH) {
        uint32_t count = total - first < BATCH ? total - first : BATCH;
        visit(context, memcpy(places, grid->members + first, count * sizeof *places), count);
    }
}

/* Past so many cells on a side, spots or buckets would repeat. */
ALWAYS_INLINE bool is_too_large(const struct grid *grid, const vxs_box *region) {
    double most = (grid->mask < UINT16_MAX / CELL_UNITS ? grid->mask : UINT16_MAX / CELL_UNITS) - 2;
    vxs_vec3 cells = vec_scaled(vec_sub(region->max, region->min), grid->units_per_metre / CELL_UNITS);
    double layers = (region->max.y - region->min.y) * grid->layers_per_metre;
    return cells.x > most || cells.z > most || (cells.x + 1) * (cells.z + 1) * (layers + 1) > grid->mask;
}

NEVER_INLINE void vxsi_each_in_grid(const struct grid *grid, const vxs_vec3 *positions, const vxs_box *region,
                                    places_visitor *visit, void *context) {
    if (is_too_large(grid, region)) {
        visit_all(grid, visit, context);
        return;
    }
    struct search search;
    search.grid = grid;
    search.positions = positions;
    search.visit = visit;
    search.context = context;
    search.count = 0;
    uint32_t x = grid_units(grid, region->min.x);
    uint32_t z = grid_units(grid, region->min.z);
    uint32_t width = grid_units(grid, region->max.x) - x;
    uint32_t end_z = grid_units(grid, region->max.z) + 1;
    uint32_t end_layer = grid_layer(grid, region->max.y) + 1;
    for (uint32_t layer = grid_layer(grid, region->min.y); layer != end_layer; layer++) {
        for (struct row row = {x, width, z, 0, layer}; row.z != end_z; row.z += row.depth + 1) {
            uint32_t in_cell = CELL_UNITS - row.z % CELL_UNITS;
            row.depth = (in_cell < end_z - row.z ? in_cell : end_z - row.z) - 1;
            list_row(&search, row);
        }
    }
    visit(context, search.places, search.count);
}
