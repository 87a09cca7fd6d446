/* Past each limit, and for each kind of bad argument, comes its own status and no change. */
#include "support/refusal.h"
#include "tests.h"

static void refuse_body_number(double bad) {
    vxs_vec3 vec = {0, bad, 0};
    vxs_body_id id;
    REFUSES(vxs_add_player(world, &(vxs_player_def){.position = vec}, &id), VXS_BAD_POSITION);
    REFUSES(vxs_add_player(world, &(vxs_player_def){.velocity = vec}, &id), VXS_BAD_VELOCITY);
    REFUSES(vxs_add_player(world, &(vxs_player_def){.yaw = bad}, &id), VXS_BAD_YAW);
    REFUSES(vxs_add_creature(world, CREATURE(.width = bad, .height = 1), &id), VXS_BAD_WIDTH);
    REFUSES(vxs_add_creature(world, CREATURE(.width = 1, .height = bad), &id), VXS_BAD_HEIGHT);
    REFUSES(vxs_body_set_position(world, player, (vxs_vec3){0, 0, bad}), VXS_BAD_POSITION);
    REFUSES(vxs_body_set_velocity(world, player, (vxs_vec3){bad, 0, 0}), VXS_BAD_VELOCITY);
    REFUSES(vxs_body_set_yaw(world, player, bad), VXS_BAD_YAW);
    REFUSES(vxs_player_steer(world, player, &(vxs_controls){.forward = bad}), VXS_BAD_WISH);
    REFUSES(vxs_player_steer(world, player, &(vxs_controls){.forward = 1, .yaw = bad}), VXS_BAD_YAW);
    REFUSES(vxs_creature_steer(world, creature, &(vxs_steering){.wish = vec}), VXS_BAD_WISH);
    REFUSES(vxs_creature_steer(world, creature, &(vxs_steering){.speed = bad}), VXS_BAD_SPEED);
    REFUSES(vxs_creature_steer(world, creature, &(vxs_steering){.slide_drag = bad}), VXS_BAD_DRAG);
}

static void refuse_query_number(double bad) {
    vxs_vec3 vec = {0, bad, 0};
    vxs_move_result move;
    vxs_hit hit;
    vxs_box box;
    vxs_push_body cylinder = {origin, 1, 1};
    double number;
    bool flag;
    REFUSES(vxs_move_box(world, unit, vec, &move), VXS_BAD_DELTA);
    REFUSES(vxs_move_box(world, (vxs_box){origin, vec}, origin, &move), VXS_BAD_BOX);
    REFUSES(vxs_overlaps_blocks(world, (vxs_box){vec, vec}, &flag), VXS_BAD_BOX);
    REFUSES(vxs_feet_in_liquid(world, vec, &flag), VXS_BAD_POINT);
    REFUSES(vxs_raycast(world, &(vxs_ray){vec, unit.max, 1}, NULL, &hit), VXS_BAD_POINT);
    REFUSES(vxs_raycast(world, &(vxs_ray){origin, unit.max, bad}, NULL, &hit), VXS_BAD_DISTANCE);
    GIVES(vxs_block_containing(vec, &(vxs_cell){0, 0, 0}), VXS_BAD_POINT);
    GIVES(vxs_box_at(origin, bad, 1, &box), VXS_BAD_SIZE);
    GIVES(vxs_lying_box_at(origin, bad, 1, 1, NULL, &box), VXS_BAD_YAW);
    GIVES(vxs_slide_keep(bad, 1, 1, NULL, &number), VXS_BAD_SLIPPERINESS);
    GIVES(vxs_slide_keep(1, bad, 1, NULL, &number), VXS_BAD_DRAG);
    GIVES(vxs_slide_keep(1, 1, bad, NULL, &number), VXS_BAD_DT);
    GIVES(vxs_sin_cos_degrees(bad, &number, &number), VXS_BAD_YAW);
    GIVES(vxs_push_between(&cylinder, &(vxs_push_body){origin, bad, 1}, NULL, &box.min), VXS_BAD_SIZE);
    GIVES(vxs_push_between(&cylinder, &cylinder, &vec, &box.min), VXS_BAD_POINT);
    GIVES(vxs_push_passing(origin, vec, &box.min), VXS_BAD_POINT);
    GIVES(vxs_push_player_velocity(vec, NULL, &box.min), VXS_BAD_POINT);
    GIVES(vxs_push_player(vec, NULL, &cylinder), VXS_BAD_POINT);
}

