/*
 * A cart keeps no state of its own: where it is on the track, and how fast, follows from its position and
 * velocity. Carts roll one at a time by id, each as far as the others leave room, so none can pass another.
 * The track is in the terrain or in a hull, and all that is worked out here is in the coordinates of that
 * grid.
 */
#include "carts.h"
#include "../base/sort.h"
#include "../blocks/track.h"
#include "../move/limits.h"
#include "../move/senses.h"
#include "events.h"
#include "index.h"
#include "push.h"
#include "shape.h"

/* How far above the track it is still taken to be on it, and how fast it may move away from it, in m/s. */
#define CATCH_HEIGHT 0.25
#define MOST_LIFT 1.0
/* The share of a push that becomes speed, per second. */
#define PUSH_RATE 8.0
/* A cart that another held up gets further turns, once that one has moved on. */
#define MAX_ROUNDS 8
/* At the bottom of a dip it would cross from one slope to the other without end. */
#define SPARE_LEGS 16

struct cart {
    vxs_world *world;
    uint32_t place;
    const struct platform *grid;
    const struct pose *pose; /* of that, before its move or after it */
    vxs_vec3 feet;
    struct track piece;
    double at;    /* its place on that */
    double speed; /* m/s towards the piece's end */
};

/* Nothing needs a body's room ahead after its move, so that column holds the seconds that a cart has yet to
 * roll. */
static double *time_left(const vxs_world *world, uint32_t place) {
    return &world->bodies.room_ahead[place];
}

static vxs_vec3 feet_at(const struct cart *cart, double at) {
    return vxsi_feet_on_piece(cart->grid->grid, &cart->piece, at,
                              cart->world->bodies.width[cart->place] * 0.5);
}

/* The part of a vector of the world that goes along the track. At the corner of a bend, along either half. */
static double along_track(const struct cart *cart, vxs_vec3 vector) {
    vector = turned(turn_back(cart->pose->turn), vector);
    double before = dot(vector, direction_on_piece(&cart->piece, cart->at - MARGIN));
    double after = dot(vector, direction_on_piece(&cart->piece, cart->at + MARGIN));
    return fabs(before) > fabs(after) ? before : after;
}

/* The part of its wish that goes along the track, from -1 to 1. */
static double throttle_of(const struct cart *cart, vxs_vec3 wish) {
    double length = greater(1, sqrt(wish.x * wish.x + wish.z * wish.z));
    double throttle =
        along_track(cart, (vxs_vec3){wish.x, 0, wish.z}) * length_of_piece(&cart->piece) / length;
    return fabs(throttle) > MARGIN ? throttle : 0;
}

static void turn_round(struct cart *cart) {
    cart->piece = vxsi_reversed_piece(cart->piece);
    cart->at = 1 - cart->at;
    cart->speed = -cart->speed;
}

static bool find_track_in(const struct platform *grid, bool at_start, struct cart *cart) {
    const struct bodies *bodies = &cart->world->bodies;
    cart->grid = grid;
    cart->pose = at_start ? &grid->was : &grid->now;
    cart->feet = bodies->position[cart->place];
    if (grid->hull)
        cart->feet = point_aboard(cart->pose, cart->feet);
    vxs_cell cell = cell_above(cart->feet, MARGIN);
    for (int below = 0; below < 3; below++, cell.y--) {
        if (!vxsi_piece_in(grid->grid, cell, &cart->piece))
            continue;
        cart->at = vxsi_place_on_piece(&cart->piece, cart->feet);
        cart->speed = along_track(cart, bodies->velocity[cart->place]);
        vxs_vec3 velocity = turned(turn_back(cart->pose->turn), bodies->velocity[cart->place]);
        double lift =
            velocity.y - cart->piece.rise * (velocity.x * cart->piece.in.x + velocity.z * cart->piece.in.z);
        return cart->feet.y <= feet_at(cart, cart->at).y + CATCH_HEIGHT && lift <= MOST_LIFT;
    }
    return false;
}

/* A solid cart keeps to the terrain's: it rolls before the hull has taken the other carts along. */
static bool find_track(vxs_world *world, uint32_t place, bool at_start, struct cart *cart) {
    uint32_t traits = world->bodies.traits[place];
    const struct platform *ship = vxsi_grid_of(world, world->bodies.marks[place].aboard);
    *cart = (struct cart){.world = world, .place = place};
    if ((traits & (VXS_TRAIT_CART | VXS_TRAIT_LYING)) != VXS_TRAIT_CART || row_of(world, SEATS, place))
        return false;
    return (ship->hull && !(traits & VXS_TRAIT_SOLID) && find_track_in(ship, at_start, cart)) ||
           find_track_in(&world->platforms.land, false, cart);
}

