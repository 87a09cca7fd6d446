/* Platforms that are built of blocks or turned, and solid creatures. */
#include "support/stage.h"
#include "tests.h"

/* ---- Aboard as on the ground ---- */

enum { SIDE = 10, STOREY = 8, ROOM = SIDE * SIDE * STOREY };

static vxs_vec3 turned_by(double degrees, vxs_vec3 v) {
    double sine;
    double cosine;
    OK(vxs_sin_cos_degrees(degrees, &sine, &cosine));
    return VEC(v.x * cosine - v.z * sine, v.y, v.x * sine + v.z * cosine);
}

static vxs_vec3 to_world(vxs_world *world, vxs_body_id ship, vxs_vec3 point) {
    OK(vxs_platform_to_world(world, ship, point, &point));
    return point;
}

static vxs_vec3 to_local(vxs_world *world, vxs_body_id ship, vxs_vec3 point) {
    OK(vxs_platform_to_local(world, ship, point, &point));
    return point;
}

/* A closed room, cluttered with any blocks, with its corner at the origin of the terrain's top layers. */
static void furnish_room(const struct arena *arena, vxs_cell corner, uint16_t *cells) {
    uint32_t wall;
    vxs_block_def plain = vxs_default_block_def();
    OK(vxs_define_block(arena->world, &plain, &wall));
    OK(vxs_fill(arena->world, CELL(0, corner.y, -16), CELL(15, corner.y + STOREY, 15), VXS_AIR));
    for (int32_t i = 0; i < ROOM; i++) {
        vxs_cell at = {i % SIDE, i / (SIDE * SIDE), i / SIDE % SIDE};
        bool is_shell = at.x % (SIDE - 1) == 0 || at.y % (STOREY - 1) == 0 || at.z % (SIDE - 1) == 0;
        bool is_start = at.x / 2 == 2 && at.z / 2 == 2;
        cells[i] = (uint16_t)(is_shell                                  ? wall
                              : !is_start && one_in(1 + (uint32_t)at.y) ? any_block(arena)
                                                                        : VXS_AIR);
        OK(vxs_set_block(arena->world, CELL(corner.x + at.x, corner.y + at.y, corner.z + at.z), cells[i]));
    }
}

static void steer_both(vxs_world *world, const vxs_body_id *twins, double heading) {
    vxs_controls controls = {between(-1, 1), between(-1, 1), between(0, 360), one_in(3),
                             one_in(4),      one_in(3),      one_in(6),       .crawl = one_in(8)};
    vxs_steering steering = {{between(-1, 1), between(-1, 1), between(-1, 1)},
                             between(0, 12),
                             VXS_FOOT_DRAG,
                             one_in(3),
                             one_in(8),
                             one_in(4),
                             one_in(6)};
    for (int i = 0; i < 2; i++) {
        OK(state_of(world, twins[i]).traits & VXS_TRAIT_PLAYER
               ? vxs_player_steer(world, twins[i], &controls)
               : vxs_creature_steer(world, twins[i], &steering));
        controls.yaw += heading;
        steering.wish = turned_by(heading, steering.wish);
    }
}

static void steer_ship(vxs_world *world, vxs_body_id ship) {
    vxs_body_state state = state_of(world, ship);
    double speed = ONE_OF(0, 3, 30, 500);
    if (one_in(4)) {
        OK(vxs_body_set_yaw(world, ship, between(-360, 360)));
        OK(vxs_body_set_position(world, ship,
                                 VEC(state.position.x + 1, state.position.y + 0.3, state.position.z)));
    }
    OK(vxs_body_set_velocity(world, ship,
                             VEC(between(-speed, speed), between(-5, 5), between(-speed, speed))));
    OK(vxs_platform_set_turn_rate(world, ship, ONE_OF(0, 20, -90, between(-720, 720))));
}

/* With its ankles or its waist right on the border of two cells, rounding decides on the ground too. */
static bool is_sensed_on_a_border(double y) {
    return fabs(remainder(y + 0.1, 1)) < 1e-9 || fabs(remainder(y + 0.4, 1)) < 1e-9;
}