static void refuse_definition_number(double bad) {
    for (size_t i = 0; i < 8; i++) {
        double n[] = {1, 1, 1, 1, 1, 1, 1, 1};
        n[i] = bad;
        vxs_block_def def = {
            n[0],          n[1],           n[2],           n[3],
            n[4],          .bounce = n[5], .flow.z = n[6], .boxes = &(vxs_box){origin, {1, n[7], 1}},
            .box_count = 1};
        REFUSES(vxs_define_block(world, &def, &(uint32_t){0}),
                i < 7 ? VXS_BAD_BLOCK_PROPERTY : VXS_BAD_BLOCK_BOXES);
    }
    for (int32_t i = 0; i < (int32_t)(sizeof(vxs_rules) / sizeof bad); i++) {
        vxs_rules rules = vxs_default_rules();
        memcpy((uint8_t *)&rules + (size_t)i * sizeof bad, &bad, sizeof bad);
        CHECK(vxs_first_bad_rule(&rules) == i);
        REFUSES(vxs_set_rules(world, &rules), VXS_BAD_RULE);
    }
}

void refuses_bad_numbers(void) {
    set_up();
    const double numbers[] = {NAN, INFINITY, -INFINITY, 1.1e9, -1e300};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        refuse_body_number(numbers[i]);
        refuse_query_number(numbers[i]);
        refuse_definition_number(numbers[i]);
    }
    vxs_world_dispose(world);
}

void refuses_what_is_not_there(void) {
    set_up();
    uint32_t id;
    uint16_t ids[VXS_CHUNK_CELLS] = {[VXS_CHUNK_CELLS - 1] = 2};
    vxs_cell cell = {0, 0, 0};
    vxs_steering steering = vxs_default_steering();
    vxs_rules rules = vxs_default_rules();
    rules.tick_rate = 60;
    rules.tick_duration = 0.5;
    REFUSES(vxs_set_rules(world, &rules), VXS_BAD_TICK_RATE);
    REFUSES(vxs_set_block(world, cell, 2), VXS_UNKNOWN_BLOCK);
    REFUSES(vxs_set_chunk(world, cell, ids), VXS_UNKNOWN_BLOCK);
    REFUSES(vxs_get_chunk(world, (vxs_cell){INT32_MAX, 0, 0}, ids), VXS_CHUNK_MISSING);
    REFUSES(vxs_fill(world, (vxs_cell){1, 0, 0}, cell, 1), VXS_BAD_CORNERS);
    REFUSES(vxs_remove(world, 3), VXS_UNKNOWN_BODY);
    REFUSES(vxs_creature_steer(world, player, &steering), VXS_WRONG_KIND);
    REFUSES(vxs_player_set_mode(world, creature, 0), VXS_WRONG_KIND);
    REFUSES(vxs_player_set_mode(world, player, 3), VXS_BAD_CHOICE);
    REFUSES(vxs_creature_set_pose(world, creature, 2), VXS_BAD_CHOICE);
    REFUSES(vxs_add_creature(world, CREATURE(.width = 1, .height = 1, .locomotion = VXS_CART + 1), &id),
            VXS_BAD_CHOICE);
    REFUSES(vxs_add_player(world, &(vxs_player_def){.id = creature}, &id), VXS_BAD_ID);
    REFUSES(vxs_raycast(world, &(vxs_ray){origin, origin, 1}, NULL, &(vxs_hit){.found = false}),
            VXS_BAD_DIRECTION);
    REFUSES(vxs_loaded_chunks(world, &(vxs_chunk_info){.version = 0}, 1), VXS_BUFFER_TOO_SMALL);

    REFUSES(vxs_step(NULL, 1), VXS_NULL_ARGUMENT);
    REFUSES(vxs_remove(NULL, player), VXS_NULL_ARGUMENT);
    REFUSES(vxs_add_player(world, NULL, &id), VXS_NULL_ARGUMENT);
    REFUSES(vxs_add_player(world, &(vxs_player_def){.id = 0}, NULL), VXS_NULL_ARGUMENT);
    REFUSES(vxs_move_box(world, unit, origin, NULL), VXS_NULL_ARGUMENT);
    REFUSES(vxs_restore(world, NULL, 0), VXS_NULL_ARGUMENT);
    vxs_world_dispose(NULL);
    CHECK(strcmp(vxs_status_message(VXS_STATUS_COUNT), vxs_status_message(VXS_OK)) != 0);
    vxs_world_dispose(world);
}

