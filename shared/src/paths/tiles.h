/*
 * What the graph is made of. A tile is 8 x 8 columns. A column has spots, where a body can stay. A spot has
 * the legs that end in it. The spots of a tile that all reach each other, at one cost, are a region.
 */
#ifndef VXS_PATHS_TILES_H
#define VXS_PATHS_TILES_H

#include "spots.h"

#define TILE_SIDE 8
#define TILE_COLUMNS 64
#define KNOWN_REHEARSALS 192U
#define MAX_ENTRANCES 64 /* of a spot */

/* A leg into a spot, from the spot `index` of the column that is so far away. */
struct entrance {
    int8_t dx, dz;
    uint8_t index;
    uint8_t leg;
};

struct region {
    struct visit visit;
    struct spot *anchor; /* near its middle */
    struct spot *last;   /* where the way ends, in a region with no next */
    vxs_vec3 middle;
    double cost;
    uint32_t first_link; /* these count from 1 */
    uint16_t size;
    bool is_wanted;    /* by a search, which starts a path here */
    bool reaches_goal; /* from `last` */
};

/* A way into a region, from one of the tile `near`. */
struct link {
    uint32_t next;
    uint16_t region;
    uint8_t near;
    bool is_awkward;
};

/* A column's rows in a table of its tile. */
struct slice {
    uint32_t first;
    uint16_t count, room;
};

/* What a column's entrances depend on besides the columns next to it: the spots of a range, at some heights.
 */
struct sight {
    int32_t low, high;
    int8_t min_x, max_x, min_z, max_z;
    bool is_far;        /* or else there is no such range */
    bool has_rehearsed; /* and so depends on the cells around the range too */
    bool has_leaps;     /* whose sources are known by their place in a column, whatever the height */
};

struct tile {
    int32_t x, z;
    bool is_ready;
    bool has_changed;     /* since its regions were found */
    uint16_t neighbours;  /* a bit for each that an entrance comes from */
    struct tile *near[9]; /* by z and x, with itself in the middle; NULL until it is needed */
    struct table spots, entrances, regions, links;
    uint64_t stale_spots, stale_entrances; /* a bit for each column */
    uint64_t far_sighted;                  /* the columns that have a sight */
    uint64_t digest;                       /* of which spot is in which region */
    uint64_t linked_digest;                /* of those around it, when its links were made */
    struct slice spots_of[TILE_COLUMNS], entrances_of[TILE_COLUMNS];
    struct sight sights[TILE_COLUMNS];
    uint64_t rehearsals[KNOWN_REHEARSALS]; /* digests, with the outcome in the lowest bit */
};

struct column {
    struct spot *spots;
    uint32_t count;
};

ALWAYS_INLINE uint32_t near_index(int32_t x, int32_t z) {
    return (uint32_t)(4 + (x >> 3) + 3 * (z >> 3));
}

/* x and z count from the tile's corner, and may lie in a tile next to it. */
ALWAYS_INLINE struct column column_in(const struct tile *tile, int32_t x, int32_t z) {
    tile = tile->near[near_index(x, z)];
    struct slice slice = tile->spots_of[(x & 7) + TILE_SIDE * (z & 7)];
    return (struct column){slice.count ? (struct spot *)tile->spots.rows + slice.first : NULL, slice.count};
}

ALWAYS_INLINE struct column column_beside(const struct spot *spot, int32_t dx, int32_t dz) {
    return column_in(spot->tile, spot->column % TILE_SIDE + dx, spot->column / TILE_SIDE + dz);
}

ALWAYS_INLINE const struct entrance *entrance_of(const struct spot *spot, uint32_t index) {
    const struct tile *tile = spot->tile;
    return (const struct entrance *)tile->entrances.rows + tile->entrances_of[spot->column].first +
           spot->first_entrance + index;
}

ALWAYS_INLINE struct spot *source_of(const struct spot *spot, const struct entrance *entrance) {
    return &column_beside(spot, entrance->dx, entrance->dz).spots[entrance->index];
}

ALWAYS_INLINE struct region *region_of(const struct spot *spot) {
    return (struct region *)spot->tile->regions.rows + spot->region;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): they declare a name */
#define EACH_IN_COLUMN(name, column)                                                                         \
    for (struct spot *name = (column).spots; name && name < (column).spots + (column).count; name++)
#define EACH_SPOT(name, tile)                                                                                \
    for (const struct slice *slice = (tile)->spots_of; slice < (tile)->spots_of + TILE_COLUMNS; slice++)     \
        for (struct spot *name = slice->count ? (struct spot *)(tile)->spots.rows + slice->first : NULL;     \
             name && name < (struct spot *)(tile)->spots.rows + slice->first + slice->count; name++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
