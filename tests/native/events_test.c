/* What a step reports. */
#include "support/stage.h"
#include "tests.h"

void events_come_by_tick_and_id_to_those_who_ask(void) {
    set_stage();
    vxs_body_id high = add_player(VEC(0, FLOOR + 3, 0));
    vxs_body_id quiet = add_player(VEC(2, FLOOR + 1, 0));
    vxs_body_id first = add_player(VEC(4, FLOOR + 1, 0));
    vxs_body_id second = add_player(VEC(6, FLOOR + 1, 0));
    OK(vxs_body_set_reports_events(stage, quiet, false));
    step(20);
    struct events events = events_of(stage);
    CHECK(events.count == 3);
    CHECK(events.list[0].body == first && events.list[1].body == second && events.list[2].body == high);
    CHECK(events.list[0].tick == 5 && events.list[2].tick == 9);
    NEAR(only_event(high, VXS_EVENT_LAND).speed, 9 * 28 * 0.05, 1e-9);
    step(1);
    CHECK(events_of(stage).count == 0);
}

void events_enter_and_leave_a_type_at_any_speed(void) {
    const double speeds[] = {4, VXS_MAX_SPEED};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        set_stage();
        uint32_t portal = DEFINE_LIKE(VXS_AIR, .trigger = true);
        fill(CELL(3, FLOOR, 0), CELL(5, FLOOR, 0), portal);
        vxs_body_id runner = add_walker(VEC(0.5, FLOOR, 0.5), 0.6, 1.8);
        walk(runner, VEC(1, 0, 0), speeds[i]);
        step(40);
        vxs_event enter = only_event(runner, VXS_EVENT_ENTER);
        vxs_event leave = only_event(runner, VXS_EVENT_LEAVE);
        CHECK(enter.block == portal && enter.cell.x == 3 && leave.block == portal && leave.cell.x == 5);
    }
}

void events_are_not_repeated_or_lost_among_many(void) {
    set_stage();
    vxs_body_id giant = add_walker(VEC(8, FLOOR, 0.5), 16, 2);
    OK(vxs_body_set_groups(stage, giant, 0, 0));
    for (int32_t x = 0; x < 12; x++) {
        fill(CELL(x, FLOOR, 0), CELL(x, FLOOR, 0), DEFINE_LIKE(VXS_AIR, .trigger = true));
        add_player(VEC(x + 0.5, FLOOR, 3));
    }
    step(10);
    CHECK(count_events(giant, VXS_EVENT_ENTER) == 12 && count_events(giant, VXS_EVENT_TOUCH) == 12);
    walk(giant, VEC(1, 0, 0), 5);
    step(60);
    CHECK(count_events(giant, VXS_EVENT_LEAVE) == 12 && count_events(giant, VXS_EVENT_PART) == 12);
    CHECK(count_events(giant, VXS_EVENT_ENTER) + count_events(giant, VXS_EVENT_TOUCH) == 0);
}

void events_follow_an_edit_and_a_teleport(void) {
    set_stage();
    vxs_body_id player = add_player(VEC(0.5, FLOOR, 0.5));
    vxs_body_id coin = add_walker(VEC(9, FLOOR, 9), 0.3, 0.3);
    step(10);
    fill(CELL(0, FLOOR, 0), CELL(0, FLOOR, 0), DEFINE_LIKE(VXS_AIR, .trigger = true));
    step(5);
    CHECK(only_event(player, VXS_EVENT_ENTER).tick == 11);
    OK(vxs_body_teleport(stage, player, VEC(9.1, FLOOR, 9)));
    step(5);
    CHECK(only_event(player, VXS_EVENT_LEAVE).cell.x == 0 &&
          only_event(player, VXS_EVENT_TOUCH).other == coin);
    CHECK(only_event(coin, VXS_EVENT_TOUCH).other == player);
}

void events_end_for_a_body_that_is_removed(void) {
    set_stage();
    uint32_t zone = DEFINE_LIKE(VXS_AIR, .trigger = true);
    fill(CELL(0, FLOOR, 0), CELL(0, FLOOR, 0), zone);
    vxs_body_id player = add_player(VEC(0.5, FLOOR, 0.5));
    vxs_body_id coin = add_walker(VEC(0.5, FLOOR, 0.6), 0.3, 0.3);
    step(1);
    OK(vxs_remove(stage, coin));
    struct bytes snapshot = stored(stage, vxs_snapshot);
    for (int round = 0; round < 2; round++) {
        step(3);
        CHECK(only_event(coin, VXS_EVENT_LEAVE).block == zone &&
              only_event(coin, VXS_EVENT_PART).other == player);
        CHECK(only_event(player, VXS_EVENT_PART).other == coin);
        OK(vxs_restore(stage, snapshot.data, snapshot.size));
    }
    free(snapshot.data);
}

void events_tell_of_a_fast_body_that_reports_none(void) {
    set_stage();
    vxs_body_id post = add_player(VEC(0, FLOOR, 0));
    vxs_body_id runner = add_walker(VEC(-7, FLOOR, 0), 0.6, 1.8);
    OK(vxs_body_set_reports_events(stage, runner, false));
    walk(runner, VEC(1, 0, 0), 100);
    step(4);
    CHECK(only_event(post, VXS_EVENT_TOUCH).other == runner &&
          only_event(post, VXS_EVENT_PART).other == runner);
}

void events_tell_once_of_a_fall_out_of_the_world(void) {
    set_stage();
    vxs_body_id player = add_player(VEC(0, -10, 0));
    step(400);
    CHECK(count_events(player, VXS_EVENT_VOID) == 1 && feet_of(player).y == -256);
}
