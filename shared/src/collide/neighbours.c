#include "neighbours.h"

NEVER_INLINE void vxsi_find_neighbours(struct neighbours *neighbours, const struct collider *collider,
                                       const vxs_box *region) {
    neighbours->collider = collider->platforms ? collider : NULL;
    if (!collider->platforms)
        return;
    const struct platform *frame = collider->frame;
    vxs_box in_world = frame ? vxsi_bounds_out_of(&frame->now, region) : *region;
    neighbours->search = platforms_near(collider->platforms, in_world);
    neighbours->land_is_next =
        frame && (in_world.min.y - MARGIN < frame->land_top || !box_holds(&frame->surveyed, &in_world));
}

NEVER_INLINE const struct platform *vxsi_next_neighbour(struct neighbours *neighbours) {
    const struct collider *collider = neighbours->collider;
    if (!collider)
        return NULL;
    if (neighbours->land_is_next) {
        neighbours->land_is_next = false;
        return &collider->platforms->land;
    }
    const struct platform *next;
    do
        next = vxsi_next_platform(&neighbours->search);
    while (next && (next == collider->frame || next->id == collider->self));
    return next;
}

NEVER_INLINE struct pose vxsi_pose_of_neighbour(const struct collider *collider,
                                                const struct platform *neighbour) {
    if (neighbour == collider->frame)
        return NO_POSE;
    return collider->frame ? vxsi_pose_within(&collider->frame->now, &neighbour->now) : neighbour->now;
}

NEVER_INLINE void vxsi_meet(struct meeting *meeting, const struct collider *collider,
                            const struct platform *neighbour) {
    meeting->platform = neighbour;
    meeting->pose = vxsi_pose_of_neighbour(collider, neighbour);
    meeting->start = vxsi_box_into(&neighbour->now, &collider->start);
    meeting->carried = vxsi_box_into(&meeting->pose, &collider->carried);
    vxs_vec3 feet = bottom_of(&collider->start);
    if (neighbour == collider->frame)
        meeting->went = NO_VECTOR;
    else if (neighbour->is_in_world_axes)
        meeting->went = vec_sub(neighbour->position, neighbour->from);
    else
        meeting->went = vec_sub(point_into(&neighbour->was, feet), point_into(&neighbour->now, feet));
}

NEVER_INLINE vxs_box vxsi_piece_before(const struct meeting *meeting, const vxs_box *piece) {
    const struct platform *platform = meeting->platform;
    return platform->is_in_world_axes && !platform->grid ? platform->before
                                                         : box_moved(*piece, vec_scaled(meeting->went, -1));
}

NEVER_INLINE vxs_box vxsi_as_met(const struct meeting *meeting, vxs_box piece) {
    vxs_box before = vxsi_piece_before(meeting, &piece);
    for (int axis = X; axis <= Z; axis++) {
        double *min = axis_of(&piece.min, axis);
        double *max = axis_of(&piece.max, axis);
        double went = along(&meeting->went, axis);
        if (went > 0 && lies_beyond(axis, -1, &before, &meeting->start) &&
            *max > along(&meeting->carried.min, axis)) {
            *max = along(&meeting->carried.min, axis);
            *min = along(&before.min, axis);
        } else if (went < 0 && lies_beyond(axis, 1, &before, &meeting->start) &&
                   *min < along(&meeting->carried.max, axis)) {
            *min = along(&meeting->carried.max, axis);
            *max = along(&before.max, axis);
        }
    }
    return piece;
}

NEVER_INLINE const struct platform *vxsi_overlapped_neighbour(const struct collider *collider,
                                                              const vxs_box *box) {
    EACH_NEIGHBOUR(neighbour, collider, box) {
        struct pose pose = vxsi_pose_of_neighbour(collider, neighbour);
        vxs_box seen = vxsi_box_into(&pose, box);
        if (vxsi_overlaps_piece(collider->platforms, neighbour, &seen, false))
            return neighbour;
    }
    return NULL;
}

NEVER_INLINE bool vxsi_has_turned_neighbour(const struct collider *collider, const vxs_box *region) {
    EACH_NEIGHBOUR(neighbour, collider, region) {
        if (!is_straight(vxsi_pose_of_neighbour(collider, neighbour).turn))
            return true;
    }
    return false;
}

static bool is_in_hold(const struct platform *platform, vxs_vec3 point) {
    struct span span = span_of_hull(platform->hull);
    return vxsi_is_enclosed(platform->grid, &span, cell_holding(point));
}

NEVER_INLINE const struct block *vxsi_fluid_at(const struct collider *collider, vxs_vec3 point,
                                               const struct block *at_home, const struct platform **grid) {
    vxs_box region = {point, point};
    const struct platform *holder = NULL;
    const struct block *found = at_home;
    if (!collider->platforms || (collider->frame && at_home->features & BLOCK_FLUID) ||
        (!collider->near_platform && box_holds(&collider->watched, &region)))
        return at_home;
    EACH_NEIGHBOUR(neighbour, collider, &region) {
        if (!neighbour->grid)
            continue;
        struct pose pose = vxsi_pose_of_neighbour(collider, neighbour);
        vxs_vec3 own = point_into(&pose, point);
        const struct block *block = block_at(neighbour->grid, cell_holding(own));
        if (block->features & BLOCK_FLUID) {
            if (neighbour->hull || !is_in_hold(collider->frame, point)) {
                found = block;
                holder = neighbour;
            }
        } else if (found->features & BLOCK_FLUID && neighbour->hull && is_in_hold(neighbour, own)) {
            found = block;
            holder = NULL;
        }
    }
    if (grid && holder && found->def.liquid)
        *grid = holder;
    return found;
}
