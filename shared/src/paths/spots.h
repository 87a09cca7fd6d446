/*
 * Where in a column a body can stay. It stands where it covers the fewest cells: in the middle of one, or on
 * a corner. Among cubes that finds every way. Beside other shapes it also tries the places in between.
 */
#ifndef VXS_PATHS_SPOTS_H
#define VXS_PATHS_SPOTS_H

#include "tiles.h"

/* The rows of cells outside of which nothing changes with the height. */
struct band {
    int32_t bottom, top;
};

/* How many columns down and up an axis the cells lie that a column's spots depend on. */
struct reach {
    int32_t down, up;
};

struct reach vxsi_reach_of_spots(const struct build *build);
struct band vxsi_band_of(const struct build *build, const struct tile *tile);
/* Writes up to MAX_SPOTS, and gives their count. */
uint32_t vxsi_find_spots(const struct build *build, struct cursor *cursor, struct tile *tile, uint32_t column,
                         struct band band, struct spot *spots);

#endif
