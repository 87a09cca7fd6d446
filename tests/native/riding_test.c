/* Riders and their vehicles. */
#include "support/stage.h"
#include "tests.h"

static vxs_body_id horse, rider;

static void saddle(bool steers) {
    set_stage();
    horse = add_walker(VEC(0, FLOOR, 0), 1.4, 1.6);
    rider = add_player(VEC(5, FLOOR, 5));
    OK(vxs_body_mount(stage, rider, horse, VEC(0, 1, 0.25), steers));
}

void riding_keeps_the_turned_seat_without_a_push(void) {
    saddle(false);
    CHECK(feet_of(rider).y == FLOOR + 1 && feet_of(rider).z == 0.25);
    OK(vxs_body_set_yaw(stage, horse, 90));
    STEER(rider, EAST);
    step(10);
    CHECK(feet_of(horse).x == 0 && feet_of(horse).z == 0 && feet_of(rider).x == -0.25 &&
          feet_of(rider).z == 0);
    OK(vxs_body_teleport(stage, horse, VEC(9, FLOOR, 0)));
    CHECK(feet_of(rider).x == 8.75 && state_of(stage, rider).teleports == 1);
}

void riding_controls_drive_the_vehicle(void) {
    saddle(true);
    step(5);
    SET_OWN_RULE(horse, walk_speed, 9);
    STEER(rider, EAST);
    step(20);
    NEAR(feet_of(horse).x, 9, 1e-9);
    STEER(rider, EAST, .jump = true);
    step(3);
    CHECK(feet_of(horse).y > FLOOR + 0.5 && feet_of(rider).y == feet_of(horse).y + 1);
}

void riding_ends_on_a_free_spot(void) {
    saddle(false);
    fill(CELL(1, FLOOR, -3), CELL(1, FLOOR + 5, 3), STONE);
    const vxs_body_id *ids;
    uint32_t count;
    OK(vxs_riders(stage, &ids, &count));
    CHECK(count == 1 && ids[0] == rider);
    OK(vxs_body_dismount(stage, rider));
    OK(vxs_riders(stage, &ids, &count));
    CHECK(count == 0);
    CHECK(state_of(stage, rider).vehicle == 0 && feet_of(rider).y == FLOOR);
    bool overlaps;
    OK(vxs_bodies_in(stage, state_of(stage, rider).box, VXS_ALL_GROUPS, &ids, &count));
    OK(vxs_overlaps_blocks(stage, state_of(stage, rider).box, &overlaps));
    CHECK(count == 1 && !overlaps);
}

void riding_ends_when_the_vehicle_goes(void) {
    saddle(true);
    OK(vxs_remove(stage, horse));
    CHECK(state_of(stage, rider).vehicle == 0);
    step(10);
    CHECK(feet_of(rider).y == FLOOR);
}

void riding_works_on_a_platform(void) {
    saddle(false);
    vxs_body_id lift = add_platform(VEC(0, FLOOR - 1, 0), VEC(4, 0.5, 4), VEC(0, 2, 0));
    step(40);
    CHECK(ground_of(horse).platform == lift);
    NEAR(feet_of(rider).y, FLOOR + 4.5, 1e-9);
}

/* Copied values can say what vxs_body_mount refuses. */
void riding_in_a_copied_circle_ends_in_the_next_tick(void) {
    saddle(true);
    set_packed(stage, horse, VEHICLE_TAG, rider);
    vxs_body_id lost = add_player(VEC(9, FLOOR, 9));
    set_packed(stage, lost, VEHICLE_TAG, 77);
    step(1);
    for (vxs_body_id id = horse; id <= lost; id++)
        CHECK(state_of(stage, id).vehicle == 0);
}

void riding_ends_at_a_tunnel_that_is_too_low_for_the_rider(void) {
    set_stage();
    fill(CELL(3, FLOOR + 1, -3), CELL(12, FLOOR + 5, 3), STONE);
    vxs_body_id pig = add_walker(VEC(0, FLOOR, 0), 0.9, 0.9);
    rider = add_player(VEC(0, FLOOR, 0));
    OK(vxs_body_mount(stage, rider, pig, VEC(0, 0.9, 0), false));
    walk(pig, VEC(1, 0, 0), 4);
    step(100);
    CHECK(feet_of(pig).x > 13 && state_of(stage, rider).vehicle == 0 && feet_of(rider).x < 3);
}

void riding_ends_with_a_teleport(void) {
    saddle(true);
    OK(vxs_body_teleport(stage, rider, VEC(9, FLOOR, 9)));
    step(2);
    CHECK(state_of(stage, rider).vehicle == 0 && feet_of(rider).x == 9);
}
