/*
 * A world's tick: all pushes, then every body.
 *
 * A body that a tick left exactly as it was, with nothing urging it, would be left so by the next one too. It
 * gets a rest mark and is skipped until something changes. The mark is a digest of its position, buttons and
 * flags, so that a write to the open arrays wakes it without a call.
 */
#include "movement.h"
#include "patch_move.h"
#include "push.h"

ALWAYS_INLINE uint64_t any_bits(vxs_vec3 v) {
    return bits_of(v.x) | bits_of(v.y) | bits_of(v.z);
}

/* A velocity of -0 is not still: a tick would make it +0. */
ALWAYS_INLINE bool is_still(const struct bodies *bodies, uint32_t i) {
    return (any_bits(bodies->velocity[i]) | any_bits(bodies->last_move[i])) == 0;
}

ALWAYS_INLINE uint32_t mark_of(const struct bodies *bodies, uint32_t i) {
    const uint64_t odd = 0x9E3779B97F4A7C15U;
    vxs_vec3 at = bodies->position[i];
    uint64_t digest = (bits_of(at.x) ^ bodies->buttons[i]) * odd;
    digest = (digest ^ digest >> 32 ^ bits_of(at.y)) * odd + bodies->flags[i];
    digest = (digest ^ digest >> 32 ^ bits_of(at.z)) * odd;
    return (uint32_t)(digest >> 32) | 1U;
}

static SELDOM void lie_still(const struct bodies *bodies, uint32_t i) {
    bodies->velocity[i] = (vxs_vec3){0, 0, 0};
    bodies->landing_speed[i] = 0;
    bodies->flags[i] &= VXS_FLAG_ON_GROUND;
}

static NEVER_INLINE void tick_batch(vxs_world *world, uint32_t first, uint32_t end) {
    const struct bodies *bodies = &world->bodies;
    struct list awake;
    struct list dozing;
    uint32_t count = 0;
    dozing.count = 0;
    for (uint32_t i = first; i < end; i++) {
        uint32_t mark = 0;
        if (bodies->traits[i] & VXS_TRAIT_LYING) {
            lie_still(bodies, i);
            continue;
        }
        if (any_bits(bodies->wish[i]) << 1 == 0 && is_still(bodies, i)) {
            mark = mark_of(bodies, i);
            if (mark == bodies->rest_mark[i])
                continue;
            dozing.places[dozing.count++] = i;
        }
        bodies->rest_mark[i] = mark;
        awake.places[count++] = i;
    }
    awake.count = count;
    vxsi_plan_moves(world, &awake);
    vxsi_make_moves(world, &awake);
    for (uint32_t k = 0; k < dozing.count; k++) {
        uint32_t i = dozing.places[k];
        if (!is_still(bodies, i) || mark_of(bodies, i) != bodies->rest_mark[i])
            bodies->rest_mark[i] = 0;
    }
}

static void tick(vxs_world *world) {
    uint32_t count = world->bodies.count;
    vxsi_sum_pushes(&world->bodies);
    for (uint32_t first = 0; first < count; first += BATCH)
        tick_batch(world, first, count - first < BATCH ? count : first + BATCH);
    world->tick++;
}

static bool is_near_changes(const vxs_world *world, double x, double z, double distance) {
    const struct span *changed = &world->changed;
    return within(x, changed->min[X] - distance, changed->max[X] + 1 + distance) &&
           within(z, changed->min[Z] - distance, changed->max[Z] + 1 + distance);
}

static void notice_changes(vxs_world *world) {
    struct bodies *bodies = &world->bodies;
    for (uint32_t i = 0; i < bodies->count; i++) {
        if (is_near_changes(world, bodies->patch[i].x, bodies->patch[i].z, 1))
            bodies->patch[i].state = 0;
        if (is_near_changes(world, bodies->position[i].x, bodies->position[i].z,
                            bodies->width[i] + world->rules.cling_reach))
            bodies->rest_mark[i] = 0;
    }
    world->has_changes = false;
}

vxs_status vxs_step(vxs_world *world, uint32_t ticks) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    REQUIRE(ticks <= VXS_MAX_STEP_TICKS, VXS_BAD_TICKS);
    vxsi_audit_open_arrays(world);
    if (world->has_changes)
        notice_changes(world);
    for (uint32_t i = 0; (world->bodies_displaced || world->arrays_open) && i < world->bodies.count; i++)
        vxsi_check_patch(&world->bodies, i);
    world->bodies_displaced = false;
    while (ticks-- > 0)
        tick(world);
    return VXS_OK;
}
