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

/* Goes through columns of one tile. */
struct scanner {
    const struct build *build;
    struct tile *tile;
    struct cursor cursor;
    struct band band;
    struct reach reach;
    uint64_t digest; /* this and the next two are of the last column */
    uint32_t count;
    struct spot spots[MAX_SPOTS];
};

void vxsi_begin_scanner(struct scanner *scanner, const struct build *build, struct tile *tile);
void vxsi_find_spots(struct scanner *scanner, uint32_t column);

#endif
