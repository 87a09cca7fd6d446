#include "ground.h"
#include "neighbours.h"

struct search {
    vxs_vec3 feet;
    vxs_box box;
    const struct platform *platform; /* in whose coordinates those are */
    bool at_start;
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

static void try_piece(void *context, const struct piece *piece) {
    struct search *search = context;
    const struct platform *platform = search->platform;
    bool was_elsewhere = search->at_start && platform && !platform->grid;
    if (holds_best(search, was_elsewhere ? &platform->before : &piece->box))
        search->ground = (struct ground){piece->block, platform, piece->cell};
}

ALWAYS_INLINE vxs_box sole_of(vxs_box box) {
    box.max.y = box.min.y;
    return box;
}

static NEVER_INLINE void try_neighbours(struct search *search, const struct collider *collider) {
    struct search own = *search;
    vxs_box region = sole_of(own.box);
    EACH_NEIGHBOUR(neighbour, collider, &region) {
        struct pose pose = own.at_start ? neighbour->was : vxsi_pose_of_neighbour(collider, neighbour);
        search->feet = point_into(&pose, own.feet);
        search->box = vxsi_box_into(&pose, &own.box);
        search->platform = neighbour->id ? neighbour : NULL;
        vxs_box sole = sole_of(search->box);
        vxsi_each_piece(collider->platforms, neighbour, &sole, false, try_piece, search);
    }
    search->feet = own.feet;
    search->box = own.box;
    search->platform = collider->frame;
}

struct ground vxsi_ground_at(const struct collider *collider, vxs_vec3 feet, bool at_start) {
    struct search search = {.feet = feet, .box = collider_box(collider, &feet), .at_start = at_start};
    if (collider->platforms)
        try_neighbours(&search, collider);
    vxs_box sole = sole_of(search.box);
    if (search.best < DBL_MAX)
        vxsi_each_piece_of(collider->terrain, &sole, try_piece, &search);
    return search.ground;
}

struct ground vxsi_ground_after(const struct collider *collider, vxs_vec3 feet, vxs_vec3 moved) {
    struct ground ground = vxsi_ground_at(collider, feet, false);
    return ground.block
               ? ground
               : vxsi_ground_at(collider, (vxs_vec3){feet.x - moved.x, feet.y, feet.z - moved.z}, false);
}
