/* Pushing, pair by pair. */
#include "reference.h"

static bool takes_part(const vxs_body_state *body) {
    return !(body->traits & (VXS_TRAIT_NO_CLIP | VXS_TRAIT_FLYER | VXS_TRAIT_LYING | VXS_TRAIT_PLATFORM |
                             VXS_TRAIT_PROJECTILE));
}

/* Two of one kind part along a direction that a scramble of their ids picks. */
static vxs_vec3 parting(const struct plain_body *self, const struct plain_body *other) {
    bool player = self->state.traits & VXS_TRAIT_PLAYER;
    if (player != (bool)(other->state.traits & VXS_TRAIT_PLAYER))
        return (vxs_vec3){player ? 1 : -1, 0, 0};
    bool first = self->id < other->id;
    uint64_t pair = first ? (uint64_t)self->id << 32 | other->id : (uint64_t)other->id << 32 | self->id;
    pair = (pair ^ pair >> 32) * 0x9E3779B97F4A7C15U;
    pair = (pair ^ pair >> 29) * 0xBF58476D1CE4E5B9U;
    vxs_vec3 direction = {0, 0, 0};
    OK(vxs_sin_cos_degrees((double)(pair >> 40) * (360.0 / (1 << 24)), &direction.z, &direction.x));
    return first ? direction : (vxs_vec3){-direction.x, 0, -direction.z};
}

static double on_grid(double term) {
    return rint(term * 0x1p32) / 0x1p32;
}

static bool overlap(const vxs_body_state *a, const vxs_body_state *b) {
    double dx = a->position.x - b->position.x;
    double dz = a->position.z - b->position.z;
    double reach = a->width / 2 + b->width / 2;
    return dx * dx + dz * dz < reach * reach && a->position.y < b->position.y + b->height &&
           b->position.y < a->position.y + a->height && takes_part(a) && takes_part(b);
}

/* A rider is not pushed, and does not push what carries it. */
static bool may_push(const struct plain_world *world, const struct plain_body *self,
                     const struct plain_body *other) {
    for (const struct plain_body *under = other; under; under = body_with_id(world, under->state.vehicle))
        if (under == self)
            return false;
    return self->state.vehicle == 0 && self->state.pushed_by & other->state.groups;
}

static vxs_vec3 push_of(const struct plain_body *self, const struct plain_body *other) {
    vxs_vec3 away = minus(self->state.position, other->state.position);
    double distance = sqrt(away.x * away.x + away.z * away.z);
    double reach = self->state.width / 2 + other->state.width / 2;
    double depth = 1 - distance / reach;
    vxs_vec3 push = distance <= 1e-4 ? times(parting(self, other), depth) : times(away, depth / distance);

    double share = 2 * other->state.mass / (self->state.mass + other->state.mass);
    double fastest = 0.1 * reach * self->rules.tick_rate;
    if (self->rules.crowds_flow != 0)
        fastest *= clamp(1.5 * self->rules.firmness, 0.25, 1);
    if (self->rules.firmness > 0)
        share *= fastest / fmax(fastest, self->rules.player_speed);
    return (vxs_vec3){on_grid(on_grid(push.x) * share), 0, on_grid(on_grid(push.z) * share)};
}

/* The cosine of the angle between a direction and a firm body's wish. For any other body it is 0. */
static double cosine_to(const struct plain_body *body, vxs_vec3 wish, vxs_vec3 direction) {
    double length = sqrt(wish.x * wish.x + wish.z * wish.z);
    return body->rules.firmness > 0 && length > 0
               ? direction.x * (wish.x / length) + direction.z * (wish.z / length)
               : 0;
}

static double distance_between(const struct plain_body *self, const struct plain_body *other) {
    vxs_vec3 way = minus(other->state.position, self->state.position);
    return fmax(1e-4, sqrt(way.x * way.x + way.z * way.z));
}

static double how_far_ahead(const struct plain_body *self, vxs_vec3 wish, const struct plain_body *other) {
    vxs_vec3 way = minus(other->state.position, self->state.position);
    return cosine_to(self, wish, times(way, 1 / distance_between(self, other)));
}

static bool goes_first(const struct plain_body *body, const struct plain_body *rival) {
    double ahead = how_far_ahead(body, wish_of(body), rival);
    return ahead > 0 && ahead < 0.9 && ahead < how_far_ahead(rival, wish_of(rival), body);
}

static double room_before(const struct plain_body *self, const struct plain_body *other) {
    double ahead = how_far_ahead(self, wish_of(self->driver ? self->driver : self), other);
    double closest = 0.8 * self->rules.firmness * (self->state.width / 2 + other->state.width / 2);
    double gap = fmax(0, distance_between(self, other) - closest);
    if (self->rules.crowds_flow == 0)
        return ahead <= 0.1 || goes_first(self, other) ? INFINITY : gap / 2 / ahead;
    if (self->hidden.at_wall ? ahead <= 0.1 || goes_first(self, other)
                             : ahead <= (other->hidden.at_wall ? 0.92 : 0.1))
        return INFINITY;
    vxs_vec3 way =
        times(minus(other->state.position, self->state.position), 1 / distance_between(self, other));
    double leaving = fmax(0, way.x * other->state.velocity.x + way.z * other->state.velocity.z);
    double following =
        leaving * self->rules.tick_duration * (0.9 * self->rules.firmness * self->rules.firmness) / ahead;
    return gap / 2 / ahead + following + (self->hidden.at_wall ? 0 : closest * fmax(0, 0.5 - ahead));
}

static vxs_vec3 passing(vxs_vec3 push, vxs_vec3 wish, double share) {
    if (push.x * wish.x + push.z * wish.z >= 0)
        return push;
    vxs_vec3 side = {-push.z, 0, push.x};
    return plus(push, times(side, side.x * wish.x + side.z * wish.z < 0 ? -share : share));
}

void plain_pushes(struct plain_world *world) {
    EACH_BODY(self, world) {
        vxs_vec3 sum = NOTHING;
        self->overlaps = 0;
        self->room_ahead = INFINITY;
        EACH_BODY(other, world) {
            if (other == self || !overlap(&self->state, &other->state))
                continue;
            self->overlaps++;
            if (!may_push(world, self, other))
                continue;
            if (!(self->hidden.at_wall && goes_first(self, other)))
                sum = plus(sum, push_of(self, other));
            if (self->rules.firmness > 0)
                self->room_ahead = fmin(self->room_ahead, room_before(self, other));
        }
        if (!is(self, VXS_TRAIT_PLAYER) && !(self->rules.firmness > 0 && self->rules.crowds_flow != 0))
            sum = passing(sum, self->state.wish, 1 - self->rules.firmness);
        double squared = sum.x * sum.x + sum.z * sum.z;
        double speed = squared > 1 ? self->rules.player_speed / sqrt(squared) : self->rules.player_speed;
        self->push = is(self, VXS_TRAIT_UNPUSHABLE) ? NOTHING : times(sum, speed);
    }
}