void ships_move_a_body_as_the_ground_does(void) {
    struct arena arena = open_arena_with_additions();
    vxs_world *world = arena.world;
    vxs_rules rules = one_in(2) ? vxs_default_rules() : vxs_classic_rules();
    /* With round numbers a fall may end right on a block, where rounding decides on the ground too. */
    rules.gravity += between(0, 0.1);
    rules.water_gravity += between(0, 0.1);
    rules.climb_speed += between(0, 0.1);
    rules.climb_down_speed += between(0, 0.1);
    rules.water_sink_speed += between(0, 0.1);
    rules.swim_up_speed += between(0, 0.1);
    rules.fly_vertical_speed += between(0, 0.1);
    OK(vxs_set_rules(world, &rules));
    vxs_cell corner = {3, info_of(world).min_y + 2, -4};
    uint16_t cells[ROOM];
    furnish_room(&arena, corner, cells);
    vxs_platform_def def = {
        {between(-9, 9), info_of(world).min_y + info_of(world).height + between(99, 100), 0},
        .size = {SIDE, STOREY, SIDE},
        .cells = cells,
        .yaw = between(0, 360)};
    OK(vxs_add_platform(world, &def, &def.id));

    vxs_vec3 start = {between(4.6, 5.4), between(1, 3), between(4.6, 5.4)};
    vxs_vec3 places[] = {{corner.x + start.x, corner.y + start.y, corner.z + start.z},
                         to_world(world, def.id, start)};
    vxs_creature_def creature = {
        .width = between(0.2, 1.1), .height = between(0.3, 2), .locomotion = one_in(3) ? below(4) : 0};
    vxs_player_def player = {.mode = below(2)};
    bool is_player = one_in(2);
    vxs_body_id twins[2];
    for (int i = 0; i < 2; i++) {
        creature.position = player.position = places[i];
        OK(is_player ? vxs_add_player(world, &player, &twins[i])
                     : vxs_add_creature(world, &creature, &twins[i]));
    }
    for (int tick = 0; tick < 150 && !is_sensed_on_a_border(state_of(world, twins[0]).position.y); tick++) {
        if (one_in(20))
            steer_ship(world, def.id);
        if (one_in(8))
            steer_both(world, twins, state_of(world, def.id).yaw);
        OK(vxs_step(world, 1));
        vxs_body_state ashore = state_of(world, twins[0]);
        vxs_body_state aboard = state_of(world, twins[1]);
        vxs_vec3 local = to_local(world, def.id, aboard.position);
        NEAR(local.x, ashore.position.x - corner.x, 1e-6);
        NEAR(local.y, ashore.position.y - corner.y, 1e-6);
        NEAR(local.z, ashore.position.z - corner.z, 1e-6);
        NEAR(aboard.landing_speed, ashore.landing_speed, 1e-6);
        CHECK((aboard.flags ^ ashore.flags) % VXS_FLAG_BLOCKED_X == 0 && aboard.stance == ashore.stance);
    }
    close_arena(&arena);
}

/* ---- Scenes ---- */

static vxs_body_id detach(vxs_cell min, vxs_cell max) {
    vxs_body_id ship;
    OK(vxs_detach(stage, min, max, &ship));
    OK(vxs_body_set_reports_events(stage, ship, true));
    return ship;
}

/* A deck of 8 by 8 m, whose top is 3 m above the floor, with room for 3 m of cargo. */
static vxs_body_id add_raft(int32_t x) {
    fill(CELL(x - 4, FLOOR + 2, -4), CELL(x + 3, FLOOR + 2, 3), STONE);
    return detach(CELL(x - 4, FLOOR + 2, -4), CELL(x + 3, FLOOR + 5, 3));
}

static uint32_t block_at(vxs_cell cell) {
    uint32_t id;
    OK(vxs_get_block(stage, cell, &id));
    return id;
}

static bool attach(vxs_body_id ship) {
    bool attached;
    OK(vxs_platform_attach(stage, ship, &attached));
    return attached;
}

