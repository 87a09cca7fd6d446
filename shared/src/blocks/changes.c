#include "changes.h"

void vxsi_mark_changes(struct changes *changes, vxs_cell min, vxs_cell max) {
    int32_t first_x = (min.x - CHANGE_REACH) >> TILE_SHIFT;
    int32_t first_z = (min.z - CHANGE_REACH) >> TILE_SHIFT;
    for (int32_t z = first_z; z <= (max.z + CHANGE_REACH) >> TILE_SHIFT && z - first_z < (int32_t)TILES; z++)
        for (int32_t x = first_x; x <= (max.x + CHANGE_REACH) >> TILE_SHIFT && x - first_x < (int32_t)TILES;
             x++)
            changes->marks[tile_at(x, z) / 8] |= (uint8_t)(1U << tile_at(x, z) % 8);
    if (changes->count < LISTED_CHANGES)
        changes->listed[changes->count] = (struct span){{min.x, min.y, min.z}, {max.x, max.y, max.z}};
    changes->count += changes->count <= LISTED_CHANGES;
}

bool vxsi_may_have_changed(const struct changes *changes, const struct span *cells) {
    if (changes->count > LISTED_CHANGES)
        return true;
    for (const struct span *changed = changes->listed; changed < changes->listed + changes->count;
         changed++) {
        int axis = X;
        while (axis <= Z && changed->min[axis] <= cells->max[axis] && cells->min[axis] <= changed->max[axis])
            axis++;
        if (axis > Z)
            return true;
    }
    return false;
}
