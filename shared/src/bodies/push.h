/* Soft pushing between bodies: the push of one on another, and the velocity that a sum of pushes gives. */
#ifndef VXS_BODIES_PUSH_H
#define VXS_BODIES_PUSH_H

#include "../base/pair.h"
#include "riders.h"

/* Bodies with one of these traits neither push nor are pushed. */
#define GHOST_TRAITS                                                                                         \
    ((uint32_t)VXS_TRAIT_NO_CLIP | VXS_TRAIT_FLYER | VXS_TRAIT_LYING | VXS_TRAIT_PROJECTILE | SOLID_TRAITS)

/* With more bodies than this overlapping one, the push on it may be an estimate. */
#define MAX_EXACT_PUSHES 64
#define SAME_SPOT 1e-4

/* A player's strafe and forward, as a direction in the world. A creature's wish already is one. */
ALWAYS_INLINE vxs_vec3 wish_of(const struct bodies *bodies, uint32_t place) {
    vxs_vec3 wish = bodies->wish[place];
    if (!(bodies->traits[place] & VXS_TRAIT_PLAYER) || is_zero(wish))
        return wish;
    double strafe = clamp(wish.x, -1, 1);
    double forward = clamp(wish.z, -1, 1);
    double sine;
    double cosine;
    vxsi_sin_cos(bodies->yaw[place], &sine, &cosine);
    return (vxs_vec3){forward * sine + strafe * cosine, 0, strafe * sine - forward * cosine};
}

/* ---- From a sum to a velocity ---- */

/* A push that works against a wish gains a share of its quarter turn, so that the walker goes around. */
ALWAYS_INLINE struct flat passing(struct flat push, vxs_vec3 wish, double share) {
    bool against = push.x * wish.x + push.z * wish.z < 0;
    bool turn_is_against = -push.z * wish.x + push.x * wish.z < 0;
    double side = (against - 2 * (against & turn_is_against)) * share;
    return (struct flat){push.x - side * push.z, push.z + side * push.x};
}

ALWAYS_INLINE struct flat capped_velocity(const vxs_rules *rules, struct flat sum) {
    double squared = sum.x * sum.x + sum.z * sum.z;
    double speed = rules->player_speed / sqrt(greater(1, squared));
    return (struct flat){sum.x * speed, sum.z * speed};
}

ALWAYS_INLINE struct flat push_velocity(const struct bodies *bodies, uint32_t place, const vxs_rules *rules,
                                        struct flat sum) {
    if (bodies->traits[place] & VXS_TRAIT_UNPUSHABLE)
        return (struct flat){0, 0};
    bool goes_around = !(bodies->traits[place] & VXS_TRAIT_PLAYER);
    double turn = rules->firmness > 0 && rules->crowds_flow != 0 ? 0 : 1 - rules->firmness;
    return capped_velocity(rules, passing(sum, bodies->wish[place], turn * goes_around));
}

/* What pushes each body in the tick that is under way: a velocity, once vxsi_work_out_pushes has returned. */
ALWAYS_INLINE struct flat *pushes_in_tick(const vxs_world *world) {
    return world->bodies.scratch;
}

ALWAYS_INLINE bool is_pushed(const vxs_world *world, uint32_t place) {
    return (bits_of(pushes_in_tick(world)[place].x) | bits_of(pushes_in_tick(world)[place].z)) << 1 != 0;
}

/* ---- One body on another ---- */

ALWAYS_INLINE vxs_push_body cylinder_of(const struct bodies *bodies, uint32_t place) {
    return (vxs_push_body){bodies->position[place], bodies->width[place] * 0.5, bodies->height[place]};
}

ALWAYS_INLINE bool cylinders_overlap(const vxs_push_body *a, const vxs_push_body *b) {
    double dx = a->feet.x - b->feet.x;
    double dz = a->feet.z - b->feet.z;
    double reach = a->half_width + b->half_width;
    return (int)(dx * dx + dz * dz < reach * reach) & (int)(a->feet.y < b->feet.y + b->height) &
           (int)(b->feet.y < a->feet.y + a->height);
}

ALWAYS_INLINE bool bodies_overlap(const struct bodies *bodies, uint32_t self, uint32_t other) {
    vxs_push_body a = cylinder_of(bodies, self);
    vxs_push_body b = cylinder_of(bodies, other);
    return cylinders_overlap(&a, &b);
}

/*
 * The push between cylinders that overlap. On the same spot it is false, and only the length is in push->x.
 */
ALWAYS_INLINE bool push_apart(const vxs_push_body *self, const vxs_push_body *other, struct flat *push) {
    double dx = self->feet.x - other->feet.x;
    double dz = self->feet.z - other->feet.z;
    double distance = sqrt(dx * dx + dz * dz);
    double share = 1 - distance / (self->half_width + other->half_width);
    if (distance <= SAME_SPOT) {
        push->x = share;
        return false;
    }
    double scale = share / distance;
    *push = (struct flat){dx * scale, dz * scale};
    return true;
}

/* Terms lie on a grid, where sums are exact and so the same in any order. */
#define GRID_STEP 0x1p-32

ALWAYS_INLINE pair on_grid(pair push) {
    return pair_sub(pair_add(push, pair_splat(ROUNDER * GRID_STEP)), pair_splat(ROUNDER * GRID_STEP));
}

ALWAYS_INLINE void put_pair(struct flat *flat, pair value) {
    memcpy(flat, &value, sizeof *flat);
}

/* A bearing is an angle from the x axis to the z axis, in units that wrap around at a full turn. */
#define HALF_TURN 0x80000000U

struct flat vxsi_towards(uint32_t bearing, double length);

ALWAYS_INLINE uint32_t scattered_bearing(uint64_t seed) {
    return (uint32_t)(mix(seed) >> 40) << 8;
}

/* The bearing along which it leaves another on the same spot. */
ALWAYS_INLINE uint32_t parting_of(const struct bodies *bodies, uint32_t self, uint32_t other) {
    if ((bodies->traits[self] ^ bodies->traits[other]) & VXS_TRAIT_PLAYER)
        return bodies->traits[self] & VXS_TRAIT_PLAYER ? 0 : HALF_TURN;
    uint32_t a = bodies->id[self];
    uint32_t b = bodies->id[other];
    uint32_t lower = a < b ? a : b;
    return scattered_bearing((uint64_t)lower << 32 | (a ^ b ^ lower)) + (a >= b) * HALF_TURN;
}

/* One term of the sum of a body among its equals. The term of the other is its exact opposite. */
pair vxsi_plain_push(const struct bodies *bodies, uint32_t self, uint32_t other);

ALWAYS_INLINE void add_push(struct flat *sum, pair push) {
    put_pair(sum, pair_add(pair_load(sum), push));
}

/* How much of a push a body takes from one of another mass: 1 among equals, and from 0 to 2. */
ALWAYS_INLINE double giving_way(double own_mass, double other_mass) {
    return 2 * other_mass / (own_mass + other_mass);
}

/* For two that overlap and are no ghosts: adds its share of their term to its sum, and limits its room. */
void vxsi_add_push(const vxs_world *world, uint32_t self, uint32_t other, pair term, struct flat *sum);

/* Whether only mass and groups decide how it pushes and is pushed. */
ALWAYS_INLINE bool pushes_by_weight(const vxs_world *world, uint32_t place) {
    return rules_of(world, place)->firmness == 0 && !row_of(world, SEATS, place);
}

#endif
