#include "changes.h"

void vxsi_mark_changes(struct changes *changes, vxs_cell min, vxs_cell max) {
    int32_t first_x = (min.x - CHANGE_REACH) >> TILE_SHIFT;
    int32_t first_z = (min.z - CHANGE_REACH) >> TILE_SHIFT;
    for (int32_t z = first_z; z <= (max.z + CHANGE_REACH) >> TILE_SHIFT && z - first_z < (int32_t)TILES; z++)
        for (int32_t x = first_x; x <= (max.x + CHANGE_REACH) >> TILE_SHIFT && x - first_x < (int32_t)TILES;
             x++)
            changes->marks[tile_at(x, z) / 8] |= (uint8_t)(1U << tile_at(x, z) % 8);
    changes->any = true;
}
