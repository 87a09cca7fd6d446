/* The tiles of one build. They are made when a search comes by, and an edit outdates only the columns near
 * it. */
#ifndef VXS_PATHS_GRAPH_H
#define VXS_PATHS_GRAPH_H

#include "tiles.h"

struct graph {
    struct build build;
    vxs_rules rules; /* the build's */
    struct memory *memory;
    struct table slots; /* of pointers to tiles, with open addressing; its count is a power of two */
    uint32_t tile_count;
    uint32_t last_search;
    struct table scratch; /* for the entrances of a column */
};

/* The build's jump must have been measured. */
vxs_status vxsi_create_graph(const struct build *build, struct memory *memory, struct graph **graph);
void vxsi_free_graph(struct graph *graph);
/* After a failure of one of these two, the graph is only fit to be freed. Nothing moves while no block
 * changes. */
vxs_status vxsi_ready_tile_at(struct graph *graph, int32_t x, int32_t z, struct tile **tile);
vxs_status vxsi_make_ready(struct graph *graph, struct tile *tile);
/* After the cells between these corners have changed. */
void vxsi_outdate_graph(struct graph *graph, vxs_cell min, vxs_cell max);

/* Its spots, entrances, regions and links are up to date, and so are all that those lead to. */
ALWAYS_INLINE vxs_status ready_tile(struct graph *graph, struct tile *tile) {
    return tile->is_ready ? VXS_OK : vxsi_make_ready(graph, tile);
}

#endif