void ships_take_a_passenger_round_without_drift(void) {
    set_stage();
    vxs_body_id raft = add_raft(0);
    vxs_body_id box = add_platform(VEC(20, FLOOR + 2, 0), VEC(8, 1, 8), VEC(0, 0, 0));
    for (vxs_body_id ship = raft; ship <= box; ship++) {
        vxs_vec3 start = to_world(stage, ship, VEC(7.1, 1, 2.3));
        vxs_body_id player = add_player(start);
        vxs_body_id rider = add_player(start);
        OK(vxs_body_mount(stage, rider, ship, VEC(-2, 1, 0), false));
        OK(vxs_platform_set_turn_rate(stage, ship, 37.5));
        step(1920);
        NEAR(feet_of(player).x, start.x, 1e-9);
        NEAR(feet_of(player).z, start.z, 1e-9);
        CHECK(state_of(stage, player).yaw == 3600 && state_of(stage, rider).yaw == 3600);
        CHECK(ground_of(player).platform == ship);
    }
}

void ships_let_a_walker_cross_to_a_quay_and_another_ship(void) {
    set_stage();
    fill(CELL(14, FLOOR, -20), CELL(30, FLOOR + 2, 20), STONE);
    vxs_body_id ships[] = {add_raft(0), add_raft(9)};
    OK(vxs_body_set_yaw(stage, ships[0], 10));
    OK(vxs_body_set_yaw(stage, ships[1], 183));
    OK(vxs_body_teleport(stage, ships[1], VEC(8.4, FLOOR + 2, 0)));
    fill(CELL(12, FLOOR + 2, 0), CELL(13, FLOOR + 2, 0), STONE);
    vxs_body_id player = add_player(VEC(0, FLOOR + 3, 0.5));
    step(1);
    STEER(player, EAST);
    for (int tick = 0; tick < 80; tick++) {
        step(1);
        NEAR(state_of(stage, player).last_move.x, 0.215, 1e-9);
        CHECK(is_on_ground(player) && feet_of(player).y == FLOOR + 3);
    }
    CHECK(ground_of(player).platform == 0 && state_of(stage, player).aboard == 0);
}

void ships_have_walls_to_slide_along_and_be_shoved_by(void) {
    set_stage();
    fill(CELL(2, FLOOR, -12), CELL(2, FLOOR + 2, 11), STONE);
    vxs_body_id wall = detach(CELL(2, FLOOR, -12), CELL(2, FLOOR + 2, 11));
    OK(vxs_body_set_yaw(stage, wall, 30));
    vxs_body_id player = add_player(VEC(0, FLOOR, 0));
    STEER(player, EAST);
    step(15);
    double along = to_local(stage, wall, feet_of(player)).z;
    step(20);
    NEAR(to_local(stage, wall, feet_of(player)).x, -0.3, 1e-6);
    NEAR(to_local(stage, wall, feet_of(player)).z, along - 4.3 * 0.5, 1e-6);

    STEER(player, .yaw = 0);
    OK(vxs_platform_set_turn_rate(stage, wall, -20));
    for (int tick = 0; tick < 40; tick++) {
        step(1);
        NEAR(to_local(stage, wall, feet_of(player)).x, -0.3, 1e-6);
        CHECK(count_events(player, VXS_EVENT_CRUSH) + count_events(player, VXS_EVENT_TOUCH) == 0);
    }
}

void ships_notice_land_that_was_just_built(void) {
    set_stage();
    vxs_body_id raft = add_raft(1);
    OK(vxs_body_set_velocity(stage, raft, VEC(1, 0, 0)));
    step(2);
    fill(CELL(6, FLOOR, -9), CELL(6, FLOOR + 9, 9), STONE);
    step(40);
    NEAR(feet_of(raft).x, 2, 1e-5);
}

void ships_wake_a_sleeper_whose_floor_goes(void) {
    set_stage();
    vxs_body_id raft = add_raft(0);
    vxs_body_id sleeper = add_walker(VEC(0.5, FLOOR + 3, 0.5), 0.6, 1.8);
    OK(vxs_platform_set_turn_rate(stage, raft, 20));
    step(10);
    OK(vxs_platform_set_cell(stage, raft, CELL(4, 0, 4), VXS_AIR));
    step(20);
    CHECK(feet_of(sleeper).y == FLOOR && state_of(stage, sleeper).aboard == 0);
}

