#include "ship_frame.h"
#include "../collide/clash.h"
#include "../move/carrying.h"
#include "../move/velocity.h"
#include "passengers.h"
#include "push.h"
#include "repeats.h"

/* What the survey around a hull leaves room for. */
#define WIDEST 2.0
#define TALLEST 4.0
#define LONGEST_CARRIAGE 4.0
/* What a tick may add to a fall. */
#define SPARE_DROP 0.125
/* Adding the second and taking it away rounds to the first. */
#define FINE_STEP 0x1p-32
#define FINE_ROUNDER (ROUNDER * FINE_STEP)

ALWAYS_INLINE pair turned_pair(struct turn turn, pair v) {
    return pair_add(pair_mul(v, pair_splat(turn.cosine)),
                    pair_mul(pair_swap(v), pair_of(-turn.sine, turn.sine)));
}

/* Towards 0, so that a wish of length 1 gets no longer. */
ALWAYS_INLINE pair rounded_inwards(pair v) {
    pair most = pair_splat(0.49 * FINE_STEP);
    pair inwards = pair_sub(v, pair_lesser(pair_greater(v, pair_splat(-0.49 * FINE_STEP)), most));
    return pair_sub(pair_add(inwards, pair_splat(FINE_ROUNDER)), pair_splat(FINE_ROUNDER));
}

ALWAYS_INLINE bool is_ordinary(const vxs_world *world, uint32_t place) {
    const vxs_rules *rules = rules_of(world, place);
    const uint32_t others =
        SOLID_TRAITS | VXS_TRAIT_PROJECTILE | VXS_TRAIT_NO_CLIP | VXS_TRAIT_LYING | VXS_TRAIT_CART;
    return !(world->bodies.traits[place] & others) && !row_of(world, SEATS, place) &&
           !world->bodies.first_rider[place] && world->bodies.width[place] <= WIDEST &&
           world->bodies.height[place] <= TALLEST &&
           greater(rules->sneak_edge_depth, rules->step_down_height) <= CLEARANCE;
}

/* Where the survey of the whole ship has found something, the body's own way may still be clear. */
static NEVER_INLINE bool looks_around(const vxs_world *world, uint32_t place, struct ship_frame *frame) {
    const struct platform *ship = frame->ship;
    const struct bodies *bodies = &world->bodies;
    vxs_vec3 carriage = vxsi_carriage(ship, frame->feet);
    double drop = SPARE_DROP + greater(0, -frame->velocity.y) * world->rules.tick_duration;
    vxs_box outline = standing_outline(bodies->width[place], bodies->height[place]);
    vxs_box way = box_grown(box_swept(box_moved(outline, frame->feet), carriage), 2 * LONGEST_MOVE_ABOARD);
    way.min.y = frame->feet.y + lesser(0, carriage.y) - drop - CLEARANCE;
    if (!vec_within(carriage, LONGEST_CARRIAGE) || drop > LONGEST_MOVE_ABOARD)
        return false;
    EACH_PLATFORM_NEAR(other, &world->platforms, way) {
        if (other != ship)
            return false;
    }
    frame->lowest = frame->start.y - drop;
    return frame->lowest > ship->clear_above || !vxsi_is_any_land_in(&world->platforms, &way);
}

ALWAYS_INLINE bool is_near_nothing_else(const vxs_world *world, uint32_t place, struct ship_frame *frame) {
    const struct platform *ship = frame->ship;
    vxs_vec3 feet = frame->start;
    pair half = sideways(&ship->outline.max);
    pair beyond = pair_sub(pair_abs(pair_sub(sideways(&feet), half)), half);
    return mask_both(pair_below(beyond, pair_splat(REACH_ABOARD - LONGEST_MOVE_ABOARD))) &&
           within(feet.y, LONGEST_MOVE_ABOARD - REACH_ABOARD, ship->box.max.y + HEIGHT_ABOARD) &&
           ((ship->is_alone && feet.y > frame->lowest) || looks_around(world, place, frame));
}

/* A tick that may be repeated was one among these very cells. */
ALWAYS_INLINE void flip_digest(const struct bodies *bodies, uint32_t place, const struct hull *hull) {
    distrust_digest(bodies, place);
    if (bodies->repeat_digest[place])
        bodies->repeat_digest[place] ^= ~hull->digest << DIGEST_SHIFT;
}

ALWAYS_INLINE void turn_row(const struct bodies *bodies, uint32_t place, struct turn turn) {
    vxs_vec3 *velocity = &bodies->velocity[place];
    vxs_vec3 *momentum = &bodies->motion[place].momentum;
    set_sideways(velocity, limited_speeds(turned_pair(turn, sideways(velocity))));
    if (!is_zero(*momentum))
        set_sideways(momentum, limited_speeds(turned_pair(turn, sideways(momentum))));
    if (bodies->flags[place] & BLOCKED_SIDEWAYS)
        bodies->flags[place] = (uint16_t)flags_after_turn(bodies->flags[place], turn);
}

