/*
 * A body's own way among the blocks. A long move is made in strides, so that it neither goes round what lies
 * on its line nor passes through a liquid, a cobweb or a ladder unfelt.
 */
#ifndef VXS_MOVE_STRIDES_H
#define VXS_MOVE_STRIDES_H

#include "tick.h"

/* No stride need be shorter than the thinnest pane. */
#define SHORTEST_STRIDE 0.125

ALWAYS_INLINE double longest_stride_of(const vxs_rules *rules) {
    return rules->longest_stride == 0 ? DBL_MAX : greater(rules->longest_stride, SHORTEST_STRIDE);
}

ALWAYS_INLINE bool is_one_stride(const vxs_rules *rules, double width, vxs_vec3 delta) {
    double sideways = greater(fabs(delta.x), fabs(delta.z));
    return (greater(sideways, fabs(delta.y)) <= longest_stride_of(rules) && sideways <= width) ||
           rules->longest_stride == 0;
}

int32_t vxsi_strides_in(const vxs_rules *rules, double width, vxs_vec3 delta);
/* Sets the tick's move. With its feet in a missing chunk it does not sink, since its floor may come back. */
void vxsi_move_by(struct tick *tick, vxs_vec3 delta);
/* Replaces a move that was blocked by one that lifts by at most `high`, if that gets further and ends higher.
 */
void vxsi_take_step(struct tick *tick, double high);

#endif
