/* Partings, and the public functions of pushing. */
#include "push.h"
#include "geometry.h"

struct flat vxsi_scattered(uint64_t seed, double length) {
    double sine;
    double cosine;
    vxsi_sin_cos((double)(mix(seed) >> 40) * (360.0 / (1 << 24)), &sine, &cosine);
    return (struct flat){length * cosine, length * sine};
}

struct flat vxsi_parting(const struct bodies *bodies, uint32_t self, uint32_t other, double length) {
    if ((bodies->traits[self] ^ bodies->traits[other]) & VXS_TRAIT_PLAYER)
        return (struct flat){bodies->traits[self] & VXS_TRAIT_PLAYER ? length : -length, 0};
    uint64_t a = bodies->id[self];
    uint64_t b = bodies->id[other];
    return a < b ? vxsi_scattered(a << 32 | b, length) : vxsi_scattered(b << 32 | a, -length);
}

static vxs_vec3 on_ground(struct flat v) {
    return (vxs_vec3){v.x + 0.0, 0, v.z + 0.0};
}

static vxs_status check_cylinder(const vxs_push_body *body) {
    REQUIRE(body, VXS_NULL_ARGUMENT);
    REQUIRE(vec_within(body->feet, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    return vxsi_check_size(2 * body->half_width, body->height);
}

vxs_status vxs_push_between(const vxs_push_body *self, const vxs_push_body *other, const vxs_vec3 *parting,
                            vxs_vec3 *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    TRY(check_cylinder(self));
    TRY(check_cylinder(other));
    vxs_vec3 direction = parting ? *parting : (vxs_vec3){1, 0, 0};
    REQUIRE(vec_within(direction, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    struct flat push = {0, 0};
    if (cylinders_overlap(self, other) && !push_apart(self, other, &push))
        push = (struct flat){direction.x * push.x, direction.z * push.x};
    *result = on_ground(push);
    return VXS_OK;
}

vxs_status vxs_push_passing(vxs_vec3 push, vxs_vec3 wish, vxs_vec3 *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    REQUIRE(vec_within(push, VXS_MAX_MAGNITUDE) && vec_within(wish, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    *result = on_ground(passing((struct flat){push.x, push.z}, wish));
    return VXS_OK;
}

vxs_status vxs_push_player_velocity(vxs_vec3 sum, const vxs_rules *rules, vxs_vec3 *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    REQUIRE(vec_within(sum, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    TRY(vxsi_choose_rules(&rules));
    *result = on_ground(capped_velocity(rules, (struct flat){sum.x, sum.z}));
    return VXS_OK;
}

vxs_status vxs_push_creature(double width, double height, vxs_vec3 feet, vxs_push_body *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    vxs_push_body body = {feet, width * 0.5, height};
    TRY(check_cylinder(&body));
    *result = body;
    return VXS_OK;
}

vxs_status vxs_push_player(vxs_vec3 feet, const vxs_rules *rules, vxs_push_body *result) {
    TRY(vxsi_choose_rules(&rules));
    return vxs_push_creature(rules->player_width, rules->player_height, feet, result);
}

vxs_status vxs_pushes_players(uint32_t locomotion, uint32_t pose, bool *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    uint32_t traits;
    TRY(vxsi_creature_traits(locomotion, pose, &traits));
    *result = !(traits & GHOST_TRAITS);
    return VXS_OK;
}

vxs_status vxs_body_push(vxs_world *world, vxs_body_id id, vxs_vec3 *velocity) {
    REQUIRE(velocity, VXS_NULL_ARGUMENT);
    uint32_t self;
    TRY(vxsi_find_body(world, id, &self));
    const struct bodies *bodies = &world->bodies;
    struct flat sum = {0, 0};
    for (uint32_t other = 0; other < bodies->count; other++) {
        if (other != self && bodies_overlap(bodies, self, other) &&
            !((bodies->traits[self] | bodies->traits[other]) & GHOST_TRAITS)) {
            struct flat term = push_term(bodies, self, other);
            sum = (struct flat){sum.x + term.x, sum.z + term.z};
        }
    }
    *velocity = on_ground(push_velocity(&world->rules, sum, bodies->traits[self], bodies->wish[self]));
    return VXS_OK;
}
