/* A body's own constants, size, mass, groups and data. */
#include "support/stage.h"
#include "tests.h"

static vxs_body_state after_a_run(bool as_own) {
    set_stage();
    fill(CELL(4, FLOOR, -3), CELL(9, FLOOR, 3), STONE);
    vxs_body_id player = add_player(VEC(0, FLOOR, 0));
    vxs_rules rules = as_own ? vxs_inherited_rules() : world_rules(stage);
    rules.gravity = 11;
    rules.walk_speed = 7;
    rules.player_width = 0.9;
    rules.step_height = 1.1;
    rules.air_jumps = 1;
    OK(as_own ? vxs_body_set_rules(stage, player, &rules) : vxs_set_rules(stage, &rules));
    for (int tick = 0; tick < 60; tick++) {
        STEER(player, EAST, .jump = tick > 20 && tick % 9 == 0);
        step(1);
    }
    return state_of(stage, player);
}

void own_rules_move_a_body_as_a_worlds_would(void) {
    vxs_body_state in_world = after_a_run(false);
    vxs_body_state own = after_a_run(true);
    CHECK(own.position.x > 15 && same_bits(&own, &in_world, offsetof(vxs_body_state, generation)));

    SET_RULE(gravity, 5);
    SET_RULE(jump_velocity, 3);
    CHECK(own_rules(stage, 1).gravity == 11 && isnan(own_rules(stage, 1).jump_velocity));
    step(100);
    STEER(1, .jump = true);
    step(1);
    NEAR(velocity_of(1).y, 3 - 11 * 0.05, 1e-9);
    OK(vxs_body_set_rules(stage, 1, NULL));
    CHECK(isnan(own_rules(stage, 1).gravity) && state_of(stage, 1).width == 0.6);
}

void own_size_needs_room_and_survives_a_restore(void) {
    set_stage();
    fill(CELL(-4, FLOOR + 2, -4), CELL(4, FLOOR + 2, 4), STONE);
    const vxs_body_id bodies[] = {add_player(VEC(-2, FLOOR, 0)), add_walker(VEC(2, FLOOR, 0), 0.6, 1.8)};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        uint64_t before = hash_of(stage);
        bool fits;
        OK(vxs_body_resize(stage, bodies[i], 1.5, 2.01, &fits));
        CHECK(!fits && hash_of(stage) == before);
        OK(vxs_body_resize(stage, bodies[i], 0, 2, &fits));
        struct bytes snapshot = stored(stage, vxs_snapshot);
        OK(vxs_body_resize(stage, bodies[i], 1, 1, &fits));
        OK(vxs_restore(stage, snapshot.data, snapshot.size));
        CHECK(fits && state_of(stage, bodies[i]).width == 0.6 && state_of(stage, bodies[i]).height == 2);
        free(snapshot.data);
    }
}

static double slide_after_a_knock(double tick_rate, double mass) {
    set_stage();
    SET_RULE(tick_rate, tick_rate);
    vxs_body_id player = add_player(VEC(0, FLOOR, 0));
    OK(vxs_body_set_mass(stage, player, mass));
    OK(vxs_body_apply_impulse(stage, player, VEC(8, 0, 0)));
    CHECK(velocity_of(player).x == 8 / mass);
    step(5 * (uint32_t)tick_rate);
    CHECK(velocity_of(player).x == 0);
    return feet_of(player).x;
}

void own_impulse_slides_a_standing_player(void) {
    double slide = slide_after_a_knock(20, 1);
    NEAR(slide, 2, 1);
    NEAR(slide_after_a_knock(60, 1), slide, 0.15 * slide);
    NEAR(slide_after_a_knock(20, 4), slide / 4, 0.01);
}

void own_teleports_are_counted(void) {
    set_stage();
    vxs_body_id player = add_player(VEC(0, FLOOR, 0));
    OK(vxs_body_set_position(stage, player, VEC(1, FLOOR, 0)));
    CHECK(state_of(stage, player).teleports == 0);
    OK(vxs_body_teleport(stage, player, VEC(1.1, FLOOR, 0)));
    CHECK(state_of(stage, player).teleports == 1 && feet_of(player).x == 1.1);
    set_packed(stage, player, TELEPORTS_TAG, 65535);
    OK(vxs_body_teleport(stage, player, VEC(0, FLOOR, 0)));
    CHECK(state_of(stage, player).teleports == 0);
}

/* How far each of two overlapping walkers gives way, when the left one has these values. */
static void part(vxs_own_values own, double *left, double *right) {
    set_stage();
    add_walker(VEC(-0.1, FLOOR, 0), 0.6, 1.8);
    add_walker(VEC(0.1, FLOOR, 0), 0.6, 1.8);
    OK(vxs_body_set_mass(stage, 1, own.mass));
    OK(vxs_body_set_groups(stage, 1, own.groups, own.pushed_by));
    OK(vxs_body_set_groups(stage, 2, 1, 1));
    step(40);
    *left = -0.1 - feet_of(1).x;
    *right = feet_of(2).x - 0.1;
}

void own_mass_and_groups_decide_who_gives_way(void) {
    double left;
    double right;
    part((vxs_own_values){1, 1, .pushed_by = 1}, &left, &right);
    CHECK(left == right && left > 0.19);
    part((vxs_own_values){9, 1, .pushed_by = 1}, &left, &right);
    CHECK(left > 0 && right > 5 * left);
    part((vxs_own_values){1, 2, .pushed_by = 1}, &left, &right);
    CHECK(left > 0.39 && right == 0);
    part((vxs_own_values){1, 1, .pushed_by = 0x80000000U}, &left, &right);
    CHECK(left == 0 && right > 0.39);
}

void own_data_and_controls_roll_back(void) {
    set_stage();
    vxs_body_id player = add_player(VEC(0, FLOOR, 0));
    OK(vxs_body_set_data(stage, player, (const double[]){7, -1e300}, 2));
    STEER(player, .sprint = true, .pitch = -30, .actions = 0x80000001U);
    struct bytes snapshot = stored(stage, vxs_snapshot);
    OK(vxs_body_set_data(stage, player, NULL, 0));
    STEER(player, EAST);
    double data[VXS_MAX_DATA];
    uint32_t count;
    vxs_controls controls;
    OK(vxs_body_get_data(stage, player, data, &count));
    OK(vxs_player_get_controls(stage, player, &controls));
    CHECK(count == 0 && controls.actions == 0 && controls.forward == 1);
    OK(vxs_restore(stage, snapshot.data, snapshot.size));
    OK(vxs_body_get_data(stage, player, data, &count));
    OK(vxs_player_get_controls(stage, player, &controls));
    CHECK(count == 2 && data[1] == -1e300 && controls.sprint && controls.pitch == -30 &&
          controls.actions == 0x80000001U);
    free(snapshot.data);

    const vxs_body_id *ids;
    vxs_creature_def plain = vxs_default_creature_def();
    OK(vxs_add_creature(stage, &plain, &plain.id));
    OK(vxs_bodies_to_pack(stage, &ids, &count));
    CHECK(count == 1 && ids[0] == player);
}

void own_ground_is_found_at_a_rim(void) {
    set_stage();
    fill(CELL(0, FLOOR, 0), CELL(0, FLOOR, 0), SLAB);
    vxs_body_id player = add_player(VEC(1.25, FLOOR + 1, 0.5));
    step(1);
    CHECK(!ground_of(player).found);
    step(10);
    vxs_ground ground = ground_of(player);
    CHECK(ground.found && ground.platform == 0 &&
          same_bits(&ground.cell, &CELL(0, FLOOR, 0), sizeof ground.cell));
}
