/* All the memory that a world's paths take. It is made on first use, and none of it is state. */
#ifndef VXS_PATHS_ATLAS_H
#define VXS_PATHS_ATLAS_H

#include "search.h"

#define MAX_GRAPHS 16

/* A body that wants a plan, or a door opened. */
struct errand {
    vxs_body_id id;
    uint32_t place; /* NO_BODY once it was seen to */
    uint32_t waited;
    bool is_in_party;
    vxs_body_id ship; /* that has the door, or 0 */
    vxs_cell door;
    const struct block *shut;
};

struct atlas {
    struct memory memory;             /* takes from the world's, and counts for itself */
    struct graph *graphs[MAX_GRAPHS]; /* the one that was used last comes first */
    uint32_t graph_count;
    struct workspace room;
    struct table points;          /* of the last path that a call gave */
    struct table errands, crowds; /* for a tick */
};

/* Makes it if it is NULL. */
vxs_status vxsi_open_atlas(struct atlas **atlas, struct memory *memory);
/* These three allow NULL. */
void vxsi_free_atlas(struct atlas *atlas);
void vxsi_drop_graphs(struct atlas *atlas);
void vxsi_outdate_atlas(struct atlas *atlas, const struct terrain *terrain, vxs_cell min, vxs_cell max);

typedef vxs_status graph_job(void *context, struct graph *graph);

/*
 * Runs a job on the graph of a build, or on none for NULL. If memory runs out, it drops all graphs and runs
 * the job once more.
 */
vxs_status vxsi_run_job(struct atlas *atlas, const struct build *build, graph_job *job, void *context);

#endif
