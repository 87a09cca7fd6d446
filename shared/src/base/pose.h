/* Turns about y, and the place of one set of coordinates in another. */
#ifndef VXS_POSE_H
#define VXS_POSE_H

#include "geometry.h"

struct turn {
    double sine, cosine;
};

/* A point of the inner coordinates is at origin + its turned self. */
struct pose {
    vxs_vec3 origin;
    struct turn turn;
};

#define NO_TURN ((struct turn){0, 1})
#define NO_POSE ((struct pose){{0, 0, 0}, {0, 1}})

ALWAYS_INLINE bool is_straight(struct turn turn) {
    return turn.sine == 0 && turn.cosine == 1;
}

/* Whether x lies nearer to z afterwards. */
ALWAYS_INLINE bool swaps_axes(struct turn turn) {
    return fabs(turn.sine) > fabs(turn.cosine);
}

ALWAYS_INLINE struct turn turn_back(struct turn turn) {
    return (struct turn){-turn.sine, turn.cosine};
}

ALWAYS_INLINE vxs_vec3 turned(struct turn turn, vxs_vec3 v) {
    return (vxs_vec3){v.x * turn.cosine - v.z * turn.sine, v.y, v.x * turn.sine + v.z * turn.cosine};
}

ALWAYS_INLINE vxs_vec3 point_out_of(const struct pose *pose, vxs_vec3 inner) {
    return vec_add(pose->origin, turned(pose->turn, inner));
}

ALWAYS_INLINE vxs_vec3 point_into(const struct pose *pose, vxs_vec3 outer) {
    return turned(turn_back(pose->turn), vec_sub(outer, pose->origin));
}

/* Onto a grid that is coarser than the rounding of a way out and back, so that nothing drifts. */
ALWAYS_INLINE vxs_vec3 rounded_aboard(const struct pose *pose, vxs_vec3 inner) {
    double large =
        8 * (greater(greater(fabs(pose->origin.x), fabs(pose->origin.z)), fabs(pose->origin.y)) + 256);
    return (vxs_vec3){inner.x + large - large, inner.y + large - large, inner.z + large - large};
}

ALWAYS_INLINE vxs_vec3 point_aboard(const struct pose *pose, vxs_vec3 outer) {
    return rounded_aboard(pose, point_into(pose, outer));
}

/* The axis that a vector goes furthest along. */
ALWAYS_INLINE int main_axis(vxs_vec3 v) {
    return fabs(v.y) > greater(fabs(v.x), fabs(v.z)) ? Y : fabs(v.z) > fabs(v.x) ? Z : X;
}

static inline double within_half_a_turn(double degrees) {
    return degrees - 360.0 * floor_to_int(degrees / 360 + 0.5);
}

struct turn vxsi_turn_by(double degrees);
/* Turns a vector in place. One that ends along an axis is exactly so, or rounding would press it on a wall.
 */
void vxsi_turn_vector(struct turn turn, vxs_vec3 *v);
/* The pose that has the inner point `pivot` at `position`. */
struct pose vxsi_pose_about(vxs_vec3 pivot, vxs_vec3 position, struct turn turn);
/* The coordinates of `inner` within those of `outer`, where both lie in the same third ones. */
struct pose vxsi_pose_within(const struct pose *outer, const struct pose *inner);
/* A body's box. It keeps its size, and lines up with the axes of whatever it meets. */
vxs_box vxsi_box_into(const struct pose *pose, const vxs_box *outer);
/* The smallest box around a turned one. */
vxs_box vxsi_bounds_out_of(const struct pose *pose, const vxs_box *inner);

#endif
