#include "probes.h"

#define PRESS_REACH 0.05
#define BANK_LIFT 0.6

static double sideways_squared(const struct move *move) {
    return move->applied[X] * move->applied[X] + move->applied[Z] * move->applied[Z];
}

void vxsi_step_up(vxs_world *world, uint32_t place, vxs_vec3 delta, double ledge, struct move *move) {
    const double lifts[] = {world->rules.step_height, world->rules.low_step_height};
    for (size_t i = 0; i < COUNT_OF(lifts); i++) {
        if (lifts[i] < ledge)
            continue;
        delta.y = lifts[i];
        struct move step;
        vxsi_move_from(world, place, &world->bodies.position[place], &delta, 0, &step);
        if (sideways_squared(&step) <= sideways_squared(move))
            continue;
        vxs_vec3 lifted = vec_from(step.at);
        struct move drop;
        vxsi_move_from(world, place, &lifted, &(vxs_vec3){0, -step.applied[Y], 0}, 0, &drop);
        step.at[Y] = drop.at[Y];
        step.applied[Y] += drop.applied[Y];
        step.blocked |= VXS_FLAG_BLOCKED_Y;
        if (step.applied[Y] > TOUCH) {
            *move = step;
            return;
        }
    }
}

static NEVER_INLINE uint32_t pressed_axes(vxs_world *world, uint32_t place, vxs_vec3 feet, struct flat wish) {
    struct move move;
    vxsi_move_from(world, place, &feet, &(vxs_vec3){PRESS_REACH * wish.x, 0, PRESS_REACH * wish.z}, 0, &move);
    return move.blocked;
}

bool vxsi_presses_wall(vxs_world *world, uint32_t place, struct flat wish) {
    return pressed_axes(world, place, world->bodies.position[place], wish);
}

bool vxsi_presses_bank(vxs_world *world, uint32_t place, struct flat wish) {
    vxs_vec3 feet = world->bodies.position[place];
    uint32_t pressed = pressed_axes(world, place, feet, wish);
    feet.y += BANK_LIFT;
    if (!pressed || !(pressed & ~pressed_axes(world, place, feet, wish)))
        return false;
    struct cursor cursor = cursor_in(world);
    return !vxsi_overlaps(&cursor, box_moved(vxsi_body_outline(world, place), feet));
}

bool vxsi_has_wet_feet(const vxs_world *world, vxs_vec3 feet) {
    struct cursor cursor = cursor_in(world);
    return vxsi_properties_at(&cursor, feet, ANKLE_HEIGHT)->liquid;
}

/* Whether one block supports the body at every place from `low` to `high`, which lie less than its width
 * apart. */
static NEVER_INLINE bool has_support(vxs_world *world, uint32_t place, const vxs_vec3 *low,
                                     const vxs_vec3 *high) {
    double half = world->bodies.width[place] * 0.5 - SKIN;
    vxs_box under = {{high->x - half, low->y - world->rules.sneak_edge_depth, high->z - half},
                     {low->x + half, low->y, low->z + half}};
    if (vxsi_overlaps_patch_cube(&world->bodies.patch[place], &under))
        return true;
    struct cursor cursor = cursor_in(world);
    return vxsi_overlaps(&cursor, under);
}

NEVER_INLINE bool vxsi_is_supported(vxs_world *world, uint32_t place, vxs_vec3 feet) {
    return has_support(world, place, &feet, &feet);
}

bool vxsi_is_far_from_edges(vxs_world *world, uint32_t place) {
    vxs_vec3 feet = world->bodies.position[place];
    vxs_vec3 delta = world->bodies.last_move[place];
    pair start = pair_of(feet.x, feet.z);
    pair end = pair_add(start, pair_of(delta.x, delta.z));
    pair low = pair_lesser(start, end);
    pair high = pair_greater(start, end);
    return mask_both(pair_below(pair_sub(high, low), pair_splat(world->bodies.width[place] - 3 * SKIN))) &&
           has_support(world, place, &(vxs_vec3){pair_first(low), feet.y, pair_second(low)},
                       &(vxs_vec3){pair_first(high), feet.y, pair_second(high)});
}

static NEVER_INLINE bool leads_over_edge(vxs_world *world, uint32_t place, double dx, double dz) {
    vxs_vec3 feet = world->bodies.position[place];
    return !vxsi_is_supported(world, place, (vxs_vec3){feet.x + dx, feet.y, feet.z + dz});
}

uint32_t vxsi_keep_to_edges(vxs_world *world, uint32_t place, vxs_vec3 *delta) {
    double step = world->rules.sneak_edge_step;
    uint32_t shortened = 0;
    for (; delta->x != 0 && leads_over_edge(world, place, delta->x, 0); shortened |= VXS_FLAG_BLOCKED_X)
        delta->x -= clamp(delta->x, -step, step);
    for (; delta->z != 0 && leads_over_edge(world, place, 0, delta->z); shortened |= VXS_FLAG_BLOCKED_Z)
        delta->z -= clamp(delta->z, -step, step);
    for (; delta->x != 0 && delta->z != 0 && leads_over_edge(world, place, delta->x, delta->z);
         shortened |= BLOCKED_SIDEWAYS) {
        delta->x -= clamp(delta->x, -step, step);
        delta->z -= clamp(delta->z, -step, step);
    }
    return shortened;
}