void refuses_just_past_each_limit(void) {
    set_up();
    vxs_hit hit;
    vxs_move_result move;
    uint32_t id;
    vxs_cell first = {VXS_MIN_CELL, 0, VXS_MIN_CELL};
    vxs_cell last = {VXS_MAX_CELL, 255, VXS_MAX_CELL};
    OK(vxs_set_block(world, first, 1));
    OK(vxs_set_block(world, last, 1));
    REFUSES(vxs_set_block(world, (vxs_cell){VXS_MIN_CELL - 1, 0, 0}, 1), VXS_OUTSIDE_WORLD);
    REFUSES(vxs_set_block(world, (vxs_cell){0, 256, 0}, 1), VXS_OUTSIDE_WORLD);
    REFUSES(vxs_fill(world, first, last, 1), VXS_FILL_TOO_LARGE);
    REFUSES(vxs_fill(world, (vxs_cell){0, 0, 0}, (vxs_cell){4096, 0, 4095}, 1), VXS_FILL_TOO_LARGE);
    REFUSES(vxs_step(world, VXS_MAX_STEP_TICKS + 1), VXS_BAD_TICKS);

    OK(vxs_raycast(world, &(vxs_ray){{0, 300, 0}, unit.max, 1024}, NULL, &hit));
    REFUSES(vxs_raycast(world, &(vxs_ray){origin, unit.max, nextafter(1024, 2000)}, NULL, &hit),
            VXS_BAD_DISTANCE);
    OK(vxs_move_box(world, unit, (vxs_vec3){1024, 1024, -1024}, &move));
    REFUSES(vxs_move_box(world, unit, (vxs_vec3){0, 0, nextafter(-1024, -2000)}, &move), VXS_BAD_DELTA);
    OK(vxs_add_creature(world, CREATURE({0, -256, 0}, {1000, 0, -1000}, .width = 16, .height = 0.01), &id));
    REFUSES(vxs_add_creature(world, CREATURE(.width = nextafter(16, 17), .height = 1), &id), VXS_BAD_WIDTH);
    REFUSES(vxs_body_set_position(world, id, (vxs_vec3){0, -256.001, 0}), VXS_BAD_POSITION);
    REFUSES(vxs_body_set_velocity(world, id, (vxs_vec3){0, 0, nextafter(1000, 2000)}), VXS_BAD_VELOCITY);
    OK(vxs_add_player(world, &(vxs_player_def){.id = UINT32_MAX - 1}, &id));
    REFUSES(vxs_add_player(world, &(vxs_player_def){.id = 0}, &id), VXS_OUT_OF_IDS);

    vxs_box boxes[VXS_MAX_BLOCK_BOXES + 1];
    for (size_t i = 0; i < COUNT_OF(boxes); i++)
        boxes[i] = unit;
    char name[VXS_MAX_NAME_BYTES + 2] = {0};
    memset(name, 'a', VXS_MAX_NAME_BYTES + 1);
    vxs_block_def block = {1, 1, 1, 1, 1, .name = name, boxes, .box_count = VXS_MAX_BLOCK_BOXES};
    REFUSES(vxs_define_block(world, &block, &id), VXS_BAD_NAME);
    block.name++;
    OK(vxs_define_block(world, &block, &id));
    block.box_count++;
    REFUSES(vxs_define_block(world, &block, &id), VXS_BAD_BLOCK_BOXES);
    block = vxs_default_block_def();
    while (id < VXS_MAX_BLOCK_TYPES)
        OK(vxs_define_block(world, &block, &id));
    REFUSES(vxs_define_block(world, &block, &id), VXS_TOO_MANY_BLOCK_TYPES);
    OK(vxs_set_block(world, last, VXS_MAX_BLOCK_TYPES));
    check_sound(world);
    vxs_world_dispose(world);
}

/* Ids are only for reading. Writing them loses bodies, but must not hang or reach outside the arrays. */
void survives_written_ids(void) {
    set_up();
    vxs_body_arrays arrays;
    for (int round = 0; round < 500; round++) {
        while (info_of(world).body_count < 8)
            OK(vxs_add_player(world, &(vxs_player_def){.id = 0}, &(vxs_body_id){0}));
        for (uint32_t last = 7; last > 0; last--) {
            OK(vxs_open_arrays(world, &arrays));
            arrays.id[last] = roll();
            OK(vxs_remove(world, arrays.id[0]));
        }
    }
    vxs_body_id id;
    OK(vxs_add_player(world, &(vxs_player_def){.position = {7, 0, 0}}, &id));
    CHECK(state_of(world, id).position.x == 7);
    vxs_world_dispose(world);
}

void resets_garbage_in_the_arrays(void) {
    set_up();
    vxs_body_arrays a;
    OK(vxs_open_arrays(world, &a));
    void *columns[] = {a.position, a.velocity, a.last_move, a.wish,  a.landing_speed, a.speed, a.slide_drag,
                       a.yaw,      a.width,    a.height,    a.flags, a.buttons,       a.traits};
    for (size_t column = 0; column < COUNT_OF(columns); column++) {
        vxs_body_id culprit = 0;
        size_t size = column < 10 ? sizeof(double) : sizeof(uint16_t);
        OK(vxs_open_arrays(world, &a));
        memset(columns[column], 0xFF, size);
        OK(vxs_step(world, 1));
        memset(columns[column], 0xFF, size);
        CHECK(vxs_close_arrays(world, &culprit) != VXS_OK && culprit == player);
        OK(vxs_close_arrays(world, NULL));
        CHECK(isfinite(state_of(world, player).position.x));
    }
    check_sound(world);
    vxs_world_dispose(world);
}