void ships_hide_no_wall_from_one_who_is_thrown_off(void) {
    set_stage();
    fill(CELL(20, FLOOR, -9), CELL(20, FLOOR + 9, 9), STONE);
    add_raft(0);
    vxs_body_id thrown = add_walker(VEC(0, FLOOR + 3, 0), 0.6, 1.8);
    step(5);
    OK(vxs_body_apply_impulse(stage, thrown, VEC(600, 5, 0)));
    step(1);
    NEAR(feet_of(thrown).x, 19.7, 1e-9);
}

void ships_stop_at_land_and_at_each_other(void) {
    set_stage();
    fill(CELL(20, FLOOR, -9), CELL(22, FLOOR + 9, 9), STONE);
    vxs_body_id follower = add_raft(-8);
    vxs_body_id leader = add_raft(0);
    OK(vxs_body_set_velocity(stage, follower, VEC(300, 0, 0)));
    OK(vxs_body_set_velocity(stage, leader, VEC(300, 0, 0)));
    step(9);
    NEAR(feet_of(leader).x, 16, 1e-5);
    NEAR(feet_of(follower).x, 8, 1e-5);
    vxs_event hit = only_event(leader, VXS_EVENT_HIT);
    CHECK(hit.cell.x == 20 && hit.block == STONE && hit.normal.x == -1 && hit.velocity.x == 300);
    CHECK(only_event(follower, VXS_EVENT_HIT).other == leader && velocity_of(leader).x == 0);

    OK(vxs_platform_set_turn_rate(stage, leader, 10));
    OK(vxs_body_set_velocity(stage, leader, VEC(0, -9, 1)));
    step(20);
    CHECK(state_of(stage, leader).turn_rate == 0 && state_of(stage, leader).yaw < 0.001);
    NEAR(feet_of(leader).y, FLOOR, 1e-5);
    NEAR(feet_of(leader).z, 1, 1e-9);

    OK(vxs_platform_set_route(stage, follower, &(vxs_route){&VEC(40, FLOOR + 2, 0), 1, .speed = 9}));
    step(40);
    CHECK(count_events(follower, VXS_EVENT_HIT) == 1);
    OK(vxs_platform_set_stops(stage, follower, false));
    step(60);
    CHECK(feet_of(follower).x == 40);
}

void ships_stop_at_missing_chunks_unless_they_reach_into_one(void) {
    set_stage();
    vxs_body_id raft = add_raft(0);
    OK(vxs_unload_chunk(stage, CELL(1, FLOOR >> 4, 0)));
    OK(vxs_body_set_velocity(stage, raft, VEC(20, 0, 0)));
    step(20);
    NEAR(feet_of(raft).x, 12, 1e-5);
    OK(vxs_body_teleport(stage, raft, VEC(12.5, FLOOR + 2, 0)));
    OK(vxs_body_set_velocity(stage, raft, VEC(20, 0, 0)));
    step(10);
    NEAR(feet_of(raft).x, 22.5, 1e-9);
}

