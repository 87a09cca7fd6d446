/*
 * Sorts places into the buckets of a grid that wraps around, so that its size follows their number and not
 * their spread. Within a tick it finds the pairs that push; between ticks it is the index of index.h.
 */
#ifndef VXS_BODIES_GRID_H
#define VXS_BODIES_GRID_H

#include "../base/geometry.h"

/* Coordinates count in 64ths of a cell, and only their low bits are kept. */
#define CELL_BITS 6
#define CELL_UNITS 64
/* Spots are compared this many at a time. */
#define SPOT_GROUP 4
#define NO_BUCKET UINT32_MAX

struct grid_entry {
    uint32_t bucket;
    uint32_t spot; /* x and z, as 16 bits each */
};

struct grid {
    struct grid_entry
        *entries;              /* by place. Once the grid is sorted, there is room here for 16 bytes a body */
    uint32_t *members;         /* places, in the order of their buckets */
    uint32_t *buckets, *spots; /* of the members */
    uint32_t *starts;          /* by bucket: its first member. Then their number, and twice UINT32_MAX */
    uint32_t mask, row_stride, layer_stride;
    double units_per_metre, layers_per_metre;
};

ALWAYS_INLINE uint32_t grid_units(const struct grid *grid, double coordinate) {
    return (uint32_t)bits_of(coordinate * grid->units_per_metre + ROUNDER);
}

ALWAYS_INLINE uint32_t grid_layer(const struct grid *grid, double y) {
    return (uint32_t)bits_of(y * grid->layers_per_metre + ROUNDER);
}

/* Gives how many places its bucket had before. */
ALWAYS_INLINE uint32_t grid_add(const struct grid *grid, uint32_t place, const vxs_vec3 *position) {
    uint32_t x = grid_units(grid, position->x);
    uint32_t z = grid_units(grid, position->z);
    uint32_t bucket = (x >> CELL_BITS) + (z >> CELL_BITS) * grid->row_stride;
    if (grid->layer_stride)
        bucket += grid_layer(grid, position->y) * grid->layer_stride;
    bucket &= grid->mask;
    grid->entries[place] = (struct grid_entry){bucket, (x & 0xFFFFU) | z << 16};
    return grid->starts[bucket]++;
}

/* The bytes that a grid needs for up to so many places. */
size_t vxsi_grid_size(uint32_t capacity);
/* An empty, flat grid for `count` places. Each must then be added, or have its bucket set above `mask`. */
struct grid vxsi_begin_grid(void *scratch, uint32_t capacity, uint32_t count, double units_per_metre);
/* Before any is added: cuts the grid into layers of this height. */
void vxsi_layer_grid(struct grid *grid, double height);
/* Gives the number of members. */
uint32_t vxsi_sort_grid(const struct grid *grid, uint32_t count);

typedef void places_visitor(void *context, const uint32_t *places, uint32_t count);

/* Visits, once each, the members whose position lies in a region, and some near it. */
void vxsi_each_in_grid(const struct grid *grid, const vxs_vec3 *positions, const vxs_box *region,
                       places_visitor *visit, void *context);

#endif
