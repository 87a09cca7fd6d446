#include "push.h"

struct flat vxsi_towards(uint32_t bearing, double length) {
    double sine;
    double cosine;
    vxsi_sin_cos(bearing * (180.0 / HALF_TURN), &sine, &cosine);
    return (struct flat){length * cosine, length * sine};
}

pair vxsi_plain_push(const struct bodies *bodies, uint32_t self, uint32_t other) {
    vxs_push_body a = cylinder_of(bodies, self);
    vxs_push_body b = cylinder_of(bodies, other);
    struct flat push;
    if (!push_apart(&a, &b, &push))
        push = vxsi_towards(parting_of(bodies, self, other), push.x);
    return on_grid(pair_of(push.x, push.z));
}

/* A rider is not pushed, and does not push what carries it. */
static bool may_push(const vxs_world *world, uint32_t self, uint32_t other) {
    const struct weight *weight = world->bodies.weight;
    uint32_t depth;
    return weight[self].pushed_by & weight[other].groups && !row_of(world, SEATS, self) &&
           (!row_of(world, SEATS, other) || vxsi_lowest_vehicle(world, other, &depth) != self);
}

/* At a firmness of 1, a body stays this share of their two half widths from one that is ahead. */
#define FIRM_DISTANCE 0.8
/* Cosines of the angles within which another body is ahead, and straight ahead. */
#define AHEAD 0.1
#define STRAIGHT_AHEAD 0.9
/*
 * The most that one push moves a firm body in a tick, as a share of the two half widths. More would jitter.
 */
#define FIRM_PUSH 0.1
/* With crowds_flow: it brushes past one that is less ahead than the first, and waits for one at a wall only
 * beyond the second. */
#define BRUSHES_PAST 0.5
#define AHEAD_AT_WALL 0.92
/* The share of another's way forward that it counts on, at a firmness of 1. All of it would make a crowd
 * sway. */
#define FOLLOWS 0.9

/* The direction of a wish along the ground, with length 1 or 0. */
static struct flat heading_of(const struct bodies *bodies, uint32_t place) {
    vxs_vec3 wish = wish_of(bodies, place);
    double length = sqrt(wish.x * wish.x + wish.z * wish.z);
    return length > 0 ? (struct flat){wish.x / length, wish.z / length} : (struct flat){0, 0};
}

static double cosine_between(vxs_vec3 way, struct flat heading) {
    return way.x * heading.x + way.z * heading.z;
}

/* Of two firm bodies whose own wishes meet, as at a door, only the one that is further behind waits. */
static bool goes_first(const vxs_world *world, uint32_t self, uint32_t other, vxs_vec3 way) {
    double ahead = cosine_between(way, heading_of(&world->bodies, self));
    return ahead > 0 && ahead < STRAIGHT_AHEAD && rules_of(world, other)->firmness > 0 &&
           ahead < -cosine_between(way, heading_of(&world->bodies, other));
}

/* Limits the room ahead of a firm body. False when the other's push must not move it. */
static bool meet_firmly(const vxs_world *world, uint32_t self, uint32_t other, double closest) {
    vxs_vec3 way = vec_sub(world->bodies.position[other], world->bodies.position[self]);
    double distance = greater(SAME_SPOT, sqrt(way.x * way.x + way.z * way.z));
    way = vec_scaled(way, 1 / distance);
    const vxs_rules *rules = rules_of(world, self);
    bool flows = rules->crowds_flow != 0;
    bool at_wall = world->bodies.motion[self].at_wall;
    /* Pushed, the two would hold each other against the door's posts for ever. */
    if ((at_wall || !flows) && goes_first(world, self, other, way))
        return !at_wall;
    double ahead = cosine_between(way, heading_of(&world->bodies, driver_of(world, self)));
    if (ahead <= (flows && !at_wall && world->bodies.motion[other].at_wall ? AHEAD_AT_WALL : AHEAD))
        return true;
    /* It may close half of the gap, since the other may be coming too. */
    double room = greater(0, distance - closest) * 0.5 / ahead;
    if (flows) {
        vxs_vec3 leading = world->bodies.velocity[other];
        double leaves = greater(0, way.x * leading.x + way.z * leading.z) * rules->tick_duration;
        room += leaves * (FOLLOWS * rules->firmness * rules->firmness) / ahead;
        room += at_wall ? 0 : closest * greater(0, BRUSHES_PAST - ahead);
    }
    world->bodies.room_ahead[self] = lesser(world->bodies.room_ahead[self], room);
    return true;
}

void vxsi_add_push(const vxs_world *world, uint32_t self, uint32_t other, pair term, struct flat *sum) {
    if (!may_push(world, self, other))
        return;
    double share = giving_way(world->bodies.weight[self].mass, world->bodies.weight[other].mass);
    const vxs_rules *rules = rules_of(world, self);
    if (rules->firmness > 0) {
        double reach = (world->bodies.width[self] + world->bodies.width[other]) * 0.5;
        double fastest = FIRM_PUSH * reach * rules->tick_rate;
        /* The closer they stand, the more pushes add up. */
        if (rules->crowds_flow != 0)
            fastest *= clamp(1.5 * rules->firmness, 0.25, 1);
        share *= fastest / greater(fastest, rules->player_speed);
        if (!meet_firmly(world, self, other, FIRM_DISTANCE * rules->firmness * reach))
            return;
    }
    add_push(sum, on_grid(pair_mul(term, pair_splat(share))));
}
