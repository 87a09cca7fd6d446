/* The spots of a tile's columns. */
#ifndef VXS_PATHS_COLUMNS_H
#define VXS_PATHS_COLUMNS_H

#include "tiles.h"

/* How many columns down and up an axis the cells lie that a column's spots depend on. */
struct reach {
    int32_t down, up;
};

struct reach vxsi_reach_of_spots(const struct build *build);
/* For the rows of a tile outside of which nothing changes with the height. */
void vxsi_begin_scanner(struct scanner *scanner, const struct build *build, const struct tile *tile);
/* Replaces the scanner's spots. `digest` is 0 at first, and then that of the column before. */
void vxsi_scan_column(struct scanner *scanner, struct tile *tile, uint32_t column, uint64_t *digest);

#endif