/* As momentum too, so that it keeps its speed when it leaves the rails. */
static void write_velocity(const struct cart *cart) {
    struct bodies *bodies = &cart->world->bodies;
    vxs_vec3 velocity = vec_scaled(direction_on_piece(&cart->piece, cart->at), cart->speed);
    velocity = limited_velocity(turned(cart->pose->turn, velocity));
    bodies->velocity[cart->place] = velocity;
    bodies->motion[cart->place] = (struct motion){.momentum = {velocity.x, 0, velocity.z}};
}

/* ---- Its own speed ---- */

/* A wish across the track leaves it to coast. So does a rider's, while it is faster than that asks for. */
static double driven_speed(const struct cart *cart, const struct intent *intent, const vxs_rules *rules) {
    double share = share_of(rules, rules->cart_acceleration);
    if (intent->buttons & VXS_BUTTON_HOLD)
        return cart->speed * (1 - share);
    double throttle = throttle_of(cart, intent->wish);
    double gait = intent->buttons & VXS_BUTTON_SPRINT ? rules->sprint_speed : rules->walk_speed;
    double length = lesser(1, sqrt(intent->wish.x * intent->wish.x + intent->wish.z * intent->wish.z));
    double wanted = (intent->by_gait ? gait : intent->speed) * (throttle < 0 ? -length : length);
    if (throttle == 0 || (intent->by_gait && (cart->speed - wanted) * throttle > 0))
        return cart->speed;
    return cart->speed + (wanted - cart->speed) * share * fabs(throttle) / length;
}

bool vxsi_drive_cart(vxs_world *world, uint32_t place, struct intent *intent) {
    struct bodies *bodies = &world->bodies;
    const vxs_rules *rules = rules_of(world, place);
    struct cart cart;
    *time_left(world, place) = 0;
    if (!find_track(world, place, true, &cart)) {
        intent->wish = NO_VECTOR;
        intent->buttons = 0;
        return false;
    }
    bool lands = !(bodies->flags[place] & VXS_FLAG_ON_GROUND) && bodies->velocity[place].y < 0;
    bodies->landing_speed[place] = lands ? -bodies->velocity[place].y : 0;
    if (lands)
        vxsi_report(world, place,
                    &(vxs_event){.type = VXS_EVENT_LAND, .speed = bodies->landing_speed[place]});

    double friction = rules->rail_friction * rules->tick_duration;
    cart.speed -= clamp(cart.speed, -friction, friction);
    cart.speed +=
        along_track(&cart, (vxs_vec3){intent->push.x, 0, intent->push.z}) * share_of(rules, PUSH_RATE);
    cart.speed = clamp(driven_speed(&cart, intent, rules), -rules->cart_top_speed, rules->cart_top_speed);
    write_velocity(&cart);
    bodies->flags[place] = VXS_FLAG_ON_GROUND;
    bodies->marks[place].aboard = cart.grid->id;
    bodies->last_move[place] = NO_VECTOR;
    *time_left(world, place) = rules->tick_duration;
    world->furthest_roll = greater(world->furthest_roll, rules->cart_top_speed * rules->tick_duration + 1);
    return true;
}

/* ---- Other carts ---- */

struct way {
    const struct cart *cart;
    vxs_vec3 delta;
    double share; /* of it that is free */
    uint32_t other;
};

/* To each other they are balls, which keeps them as far apart on a slope and in a bend as on the straight. */
static void try_cart(void *context, uint32_t other, const vxs_box *box) {
    struct way *way = context;
    const struct bodies *bodies = &way->cart->world->bodies;
    uint32_t self = way->cart->place;
    (void)box;
    if (other == self || !(bodies->traits[other] & VXS_TRAIT_CART) || row_of(way->cart->world, SEATS, other))
        return;
    vxs_vec3 apart = vec_sub(point_into(way->cart->pose, bodies->position[other]), way->cart->feet);
    double reach = (bodies->width[self] + bodies->width[other]) * 0.5 + MARGIN;
    double towards = dot(apart, way->delta);
    double squared = length_squared(way->delta);
    double root = towards * towards - squared * (length_squared(apart) - reach * reach);
    if (towards <= 0 || root <= 0)
        return;
    double share = greater(0, (towards - sqrt(root)) / squared);
    if (share < way->share ||
        (share == way->share && way->other != NO_BODY && bodies->id[other] < bodies->id[way->other])) {
        way->share = share;
        way->other = other;
    }
}

