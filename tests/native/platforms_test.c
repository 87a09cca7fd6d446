/* Platforms as ground, as walls and on their routes. */
#include "support/stage.h"
#include "tests.h"

static const vxs_vec3 still = {0, 0, 0};

void platforms_are_as_blocks_to_others(void) {
    set_stage();
    vxs_body_id low = add_platform(VEC(3, FLOOR, 0), VEC(2, 0.5, 4), still);
    vxs_body_id player = add_player(VEC(0, FLOOR, 0));
    STEER(player, EAST);
    step(14);
    CHECK(feet_of(player).y == FLOOR + 0.5 && ground_of(player).platform == low);

    vxs_body_id high = add_platform(VEC(3, FLOOR + 2.5, 0), VEC(2, 0.5, 4), still);
    STEER(player, .jump = true);
    step(1);
    NEAR(state_of(stage, player).box.max.y, FLOOR + 2.5, 1e-9);

    OK(vxs_body_set_position(stage, player, VEC(3, FLOOR + 3, 0)));
    STEER(player, EAST, .sneak = true);
    step(60);
    CHECK(feet_of(player).x > 4 && ground_of(player).platform == high);

    vxs_hit hit;
    OK(vxs_raycast(stage, &(vxs_ray){{2.5, FLOOR + 9, 1.9}, {0, -1, 0}, 20}, NULL, &hit));
    CHECK(hit.body == high && hit.distance == 6 && hit.normal.y == 1);
    bool fits;
    OK(vxs_can_place(stage, CELL(2, FLOOR, 1), STONE, VXS_ALL_GROUPS, &fits));
    CHECK(!fits);
}

void platforms_carry_at_any_speed_and_round_any_turn(void) {
    const double speeds[] = {0.3, 4, 70, VXS_MAX_SPEED};
    const vxs_vec3 points[] = {{20, 120, 9}, {20, 70, 9}, {-9, 70, -20}, {0, 80, 0}};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        set_stage();
        vxs_body_id lift = add_platform(points[3], VEC(3, 0.5, 3), still);
        vxs_body_id player = add_player(VEC(1, 80.5, -1));
        step(1);
        OK(vxs_platform_set_route(stage, lift, &(vxs_route){points, 4, .speed = speeds[i]}));
        for (int tick = 0; tick < 200; tick++) {
            step(1);
            CHECK(ground_of(player).platform == lift);
            NEAR(feet_of(player).x, feet_of(lift).x + 1, 1e-9);
            NEAR(feet_of(player).y, feet_of(lift).y + 0.5, 1e-9);
            NEAR(feet_of(player).z, feet_of(lift).z - 1, 1e-9);
        }
    }
}

void platforms_wait_and_go_round_for_ever(void) {
    set_stage();
    const vxs_vec3 points[] = {{4, 70, 0}, {0, 70, 0}};
    vxs_route route = {points, 2, .speed = 2, .wait = 0.5};
    vxs_platform_def def = {.position = points[1], .size = {1, 1, 1}, .route = &route};
    OK(vxs_add_platform(stage, &def, &def.id));
    const double every_half_second[] = {1, 2, 3, 4, 4, 3, 2, 1, 0, 0};
    for (size_t i = 0; i < 3 * COUNT_OF(every_half_second) + 1; i++) {
        step(10);
        NEAR(feet_of(def.id).x, every_half_second[i % COUNT_OF(every_half_second)], 1e-9);
    }
    OK(vxs_body_set_velocity(stage, def.id, VEC(0, -10, 0)));
    step(20);
    NEAR(feet_of(def.id).x, 1, 1e-9);
    NEAR(feet_of(def.id).y, 60, 1e-9);
}

void platforms_give_their_velocity_to_one_that_leaves(void) {
    set_stage();
    vxs_body_id raft = add_platform(VEC(0, 70, 0), VEC(2, 0.5, 2), VEC(6, 0, 0));
    vxs_body_id player = add_player(VEC(0, 70.5, 0));
    step(5);
    double offset = feet_of(player).x - feet_of(raft).x;
    STEER(player, .jump = true);
    step(1);
    STEER(player, .jump = false);
    step(5);
    CHECK(!is_on_ground(player));
    NEAR(velocity_of(player).x, 6, 1e-9);
    step(20);
    NEAR(feet_of(player).x - feet_of(raft).x, offset, 1e-6);
}

void platforms_shove_but_never_into_a_block(void) {
    set_stage();
    fill(CELL(5, FLOOR, -2), CELL(5, FLOOR + 3, 2), STONE);
    vxs_body_id ram = add_platform(VEC(-1, FLOOR, 0), VEC(1, 2, 3), VEC(2, 0, 0));
    vxs_body_id player = add_player(VEC(0, FLOOR, 0));
    step(40);
    NEAR(feet_of(player).x, 3.8, 1e-9);
    CHECK(count_events(player, VXS_EVENT_CRUSH) == 0);
    step(60);
    NEAR(feet_of(player).x, 4.7, 1e-9);
    CHECK(only_event(player, VXS_EVENT_CRUSH).other == ram);

    vxs_body_id press = add_platform(VEC(4, FLOOR + 5, 0), VEC(2, 0.5, 2), VEC(0, -3, 0));
    step(60);
    CHECK(feet_of(player).y == FLOOR && only_event(player, VXS_EVENT_CRUSH).other == press);
}

