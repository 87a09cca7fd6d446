/* One body for one tick. Start reading here. */
#ifndef VXS_MOVE_MOVE_H
#define VXS_MOVE_MOVE_H

#include "../collide/collider.h"
#include "body.h"
#include "rules.h"

struct outcome {
    bool landed;
    bool in_flow; /* which urges it on, also where it stayed put */
    double reach; /* metres that it asked to go on x or z */
    /* It walked on level ground or fell, as it will next wherever there is nothing but air and plain cubes.
     */
    bool is_plain;
    struct flat pace; /* of a plain move: the velocity that its next tick would ask for */
};

/*
 * Writes nothing but the body and its collider, so it may also run on a scratch copy. The collider must have
 * the body's outline. It is not for platforms, riders or projectiles.
 */
struct outcome vxsi_move(struct body *body, const struct intent *intent, const vxs_rules *rules,
                         struct collider *collider);

#endif
