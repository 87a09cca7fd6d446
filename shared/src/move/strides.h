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
    return rules->longest_stride >= SHORTEST_STRIDE ? rules->longest_stride
           : rules->longest_stride > 0              ? SHORTEST_STRIDE
                                                    : DBL_MAX;
}

/* How many strides a move takes, not rounded. */
ALWAYS_INLINE double strides_in(const struct tick *tick, vxs_vec3 delta) {
    double longest = longest_stride_of(tick->rules);
    double sideways = greater(fabs(delta.x), fabs(delta.z));
    if ((greater(sideways, fabs(delta.y)) <= longest && sideways <= tick->body->width) ||
        tick->rules->longest_stride == 0)
        return 1;
    return greater(
        1, greater(sideways / clamp(tick->body->width, SHORTEST_STRIDE, longest), fabs(delta.y) / longest));
}

/* Sets the tick's move. With its feet in a missing chunk it does not sink, since its floor may come back. */
void vxsi_move_by(struct tick *tick, vxs_vec3 delta);
/* Replaces a move that was blocked by one that lifts by at most `high`, if that gets further and ends higher.
 */
void vxsi_take_step(struct tick *tick, double high);

#endif
