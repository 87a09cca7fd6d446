/*
 * What a body meets besides its home: platforms, and the terrain when it is aboard a hull. Each sees the
 * body's box lined up with its own axes, so no turn can press a body into a block.
 */
#ifndef VXS_COLLIDE_NEIGHBOURS_H
#define VXS_COLLIDE_NEIGHBOURS_H

#include "viewpoint.h"

struct neighbours {
    const struct collider *collider; /* NULL once they are through */
    struct platform_search search;
    bool land_is_next;
};

/* A neighbour and a body in one tick. All but the pose are in the neighbour's coordinates. */
struct meeting {
    const struct platform *platform;
    struct pose pose; /* of those within the collider's */
    vxs_box start, carried;
    vxs_vec3 went; /* how far it came, where the body is */
};

ALWAYS_INLINE const struct platform *home_of_collider(const struct collider *collider) {
    return collider->frame ? collider->frame : &collider->platforms->land;
}

void vxsi_find_neighbours(struct neighbours *neighbours, const struct collider *collider,
                          const vxs_box *region);
/* The terrain first, then by rising id, and then NULL. */
const struct platform *vxsi_next_neighbour(struct neighbours *neighbours);

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares a name */
#define EACH_NEIGHBOUR(one, of, region)                                                                      \
    for (struct neighbours near_, *once_ = (vxsi_find_neighbours(&near_, of, region), &near_); once_;        \
         once_ = NULL)                                                                                       \
        for (const struct platform *one; (one = vxsi_next_neighbour(&near_));)
/* NOLINTEND(bugprone-macro-parentheses) */

struct pose vxsi_pose_of_neighbour(const struct collider *collider, const struct platform *neighbour);
void vxsi_meet(struct meeting *meeting, const struct collider *collider, const struct platform *neighbour);
/* Where a piece was when the tick began. */
vxs_box vxsi_piece_before(const struct meeting *meeting, const vxs_box *piece);
/*
 * A piece as a body meets it. Platforms move first, so one may have come into the body. It then ends at the
 * body's own face, which lets the body step onto it; the rest of its way is made up by a shove.
 */
vxs_box vxsi_as_met(const struct meeting *meeting, vxs_box piece);
/* The first that a box overlaps, or NULL. */
const struct platform *vxsi_overlapped_neighbour(const struct collider *collider, const vxs_box *box);
/*
 * The liquid or current at a point, where its home has `at_home`. A hull's own comes first, and its hold
 * keeps the terrain's out. Unless NULL, `grid` is set to the neighbour that has one.
 */
const struct block *vxsi_fluid_at(const struct collider *collider, vxs_vec3 point,
                                  const struct block *at_home, const struct platform **grid);
/* Whether one that is turned against the collider's axes is near a region. */
bool vxsi_has_turned_neighbour(const struct collider *collider, const vxs_box *region);

#endif