void platforms_keep_a_sneaker_on_ice_in_a_river(void) {
    set_stage();
    vxs_block_def ice = vxs_default_block_def();
    ice.slipperiness = 0.98;
    vxs_platform_def def = {{0, FLOOR + 1, 0}, {1, 0, 0}, .size = {3, 0.5, 3}};
    OK(vxs_define_block(stage, &ice, &def.block));
    OK(vxs_add_platform(stage, &def, &def.id));
    vxs_body_id player = add_player(VEC(0, FLOOR + 1.5, 0));
    STEER(player, EAST, .sneak = true);
    step(3);
    vxs_senses senses;
    OK(vxs_body_senses(stage, player, &senses));
    CHECK(senses.surface.slipperiness == 0.98);
    fill(CELL(-9, FLOOR, -9), CELL(30, FLOOR + 1, 9), DEFINE_LIKE(WATER, .flow.z = 3));
    step(200);
    CHECK(ground_of(player).platform == def.id && feet_of(player).z > 1.5 && feet_of(player).x > 11.5);
}

void platforms_that_are_assigned_a_position_carry_and_shove(void) {
    set_stage();
    vxs_body_id ram = add_platform(VEC(0, FLOOR, 0), VEC(2, 1, 2), still);
    vxs_body_id rider = add_player(VEC(0, FLOOR + 1, 0));
    vxs_body_id bystander = add_player(VEC(2, FLOOR, 0));
    for (int tick = 1; tick <= 20; tick++) {
        OK(vxs_body_set_position(stage, ram, VEC(0.25 * tick, FLOOR, 0)));
        STEER(rider, .jump = tick == 2);
        step(1);
    }
    NEAR(feet_of(rider).x, 5, 0.26);
    NEAR(feet_of(bystander).x, 6.3, 1e-9);

    fill(CELL(7, FLOOR, -1), CELL(7, FLOOR, 1), STONE);
    OK(vxs_body_set_position(stage, ram, VEC(6, FLOOR, 0)));
    step(1);
    CHECK(only_event(bystander, VXS_EVENT_CRUSH).other == ram);
    double left_at = feet_of(rider).x;
    OK(vxs_body_teleport(stage, ram, VEC(5.5, FLOOR, 0)));
    step(1);
    CHECK(feet_of(rider).x == left_at);
}

void platforms_that_move_along_do_not_take_a_jumpers_speed(void) {
    set_stage();
    add_platform(VEC(0, FLOOR, 0), VEC(16, 0.5, 6), VEC(5, 0, 0));
    vxs_body_id crate = add_platform(VEC(3, FLOOR + 0.5, 0), VEC(4, 1, 4), VEC(5, 0, 0));
    vxs_body_id player = add_player(VEC(0.7, FLOOR + 0.5, 0));
    step(1);
    STEER(player, EAST, .jump = true);
    step(1);
    STEER(player, EAST);
    step(11);
    CHECK(ground_of(player).platform == crate);
}

void platforms_lift_a_shoulder_past_a_landing(void) {
    set_stage();
    fill(CELL(3, FLOOR + 5, -4), CELL(6, FLOOR + 5, 4), STONE);
    fill(CELL(-3, FLOOR + 5, 2), CELL(6, FLOOR + 5, 4), STONE);
    vxs_body_id lift = add_platform(VEC(1.5, FLOOR, 0.5), VEC(3, 0.5, 3), VEC(0, 2, 0));
    vxs_body_id player = add_player(VEC(3.2, FLOOR + 0.5, 1.8));
    step(50);
    CHECK(ground_of(player).platform == lift && count_events(player, VXS_EVENT_CRUSH) == 0);
    NEAR(feet_of(player).x, 2.7, 1e-9);
    NEAR(feet_of(player).z, 1.7, 1e-9);
}

void platforms_that_are_ladders_carry_a_climber(void) {
    set_stage();
    vxs_block_def ladder = vxs_default_block_def();
    ladder.climbable = true;
    vxs_platform_def def = {{0.4, FLOOR, 0}, {0, 0, 1}, .size = {0.2, 9, 2}};
    OK(vxs_define_block(stage, &ladder, &def.block));
    OK(vxs_add_platform(stage, &def, &def.id));
    vxs_body_id player = add_player(VEC(0, FLOOR, 0));
    STEER(player, EAST);
    step(60);
    NEAR(feet_of(player).y, FLOOR + 7.2, 1e-9);
    NEAR(feet_of(player).z, 3, 0.06);
}