void ships_sail_together_as_sections_of_one(void) {
    set_stage();
    const int32_t middles[] = {0, -8, 8};
    vxs_body_id sections[3];
    for (int i = 0, first = (int)below(3), way = 1 + (int)below(2); i < 3; i++)
        sections[i] = add_raft(middles[(first + way * i) % 3]);
    vxs_body_id player = add_player(VEC(-11, FLOOR + 3, 0.5));
    vxs_vec3 middle = {0, FLOOR + 2, 0};
    double turn_rate = ONE_OF(0, 12);
    double walked = to_local(stage, sections[0], feet_of(player)).x;
    for (int tick = 0; tick < 90; tick++) {
        for (int i = 0; i < 3; i++) {
            vxs_vec3 arm = {feet_of(sections[i]).x - middle.x, 0, feet_of(sections[i]).z - middle.z};
            vxs_vec3 swung = turned_by(turn_rate / 20, arm);
            OK(vxs_body_set_velocity(stage, sections[i],
                                     VEC(2 + 20 * (swung.x - arm.x), 0, 20 * (swung.z - arm.z))));
            OK(vxs_platform_set_turn_rate(stage, sections[i], turn_rate));
        }
        middle.x += 0.1;
        STEER(player, .forward = 1, .yaw = 90 + state_of(stage, sections[0]).yaw);
        step(1);
        vxs_vec3 local = to_local(stage, sections[0], feet_of(player));
        if (tick > 10)
            NEAR(local.x - walked, 0.215, 1e-6);
        walked = local.x;
        for (int i = 0; i < 3; i++)
            CHECK(count_events(sections[i], VXS_EVENT_HIT) == 0);
    }

    /* They close up behind the one that runs aground. */
    for (int i = 0; i < 3; i++) {
        OK(vxs_platform_set_turn_rate(stage, sections[i], 0));
        OK(vxs_body_set_yaw(stage, sections[i], 0));
        OK(vxs_body_teleport(stage, sections[i], VEC(middles[i], FLOOR + 2, 20)));
        OK(vxs_body_set_velocity(stage, sections[i], VEC(7, 0, 0)));
    }
    fill(CELL(15, FLOOR, 10), CELL(15, FLOOR + 5, 30), STONE);
    step(20);
    for (int i = 0; i < 3; i++)
        NEAR(feet_of(sections[i]).x, middles[i] + 3, 1e-5);
}

void ships_have_a_dry_hold_and_leave_the_sea_whole(void) {
    set_stage();
    fill(CELL(-20, FLOOR, -20), CELL(20, FLOOR + 3, 20), WATER);
    fill(CELL(-2, FLOOR + 1, -3), CELL(2, FLOOR + 4, 3), STONE);
    fill(CELL(-1, FLOOR + 2, -2), CELL(1, FLOOR + 4, 2), VXS_AIR);
    fill(CELL(1, FLOOR + 2, 2), CELL(1, FLOOR + 2, 2), WATER);
    vxs_body_id player = add_player(VEC(0, FLOOR + 2, 0));
    vxs_body_id ship = detach(CELL(-3, FLOOR, -4), CELL(3, FLOOR + 5, 4));
    CHECK(block_at(CELL(0, FLOOR + 2, 0)) == WATER && block_at(CELL(-2, FLOOR + 4, 0)) == VXS_AIR);
    OK(vxs_body_set_velocity(stage, ship, VEC(5.1, 0, 0)));
    step(20);
    CHECK(is_on_ground(player) && !(state_of(stage, player).flags & VXS_FLAG_IN_WATER));
    CHECK(attach(ship));
    NEAR(feet_of(player).x, 5, 1e-9);
    CHECK(block_at(CELL(5, FLOOR + 2, 0)) == VXS_AIR && block_at(CELL(6, FLOOR + 2, 2)) == WATER);
    CHECK(block_at(CELL(2, FLOOR + 2, 0)) == WATER && block_at(CELL(3, FLOOR + 2, 0)) == STONE);
}

/* Shut, and with the next id open. */
static uint32_t define_door(const vxs_box *boxes) {
    uint32_t door = info_of(stage).block_count;
    for (uint32_t i = 0, id; i < 2; i++) {
        vxs_block_def def = vxs_default_block_def();
        def.name = i ? "door[open]" : "door[shut]";
        def.boxes = &boxes[i];
        def.box_count = 1;
        def.toggles_to = door + 1 - i;
        OK(vxs_define_block(stage, &def, &id));
    }
    return door;
}

