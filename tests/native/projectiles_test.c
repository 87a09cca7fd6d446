/* What projectiles hit and miss. */
#include "support/stage.h"
#include "tests.h"

void projectiles_fly_by_gravity_and_drag(void) {
    set_stage();
    vxs_body_id arrow = add_arrow(VEC(0, 100, 0), VEC(10, 0, 0));
    vxs_body_id feather = add_arrow(VEC(0, 100, 0), VEC(10, 0, 0));
    SET_OWN_RULE(feather, gravity, 0);
    SET_OWN_RULE(feather, projectile_drag, 1);
    step(20);
    NEAR(feet_of(arrow).x, 10, 1e-9);
    NEAR(velocity_of(arrow).y, -28, 1e-9);
    NEAR(velocity_of(feather).x, 10 / exp(1), 0.15);
    CHECK(feet_of(feather).y == 100);
}

void projectiles_go_straight_and_hit_once(void) {
    set_stage();
    SET_RULE(gravity, 0);
    /* Axis by axis it would meet the first, and miss the second. */
    fill(CELL(10, 70, 0), CELL(10, 70, 0), STONE);
    fill(CELL(20, 70, 19), CELL(20, 70, 21), SLAB);
    vxs_body_id arrow = add_arrow(VEC(0.5, 70, 0.5), VEC(1000, 0, 1000));
    step(10);
    vxs_event hit = only_event(arrow, VXS_EVENT_HIT);
    CHECK(hit.tick == 1 && hit.other == 0 && hit.block == SLAB && hit.cell.x == 20 && hit.normal.x == -1);
    NEAR(hit.point.x, 20, 1e-9);
    NEAR(feet_of(arrow).z, 19.875, 1e-9);

    SET_RULE(gravity, 28);
    step(10);
    CHECK(feet_of(arrow).y == 70);
    fill(CELL(20, 70, 19), CELL(20, 70, 21), VXS_AIR);
    step(30);
    CHECK(only_event(arrow, VXS_EVENT_HIT).normal.y == 1);
}

void projectiles_miss_their_owner_friends_and_each_other(void) {
    set_stage();
    vxs_body_id archer = add_player(VEC(0, FLOOR, 0));
    vxs_body_id friend = add_player(VEC(2, FLOOR, 0));
    vxs_body_id foe = add_player(VEC(6, FLOOR, 0));
    OK(vxs_body_set_groups(stage, friend, 2, VXS_ALL_GROUPS));
    add_arrow(VEC(4, FLOOR + 1, 0), VEC(0, 0, 0));
    vxs_body_id arrow = add_arrow(VEC(0.1, FLOOR + 1, 0), VEC(60, 0, 0));
    OK(vxs_creature_set_owner(stage, arrow, archer));
    OK(vxs_body_set_groups(stage, arrow, 1, 1));
    step(1);
    OK(vxs_remove(stage, archer));
    step(5);
    CHECK(only_event(arrow, VXS_EVENT_HIT).other == foe && feet_of(foe).x == 6 && feet_of(friend).x == 2);
}

void projectiles_stick_in_a_platform(void) {
    set_stage();
    vxs_body_id target = add_platform(VEC(5, FLOOR, 0), VEC(1, 3, 3), VEC(0, 1, 0));
    vxs_body_id arrow = add_arrow(VEC(0, FLOOR + 2, 0), VEC(200, 0, 0));
    step(1);
    CHECK(only_event(arrow, VXS_EVENT_HIT).other == target);
    double height = feet_of(arrow).y;
    step(20);
    NEAR(feet_of(arrow).y, height + 1, 1e-9);
}

/* It closes in on the wall by the very depth that still counts as touching. */
void projectiles_do_not_creep_into_a_wall(void) {
    set_stage();
    fill(CELL(0, FLOOR, -1), CELL(0, 100, 1), STONE);
    vxs_body_id arrow = add_arrow(VEC(-0.125, 90, 0), VEC(2e-6, 0, 0));
    step(1);
    bool overlaps;
    OK(vxs_overlaps_blocks(stage, state_of(stage, arrow).box, &overlaps));
    CHECK(!overlaps);
}

void projectiles_go_along_with_the_body_that_they_hit(void) {
    set_stage();
    vxs_body_id boar = add_walker(VEC(5, FLOOR, 0), 1, 1);
    vxs_body_id arrow = add_arrow(VEC(0, FLOOR + 0.5, 0), VEC(200, 0, 0));
    step(1);
    CHECK(only_event(arrow, VXS_EVENT_HIT).velocity.x == 200 && state_of(stage, arrow).stuck_in == boar);
    walk(boar, VEC(0, 0, 1), 4);
    step(20);
    NEAR(feet_of(arrow).z, feet_of(boar).z, 1e-9);
    OK(vxs_remove(stage, boar));
    step(20);
    CHECK(feet_of(arrow).y == FLOOR && state_of(stage, arrow).stuck_in == 0);
}

void projectiles_spare_the_horse_of_their_owner(void) {
    set_stage();
    vxs_body_id horse = add_walker(VEC(0, FLOOR, 0), 1.4, 1.6);
    vxs_body_id archer = add_player(VEC(0, FLOOR, 0));
    OK(vxs_body_mount(stage, archer, horse, VEC(0, 1, 0), true));
    vxs_body_id arrow = add_arrow(VEC(0, FLOOR + 2, 0), VEC(5, -9, 0));
    OK(vxs_creature_set_owner(stage, arrow, archer));
    step(10);
    CHECK(only_event(arrow, VXS_EVENT_HIT).block == STONE && count_events(arrow, VXS_EVENT_TOUCH) == 0);
}

void projectiles_wait_before_a_missing_chunk(void) {
    set_stage();
    SET_RULE(gravity, 0);
    vxs_body_id arrow = add_arrow(VEC(40, 70, 0), VEC(40, 0, 0));
    step(20);
    CHECK(feet_of(arrow).x < 48 && velocity_of(arrow).x == 40 && events_of(stage).count == 0);
    fill(CELL(55, 70, 0), CELL(55, 70, 0), STONE);
    fill(CELL(55, 70, -1), CELL(55, 70, -1), STONE);
    step(20);
    CHECK(only_event(arrow, VXS_EVENT_HIT).cell.x == 55);
}

void projectiles_are_slowed_by_water(void) {
    set_stage();
    SET_RULE(gravity, 0);
    fill(CELL(2, 70, -2), CELL(40, 72, 2), WATER);
    vxs_body_id arrow = add_arrow(VEC(0, 71, 0), VEC(60, 0, 0));
    step(100);
    CHECK(feet_of(arrow).x > 4 && feet_of(arrow).x < 12);
}

void projectiles_bounce_and_come_to_lie(void) {
    set_stage();
    SET_RULE(projectile_bounce, 0.5);
    vxs_body_id grenade = add_arrow(VEC(0, FLOOR + 3, 0), VEC(5, 0, 0));
    step(200);
    CHECK(count_events(grenade, VXS_EVENT_HIT) > 2 && feet_of(grenade).y == FLOOR &&
          velocity_of(grenade).x == 0);
}