static struct way way_among_carts(const struct cart *cart, vxs_vec3 to) {
    struct way way = {cart, vec_sub(to, cart->feet), 1, NO_BODY};
    const struct bodies *bodies = &cart->world->bodies;
    /* A solid one rolls while the pushes still have the index's memory. */
    if (bodies->traits[cart->place] & VXS_TRAIT_SOLID) {
        for (uint32_t place = 0; place < bodies->count; place++)
            try_cart(&way, place, NULL);
        return way;
    }
    /* The index knows where the others were before they rolled. */
    vxs_box region = box_swept(box_of(cart->world, cart->place), turned(cart->pose->turn, way.delta));
    region = box_grown(region, cart->world->furthest_roll);
    vxsi_each_body_near(cart->world, &region, try_cart, &way);
    return way;
}

/* They go on at one speed. One that is off the rails, or cannot be pushed, keeps its own. */
static void run_into(struct cart *cart, uint32_t place) {
    const struct bodies *bodies = &cart->world->bodies;
    struct cart other;
    if (!find_track(cart->world, place, false, &other)) {
        cart->speed = 0;
        return;
    }
    if (along_track(&other, vec_sub(bodies->position[place], bodies->position[cart->place])) < 0)
        turn_round(&other);
    if (other.speed >= cart->speed)
        return;
    double own_mass = bodies->weight[cart->place].mass;
    double mass = bodies->weight[place].mass;
    if (!(bodies->traits[place] & VXS_TRAIT_UNPUSHABLE))
        other.speed += (cart->speed - other.speed) * own_mass / (own_mass + mass);
    cart->speed = other.speed;
    write_velocity(&other);
}

/* ---- Rolling ---- */

/* Up, across and down, so that it clears the blocks under a slope. False when a block stopped it. */
static bool go_towards(struct cart *cart, const struct collider *collider, vxs_vec3 to) {
    struct bodies *bodies = &cart->world->bodies;
    vxs_vec3 from = cart->feet;
    vxs_vec3 delta = vec_sub(within_bounds(collider->terrain, to), from);
    struct sweep up, across, down;
    move_collider(collider, &from, &(vxs_vec3){0, greater(0, delta.y), 0}, &up);
    move_collider(collider, &up.at, &(vxs_vec3){delta.x, 0, delta.z}, &across);
    bool is_free = !across.blocked && (!up.blocked || delta.y < MARGIN);
    if (!is_free) {
        across.at = up.blocked ? from : across.at;
        to.y = feet_at(cart, vxsi_place_on_piece(&cart->piece, across.at)).y;
        bodies->flags[cart->place] |=
            (uint16_t)flags_after_turn(up.blocked | across.blocked, cart->pose->turn);
    }
    move_collider(collider, &across.at, &(vxs_vec3){0, lesser(0, to.y - across.at.y), 0}, &down);
    cart->feet = down.at;
    vxs_vec3 feet = within_bounds(&cart->world->terrain, point_out_of(cart->pose, down.at));
    vxs_vec3 moved = vec_sub(feet, bodies->position[cart->place]);
    bodies->position[cart->place] = feet;
    bodies->last_move[cart->place] =
        vec_clamped(vec_add(bodies->last_move[cart->place], moved), MAX_LAST_MOVE);
    return is_free;
}

/* What a slope adds to its speed in a second. Whatever drives it or holds it bears its weight. */
static double pull_on(const struct cart *cart) {
    const vxs_world *world = cart->world;
    uint32_t driver = driver_of(world, cart->place);
    double pull = -rules_of(world, cart->place)->gravity * cart->piece.rise / length_of_piece(&cart->piece);
    if (pull == 0 || world->bodies.buttons[driver] & VXS_BUTTON_HOLD)
        return 0;
    bool is_boosted = cart->speed > 0 && cart->speed <= cart->piece.speed && pull < 0;
    return is_boosted || throttle_of(cart, wish_of(&world->bodies, driver)) * pull < 0 ? 0 : pull;
}

/* Past the end of the rails it goes straight on, and is an ordinary body from the next tick. */
static void run_off(struct cart *cart, const struct collider *collider, double *time) {
    vxs_vec3 direction = direction_on_piece(&cart->piece, 1);
    vxs_vec3 from = cart->feet;
    struct way way = way_among_carts(cart, vec_add(from, vec_scaled(direction, cart->speed * *time + SKIN)));
    if (!go_towards(cart, collider, vec_add(from, vec_scaled(way.delta, way.share))) || way.other != NO_BODY)
        cart->speed = 0;
    *time = 0;
}

/* To the middle or the end of its piece, or as far as its time or its speed lasts. False once it is held up.
 */
