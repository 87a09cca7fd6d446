#include "shoves.h"
#include "../collide/neighbours.h"

/* A shove out of one block of a hull may leave a body in another. */
#define MOST_SHOVES 3

static bool overlaps(const struct collider *collider, const struct platform *platform, vxs_vec3 feet) {
    struct pose pose = vxsi_pose_of_neighbour(collider, platform);
    vxs_box box = collider_box(collider, &feet);
    box = vxsi_box_into(&pose, &box);
    return vxsi_overlaps_piece(collider->platforms, platform, &box, false);
}

/* Aside, up and back, in each of eight directions. It takes the nearest place that is still on the platform.
 */
static NEVER_INLINE void slip_past(const struct tick *tick, const struct platform *platform, double rise,
                                   struct sweep *move) {
    const struct collider *collider = tick->collider;
    const struct sweep held = *move;
    double width = tick->body->width;
    double nearest = DBL_MAX;
    for (int way = 0; way < 9; way++) {
        int sides[] = {way % 3 - 1, way / 3 - 1};
        struct sweep aside;
        struct sweep up;
        struct sweep back;
        vxsi_move_past(collider, platform, &held.at, &(vxs_vec3){sides[0] * width, 0, sides[1] * width},
                       &aside);
        vxsi_move_past(collider, platform, &aside.at, &(vxs_vec3){0, rise, 0}, &up);
        vxsi_move_past(collider, platform, &up.at, &(vxs_vec3){-aside.applied.x, 0, -aside.applied.z}, &back);
        vxs_vec3 way_out = vec_sub(back.at, held.at);
        if (up.blocked || length_squared(way_out) >= nearest || overlaps(collider, platform, back.at) ||
            !overlaps(collider, platform, (vxs_vec3){back.at.x, back.at.y - SKIN, back.at.z}) ||
            !is_within_bounds(collider->terrain, back.at))
            continue;
        nearest = length_squared(way_out);
        *move = (struct sweep){back.at, .applied = vec_add(held.applied, way_out)};
    }
}

NEVER_INLINE struct sweep vxsi_moved_by(const struct tick *tick, const struct platform *platform,
                                        vxs_vec3 from, vxs_vec3 delta) {
    vxs_vec3 unused;
    delta = cut_at_bounds(tick->collider->terrain, from, vec_clamped(delta, VXS_MAX_DISTANCE), &unused);
    struct sweep move;
    vxsi_move_past(tick->collider, platform, &from, &delta, &move);
    if (delta.y - move.applied.y > TOUCH)
        slip_past(tick, platform, delta.y - move.applied.y, &move);
    move.at = within_bounds(tick->collider->terrain, move.at);
    return move;
}

/* The way out of a platform that has come into a body. */
struct intrusion {
    struct meeting meeting;
    vxs_box box; /* the body's, in the platform's coordinates */
    int axis, choices;
    double distance; /* 0 when there is none */
};

/* How far the face that leads a piece along an axis has come past the body's own; or 0. */
static double depth_on(const struct intrusion *intrusion, const vxs_box *piece, int axis) {
    const vxs_box *box = &intrusion->box;
    vxs_box before = vxsi_piece_before(&intrusion->meeting, piece);
    double went = along(&intrusion->meeting.went, axis);
    int side = went > 0 ? -1 : 1;
    if (went == 0 || !overlap_on((axis + 1) % 3, box, piece) || !overlap_on((axis + 2) % 3, box, piece) ||
        !lies_beyond(axis, side, &before, &intrusion->meeting.start) || lies_beyond(axis, side, piece, box))
        return 0;
    return went > 0 ? along(&piece->max, axis) - along(&box->min, axis)
                    : along(&piece->min, axis) - along(&box->max, axis);
}

/* The shortest way out of it. A piece that leaves fewer ways counts first, or the seams of a wall would drag.
 */
static void try_piece(void *context, const struct piece *piece) {
    struct intrusion *intrusion = context;
    double shortest = 0;
    int chosen = 0;
    int choices = 0;
    for (int axis = X; axis <= Z; axis++) {
        double depth = depth_on(intrusion, &piece->box, axis);
        if (depth != 0 && (choices++ == 0 || fabs(depth) < fabs(shortest))) {
            shortest = depth;
            chosen = axis;
        }
    }
    if (choices == 0 || choices > intrusion->choices ||
        (choices == intrusion->choices && fabs(shortest) <= fabs(intrusion->distance)))
        return;
    intrusion->axis = chosen;
    intrusion->choices = choices;
    intrusion->distance = shortest;
}

static NEVER_INLINE bool intrudes(struct intrusion *intrusion, const struct collider *collider,
                                  const struct platform *platform, const vxs_box *box) {
    vxsi_meet(&intrusion->meeting, collider, platform);
    intrusion->box = vxsi_box_into(&intrusion->meeting.pose, box);
    intrusion->choices = 4;
    intrusion->distance = 0;
    vxs_box region = box_swept(intrusion->box, intrusion->meeting.went);
    if (!is_zero(intrusion->meeting.went))
        vxsi_each_piece(collider->platforms, platform, &region, false, try_piece, intrusion);
    return intrusion->distance != 0;
}

/* False when there was nothing to do, or no room. */
static bool shove(struct tick *tick, const struct platform *platform) {
    vxs_box box = collider_box(tick->collider, &tick->move.at);
    struct intrusion intrusion;
    if (!intrudes(&intrusion, tick->collider, platform, &box))
        return false;
    vxs_vec3 delta = NO_VECTOR;
    *axis_of(&delta, intrusion.axis) = intrusion.distance;
    vxsi_turn_vector(intrusion.meeting.pose.turn, &delta);
    struct sweep move = vxsi_moved_by(tick, platform, tick->move.at, delta);
    tick->move.at = move.at;
    tick->move.applied = vec_add(tick->move.applied, move.applied);
    /* Being caught from below is a landing. */
    if (delta.y > 0 && !tick->flies) {
        tick->body->velocity.y = lesser(tick->body->velocity.y, -STANDSTILL);
        tick->past_rim = false;
    }
    if (dot(tick->body->velocity, delta) < 0)
        tick->move.blocked |= blocked_on(main_axis(delta));
    return !move.blocked;
}

void vxsi_yield_to_platforms(struct tick *tick) {
    const struct body *body = tick->body;
    vxs_box box = collider_box(tick->collider, &tick->move.at);
    if (!is(tick, VXS_TRAIT_NO_CLIP) && vxsi_meets_platform(tick->collider, &box)) {
        EACH_NEIGHBOUR(platform, tick->collider, &box) {
            for (int left = platform->hull ? MOST_SHOVES : 1; left > 0 && shove(tick, platform);)
                left--;
        }
    }
    tick->impetus =
        (vxs_vec3){body->motion.momentum.x, greater(0, body->velocity.y), body->motion.momentum.z};
}

bool vxsi_is_crushed(const struct collider *collider, const struct platform *platform, const vxs_box *box) {
    if ((platform == collider->carrier && collider->has_kept_up) || platform->id == collider->self)
        return false;
    vxs_box start = vxsi_box_into(&platform->was, &collider->start);
    if (platform->hull ? vxsi_overlaps_piece(collider->platforms, platform, &start, false)
                       : boxes_overlap(&start, &platform->before))
        return false;
    /* A hull that a body is aboard took the body along, so only an overlap tells. */
    return vxsi_overlaps_platform(collider->platforms, platform, box) ||
           (!(platform->hull && platform->id == collider->aboard) &&
            intrudes(&(struct intrusion){.axis = 0}, collider, platform, box));
}
