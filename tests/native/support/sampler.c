#include "sampler.h"
#include "stage.h"

static void lay_ground(vxs_world *world) {
    vxs_block_def def = vxs_default_block_def();
    uint32_t id;
    def.bounce = 0.5;
    def.flow.z = -2;
    OK(vxs_define_block(world, &def, &id));
    OK(vxs_fill(world, CELL(0, 0, 0), CELL(15, 3, 15), id));
    def = vxs_default_block_def();
    def.box_count = 0;
    def.trigger = true;
    OK(vxs_define_block(world, &def, &id));
    OK(vxs_fill(world, CELL(0, 4, 0), CELL(15, 5, 15), id));
}

vxs_world *open_sampler(vxs_world_def def) {
    def.height = 16;
    def.rules = vxs_classic_rules();
    def.rules.air_jumps = 2;
    vxs_world *world;
    OK(vxs_world_create(&def, &world));
    lay_ground(world);

    const vxs_vec3 points[] = {{4, 5, 8}, {8, 4, 8}};
    vxs_route route = {points, COUNT_OF(points), .speed = 2, .wait = 0.25};
    vxs_platform_def lift = {points[1], .size = {3, 0.5, 2}, .block = 1, .route = &route};
    vxs_creature_def horse = {{8, 4.5, 8},
                              .on_ground = true,
                              .own = {6, 1, VXS_ALL_GROUPS, .reports_events = true},
                              .width = 1.4,
                              .height = 1.6};
    vxs_rules light = vxs_inherited_rules();
    light.gravity = 9;
    vxs_player_def rider = {.own = {.rules = &light, (const double[]){20, -0.5}, 2}};
    vxs_creature_def arrow = {{2, 9, 2},    {9, 3, 0},     .locomotion = VXS_PROJECTILE,
                              .width = 0.1, .height = 0.1, .owner = SAMPLE_RIDER};
    vxs_body_id id;
    OK(vxs_add_platform(world, &lift, &id));
    OK(vxs_add_creature(world, &horse, &id));
    OK(vxs_add_player(world, &rider, &id));
    OK(vxs_add_creature(world, &arrow, &id));
    OK(vxs_body_mount(world, SAMPLE_RIDER, SAMPLE_HORSE, VEC(0, 1, 0.25), true));
    OK(vxs_step(world, 3));
    return world;
}
