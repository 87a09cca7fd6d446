#include "steady.h"
#include "../collide/way.h"
#include "../move/strides.h"
#include "../move/velocity.h"
#include "repeats.h"

/* What a body asks for. The pairs are x and z. */
struct advance {
    pair from;
    pair least, most; /* of what it asks for, which differ only into a wall */
    pair delta;       /* what its walls leave of that */
    uint32_t walls;
    bool leaves_wall;
    bool is_still; /* sideways. One that does not fall either should go to sleep instead */
};

ALWAYS_INLINE int32_t press_in(uint64_t bits) {
    return (int32_t)((uint8_t)bits ^ 128U) - 128;
}

ALWAYS_INLINE struct advance advance_of(const vxs_world *world, const vxs_rules *rules, uint32_t place) {
    const struct bodies *bodies = &world->bodies;
    uint64_t digest = bodies->repeat_digest[place];
    pair none = pair_splat(0);
    pair unit = pair_splat(PRESS_UNIT);
    pair press = pair_mul(pair_of_ints(press_in(digest), press_in(digest >> 8)), unit);
    pair_mask at_wall = pair_below(none, pair_abs(press));
    pair push = pair_load(&pushes_in_tick(world)[place]);
    pair pace = pair_add(pair_add(press, sideways(&bodies->velocity[place])), push);
    pair dt = pair_splat(rules->tick_duration);
    /* The press was rounded towards 0. */
    pair rounding = pair_lesser(pair_greater(press, pair_sub(none, unit)), unit);
    struct advance next = {sideways(&bodies->position[place]), pair_mul(pace, dt),
                           pair_mul(pair_add(pace, rounding), dt), .walls = mask_bits(at_wall)};
    next.delta = pair_select(at_wall, none, next.least);
    next.leaves_wall = next.walls & mask_bits(pair_below(pair_mul(next.least, press), pair_splat(MARGIN)));
    next.is_still = !mask_bits(pair_below(none, pair_add(pair_abs(next.delta), pair_abs(push))));
    return next;
}

ALWAYS_INLINE bool is_shorter(pair move, double length) {
    return mask_both(pair_below(pair_abs(move), pair_splat(length - 5 * SKIN)));
}

ALWAYS_INLINE double surely_one_stride(const vxs_rules *rules, double width) {
    return lesser(lesser(width, longest_stride_of(rules)), LONGEST_REPEAT);
}

ALWAYS_INLINE vxs_vec3 with_height(pair move, double y) {
    return (vxs_vec3){pair_first(move), y, pair_second(move)};
}

/* Most walkers reach no new cell, and so have no need even of their patch. */
static NEVER_INLINE void walk_within_cells(const vxs_world *world, struct batch *batch) {
    const struct bodies *bodies = &world->bodies;
    const struct places *walkers = &batch->work[WITHIN_CELLS];
    for (uint32_t i = 0, count = walkers->count; i < count; i++) {
        uint32_t place = walkers->list[i];
        const vxs_rules *rules = rules_of(world, place);
        double width = bodies->width[place];
        struct advance next = advance_of(world, rules, place);
        if (next.leaves_wall || next.is_still || !is_shorter(next.most, surely_one_stride(rules, width)) ||
            !stays_in_cells(next.from, next.delta, width * 0.5)) {
            add_place(&batch->work[LOOK_AHEAD + 1], place);
            continue;
        }
        set_sideways(&bodies->position[place], pair_add(next.from, next.delta));
        bodies->last_move[place] = with_height(next.delta, 0);
    }
}

/* Strides may add up to a little more than the whole move. */
ALWAYS_INLINE pair with_margin(pair move) {
    pair none = pair_splat(0);
    pair margin = pair_select(pair_below(none, pair_abs(move)), pair_splat(MARGIN), none);
    return pair_add(move, pair_select(pair_below(move, none), pair_sub(none, margin), margin));
}

