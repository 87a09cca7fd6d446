/*
 * A world's tick: all pushes, then every body.
 *
 * A body that a tick left exactly as it was, with nothing urging it, would be left so by the next one too. It
 * gets a rest mark and is skipped until something changes. The mark is a digest of its position and buttons,
 * so that a write to the open arrays wakes it without a call.
 */
#include "movement.h"

ALWAYS_INLINE uint64_t any_bits(vxs_vec3 v) {
    return bits_of(v.x) | bits_of(v.y) | bits_of(v.z);
}

ALWAYS_INLINE bool is_idle(const struct bodies *bodies, uint32_t i, struct flat pushes) {
    /* The shift drops the sign of a negative zero. */
    return (any_bits(bodies->wish[i]) | any_bits(bodies->velocity[i]) | bits_of(pushes.x) | bits_of(pushes.z))
               << 1 ==
           0;
}

ALWAYS_INLINE uint32_t mark_of(const struct bodies *bodies, uint32_t i) {
    vxs_vec3 at = bodies->position[i];
    uint64_t digest = mix(mix(mix(bits_of(at.x) + bodies->buttons[i]) + bits_of(at.y)) + bits_of(at.z));
    return (uint32_t)digest | 1U;
}

static void tick_idle_body(vxs_world *world, uint32_t i) {
    struct bodies *bodies = &world->bodies;
    uint32_t mark = mark_of(bodies, i);
    if (bodies->rest_mark[i] == mark)
        return;
    uint32_t flags = bodies->flags[i];
    uint32_t buttons = bodies->buttons[i];
    vxsi_move_body(world, i, (struct flat){0, 0});
    bool same = (any_bits(bodies->last_move[i]) | any_bits(bodies->velocity[i])) << 1 == 0 &&
                bodies->flags[i] == flags && bodies->buttons[i] == buttons;
    bodies->rest_mark[i] = same ? mark : 0;
}

static void tick(vxs_world *world) {
    struct bodies *bodies = &world->bodies;
    const struct flat *pushes = vxsi_sum_pushes(bodies);
    for (uint32_t i = 0; i < bodies->count; i++) {
        if (is_idle(bodies, i, pushes[i])) {
            tick_idle_body(world, i);
        } else {
            bodies->rest_mark[i] = 0;
            vxsi_move_body(world, i, pushes[i]);
        }
    }
    world->tick++;
}

vxs_status vxs_step(vxs_world *world, uint32_t ticks) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    REQUIRE(ticks <= VXS_MAX_STEP_TICKS, VXS_BAD_TICKS);
    vxsi_audit_open_arrays(world);
    if (world->wakes_all)
        memset(world->bodies.rest_mark, 0, world->bodies.count * sizeof *world->bodies.rest_mark);
    world->wakes_all = false;
    while (ticks-- > 0)
        tick(world);
    return VXS_OK;
}
