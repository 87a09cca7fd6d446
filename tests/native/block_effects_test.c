/* Blocks that bounce and flow. events_test.c has triggers. */
#include "support/stage.h"
#include "tests.h"

static vxs_body_id drop_onto_bounce(double bounce, bool sneaks) {
    set_stage();
    uint32_t slime = DEFINE_LIKE(STONE, .bounce = bounce);
    fill(CELL(-1, FLOOR - 1, -1), CELL(1, FLOOR - 1, 1), slime);
    vxs_body_id player = add_player(VEC(0, FLOOR + 5, 0));
    STEER(player, .sneak = sneaks);
    while (count_events(player, VXS_EVENT_LAND) == 0)
        step(1);
    return player;
}

void blocks_bounce_until_the_body_rests(void) {
    vxs_body_id player = drop_onto_bounce(0.6, false);
    NEAR(velocity_of(player).y, 0.6 * only_event(player, VXS_EVENT_LAND).speed, 1e-9);
    drop_onto_bounce(0.6, true);
    CHECK(velocity_of(player).y == 0 && is_on_ground(player));
    drop_onto_bounce(1, false);
    step(20000);
    step(20);
    CHECK(is_on_ground(player) && events_of(stage).count == 0);
}

void blocks_flow_carries_at_its_velocity(void) {
    set_stage();
    fill(CELL(-2, FLOOR - 1, -8), CELL(30, FLOOR - 1, -6), DEFINE_LIKE(STONE, .flow.x = 2));
    fill(CELL(-2, FLOOR - 2, -1), CELL(30, FLOOR - 1, 1), DEFINE_LIKE(WATER, .flow.x = 3));
    fill(CELL(-1, FLOOR, 6), CELL(1, FLOOR + 30, 8), DEFINE_LIKE(WATER, .flow.y = 5));
    vxs_body_id on_belt = add_player(VEC(0, FLOOR, -7));
    vxs_body_id in_river = add_player(VEC(0, FLOOR - 2, 0));
    vxs_body_id in_bubbles = add_player(VEC(0, FLOOR, 7));
    step(60);
    NEAR(state_of(stage, on_belt).last_move.x, 2 * 0.05, 1e-6);
    NEAR(state_of(stage, in_river).last_move.x, 3 * 0.05, 1e-6);
    NEAR(state_of(stage, in_bubbles).last_move.y, 5 * 0.05, 1e-6);
}

void blocks_flow_wakes_a_sleeper(void) {
    set_stage();
    vxs_body_id player = add_player(VEC(0.5, FLOOR, 0.5));
    step(10);
    fill(CELL(0, FLOOR - 1, 0), CELL(0, FLOOR - 1, 0), DEFINE_LIKE(STONE, .flow.z = -1));
    step(40);
    NEAR(feet_of(player).z, -0.3, 0.31);
}

/* It stands still at first, but only by its drag, and steering wakes nobody. */
void blocks_flow_lets_no_body_sleep(void) {
    set_stage();
    vxs_block_def glass = vxs_default_block_def();
    glass.slipperiness = 1;
    glass.flow.x = 1;
    uint32_t belt;
    OK(vxs_define_block(stage, &glass, &belt));
    fill(CELL(-1, FLOOR - 1, -1), CELL(1, FLOOR - 1, 1), belt);
    vxs_body_id puck = add_walker(VEC(0, FLOOR, 0), 0.5, 0.1);
    OK(vxs_creature_steer(stage, puck, &(vxs_steering){.slide_drag = 1}));
    step(10);
    CHECK(feet_of(puck).x == 0);
    walk(puck, VEC(0, 0, 0), 0);
    step(1);
    CHECK(feet_of(puck).x > 0);
}
