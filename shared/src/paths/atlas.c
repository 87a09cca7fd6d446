#include "atlas.h"
#include "crowds.h"
#include "queue.h"
#include "scout.h"

/* Before a job, graphs are dropped until they take no more than this, or this share of the world's limit. */
#define MOST_BYTES (32U << 20)
#define SHARE_OF_LIMIT 4

static void *take_from_world(void *context, void *block, size_t old_size, size_t new_size) {
    if (new_size > 0)
        return vxsi_resize(context, block, old_size, new_size);
    vxsi_free(context, block, old_size);
    return NULL;
}

vxs_status vxsi_open_atlas(struct atlas **atlas, struct memory *memory) {
    if (*atlas)
        return VXS_OK;
    *atlas = vxsi_allocate(memory, sizeof **atlas);
    REQUIRE(*atlas, memory->failure);
    **atlas = (struct atlas){.memory = {take_from_world, memory, .limit = UINT64_MAX},
                             .room.memory = &(*atlas)->memory};
    return VXS_OK;
}

void vxsi_drop_graphs(struct atlas *atlas) {
    while (atlas && atlas->graph_count > 0)
        vxsi_free_graph(atlas->graphs[--atlas->graph_count]);
}

void vxsi_free_atlas(struct atlas *atlas) {
    if (!atlas)
        return;
    struct memory *memory = &atlas->memory;
    vxsi_drop_graphs(atlas);
    vxsi_free_rows(&atlas->room.open, memory, sizeof(struct queued));
    vxsi_free_rows(&atlas->room.fallbacks, memory, sizeof(struct queued));
    vxsi_free_rows(&atlas->room.waypoints, memory, sizeof(struct waypoint));
    vxsi_free_rows(&atlas->room.scouted, memory, sizeof(struct scouted));
    vxsi_free_rows(&atlas->points, memory, sizeof(vxs_vec3));
    vxsi_free_rows(&atlas->errands, memory, sizeof(struct errand));
    vxsi_free_rows(&atlas->crowds, memory, sizeof(struct crowd));
    vxsi_free(memory->context, atlas, sizeof *atlas);
}

void vxsi_outdate_atlas(struct atlas *atlas, const struct terrain *terrain, vxs_cell min, vxs_cell max) {
    for (uint32_t i = 0; atlas && i < atlas->graph_count; i++)
        if (atlas->graphs[i]->build.terrain == terrain)
            vxsi_outdate_graph(atlas->graphs[i], min, max);
}

static vxs_status bring_to_front(struct atlas *atlas, const struct build *build) {
    const struct memory *world = atlas->memory.context;
    while (atlas->graph_count > 0 &&
           (atlas->memory.used > MOST_BYTES || atlas->graphs[0]->last_search > INT32_MAX ||
            atlas->memory.used > world->limit / SHARE_OF_LIMIT))
        vxsi_free_graph(atlas->graphs[--atlas->graph_count]);
    uint32_t at = 0;
    while (at < atlas->graph_count && !vxsi_is_same_build(&atlas->graphs[at]->build, build))
        at++;
    if (at == MAX_GRAPHS) {
        at = --atlas->graph_count;
        vxsi_free_graph(atlas->graphs[at]);
    }
    if (at == atlas->graph_count) {
        TRY(vxsi_create_graph(build, &atlas->memory, &atlas->graphs[at]));
        atlas->graph_count++;
    }
    struct graph *graph = atlas->graphs[at];
    for (; at > 0; at--)
        atlas->graphs[at] = atlas->graphs[at - 1];
    atlas->graphs[0] = graph;
    return VXS_OK;
}

vxs_status vxsi_run_job(struct atlas *atlas, const struct build *build, graph_job *job, void *context) {
    uint32_t work = atlas->room.work;
    for (int tries = 0; tries < 2; tries++) {
        if ((!build || bring_to_front(atlas, build) == VXS_OK) &&
            job(context, build ? atlas->graphs[0] : NULL) == VXS_OK)
            return VXS_OK;
        atlas->room.work = work;
        vxsi_drop_graphs(atlas);
    }
    vxs_status failure = ((const struct memory *)atlas->memory.context)->failure;
    return failure ? failure : VXS_OUT_OF_MEMORY;
}