void ships_dock_turned_with_their_stairs_and_doors(void) {
    set_stage();
    vxs_box boxes[] = {{{0, 0, 0}, {0.25, 1, 1}}, {{0, 0, 0}, {1, 1, 0.25}}};
    uint32_t door = define_door(boxes);
    vxs_body_id raft = add_raft(0);
    OK(vxs_platform_set_cell(stage, raft, CELL(7, 1, 0), door + 1));
    OK(vxs_platform_set_cell(stage, raft, CELL(7, 2, 0), door + 1));
    bool toggled;
    OK(vxs_platform_toggle_cell(stage, raft, CELL(7, 1, 0), &toggled));
    OK(vxs_body_set_yaw(stage, raft, 100));
    fill(CELL(3, FLOOR + 4, 3), CELL(3, FLOOR + 4, 3), SLAB);
    uint64_t before = hash_of(stage);
    CHECK(toggled && !attach(raft) && hash_of(stage) == before);
    fill(CELL(3, FLOOR + 4, 3), CELL(3, FLOOR + 4, 3), VXS_AIR);
    CHECK(attach(raft) && info_of(stage).body_count == 0);
    vxs_block_def def;
    OK(vxs_get_block_def(stage, block_at(CELL(3, FLOOR + 4, 3)), &def));
    CHECK(same_bits(&def.boxes->max, &boxes[1].max, sizeof(vxs_vec3)) && strcmp(def.name, "door[shut]") == 0);

    raft = detach(CELL(-4, FLOOR + 2, -4), CELL(3, FLOOR + 5, 3));
    OK(vxs_body_set_yaw(stage, raft, -90));
    CHECK(attach(raft) && block_at(CELL(3, FLOOR + 4, -4)) == door && info_of(stage).block_count == door + 4);
}

void ships_meet_rays_arrows_blocks_and_triggers(void) {
    set_stage();
    uint32_t trigger = DEFINE_LIKE(VXS_AIR, .trigger = true);
    vxs_body_id raft = add_raft(0);
    OK(vxs_platform_set_cell(stage, raft, CELL(6, 1, 4), STONE));
    OK(vxs_platform_set_cell(stage, raft, CELL(1, 1, 1), trigger));
    OK(vxs_body_set_yaw(stage, raft, 30));
    vxs_vec3 eye = to_world(stage, raft, VEC(1, 1.5, 4.5));
    vxs_hit hit;
    OK(vxs_raycast(stage, &(vxs_ray){eye, turned_by(30, VEC(1, 0, 0)), 20}, NULL, &hit));
    CHECK(hit.body == raft && hit.cell.x == 6 && hit.cell.y == 1 && hit.cell.z == 4);
    NEAR(hit.distance, 5, 1e-9);
    NEAR(hit.normal.z, -0.5, 1e-9);
    OK(vxs_raycast(stage, &(vxs_ray){eye, {0, 1, 0}, 20}, NULL, &hit));
    CHECK(!hit.found);

    vxs_body_id player = add_player(to_world(stage, raft, VEC(1.5, 1, 1.5)));
    bool fits[4];
    OK(vxs_platform_can_place(stage, raft, CELL(1, 2, 1), STONE, VXS_ALL_GROUPS, &fits[0]));
    OK(vxs_platform_can_place(stage, raft, CELL(2, 2, 1), STONE, VXS_ALL_GROUPS, &fits[1]));
    OK(vxs_can_place(stage, CELL(0, FLOOR + 2, 0), STONE, VXS_ALL_GROUPS, &fits[2]));
    OK(vxs_can_place(stage, CELL(4, FLOOR + 2, 4), STONE, VXS_ALL_GROUPS, &fits[3]));
    CHECK(!fits[0] && fits[1] && !fits[2] && fits[3]);

    vxs_body_id arrow = add_arrow(eye, turned_by(30, VEC(200, 0, 0)));
    OK(vxs_body_set_velocity(stage, raft, VEC(1, 0, 2)));
    OK(vxs_platform_set_turn_rate(stage, raft, 20));
    step(1);
    CHECK(only_event(arrow, VXS_EVENT_HIT).other == raft && only_event(arrow, VXS_EVENT_HIT).cell.x == 6);
    CHECK(only_event(player, VXS_EVENT_ENTER).other == raft &&
          only_event(player, VXS_EVENT_ENTER).cell.z == 1);
    vxs_vec3 stuck = to_local(stage, raft, feet_of(arrow));
    step(60);
    CHECK(events_of(stage).count == 0);
    OK(vxs_body_set_yaw(stage, raft, 0));
    NEAR(to_local(stage, raft, feet_of(arrow)).x, stuck.x, 1e-9);
    NEAR(to_local(stage, raft, feet_of(arrow)).z, stuck.z, 1e-9);
    OK(vxs_platform_set_cell(stage, raft, CELL(6, 1, 4), VXS_AIR));
    OK(vxs_platform_set_cell(stage, raft, CELL(1, 1, 1), VXS_AIR));
    step(1);
    CHECK(state_of(stage, arrow).stuck_in == 0 && only_event(player, VXS_EVENT_LEAVE).other == raft);
}

