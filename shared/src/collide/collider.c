#include "collider.h"
#include "sweep.h"

NEVER_INLINE void vxsi_watch_platforms(struct collider *collider, const struct platforms *platforms,
                                       const vxs_vec3 *feet, bool in_tick) {
    collider->platforms = platforms;
    collider->in_tick = in_tick;
    collider->start = collider->carried = collider_box(collider, feet);
    vxs_box watched = box_grown(collider->start, PLATFORM_WATCH);
    collider->near_platform = vxsi_any_platform_near(platforms, &watched);
}

ALWAYS_INLINE bool is_watched(const struct collider *collider, const vxs_box *region) {
    vxs_box watched = box_grown(collider->start, PLATFORM_WATCH);
    return region->min.x >= watched.min.x && region->min.y >= watched.min.y &&
           region->min.z >= watched.min.z && region->max.x <= watched.max.x &&
           region->max.y <= watched.max.y && region->max.z <= watched.max.z;
}

bool vxsi_meets_platform(const struct collider *collider, const vxs_box *region) {
    return collider->platforms && (collider->near_platform || !is_watched(collider, region)) &&
           vxsi_any_platform_near(collider->platforms, region);
}

/*
 * A platform as a body meets it. Platforms move first, so one may have come into the body. It then ends at
 * the body's own face, which lets the body step onto it; the rest of its way is made up by a shove.
 */
static NEVER_INLINE vxs_box as_met(const struct collider *collider, const struct platform *platform) {
    vxs_box box = platform->box;
    for (int axis = X; collider->in_tick && axis <= Z; axis++) {
        double *min = axis_of(&box.min, axis);
        double *max = axis_of(&box.max, axis);
        if (lies_beyond(axis, -1, &platform->before, &collider->start) &&
            *max > along(&collider->carried.min, axis)) {
            *max = along(&collider->carried.min, axis);
            *min = lesser(*min, along(&platform->before.min, axis));
        } else if (lies_beyond(axis, 1, &platform->before, &collider->start) &&
                   *min < along(&collider->carried.max, axis)) {
            *min = along(&collider->carried.max, axis);
            *max = greater(*max, along(&platform->before.max, axis));
        }
    }
    return box;
}

/* How far platforms let a mover go along one axis. */
static NEVER_INLINE double sweep_platforms(const struct collider *collider, const struct platform *ignored,
                                           const vxs_vec3 *at, int axis, double delta) {
    vxs_box region = collider_box(collider, at);
    *axis_of(delta > 0 ? &region.max : &region.min, axis) += delta;
    faces mover = mover_at(&collider->outline, at);
    faces core = {{core_of(mover.on[X]), core_of(mover.on[Y]), core_of(mover.on[Z])}};
    pair nearest = pair_splat(DBL_MAX);
    struct platform_search search = platforms_near(collider->platforms, region);
    for (const struct platform *platform; (platform = vxsi_next_platform(&search));) {
        vxs_box box = as_met(collider, platform);
        faces obstacle = obstacle_from(&box);
        if (platform != ignored)
            nearest = nearer(nearest, &obstacle, &core, axis);
    }
    return pair_first(clipped(parts_of(delta), gaps_to(nearest, mover.on[axis])));
}

NEVER_INLINE void vxsi_move_past(const struct collider *collider, const struct platform *ignored,
                                 const vxs_vec3 *from, const vxs_vec3 *delta, struct sweep *move) {
    static const uint8_t order[] = {Y, X, Z};
    struct cursor cursor = cursor_in(collider->terrain);
    struct sweep made = {.at = *from, .may_be_buried = true};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        int axis = order[i];
        faces mover = mover_at(&collider->outline, &made.at);
        double applied = vxsi_sweep(&cursor, &mover, axis, along(delta, axis));
        if (collider->platforms && applied != 0)
            applied = sweep_platforms(collider, ignored, &made.at, axis, applied);
        *axis_of(&made.applied, axis) = applied;
        *axis_of(&made.at, axis) += applied;
        made.blocked |= bit_if(applied != along(delta, axis), blocked_on(axis));
    }
    *move = made;
}

NEVER_INLINE void vxsi_move_near_platforms(const struct collider *collider, const vxs_vec3 *from,
                                           const vxs_vec3 *delta, struct sweep *move) {
    vxs_box box = collider_box(collider, from);
    vxs_box region = box_swept(box, *delta);
    if (vxsi_meets_platform(collider, &region) ||
        !vxsi_move_in_patch(collider->terrain, collider->patch, &collider->outline, from, delta, move))
        vxsi_move_past(collider, NULL, from, delta, move);
}

static NEVER_INLINE bool overlaps_platform(const struct collider *collider, const vxs_box *box) {
    struct platform_search search = platforms_near(collider->platforms, *box);
    for (const struct platform *platform; (platform = vxsi_next_platform(&search));)
        if (boxes_overlap(box, &platform->box))
            return true;
    return false;
}

NEVER_INLINE bool vxsi_overlaps_solid(const struct collider *collider, const vxs_box *box) {
    faces mover = mover_from(box);
    bool overlaps;
    if (!patch_covers(collider->patch, &mover) ||
        !vxsi_overlaps_in_patch(collider->terrain, collider->patch, &mover, &overlaps))
        overlaps = vxsi_overlaps_blocks(collider->terrain, box);
    return overlaps || (vxsi_meets_platform(collider, box) && overlaps_platform(collider, box));
}

bool vxsi_has_room(const struct collider *collider, vxs_vec3 feet) {
    vxs_box box = collider_box(collider, &feet);
    return !vxsi_overlaps_solid(collider, &box);
}

struct ledge_search {
    vxs_box region;
    double level, lowest;
};

static void try_ledge(struct ledge_search *search, vxs_box box) {
    if (box.max.y > search->level && boxes_overlap(&search->region, &box))
        search->lowest = lesser(search->lowest, box.max.y);
}

static void try_ledges_in_cell(void *context, vxs_cell cell, uint32_t id, const struct block *block) {
    (void)id;
    for (int32_t i = 0; i < block->def.box_count; i++)
        try_ledge(context, box_moved(block->def.boxes[i], corner_of(cell)));
}

double vxsi_next_ledge(const struct collider *collider, const vxs_box *region, double level) {
    struct ledge_search search = {*region, level, DBL_MAX};
    struct span cells = span_of(*region, 0);
    cells.min[Y]--; /* a fence */
    vxsi_each_cell(collider->terrain, &cells, KIND_SOLID, try_ledges_in_cell, &search);
    struct platform_search platforms = platforms_near(collider->platforms, *region);
    for (const struct platform *platform; collider->platforms && (platform = vxsi_next_platform(&platforms));)
        try_ledge(&search, platform->box);
    return search.lowest;
}
