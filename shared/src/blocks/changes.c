#include "changes.h"

void vxsi_mark_changes(struct changes *changes, vxs_cell min, vxs_cell max) {
    changes->count += changes->count < ANY_CHANGE;
    if (changes->count < ANY_CHANGE)
        changes->listed[changes->count - 1] = (struct span){{min.x, min.y, min.z}, {max.x, max.y, max.z}};
    int32_t first_x = (min.x - CHANGE_REACH) >> TILE_SHIFT;
    int32_t first_z = (min.z - CHANGE_REACH) >> TILE_SHIFT;
    for (int32_t z = first_z; z <= (max.z + CHANGE_REACH) >> TILE_SHIFT && z - first_z < (int32_t)TILES; z++)
        for (int32_t x = first_x; x <= (max.x + CHANGE_REACH) >> TILE_SHIFT && x - first_x < (int32_t)TILES;
             x++) {
            uint8_t *mark = &changes->marks[tile_at(x, z)];
            *mark = (uint8_t)(*mark ? ANY_CHANGE : changes->count);
        }
}

void vxsi_forget_changes(struct changes *changes) {
    memset(changes->marks, 0, sizeof changes->marks);
    changes->count = 0;
}
