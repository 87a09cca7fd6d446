/*
 * Where in a column a body can stay. It stands where it covers the fewest cells: in the middle of one, or on
 * a corner. Among cubes that finds every way. Beside other shapes it also tries the places in between.
 */
#ifndef VXS_PATHS_SPOTS_H
#define VXS_PATHS_SPOTS_H

#include "lines.h"

#define MAX_SPOTS 64 /* of a column */

enum { SPOT_STANDS = 1, SPOT_WET = 2, SPOT_BETWEEN = 4 /* two columns */, SPOT_IN_SKY = 8 /* a flyer's */ };

/* What a search notes at a spot or a region. It is left from an earlier one unless `search` is its number. */
struct visit {
    double spent; /* from here to the goal */
    void *next;   /* on that way; NULL at its end */
    uint32_t search;
    bool closed;
    uint8_t leg; /* to the next spot */
};

/* For what moves freely, it is the whole range from y to top. */
struct spot {
    struct visit visit;
    double y, top; /* the feet, and how high they can rise */
    double cost;
    int32_t half_x, half_z; /* in half metres */
    uint8_t flags;
    uint8_t seen; /* in its column, or 0 if none of that is near its height */

    /* In a graph. */
    uint8_t column, entrance_count;
    uint16_t first_entrance; /* among those of its column */
    uint16_t region;
    struct tile *tile;
    bool has_link; /* an entrance from another region */
};

static inline vxs_vec3 feet_at(const struct spot *spot) {
    return (vxs_vec3){spot->half_x * 0.5, spot->y, spot->half_z * 0.5};
}

static inline bool is_on_dry_ground(const struct spot *spot) {
    return (spot->flags & (SPOT_STANDS | SPOT_WET)) == SPOT_STANDS;
}

/* The point of a spot that is nearest to a height. */
static inline vxs_vec3 point_in(const struct build *build, const struct spot *spot, double y) {
    vxs_vec3 point = feet_at(spot);
    if (moves_freely(build))
        point.y = clamp(y, spot->y, spot->top);
    return point;
}

/* A column's own place, in half metres from its corner. */
static inline int32_t offset_of_spots(const struct build *build) {
    return floor_to_int(-build->width) & 1;
}

/* Collects the spots between two rows of cells. */
struct scanner {
    const struct build *build;
    struct cursor cursor;
    int32_t bottom, top;
    double lowest, highest; /* feet that are of use */
    uint32_t count;
    struct spot spots[MAX_SPOTS];
};

/* Adds those of a place that is given in half metres. */
void vxsi_scan_place(struct scanner *scanner, int32_t half_x, int32_t half_z);

#endif