static bool roll_leg(struct cart *cart, const struct collider *collider, double *time) {
    double top_speed = rules_of(cart->world, cart->place)->cart_top_speed;
    if (cart->speed < 0 || (cart->speed == 0 && pull_on(cart) < 0))
        turn_round(cart);
    if (cart->speed > 0)
        cart->speed = lesser(greater(cart->speed, cart->piece.speed), top_speed);
    double pull = pull_on(cart);
    double speed = cart->speed;
    bool stalls = speed + pull * *time < 0;
    double seconds = stalls ? -speed / pull : *time;
    double end_speed = stalls ? 0 : lesser(speed + pull * seconds, top_speed);
    double distance = (speed + end_speed) * 0.5 * seconds;
    /* It stops just short of the border, so that its position tells which piece its velocity is for. */
    double end = cart->at < 0.5 ? 0.5 : 1 - MARGIN;
    double length = greater(0, end - cart->at) * length_of_piece(&cart->piece);
    bool gets_there = distance > length;
    if (gets_there) {
        end_speed = lesser(sqrt(greater(0, speed * speed + 2 * pull * length)), top_speed);
        seconds = length > 0 && speed + end_speed > 0 ? lesser(seconds, 2 * length / (speed + end_speed)) : 0;
    } else {
        end = cart->at + distance / length_of_piece(&cart->piece);
    }

    struct way way = way_among_carts(cart, feet_at(cart, end));
    end = cart->at + (end - cart->at) * way.share;
    if (!go_towards(cart, collider, feet_at(cart, end))) {
        cart->at = vxsi_place_on_piece(&cart->piece, cart->feet);
        cart->speed = *time = 0;
        return false;
    }
    cart->at = end;
    cart->speed += (end_speed - speed) * way.share;
    *time -= seconds * way.share;
    if (way.other != NO_BODY) {
        run_into(cart, way.other);
        return false;
    }
    struct track next;
    if (gets_there && end > 0.5 && vxsi_next_piece(collider->terrain, &cart->piece, &next)) {
        cart->piece = next;
        cart->at = MARGIN;
    } else if (gets_there && end > 0.5) {
        run_off(cart, collider, time);
    }
    return true;
}

/* Of the two ways along the track, it faces the one that is nearer to its yaw. */
static void face_along(const struct cart *cart, struct flat *facing) {
    struct flat way = cart->at < 0.5 ? cart->piece.in : cart->piece.out;
    double same = way.x * facing->x + way.z * facing->z;
    /* In a bend it goes by the half that it has come from, or is going to. */
    struct flat other = cart->at < 0.5 ? cart->piece.out : cart->piece.in;
    if (fabs(same) < MARGIN)
        same = other.x * facing->x + other.z * facing->z;
    *facing = same < 0 ? (struct flat){-way.x, -way.z} : way;
}

/* Whether it is left waiting behind another. */
static bool roll(vxs_world *world, uint32_t place) {
    struct cart cart;
    double *time = time_left(world, place);
    if (*time <= 0 || !find_track(world, place, false, &cart))
        return false;
    struct collider collider;
    vxsi_collider_in(world, cart.grid, place, &collider);
    double heading = cart.grid->hull ? world->bodies.yaw[cart.grid->place] : 0;
    struct flat facing;
    vxsi_sin_cos(world->bodies.yaw[place] - heading, &facing.x, &facing.z);
    facing.z = -facing.z;
    face_along(&cart, &facing);
    int32_t legs = (int32_t)(2 * world->furthest_roll) + SPARE_LEGS;
    for (bool goes_on = true; goes_on && *time > 0; legs--) {
        goes_on = legs > 0 && roll_leg(&cart, &collider, time);
        face_along(&cart, &facing);
    }
    write_velocity(&cart);
    world->bodies.yaw[place] = heading + (facing.x != 0 ? 180 - 90 * facing.x : 90 + 90 * facing.z);
    return *time > 0 && cart.speed != 0;
}

void vxsi_roll_solid_cart(vxs_world *world, uint32_t place) {
    if (!world->bodies.repeat_digest[place])
        roll(world, place);
    *time_left(world, place) = 0;
}

void vxsi_roll_carts(vxs_world *world) {
    const struct bodies *bodies = &world->bodies;
    if (world->furthest_roll == 0)
        return;
    vxs_body_id *ids = vxsi_room_for_ids(world);
    uint32_t count = 0;
    for (uint32_t place = 0; place < bodies->count; place++)
        if (bodies->traits[place] & VXS_TRAIT_CART && !bodies->repeat_digest[place])
            ids[count++] = bodies->id[place];
    vxsi_sort_ids(ids, count);
    bool any_waits = true;
    for (uint32_t round = 0; any_waits && round < MAX_ROUNDS; round++) {
        any_waits = false;
        for (uint32_t i = 0; i < count; i++)
            any_waits |= roll(world, vxsi_place_of(bodies, ids[round % 2 ? count - 1 - i : i]));
    }
    world->furthest_roll = 0;
    world->index.built = false;
}