void ships_keep_what_is_dropped_or_unseated(void) {
    set_stage();
    vxs_body_id raft = add_raft(-20);
    vxs_body_id rider = add_player(VEC(0, FLOOR, 9));
    OK(vxs_body_mount(stage, rider, raft, VEC(2, 3, 0), false));
    OK(vxs_body_set_velocity(stage, raft, VEC(30, 0, 0)));
    OK(vxs_platform_set_turn_rate(stage, raft, 45));
    step(2);
    vxs_creature_def item = {feet_of(rider), .width = 0.2, .height = 0.2};
    OK(vxs_body_world_velocity(stage, rider, &item.velocity));
    item.own = (vxs_own_values){.mass = 1};
    OK(vxs_add_creature(stage, &item, &item.id));
    OK(vxs_body_dismount(stage, rider));
    step(20);
    for (vxs_body_id id = rider; id <= item.id; id++) {
        NEAR(to_local(stage, raft, feet_of(id)).x, 6, 1e-6);
        NEAR(to_local(stage, raft, feet_of(id)).z, 4, 1e-6);
    }
}

void ships_keep_what_is_shot_or_teleported(void) {
    set_stage();
    vxs_body_id raft = add_raft(-20);
    vxs_body_id archer = add_player(VEC(0, FLOOR, 9));
    OK(vxs_body_set_velocity(stage, raft, VEC(20, 0, 0)));
    OK(vxs_body_teleport(stage, archer, to_world(stage, raft, VEC(6, 2, 4))));
    vxs_creature_def arrow = {
        to_world(stage, raft, VEC(2, 2, 4)), .velocity = {0, 8, 0}, .width = 0.1, .height = 0.1,
        .locomotion = VXS_PROJECTILE,        .owner = archer};
    OK(vxs_add_creature(stage, &arrow, &arrow.id));
    step(30);
    NEAR(to_local(stage, raft, feet_of(archer)).x, 6, 1e-6);
    NEAR(to_local(stage, raft, feet_of(arrow.id)).x, 2, 1e-6);
}

void ships_have_a_crew_that_finds_its_way_and_opens_doors(void) {
    set_stage();
    vxs_box boxes[] = {{{0, 0, 0}, {0.125, 1, 1}}, {{0, 0, 0}, {1, 1, 0.125}}};
    uint32_t door = define_door(boxes);
    vxs_body_id raft = add_raft(-20);
    for (int32_t i = 0; i < 16; i++)
        OK(vxs_platform_set_cell(stage, raft, CELL(4, 1 + i / 8, i % 8), i % 8 == 6 ? door : STONE));
    vxs_body_id sailor = add_walker(to_world(stage, raft, VEC(1.5, 1, 1.5)), 0.6, 1.8);
    vxs_body_id mate = add_walker(to_world(stage, raft, VEC(1.5, 1, 4.5)), 0.6, 1.8);
    OK(vxs_body_set_velocity(stage, raft, VEC(3, 0.1, 0)));
    OK(vxs_platform_set_turn_rate(stage, raft, 40));
    step(5);
    vxs_path_options options = vxs_default_path_options();
    options.opens_doors = true;
    vxs_goal goal = {to_world(stage, raft, VEC(6.5, 1, 1.5)), 0};
    vxs_path path;
    OK(vxs_find_path(stage, sailor, &goal, &options, &path));
    CHECK(path.complete && path.count > 2);
    NEAR(path.points[0].x, feet_of(sailor).x, 1e-6);
    OK(vxs_creature_go_to(stage, sailor, &goal, &options));
    step(120);
    CHECK(only_event(sailor, VXS_EVENT_TOGGLE).other == raft && count_events(sailor, VXS_EVENT_ARRIVE) == 1);
    NEAR(to_local(stage, raft, feet_of(sailor)).x, 6.5, 0.5);
    NEAR(to_local(stage, raft, feet_of(sailor)).z, 1.5, 0.5);
    OK(vxs_creature_go_to(stage, mate, &(vxs_goal){.body = sailor}, &options));
    step(120);
    CHECK(count_events(mate, VXS_EVENT_ARRIVE) == 1 && to_local(stage, raft, feet_of(mate)).x > 5);

    OK(vxs_remove(stage, raft));
    step(1);
    CHECK(count_events(sailor, VXS_EVENT_NO_PATH) == 1);
}

