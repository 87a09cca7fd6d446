/*
 * The cells of a platform that is built of blocks: a terrain of its own, with air all round. It is one piece
 * of memory, which may move: this head, then its chunks' table, their cells, and patches for those aboard.
 */
#ifndef VXS_COLLIDE_HULL_H
#define VXS_COLLIDE_HULL_H

#include "../blocks/terrain.h"
#include "cubes.h"

struct hull {
    uint64_t digest; /* of its cells */
    vxs_cell size;
    uint32_t patch_count;
    struct patch *patches;
    struct terrain grid;
};

ALWAYS_INLINE uint32_t volume_of(vxs_cell size) {
    return (uint32_t)(size.x * size.y * size.z);
}

/* The cell at x + size.x (z + size.z y). */
ALWAYS_INLINE vxs_cell cell_at_index(vxs_cell size, uint32_t index) {
    int32_t row = (int32_t)index / size.x;
    return (vxs_cell){(int32_t)index % size.x, row / size.z, row % size.z};
}

ALWAYS_INLINE bool is_within_size(vxs_cell size, vxs_cell cell) {
    return (uint32_t)cell.x < (uint32_t)size.x && (uint32_t)cell.y < (uint32_t)size.y &&
           (uint32_t)cell.z < (uint32_t)size.z;
}

/* For the body at this place. */
ALWAYS_INLINE struct patch *patch_in_hull(const struct hull *hull, uint32_t place) {
    return &hull->patches[place % hull->patch_count];
}

/* In bytes. Zeros of that size with `size` set are a hull of air. */
size_t vxsi_hull_size(vxs_cell size);
/* Comes before any use of its grid or its patches. */
void vxsi_link_hull(struct hull *hull, const struct blocks *blocks);
/* Air outside its size. */
uint32_t vxsi_hull_cell(const struct hull *hull, vxs_cell cell);
/* Copies the size.x cells of one row. */
void vxsi_read_hull_row(const struct hull *hull, int32_t y, int32_t z, uint16_t *ids);
/* Within its size, and with a known id. After the last write comes vxsi_forget_patches. */
void vxsi_write_hull(struct hull *hull, const struct blocks *blocks, vxs_cell cell, uint32_t id);
void vxsi_forget_patches(struct hull *hull);
/* Whether there is a solid cell of `span` each way along x and z. Such a place is in the hold, and dry. */
bool vxsi_is_enclosed(const struct terrain *grid, const struct span *span, vxs_cell cell);

static inline struct span span_of_hull(const struct hull *hull) {
    return (struct span){{0, 0, 0}, {hull->size.x - 1, hull->size.y - 1, hull->size.z - 1}};
}

#endif
