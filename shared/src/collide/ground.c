#include "ground.h"
#include "../blocks/cursor.h"

struct search {
    vxs_vec3 feet;
    vxs_box box;
    double best;
    struct ground ground;
};

static bool holds_best(struct search *search, const vxs_box *under) {
    const vxs_box *box = &search->box;
    if (fabs(under->max.y - box->min.y) > TOUCH || !overlap_on(X, box, under) || !overlap_on(Z, box, under))
        return false;
    bool under_middle = under->min.x <= search->feet.x && search->feet.x < under->max.x &&
                        under->min.z <= search->feet.z && search->feet.z < under->max.z;
    double score = under_middle ? DBL_MAX
                                : (lesser(box->max.x, under->max.x) - greater(box->min.x, under->min.x)) *
                                      (lesser(box->max.z, under->max.z) - greater(box->min.z, under->min.z));
    if (score <= search->best)
        return false;
    search->best = score;
    return true;
}

static void try_cell(void *context, vxs_cell cell, uint32_t id, const struct block *block) {
    struct search *search = context;
    (void)id;
    for (int32_t i = 0; i < block->def.box_count; i++) {
        vxs_box under = box_moved(block->def.boxes[i], corner_of(cell));
        if (holds_best(search, &under))
            search->ground = (struct ground){block, NULL, cell};
    }
}

struct ground vxsi_ground_at(const struct collider *collider, vxs_vec3 feet, bool at_start) {
    struct search search = {.feet = feet, .box = collider_box(collider, &feet)};
    vxs_box sole = search.box;
    sole.max.y = sole.min.y;
    struct platform_search platforms = platforms_near(collider->platforms, sole);
    for (const struct platform *platform; collider->platforms && (platform = vxsi_next_platform(&platforms));)
        if (holds_best(&search, at_start ? &platform->before : &platform->box))
            search.ground = (struct ground){.block = platform_block(collider->terrain->blocks, platform),
                                            .platform = platform};

    struct span cells = span_of(sole, MARGIN);
    cells.min[Y]--; /* a fence */
    if (search.best < DBL_MAX)
        vxsi_each_cell(collider->terrain, &cells, KIND_SOLID, try_cell, &search);
    return search.ground;
}

struct ground vxsi_ground_after(const struct collider *collider, vxs_vec3 feet, vxs_vec3 moved) {
    struct ground ground = vxsi_ground_at(collider, feet, false);
    return ground.block
               ? ground
               : vxsi_ground_at(collider, (vxs_vec3){feet.x - moved.x, feet.y, feet.z - moved.z}, false);
}
