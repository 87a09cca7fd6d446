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
           (3 * (size_t)capacity + SPOT_GROUP + bucket_count(capacity) + 1) * sizeof(uint32_t);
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
    for (uint32_t bucket = 0; bucket <= copy.mask + 1; bucket++) {
        total += copy.starts[bucket];
        copy.starts[bucket] = total;
    }
    for (uint32_t place = 0; place < count; place++) {
        struct grid_entry entry = copy.entries[place];
        if (entry.bucket > copy.mask)
            continue;
        uint32_t member = --copy.starts[entry.bucket];
        copy.members[member] = place;
        copy.buckets[member] = entry.bucket;
        copy.spots[member] = entry.spot;
    }
    memset(&copy.spots[total], 0, SPOT_GROUP * sizeof *copy.spots);
    return total;
}

/* A stretch of one row of the grid, in units. */
struct row {
    uint32_t x, width, z, depth, layer;
};

#define BATCH 64

/* What a search has found is listed without a branch to guess, and handed over in batches. */
struct batch {
    places_visitor *visit;
    void *context;
    uint32_t *places;
    uint32_t count;
};

ALWAYS_INLINE void list_if(struct batch *batch, bool wanted, uint32_t place) {
    batch->places[batch->count] = place;
    batch->count += wanted;
    if (batch->count == BATCH) {
        batch->visit(batch->context, batch->places, BATCH);
        batch->count = 0;
    }
}

ALWAYS_INLINE void list_row(const struct grid *grid, const vxs_vec3 *positions, struct row row,
                            struct batch *batch) {
    uint32_t first =
        (row.x >> CELL_BITS) + (row.z >> CELL_BITS) * grid->row_stride + row.layer * grid->layer_stride;
    uint32_t end = first + (row.x % CELL_UNITS + row.width) / CELL_UNITS + 1;
    uint32_t total = grid->starts[grid->mask + 1];
    uint32_t member = grid->starts[first & grid->mask];
    uint32_t last = grid->starts[end & grid->mask] + ((end & grid->mask) <= (first & grid->mask) ? total : 0);
    for (; member < last; member++) {
        uint32_t wrapped = member < total ? member : member - total;
        uint32_t spot = grid->spots[wrapped];
        uint32_t place = grid->members[wrapped];
        /* Rows and layers share buckets, and each takes only its own. */
        bool in_row = (int)((uint16_t)(spot - row.x) <= row.width) &
                      (int)((uint16_t)((spot >> 16) - row.z) <= row.depth);
        if (grid->layer_stride)
            in_row = in_row && grid_layer(grid, positions[place].y) == row.layer;
        list_if(batch, in_row, place);
    }
}

NEVER_INLINE void vxsi_each_in_grid(const struct grid *grid, const vxs_vec3 *positions, const vxs_box *region,
                                    places_visitor *visit, void *context) {
    uint32_t places[BATCH];
    struct batch batch = {visit, context, places, 0};
    /* Past this many cells on a side, spots or buckets would repeat. */
    double most = lesser(grid->mask, UINT16_MAX / CELL_UNITS) - 2;
    vxs_vec3 cells = vec_scaled(vec_sub(region->max, region->min), grid->units_per_metre / CELL_UNITS);
    double layers = (region->max.y - region->min.y) * grid->layers_per_metre;
    if (cells.x > most || cells.z > most || (cells.x + 1) * (cells.z + 1) * (layers + 1) > grid->mask) {
        for (uint32_t member = 0; member < grid->starts[grid->mask + 1]; member++)
            list_if(&batch, true, grid->members[member]);
        visit(context, places, batch.count);
        return;
    }
    uint32_t x = grid_units(grid, region->min.x);
    uint32_t z = grid_units(grid, region->min.z);
    uint32_t width = grid_units(grid, region->max.x) - x;
    uint32_t end_z = grid_units(grid, region->max.z) + 1;
    uint32_t end_layer = grid_layer(grid, region->max.y) + 1;
    for (uint32_t layer = grid_layer(grid, region->min.y); layer != end_layer; layer++) {
        for (struct row row = {x, width, z, 0, layer}; row.z != end_z; row.z += row.depth + 1) {
            uint32_t in_cell = CELL_UNITS - row.z % CELL_UNITS;
            row.depth = (in_cell < end_z - row.z ? in_cell : end_z - row.z) - 1;
            list_row(grid, positions, row, &batch);
        }
    }
    visit(context, places, batch.count);
}