void ships_are_refused_with_the_cause(void) {
    set_stage();
    vxs_body_id id;
    uint16_t cells[2] = {STONE, 999};
    GIVES(vxs_detach(stage, CELL(-30, 0, 0), CELL(34, 0, 0), &id), VXS_BAD_HULL_SIZE);
    GIVES(vxs_detach(stage, CELL(40, 0, 0), CELL(50, 0, 0), &id), VXS_CHUNK_MISSING);
    GIVES(vxs_add_platform(stage, &(vxs_platform_def){.size = {1.5, 1, 1}, .cells = cells}, &id),
          VXS_BAD_HULL_SIZE);
    GIVES(vxs_add_platform(stage, &(vxs_platform_def){.size = {2, 1, 1}, .cells = cells}, &id),
          VXS_UNKNOWN_BLOCK);
    vxs_body_id box = add_platform(VEC(0, 99, 0), VEC(1, 1, 1), VEC(0, 0, 0));
    vxs_body_id ship = detach(CELL(-30, FLOOR - 1, 0), CELL(33, FLOOR + 62, 0));
    GIVES(vxs_platform_set_cell(stage, box, CELL(0, 0, 0), STONE), VXS_NO_CELLS);
    GIVES(vxs_platform_set_cell(stage, ship, CELL(0, 0, 1), STONE), VXS_OUTSIDE_PLATFORM);
    GIVES(vxs_platform_set_turn_rate(stage, ship, NAN), VXS_BAD_TURN_RATE);
    GIVES(vxs_platform_get_cells(stage, ship, cells, 2), VXS_BUFFER_TOO_SMALL);

    static uint16_t all[64 * 64];
    uint32_t last;
    struct bytes snapshot = stored(stage, vxs_snapshot);
    OK(vxs_remove(stage, ship));
    OK(vxs_restore(stage, snapshot.data, snapshot.size));
    OK(vxs_platform_get_cells(stage, ship, all, COUNT_OF(all)));
    OK(vxs_platform_get_cell(stage, ship, CELL(63, 0, 0), &last));
    CHECK(all[63] == STONE && all[64] == VXS_AIR && last == STONE && state_of(stage, ship).width == 64);
    free(snapshot.data);
}

void solid_creatures_carry_and_bar_the_way(void) {
    set_stage();
    vxs_creature_def def = {{3, FLOOR + 2, 0}, .width = 2, .height = 2, .solid = true};
    vxs_body_id upper;
    vxs_body_id giant;
    OK(vxs_add_creature(stage, &def, &upper));
    def.position.y = FLOOR;
    OK(vxs_add_creature(stage, &def, &giant));
    vxs_body_id walker = add_player(VEC(0, FLOOR, 0));
    vxs_body_id passenger = add_player(VEC(3, FLOOR + 4, 0));
    STEER(walker, EAST);
    step(20);
    CHECK(feet_of(walker).x == 1.7 && feet_of(giant).x == 3);
    walk(giant, VEC(-1, 0, 0), 2);
    step(20);
    NEAR(feet_of(walker).x, -0.3, 1e-9);
    NEAR(feet_of(passenger).x, 1, 1e-9);
    CHECK(ground_of(passenger).platform == upper && ground_of(upper).platform == giant);
}
