#include "index.h"
#include "shape.h"

#define STRAY (NO_BUCKET - 1)
#define WIDEST_STRAYS 16
#define REACH_STEP 0.25
#define REACH_STEPS 128
#define MIN_CELL 2.0
/* Past this many others in the bucket of each body, they may be above each other, and the grid gets layers.
 */
#define MOST_SHARING 8

static uint32_t *strays_of(const vxs_world *world) {
    return (uint32_t *)(world->index.grid.entries + world->bodies.capacity);
}

static void make_stray(vxs_world *world, uint32_t place) {
    world->index.grid.entries[place].bucket = STRAY;
    strays_of(world)[world->index.stray_count++] = place;
}

static NEVER_INLINE double choose_reach(const vxs_world *world) {
    uint32_t counts[REACH_STEPS + 1] = {0};
    for (uint32_t place = 0; place < world->bodies.count; place++)
        if (!(world->bodies.traits[place] & VXS_TRAIT_PLATFORM))
            counts[-floor_to_int(-reach_of_body(world, place) / REACH_STEP)]++;
    uint32_t steps = REACH_STEPS;
    for (uint32_t wider = counts[steps]; wider <= WIDEST_STRAYS && steps > 1;)
        wider += counts[--steps];
    return steps * REACH_STEP;
}

/* Gives the number of pairs that share a bucket. With a `layer_height` of 0 the grid is flat. */
static NEVER_INLINE uint64_t fill_grid(vxs_world *world, double layer_height) {
    const struct bodies *bodies = &world->bodies;
    double reach = world->index_reach;
    struct grid grid = vxsi_begin_grid(bodies->scratch, bodies->capacity, bodies->count,
                                       CELL_UNITS / greater(MIN_CELL, 3 * reach));
    if (layer_height > 0)
        vxsi_layer_grid(&grid, layer_height);
    world->index = (struct body_index){.grid = grid, .reach = reach, .known = bodies->count, .built = true};
    uint64_t sharing = 0;
    double tallest = 0;
    for (uint32_t place = 0; place < bodies->count; place++) {
        if (bodies->traits[place] & VXS_TRAIT_PLATFORM) {
            grid.entries[place].bucket = NO_BUCKET;
        } else if (reach_of_body(world, place) > reach) {
            make_stray(world, place);
        } else {
            sharing += grid_add(&grid, place, &bodies->position[place]);
            tallest = greater(tallest, bodies->height[place]);
        }
    }
    /* One that lies is half as high as it is wide. */
    world->index.tallest = greater(tallest, reach);
    return sharing;
}

void vxsi_build_index(vxs_world *world) {
    if (world->index.built)
        return;
    if (world->index_reach == 0)
        world->index_reach = choose_reach(world);
    if (fill_grid(world, 0) > (uint64_t)MOST_SHARING * world->bodies.count)
        fill_grid(world, 2 * world->index.tallest);
    vxsi_sort_grid(&world->index.grid, world->bodies.count);
}

void vxsi_note_changed_body(vxs_world *world, uint32_t place) {
    struct body_index *index = &world->index;
    world->bodies.repeat_digest[place] = 0;
    if (world->bodies.traits[place] & SOLID_TRAITS)
        vxsi_relist_platform(world, place);
    /* The list has the platforms, so the grid need not hear of them. */
    if (world->bodies.traits[place] & VXS_TRAIT_PLATFORM && index->built && place < index->known &&
        index->grid.entries[place].bucket == NO_BUCKET)
        return;
    /* With so many, all searches together have cost about as much as building would. */
    if (index->stray_count > 2 * WIDEST_STRAYS + 2 * sqrt(world->bodies.count))
        index->built = false;
    if (!index->built || (place < index->known && index->grid.entries[place].bucket == STRAY))
        return;
    index->known += place == index->known;
    make_stray(world, place);
}

struct search {
    const vxs_world *world;
    vxs_box region;
    body_visitor *visit;
    void *context;
    bool wants_strays; /* or else members of the grid, where a stray may still be listed */
};

static NEVER_INLINE void try_bodies(void *context, const uint32_t *places, uint32_t count) {
    const struct search *search = context;
    const vxs_world *world = search->world;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = places[i];
        bool is_stray = world->index.stray_count > 0 && world->index.grid.entries[place].bucket == STRAY;
        if (place >= world->bodies.count || is_stray != search->wants_strays ||
            world->bodies.traits[place] & VXS_TRAIT_PLATFORM)
            continue;
        vxs_box box = box_of(world, place);
        if (boxes_overlap(&search->region, &box))
            search->visit(search->context, place, &box);
    }
}

static NEVER_INLINE void search_near(vxs_world *world, const vxs_box *region, body_visitor *visit,
                                     void *context, bool with_members) {
    const struct body_index *index = &world->index;
    vxsi_build_index(world);
    struct search search = {world, box_grown(*region, MARGIN), visit, context, false};
    if (with_members) {
        vxs_box feet = box_grown(search.region, index->reach);
        feet.min.y = search.region.min.y - index->tallest;
        vxsi_each_in_grid(&index->grid, world->bodies.position, &feet, try_bodies, &search);
    }
    search.wants_strays = true;
    if (index->stray_count > 0)
        try_bodies(&search, strays_of(world), index->stray_count);
    if (!world->platform_count)
        return;
    vxsi_list_platforms(world);
    if (is_far_from_platforms(&world->platforms, &search.region))
        return;
    EACH_PLATFORM_NEAR(platform, &world->platforms, search.region) {
        if (!platform->is_creature && boxes_overlap(&search.region, &platform->bounds))
            visit(context, platform->place, &platform->bounds);
    }
}

void vxsi_each_body_near(vxs_world *world, const vxs_box *region, body_visitor *visit, void *context) {
    search_near(world, region, visit, context, true);
}

void vxsi_each_stray_near(vxs_world *world, const vxs_box *region, body_visitor *visit, void *context) {
    search_near(world, region, visit, context, false);
}

NEVER_INLINE vxs_box vxsi_find_box(const vxs_world *world, uint32_t place) {
    return box_of(world, place);
}

vxs_body_id *vxsi_room_for_ids(vxs_world *world) {
    /* After the entries and the strays. */
    return (vxs_body_id *)world->bodies.scratch + (size_t)3 * world->bodies.capacity;
}
