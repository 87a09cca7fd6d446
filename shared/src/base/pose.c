#include "pose.h"
#include "maths.h"

#define ROUNDING 1e-11

struct turn vxsi_turn_by(double degrees) {
    struct turn turn = NO_TURN;
    if (degrees != 0)
        vxsi_sin_cos(degrees, &turn.sine, &turn.cosine);
    return turn;
}

NEVER_INLINE void vxsi_turn_vector(struct turn turn, vxs_vec3 *v) {
    vxs_vec3 exact = turned(turn, *v);
    double noise = ROUNDING * (fabs(v->x) + fabs(v->z));
    v->x = fabs(exact.x) > noise ? exact.x : 0;
    v->z = fabs(exact.z) > noise ? exact.z : 0;
}

struct pose vxsi_pose_about(vxs_vec3 pivot, vxs_vec3 position, struct turn turn) {
    return (struct pose){vec_sub(position, turned(turn, pivot)), turn};
}

NEVER_INLINE struct pose vxsi_pose_within(const struct pose *outer, const struct pose *inner) {
    vxs_vec3 x_axis = {inner->turn.cosine, 0, inner->turn.sine};
    vxsi_turn_vector(turn_back(outer->turn), &x_axis);
    if (x_axis.z == 0)
        x_axis.x = x_axis.x > 0 ? 1 : -1;
    return (struct pose){point_into(outer, inner->origin), {x_axis.z, x_axis.x}};
}

ALWAYS_INLINE vxs_box box_about(vxs_vec3 bottom, double half_x, double top, double half_z) {
    return (vxs_box){{bottom.x - half_x, bottom.y, bottom.z - half_z},
                     {bottom.x + half_x, top, bottom.z + half_z}};
}

NEVER_INLINE vxs_box vxsi_box_into(const struct pose *pose, const vxs_box *outer) {
    if (is_straight(pose->turn))
        return box_moved(*outer, vec_scaled(pose->origin, -1));
    vxs_vec3 half = vec_scaled(vec_sub(outer->max, outer->min), 0.5);
    bool swaps = swaps_axes(pose->turn);
    return box_about(point_into(pose, bottom_of(outer)), swaps ? half.z : half.x,
                     outer->max.y - pose->origin.y, swaps ? half.x : half.z);
}

NEVER_INLINE vxs_box vxsi_bounds_out_of(const struct pose *pose, const vxs_box *inner) {
    if (is_straight(pose->turn))
        return box_moved(*inner, pose->origin);
    vxs_vec3 half = vec_scaled(vec_sub(inner->max, inner->min), 0.5);
    double sine = fabs(pose->turn.sine);
    double cosine = fabs(pose->turn.cosine);
    return box_about(point_out_of(pose, bottom_of(inner)), half.x * cosine + half.z * sine,
                     inner->max.y + pose->origin.y, half.x * sine + half.z * cosine);
}