/* Of a move that lies between these two; 0 where that cannot be told. */
static NEVER_INLINE int32_t count_strides(const vxs_world *world, uint32_t place, vxs_vec3 least,
                                          vxs_vec3 most) {
    if (!vec_within(most, LONGEST_REPEAT - SKIN) || world->bodies.buttons[place] & VXS_BUTTON_KEEPS_TO_EDGES)
        return 0;
    const vxs_rules *rules = rules_of(world, place);
    double width = world->bodies.width[place];
    int32_t count = vxsi_strides_in(rules, width, vec_scaled(least, 1 - MARGIN));
    return count == vxsi_strides_in(rules, width, most) ? count : 0;
}

ALWAYS_INLINE bool go_on(const vxs_world *world, uint32_t place, const struct ship_frame *frame,
                         bool on_ground) {
    const struct bodies *bodies = &world->bodies;
    const vxs_rules *rules = rules_of(world, place);
    const struct terrain *terrain = frame ? frame->ship->grid : &world->terrain;
    vxs_vec3 *feet = &bodies->position[place];
    double width = bodies->width[place];
    pair upright = pair_of(feet->y + greater(bodies->height[place], PATCH_HEADROOM), -feet->y);
    double rising = 0;
    double rise = 0;
    if (!on_ground) {
        rising = limited_speed(falling_rise(rules, bodies->velocity[place].y));
        rise = rising * rules->tick_duration;
        upright = reach_of(upright, parts_of(rise));
        if (feet->y + rise < (frame ? frame->lowest : void_floor(terrain)) + SKIN)
            return false;
    }

    struct advance next = advance_of(world, rules, place);
    if (next.leaves_wall || (next.is_still && rise == 0) || !is_far_from_bounds(feet))
        return false;
    vxs_vec3 piece = with_height(next.delta, rise);
    int32_t strides = 1;
    if (!is_shorter(next.most, surely_one_stride(rules, width)) || fabs(rise) > surely_one_stride(rules, 1)) {
        next.most = with_margin(next.most);
        strides = count_strides(world, place, with_height(next.least, rise), with_height(next.most, rise));
        if (strides == 0)
            return false;
        piece = (vxs_vec3){piece.x / strides, piece.y / strides, piece.z / strides};
    }

    struct way way = {.from = next.from,
                      .asked = next.most,
                      .walls = next.walls,
                      .half = width * 0.5,
                      .rows = extent_of(upright, 0),
                      .wall_height = feet->y + piece.y,
                      .on_floor = on_ground};
    enum outlook outlook =
        look_ahead(terrain, frame ? patch_in_hull(frame->ship->hull, place) : &bodies->patch[place], &way);
    if (outlook == WAY_UNKNOWN)
        return false;
    bodies->repeat_digest[place] &= ~(uint64_t)KNOWS_CELLS;
    bodies->repeat_digest[place] |= bit_if(on_ground && outlook == WAY_EVEN, KNOWS_CELLS);
    bodies->velocity[place].y = rising;
    vxs_vec3 at = vec_add(*feet, piece);
    vxs_vec3 moved = piece;
    for (int32_t made = 1; made < strides; made++) {
        at = vec_add(at, piece);
        moved = vec_add(moved, piece);
    }
    *feet = at;
    bodies->last_move[place] = moved;
    return true;
}

NEVER_INLINE void vxsi_let_go_on(const vxs_world *world, struct batch *batch) {
    walk_within_cells(world, batch);
    for (int on_ground = 0; on_ground <= 1; on_ground++) {
        const struct places *steady = &batch->work[LOOK_AHEAD + on_ground];
        for (uint32_t i = 0, count = steady->count; i < count; i++)
            if (!go_on(world, steady->list[i], frame_of(batch, steady->list[i]), on_ground))
                add_place(&batch->work[WHOLE_MOVE + on_ground], steady->list[i]);
    }
}
