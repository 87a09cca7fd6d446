/* The constants that switch an ability on. */
#include "support/stage.h"
#include "tests.h"

/* How often a player that presses jump in these ticks, bit by bit, gains speed upwards. */
static int count_jumps(vxs_body_id player, uint32_t presses) {
    int jumps = 0;
    for (int tick = 0; tick < 16; tick++) {
        double before = velocity_of(player).y;
        STEER(player, .jump = presses >> tick & 1);
        step(1);
        jumps += velocity_of(player).y > fmax(before, 0);
    }
    return jumps;
}

void abilities_air_jumps_need_a_fresh_press(void) {
    set_stage();
    SET_RULE(air_jumps, 2);
    vxs_body_id player = add_player(VEC(0, FLOOR, 0));
    for (int round = 0; round < 2; round++) {
        CHECK(count_jumps(player, 0x1111) == 3);
        step(40);
    }
    CHECK(count_jumps(player, 0x3FF) == 1);
}

static bool jumps_after_a_ledge(double grace, uint32_t ticks_later) {
    set_stage();
    SET_RULE(jump_grace, grace);
    fill(CELL(1, 50, -2), CELL(9, FLOOR, 2), VXS_AIR);
    vxs_body_id player = add_player(VEC(0, FLOOR, 0));
    STEER(player, EAST);
    while (is_on_ground(player))
        step(1);
    step(ticks_later);
    return count_jumps(player, 1) == 1;
}

void abilities_jump_grace_lasts_its_time(void) {
    CHECK(!jumps_after_a_ledge(0, 0) && jumps_after_a_ledge(0.15, 1) && !jumps_after_a_ledge(0.15, 3));
}

void abilities_jump_grace_runs_out_in_a_body_at_rest(void) {
    set_stage();
    SET_RULE(gravity, 0);
    vxs_body_id player = add_player(VEC(0, FLOOR + 1, 0));
    set_packed(stage, player, GRACE_TAG, 1);
    step(21);
    CHECK(count_jumps(player, 1) == 0);
}

static int ticks_in_the_air_down_stairs(double step_down_height) {
    set_stage();
    SET_RULE(step_down_height, step_down_height);
    for (int32_t x = 0; x < 20; x++) {
        fill(CELL(x + 1, FLOOR - 1 - x / 2, -1), CELL(x + 1, FLOOR, 1), VXS_AIR);
        fill(CELL(x + 1, FLOOR - 1 - x / 2, -1), CELL(x + 1, FLOOR - 1 - x / 2, 1), x % 2 ? VXS_AIR : SLAB);
    }
    vxs_body_id player = add_player(VEC(0, FLOOR, 0));
    STEER(player, EAST);
    int ticks = 0;
    while (feet_of(player).x < 19) {
        step(1);
        ticks += !is_on_ground(player);
    }
    return ticks;
}

void abilities_step_down_keeps_a_walker_on_stairs(void) {
    CHECK(ticks_in_the_air_down_stairs(0.4) > 30 && ticks_in_the_air_down_stairs(0.5) == 0);
}

/* Water from y 54 up to FLOOR. */
static void set_pool(void) {
    set_stage();
    fill(CELL(-20, FLOOR - 10, -4), CELL(40, FLOOR - 1, 4), WATER);
}

void abilities_water_step_takes_a_lip(void) {
    set_pool();
    fill(CELL(2, FLOOR - 10, -4), CELL(9, FLOOR - 10, 4), SLAB);
    vxs_body_id player = add_player(VEC(0, FLOOR - 10, 0));
    STEER(player, EAST);
    step(40);
    NEAR(feet_of(player).x, 1.7, 1e-9);
    SET_RULE(water_step_height, 0.5);
    step(20);
    CHECK(feet_of(player).x > 3 && feet_of(player).y == FLOOR - 9.5);
}

void abilities_dive_and_hover(void) {
    set_pool();
    SET_RULE(buoyancy, 1);
    vxs_body_id player = add_player(VEC(0, FLOOR - 3, 0));
    STEER(player, .sneak = true);
    step(20);
    CHECK(feet_of(player).y == FLOOR - 3);
    SET_RULE(dive_speed, 4);
    step(20);
    NEAR(velocity_of(player).y, -4, 0.01);
}

void abilities_a_boat_floats_half_sunk_and_coasts(void) {
    set_pool();
    vxs_body_id boat = add_walker(VEC(0, FLOOR + 1, 0), 1.4, 0.6);
    SET_OWN_RULE(boat, buoyancy, 2);
    step(100);
    for (int tick = 0; tick < 40; tick++) {
        step(1);
        NEAR(feet_of(boat).y, FLOOR - 0.3, 0.01);
    }
    OK(vxs_creature_steer(stage, boat, &(vxs_steering){VEC(1, 0, 0), 5, .slide_drag = 1}));
    step(80);
    OK(vxs_creature_steer(stage, boat, &(vxs_steering){.slide_drag = 1}));
    double from = feet_of(boat).x;
    step(60);
    CHECK(feet_of(boat).x - from > 2);
}

void abilities_a_player_stands_up_only_where_there_is_room(void) {
    set_stage();
    SET_RULE(sneak_height, 1.5);
    fill(CELL(1, FLOOR + 1, -2), CELL(3, FLOOR + 1, 2), STONE);
    vxs_body_id player = add_player(VEC(0, FLOOR, 0));
    STEER(player, .sneak = true);
    step(1);
    CHECK(state_of(stage, player).height == 1.5);
    STEER(player, EAST, .crawl = true);
    step(30);
    NEAR(feet_of(player).x, 1.3 * 1.5, 1e-9);
    STEER(player, EAST);
    step(1);
    double eyes;
    OK(vxs_player_eye_height(stage, player, &eyes));
    CHECK(state_of(stage, player).height == 0.6 && eyes > 0 && eyes < 0.6);
    step(50);
    OK(vxs_player_eye_height(stage, player, &eyes));
    CHECK(feet_of(player).x > 4.3 && state_of(stage, player).height == 1.8 && eyes == 1.62);
}

enum { CHASERS = 300 };

/* How many of the chasers of one goal end at least 0.7 widths from every other. */
static int count_spaced_chasers(double firmness) {
    set_stage();
    SET_RULE(firmness, firmness);
    for (int i = 0; i < CHASERS; i++)
        OK(vxs_body_set_reports_events(
            stage, add_walker(VEC(between(-15, 15), FLOOR, between(-15, 15)), 0.6, 1.8), false));
    static vxs_vec3 at[CHASERS];
    for (int tick = 0; tick < 200; tick++) {
        for (uint32_t i = 0; i < CHASERS; i++) {
            at[i] = feet_of(i + 1);
            walk(i + 1, VEC(-at[i].x, 0, -at[i].z), 3);
        }
        step(1);
    }
    int spaced = 0;
    for (int i = 0; i < CHASERS; i++) {
        int near = 0;
        for (int k = 0; k < CHASERS; k++)
            near += hypot(at[i].x - at[k].x, at[i].z - at[k].z) < 0.7 * 0.6;
        spaced += near == 1;
    }
    return spaced;
}

void abilities_firm_chasers_keep_their_distance(void) {
    CHECK(count_spaced_chasers(0) < CHASERS / 10);
    CHECK(count_spaced_chasers(1) > CHASERS / 2);
}
