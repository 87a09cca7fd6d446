/* Boxes against blocks. */
#ifndef VXS_COLLIDE_H
#define VXS_COLLIDE_H

#include "cursor.h"
#include "geometry.h"

/* Boxes that overlap by no more than this only touch. */
#define TOUCH 1e-7

/*
 * A move of an outline from a position. The box is always worked out afresh from the position, as the next
 * tick will, so that rounding can never leave a body deeper in a block than the move saw it.
 */
struct move {
    double at[3], applied[3];
    uint32_t blocked; /* VXS_FLAG_BLOCKED_ bits */
};

#define BLOCKED_SIDEWAYS ((uint32_t)VXS_FLAG_BLOCKED_X | VXS_FLAG_BLOCKED_Z)

ALWAYS_INLINE vxs_vec3 vec_from(const double *v) {
    return (vxs_vec3){v[X], v[Y], v[Z]};
}

bool vxsi_overlaps(struct cursor *cursor, vxs_box box);

/* Resolves y, then x, then z. */
struct move vxsi_move(struct cursor *cursor, const vxs_box *outline, const double *from, const double *delta);

/* As vxsi_move, but a move that is blocked sideways tries the rules' two steps up. */
struct move vxsi_move_with_steps(struct cursor *cursor, const vxs_box *outline, const double *from,
                                 const double *delta);

#endif