/* Rounding on the way out and back must not hide that a creature walks on as it did, or leans on a wall. */
ALWAYS_INLINE void turn_wish(const struct bodies *bodies, uint32_t place, const struct pose *pose) {
    vxs_vec3 *wish = &bodies->wish[place];
    vxs_vec3 *velocity = &bodies->velocity[place];
    if (!is_straight(pose->turn))
        set_sideways(wish, rounded_inwards(turned_pair(turn_back(pose->turn), sideways(wish))));
    vxs_vec3 way = shortened((vxs_vec3){wish->x, 0, wish->z});
    pair steady = pair_add(pair_mul(sideways(&way), pair_splat(bodies->speed[place])), pair_splat(0));
    pair_mask is_steady = pair_below(pair_abs(pair_sub(sideways(velocity), steady)), pair_splat(STANDSTILL));
    set_sideways(velocity, pair_select(is_steady, steady, sideways(velocity)));
    if (!(bodies->flags[place] & BLOCKED_SIDEWAYS))
        return;
    double half = bodies->width[place] * 0.5;
    vxs_vec3 front = {wish->x > 0 ? half : -half, 0, wish->z > 0 ? half : -half};
    bodies->position[place] = vec_sub(rounded_aboard(pose, vec_add(bodies->position[place], front)), front);
}

ALWAYS_INLINE bool enter(vxs_world *world, uint32_t place, struct ship_frame *frame) {
    const struct bodies *bodies = &world->bodies;
    const struct platform *ship = frame->ship;
    struct flat *push = &pushes_in_tick(world)[place];
    frame->start = point_aboard(&ship->was, bodies->position[place]);
    frame->lowest = ship->clear_above;
    frame->has_strayed = false;
    frame->feet = bodies->position[place];
    frame->velocity = bodies->velocity[place];
    frame->momentum = bodies->motion[place].momentum;
    frame->wish = bodies->wish[place];
    frame->push = *push;
    frame->yaw = bodies->yaw[place];
    frame->flags = bodies->flags[place];
    if (!is_near_nothing_else(world, place, frame))
        return false;

    bodies->position[place] = frame->start;
    bodies->last_move[place] = NO_VECTOR;
    flip_digest(bodies, place, ship->hull);
    turn_row(bodies, place, turn_back(ship->was.turn));
    pair pushed = turned_pair(turn_back(ship->was.turn), pair_load(push));
    *push = (struct flat){pair_first(pushed), pair_second(pushed)};
    /* A player's wish follows from its yaw. A creature's yaw plays no part. */
    if (bodies->traits[place] & VXS_TRAIT_PLAYER) {
        bodies->yaw[place] =
            frame->yaw - bodies->yaw[ship->place] + ship->turned + FINE_ROUNDER - FINE_ROUNDER;
    } else {
        bodies->yaw[place] = 0;
        turn_wish(bodies, place, &ship->was);
    }
    return true;
}

NEVER_INLINE void vxsi_enter_ship_frames(vxs_world *world, uint32_t first, uint32_t end,
                                         struct ship_frame *frames) {
    const struct platform *ship = NULL;
    for (uint32_t place = first; place < end; place++, frames++) {
        vxs_body_id aboard = world->bodies.marks[place].aboard;
        if (aboard && !(ship && ship->id == aboard))
            ship = vxsi_platform_with_id(&world->platforms, aboard);
        frames->ship = ship;
        if (!aboard || !ship || !ship->hull || !is_ordinary(world, place) || !enter(world, place, frames))
            frames->ship = NULL;
    }
}

bool vxsi_leave_ship_frame(vxs_world *world, uint32_t place, const struct ship_frame *frame) {
    const struct bodies *bodies = &world->bodies;
    const struct platform *ship = frame->ship;
    bodies->wish[place] = frame->wish;
    bodies->yaw[place] = frame->yaw;
    if (frame->has_strayed) {
        bodies->position[place] = frame->feet;
        bodies->velocity[place] = frame->velocity;
        bodies->motion[place].momentum = frame->momentum;
        bodies->flags[place] = frame->flags;
        pushes_in_tick(world)[place] = frame->push;
        return false;
    }
    vxs_vec3 feet = within_bounds(&world->terrain, point_out_of(&ship->now, bodies->position[place]));
    bodies->position[place] = feet;
    bodies->last_move[place] = vec_sub(feet, frame->feet);
    turn_row(bodies, place, ship->now.turn);
    flip_digest(bodies, place, ship->hull);
    if (ship->turned != 0)
        turn_alone(bodies, place, ship);
    return true;
}
