/* Soft pushing between bodies. */
#ifndef VXS_PUSH_H
#define VXS_PUSH_H

#include "pair.h"
#include "world.h"

/* Bodies with one of these traits neither push nor are pushed. */
#define GHOST_TRAITS ((uint32_t)VXS_TRAIT_NO_CLIP | VXS_TRAIT_FLYER | VXS_TRAIT_LYING)

/* With more bodies than this overlapping one, the push on it may be an estimate. */
#define MAX_EXACT_PUSHES 64

/* A vector along the ground. */
struct flat {
    double x, z;
};

ALWAYS_INLINE struct flat passing(struct flat push, vxs_vec3 wish) {
    /* Whether it works against the wish, and whether a quarter turn does too. */
    static const double sides[] = {0, 1, 0, -1};
    pair dots = pair_add(pair_mul(pair_of(push.x, -push.z), pair_splat(wish.x)),
                         pair_mul(pair_of(push.z, push.x), pair_splat(wish.z)));
    double side = sides[mask_bits(pair_below(dots, pair_splat(0)))];
    return (struct flat){push.x - side * push.z, push.z + side * push.x};
}

ALWAYS_INLINE struct flat capped_velocity(const vxs_rules *rules, struct flat sum) {
    pair squared = pair_greater(pair_splat(sum.x * sum.x + sum.z * sum.z), pair_splat(1));
    double speed = rules->player_speed / sqrt(pair_first(squared));
    return (struct flat){sum.x * speed, sum.z * speed};
}

/* The velocity that a sum of pushes gives a body. */
ALWAYS_INLINE struct flat push_velocity(const vxs_rules *rules, struct flat sum, uint32_t traits,
                                        vxs_vec3 wish) {
    if (traits & VXS_TRAIT_UNPUSHABLE)
        return (struct flat){0, 0};
    return capped_velocity(rules, traits & VXS_TRAIT_PLAYER ? sum : passing(sum, wish));
}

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

#define SAME_SPOT 1e-4

/* The push between cylinders that overlap. On the same spot it is false, and only the length is in push->x.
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

/* On a grid of 2^-32, where sums are exact and so the same in any order. */
ALWAYS_INLINE struct flat on_grid(struct flat push) {
    const double rounder = ROUNDER / 4294967296.0;
    return (struct flat){push.x + rounder - rounder, push.z + rounder - rounder};
}

/* A direction that comes from a number, with this length. */
struct flat vxsi_scattered(uint64_t seed, double length);
struct flat vxsi_parting(const struct bodies *bodies, uint32_t self, uint32_t other, double length);

/* One term of a body's sum, for bodies that overlap. The term of the other body is its exact opposite. */
ALWAYS_INLINE struct flat push_term(const struct bodies *bodies, uint32_t self, uint32_t other) {
    vxs_push_body a = cylinder_of(bodies, self);
    vxs_push_body b = cylinder_of(bodies, other);
    struct flat push;
    return on_grid(push_apart(&a, &b, &push) ? push : vxsi_parting(bodies, self, other, push.x));
}

ALWAYS_INLINE bool bodies_overlap(const struct bodies *bodies, uint32_t self, uint32_t other) {
    vxs_push_body a = cylinder_of(bodies, self);
    vxs_push_body b = cylinder_of(bodies, other);
    return cylinders_overlap(&a, &b);
}

/* Until a body moves, its sum of pushes borrows the place of its last move, which that will overwrite. */
ALWAYS_INLINE struct flat pushes_on(const struct bodies *bodies, uint32_t place) {
    return (struct flat){bodies->last_move[place].x, bodies->last_move[place].z};
}

ALWAYS_INLINE void add_push(const struct bodies *bodies, uint32_t place, struct flat push) {
    bodies->last_move[place].x += push.x;
    bodies->last_move[place].z += push.z;
}

/* push_grid.c */
size_t vxsi_push_room_size(uint32_t capacity);
void vxsi_sum_pushes(struct bodies *bodies);

/* push_tree.c. Adds the pushes among `members`, which it reorders, to their sums. */
size_t vxsi_tree_room_size(uint32_t capacity);
void vxsi_push_in_tree(const struct bodies *bodies, uint32_t *members, uint32_t count, void *room);

#endif
