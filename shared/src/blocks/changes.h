/*
 * Where blocks were written since the last step: a map of tiles that wraps around, so that asking about a
 * place costs the same however many edits there were. It may say yes for a place far from any.
 */
#ifndef VXS_BLOCKS_CHANGES_H
#define VXS_BLOCKS_CHANGES_H

#include "../base/geometry.h"

/* A column is marked when a cell within so many of it changed. */
#define CHANGE_REACH 3
#define TILE_SHIFT 2
#define TILES 128U
/* A mark is 0, or the number of the only change near its tile, or this. */
#define ANY_CHANGE UINT8_MAX

struct changes {
    uint8_t marks[TILES * TILES];
    uint32_t count;                     /* it stops at ANY_CHANGE */
    struct span listed[ANY_CHANGE - 1]; /* their numbers begin at 1 */
};

ALWAYS_INLINE uint32_t tile_at(int32_t tile_x, int32_t tile_z) {
    return (uint32_t)tile_x % TILES + (uint32_t)tile_z % TILES * TILES;
}

ALWAYS_INLINE uint32_t mark_at(const struct changes *changes, int32_t x, int32_t z) {
    return changes->marks[tile_at(x >> TILE_SHIFT, z >> TILE_SHIFT)];
}

/* For the cells from a lowest corner on, which reach at most CHANGE_REACH from their middle column. */
ALWAYS_INLINE bool may_have_changed(const struct changes *changes, vxs_cell corner, int32_t width,
                                    int32_t height) {
    uint32_t mark = mark_at(changes, corner.x + width / 2, corner.z + width / 2);
    if (mark == 0 || mark == ANY_CHANGE)
        return mark;
    const struct span *changed = &changes->listed[mark - 1];
    return (int)(changed->min[X] < corner.x + width) & (int)(corner.x <= changed->max[X]) &
           (int)(changed->min[Y] < corner.y + height) & (int)(corner.y <= changed->max[Y]) &
           (int)(changed->min[Z] < corner.z + width) & (int)(corner.z <= changed->max[Z]);
}

void vxsi_mark_changes(struct changes *changes, vxs_cell min, vxs_cell max);
void vxsi_forget_changes(struct changes *changes);

#endif
