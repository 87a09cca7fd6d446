/* Our own mathematics against the C library's, the small queries against a world, and piles. */
#include "reference/reference.h"
#include "tests.h"

void functions_are_accurate(void) {
    const long double pi = 3.14159265358979323846264338327950288L;
    for (int i = 0; i < 20000; i++) {
        double degrees = one_in(4) ? between(-1e9, 1e9) : between(-400, 400);
        long double radians = fmod(degrees, 360) * pi / 180;
        double sine;
        double cosine;
        OK(vxs_sin_cos_degrees(degrees, &sine, &cosine));
        CHECK(fabsl(sine - sinl(radians)) < 1e-15 && fabsl(cosine - cosl(radians)) < 1e-15);
        int32_t quarters = whole(-10000000, 10000000);
        OK(vxs_sin_cos_degrees(90.0 * quarters, &sine, &cosine));
        CHECK(sine == ((const double[]){0, 1, 0, -1})[quarters & 3] && fabs(sine) + fabs(cosine) == 1);

        double slipperiness = ONE_OF(0, 1, 1e-300, between(0, 1), between(0.9, 1));
        double dt = ONE_OF(0, 0.05, 1, between(0, 1), between(0, 0.05));
        double keep;
        OK(vxs_slide_keep(slipperiness, 1, dt, NULL, &keep));
        CHECK(fabs(keep - pow(slipperiness, 20 * dt)) < 1e-14);
    }
}

static void check_cell(const vxs_world *world, vxs_vec3 point) {
    vxs_block_def block = block_holding(world, point, 0).def;
    vxs_cell cell;
    bool solid;
    bool liquid;
    bool water;
    double factor;
    OK(vxs_block_containing(point, &cell));
    CHECK(cell.x == floor(point.x) && cell.y == floor(point.y) && cell.z == floor(point.z));
    OK(vxs_is_solid_at(world, cell, &solid));
    OK(vxs_is_liquid_at(world, cell, &liquid));
    OK(vxs_is_water_at(world, cell, &water));
    OK(vxs_liquid_factor_at(world, cell, &factor));
    CHECK(solid == (block.box_count > 0) && liquid == block.liquid && water == (liquid && !block.ignites) &&
          factor == block.liquid_factor);
}

static vxs_push_body cylinder_of(const vxs_body_state *body, const vxs_rules *rules) {
    vxs_push_body cylinder;
    OK(body->traits & VXS_TRAIT_PLAYER
           ? vxs_push_player(body->position, rules, &cylinder)
           : vxs_push_creature(body->width, body->height, body->position, &cylinder));
    return cylinder;
}

static void check_push(vxs_world *world, const vxs_rules *rules, struct plain_body *pair) {
    plain_pushes(&(struct plain_world){world, pair, 2});
    vxs_vec3 push;
    OK(vxs_body_push(world, pair->id, &push));
    CHECK(push.x == pair->push.x && push.z == pair->push.z);
    if (push.x == 0 && push.z == 0)
        return;
    vxs_push_body self = cylinder_of(&pair[0].state, rules);
    vxs_push_body other = cylinder_of(&pair[1].state, rules);
    OK(vxs_push_between(&self, &other, NULL, &push));
    if (!(pair->state.traits & VXS_TRAIT_PLAYER))
        OK(vxs_push_passing(push, pair->state.wish, &push));
    OK(vxs_push_player_velocity(push, rules, &push));
    CHECK(fabs(push.x - pair->push.x) < 1e-8 && fabs(push.z - pair->push.z) < 1e-8);
}

static void check_shape(const vxs_body_state *body, const vxs_rules *rules) {
    vxs_box box;
    OK(body->traits & VXS_TRAIT_LYING
           ? vxs_lying_box_at(body->position, body->yaw, body->width, body->height, rules, &box)
           : vxs_box_at(body->position, body->width, body->height, &box));
    CHECK(memcmp(&box, &body->box, sizeof box) == 0);
    bool crouches = one_in(2);
    double eyes;
    OK(vxs_eye_height(crouches, rules, &eyes));
    /* Eyes that were left at their default follow the player's height. */
    double given = crouches ? rules->sneak_eye_height : rules->player_eye_height;
    CHECK(eyes == (given == (crouches ? 1.27 : 1.62) ? given * (rules->player_height / 1.8) : given));
}

/* What a body is said to sense is what its next tick finds. */
static void check_senses(vxs_world *world, const struct plain_body *body) {
    vxs_senses senses;
    OK(vxs_body_senses(world, body->id, &senses));
    OK(vxs_step(world, 1));
    uint32_t flags = state_of(world, body->id).flags;
    if (body->state.traits & (VXS_TRAIT_LYING | VXS_TRAIT_NO_CLIP))
        return;
    CHECK(senses.in_water == (bool)(flags & VXS_FLAG_IN_WATER));
    bool flies = flags & VXS_FLAG_FLYING || body->state.buttons & VXS_BUTTON_FLYING;
    CHECK(flies || senses.climbing == (bool)(flags & VXS_FLAG_CLIMBING));
    CHECK((senses.slowdown < 1) == (bool)(flags & VXS_FLAG_SLOWED));
}

void functions_agree_with_a_world(void) {
    struct arena arena = open_arena(false);
    vxs_world *world = arena.world;
    vxs_rules rules;
    OK(vxs_get_rules(world, &rules));
    for (int i = 0; i < 60; i++) {
        struct plain_body pair[] = {read_body(world, add_any_body(&arena)), {.id = add_any_body(&arena)}};
        vxs_vec3 beside = pair[0].state.position;
        beside.x += beside.x > 0 ? -between(0.01, 1) : between(0.01, 1);
        beside.z += beside.z > 0 ? -between(0.01, 1) : between(0.01, 1);
        OK(vxs_body_set_position(world, pair[1].id, beside));
        pair[1] = read_body(world, pair[1].id);
        check_cell(world, pair->state.position);
        check_shape(&pair->state, &rules);
        check_push(world, &rules, pair);
        check_senses(world, pair);
        OK(vxs_remove(world, pair[0].id));
        OK(vxs_remove(world, pair[1].id));
    }
    close_arena(&arena);
}

/* In the void, where nothing but the push moves a body sideways. */
void piles_open_no_faster_than_player_speed(void) {
    vxs_world_def def = vxs_default_world_def();
    def.rules.gravity = 0;
    vxs_world *world;
    OK(vxs_world_create(&def, &world));
    static struct plain_body bodies[600];
    uint32_t count = (uint32_t)whole(70, COUNT_OF(bodies));
    double side = ONE_OF(0, 0, 1e-5, 0.1, 1);
    for (uint32_t i = 0; i < count; i++) {
        vxs_creature_def body = {{between(0, side), 300, between(0, side)}, .width = 0.6, .height = 1.8};
        OK(vxs_add_creature(world, &body, &body.id));
        bodies[i] = read_body(world, body.id);
    }
    for (int tick = 0; tick < 60; tick++) {
        OK(vxs_step(world, 1));
        for (uint32_t i = 0; i < count; i++) {
            bodies[i].state = state_of(world, bodies[i].id);
            CHECK(hypot(bodies[i].state.last_move.x, bodies[i].state.last_move.z) <= 3 * 0.05 + 1e-12);
        }
    }
    plain_pushes(&(struct plain_world){world, bodies, count});
    for (uint32_t i = 0; i < count; i++)
        CHECK(bodies[i].overlaps <= 16);
    vxs_world_dispose(world);
}
