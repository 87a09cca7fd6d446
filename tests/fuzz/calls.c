/* Any sequence of calls: a refused one changes nothing, and the world stays sound. */
#include "input.h"

#define MAX_CALLS 100

static struct run {
    struct heap heap;
    vxs_world *world;
    struct bytes snapshot;
    bool stepped;   /* in this call, which may then fail half way */
    bool scribbled; /* the open arrays hold values that no call has checked yet */
    bool abused;    /* a column for reading was written, and so only safety is promised */
} run;

static union {
    bool flag;
    uint32_t word;
    double numbers[2];
    vxs_cell cell;
    vxs_vec3 vec;
    vxs_box boxes[VXS_MAX_BLOCK_BOXES];
    vxs_move_result move;
    vxs_surface surface;
    vxs_senses senses;
    vxs_body_state state;
    vxs_block_def block;
    vxs_hit hit;
    vxs_push_body cylinder;
    vxs_chunk_info chunks[64];
    uint16_t ids[VXS_CHUNK_CELLS];
    double pack[VXS_MAX_DATA];
    vxs_rules rules;
    vxs_controls controls;
    vxs_ground ground;
    const vxs_body_id *bodies;
} out;

static vxs_body_id body(void) {
    return word() + 1;
}

static vxs_rules some_rules(void) {
    vxs_rules rules = vxs_default_rules();
    if (run.world)
        OK(vxs_get_rules(run.world, &rules));
    for (int changes = byte() % 4; changes > 0; changes--) {
        size_t offset = byte() % (sizeof rules / sizeof(double)) * sizeof(double);
        memcpy((uint8_t *)&rules + offset, &(double){number()}, sizeof(double));
    }
    return rules;
}

static vxs_status define_block(vxs_world *world) {
    vxs_block_def def = vxs_default_block_def();
    for (int changes = byte() % 4; changes > 0; changes--) {
        double *numbers[] = {&def.liquid_factor, &def.slowdown,  &def.surface_speed, &def.surface_jump,
                             &def.slipperiness,  &def.bounce,    &def.flow.x,        &def.flow.y,
                             &def.toggles_to,    &def.path_cost, &def.rail_speed};
        double *changed = numbers[byte() % COUNT_OF(numbers)];
        *changed = number();
    }
    def.name = flag() ? "named" : NULL;
    def.trigger = flag();
    def.liquid = flag();
    def.climbable = flag();
    vxs_box boxes[VXS_MAX_BLOCK_BOXES];
    if (flag()) {
        def.boxes = def.hit_boxes = boxes;
        def.box_count = integer();
        def.hit_box_count = def.box_count - (flag() && def.box_count > INT32_MIN);
        for (int32_t i = 0; i < def.box_count && i < VXS_MAX_BLOCK_BOXES; i++)
            boxes[i] = box();
    }
    return vxs_define_block(world, &def, &out.word);
}

static vxs_status set_chunk(vxs_world *world) {
    uint16_t ids[] = {(uint16_t)word(), (uint16_t)word()};
    size_t period = byte() + 1U;
    for (size_t i = 0; i < VXS_CHUNK_CELLS; i++)
        out.ids[i] = ids[i % period == 0];
    return vxs_set_chunk(world, cell(), out.ids);
}

static const vxs_rules *some_own_rules(void) {
    static vxs_rules rules;
    rules = vxs_inherited_rules();
    for (int changes = byte() % 4; changes > 0; changes--)
        *rule_in(&rules, byte() % RULES_IN_ALL) = number();
    return flag() ? &rules : NULL;
}

static vxs_own_values some_own_values(void) {
    static const double data[VXS_MAX_DATA] = {1, -2};
    return flag() ? (vxs_own_values){number(), word(), word(), some_own_rules(), data, word(), flag()}
                  : (vxs_own_values){.mass = 0};
}

static vxs_status add_creatures(vxs_world *world) {
    vxs_creature_def def = {vec(),  vec(),  number(), word(),   flag(), flag(), some_own_values(),
                            word(), word(), number(), number(), flag(), word()};
    vxs_status status = vxs_add_creature(world, &def, &out.word);
    double gap = number() / 8;
    for (uint32_t more = status == VXS_OK && !def.id ? byte() % 100U : 0; more > 0; more--) {
        def.position.x += gap;
        if (info_of(world).body_count < 200)
            vxs_add_creature(world, &def, &out.word);
    }
    return status;
}

static vxs_status scribble(vxs_world *world) {
    vxs_body_arrays a;
    OK(vxs_open_arrays(world, &a));
    if (a.count == 0)
        return VXS_OK;
    uint32_t i = byte() % a.count;
    double *numbers[] = {&a.position[i].x,    &a.position[i].y, &a.position[i].z, &a.velocity[i].x,
                         &a.velocity[i].y,    &a.wish[i].x,     &a.wish[i].y,     &a.wish[i].z,
                         &a.speed[i],         &a.slide_drag[i], &a.yaw[i],        &a.last_move[i].x,
                         &a.landing_speed[i], &a.width[i],      &a.height[i]};
    uint16_t *bits[] = {&a.buttons[i], &a.flags[i], &a.traits[i]};
    uint32_t column = byte() % 19U;
    if (column < 15)
        *numbers[column] = number();
    else if (column < 18)
        raw(bits[column - 15], sizeof(uint16_t));
    else
        a.id[i] = word();
    run.abused |= column > 10 && column != 15;
    run.scribbled = true;
    return VXS_OK;
}

static vxs_status change(vxs_world *world) {
    vxs_rules rules;
    switch (byte() % 24) {
    case 0:
        return define_block(world);
    case 1:
        return vxs_set_block(world, cell(), word());
    case 2:
        return vxs_fill(world, cell(), cell(), word());
    case 3:
        return set_chunk(world);
    case 4:
        return vxs_unload_chunk(world, cell());
    case 5:
        return vxs_add_player(
            world,
            &(vxs_player_def){vec(), vec(), number(), word(), flag(), flag(), some_own_values(), word()},
            &out.word);
    case 6:
        return add_creatures(world);
    case 7:
        return vxs_remove(world, body());
    case 8:
        return vxs_player_steer(world, body(),
                                &(vxs_controls){number(), number(), number(), flag(), flag(), flag(), flag(),
                                                flag(), flag(), number(), word()});
    case 9:
        return vxs_creature_steer(world, body(),
                                  &(vxs_steering){vec(), number(), number(), flag(), flag(), flag(), flag()});
    case 10:
        return vxs_body_set_position(world, body(), vec());
    case 11:
        return vxs_body_set_velocity(world, body(), vec());
    case 12:
        return vxs_body_set_on_ground(world, body(), flag());
    case 13:
        return vxs_body_set_yaw(world, body(), number());
    case 14:
        return vxs_player_set_mode(world, body(), word());
    case 15:
        return vxs_creature_set_pose(world, body(), word());
    case 16:
        return vxs_body_unstick(world, body(), &out.flag);
    case 17:
        rules = some_rules();
        return vxs_set_rules(world, &rules);
    case 18:
        run.heap.failing = 0;
        free(run.snapshot.data);
        run.snapshot = stored(world, vxs_snapshot);
        return VXS_OK;
    case 19:
        return vxs_restore(world, run.snapshot.data, run.snapshot.size);
    case 20:
        return scribble(world);
    case 21:
        vxs_close_arrays(world, &out.word);
        run.scribbled = false;
        return VXS_OK;
    default:
        run.stepped = true;
        return vxs_step(world, byte() % 6U);
    }
}

/* Tags rise from the start of any part. */
static vxs_status unpack(vxs_world *world) {
    static const uint32_t starts[] = {0,   0,   16,   48,    80,    96,      112,    128,
                                      256, 512, 1024, 65536, 65600, 1 << 20, 1 << 21};
    uint32_t count = byte() % COUNT_OF(out.pack);
    double tag = starts[byte() % COUNT_OF(starts)] - 1.0;
    for (uint32_t i = 0; i < count; i++)
        out.pack[i] = i % 2 == 0 ? tag += 1 + byte() % 40U * flag() : flag() ? number() : word();
    return vxs_body_unpack(world, body(), out.pack, count);
}

static const vxs_route *some_route(void) {
    static vxs_vec3 points[VXS_MAX_ROUTE_POINTS];
    static vxs_route route;
    route = (vxs_route){points, word(), number(), number(), number(), word()};
    for (uint32_t i = 0; i < route.count && i < COUNT_OF(points); i++)
        points[i] = vec();
    return flag() ? &route : NULL;
}

static vxs_status change_parts(vxs_world *world) {
    switch (byte() % 18) {
    case 0:
        return vxs_body_set_mass(world, body(), number());
    case 1:
        return vxs_body_set_groups(world, body(), word(), word());
    case 2:
        return vxs_body_set_reports_events(world, body(), flag());
    case 3:
        return vxs_creature_set_locomotion(world, body(), word());
    case 4:
        return vxs_add_platform(
            world, &(vxs_platform_def){vec(), vec(), vec(), some_own_values(), word(), word(), some_route()},
            &out.word);
    case 5:
        return vxs_platform_set_route(world, body(), some_route());
    case 6:
        return vxs_platform_set_block(world, body(), word());
    case 7:
        return vxs_body_teleport(world, body(), vec());
    case 8:
        return vxs_body_apply_impulse(world, body(), vec());
    case 9:
        return vxs_body_resize(world, body(), number(), number(), &out.flag);
    case 10:
        return vxs_creature_set_owner(world, body(), word());
    case 11:
        return unpack(world);
    case 12:
        return vxs_body_set_rules(world, body(), some_own_rules());
    case 13:
        return vxs_body_set_data(world, body(), (const double[VXS_MAX_DATA]){number(), number()}, word());
    case 14:
        return vxs_body_mount(world, body(), body(), vec(), flag());
    case 15:
        return vxs_body_dismount(world, body());
    case 16:
        return vxs_unstick_within(world, box());
    default:
        return vxs_set_tick(world, fabs(number()));
    }
}

static vxs_status add_ship(vxs_world *world) {
    vxs_platform_def def = {
        vec(),    vec(), {1 + byte() % 40U, 1 + byte() % 4U, 1 + byte() % 20U}, .cells = out.ids, number(),
        number(), word()};
    size_t period = byte() + 1U;
    for (size_t i = 0; i < VXS_CHUNK_CELLS; i++)
        out.ids[i] = i % period == 0;
    return vxs_add_platform(world, &def, &(vxs_body_id){0});
}

static vxs_status travel(vxs_world *world) {
    vxs_path_options options = vxs_default_path_options();
    if (flag())
        options = (vxs_path_options){number(), number(), number(), number(), flag(), flag()};
    switch (byte() % 10) {
    case 0:
        return add_ship(world);
    case 1:
        return vxs_detach(world, cell(), cell(), &out.word);
    case 2:
        run.stepped = true;
        return vxs_platform_attach(world, body(), &out.flag);
    case 3:
        return vxs_platform_set_turn_rate(world, body(), number());
    case 4:
        return vxs_platform_set_cell(world, body(), cell(), word());
    case 5:
        return vxs_platform_toggle_cell(world, body(), cell(), &out.flag);
    case 6:
        return vxs_toggle_block(world, cell(), &out.flag);
    case 7:
        return vxs_find_path(world, body(), &(vxs_goal){vec(), word()}, &options, &(vxs_path){.count = 0});
    case 8:
        return vxs_creature_get_path(world, body(), &(vxs_path){.count = 0});
    default:
        return vxs_creature_go_to(world, body(), &(vxs_goal){vec(), word()}, &options);
    }
}

static vxs_status ask_parts(vxs_world *world) {
    uint32_t count;
    switch (byte() % 12) {
    case 0:
        return vxs_body_get_rules(world, body(), &out.rules);
    case 1:
        return vxs_body_get_data(world, body(), out.pack, &count);
    case 2:
        return vxs_player_get_controls(world, body(), &out.controls);
    case 3:
        return vxs_body_pack(world, body(), out.pack, COUNT_OF(out.pack), &count);
    case 4:
        return (flag() ? vxs_bodies_to_pack : vxs_riders)(world, &out.bodies, &count);
    case 5:
        return vxs_player_eye_height(world, body(), out.numbers);
    case 6:
        return vxs_body_ground(world, body(), &out.ground);
    case 7:
        return vxs_body_world_velocity(world, body(), &out.vec);
    case 8:
        return vxs_platform_get_route(world, body(), (vxs_vec3[VXS_MAX_ROUTE_POINTS]){{0, 0, 0}},
                                      &(vxs_route){.count = 0});
    case 9:
        return flag() ? vxs_bodies_in(world, box(), word(), &out.bodies, &count)
                      : vxs_bodies_near(world, vec(), number(), word(), &out.bodies, &count);
    case 10:
        return vxs_can_place(world, cell(), word(), word(), &out.flag);
    default:
        return vxs_check_snapshot(world, run.snapshot.data, run.snapshot.size);
    }
}

static vxs_status ask(vxs_world *world) {
    uint32_t count;
    switch (byte() % 20) {
    case 0:
        return vxs_move_box(world, box(), vec(), &out.move);
    case 1:
        return vxs_overlaps_blocks(world, box(), &out.flag);
    case 2:
        return vxs_touches_climbable(world, box(), &out.flag);
    case 3:
        return vxs_clings_to_wall(world, box(), &out.flag);
    case 4:
        return vxs_slowdown_inside(world, box(), out.numbers);
    case 5:
        return vxs_surface_under(world, vec(), &out.surface);
    case 6:
        return vxs_feet_in_liquid(world, vec(), &out.flag);
    case 7:
        return vxs_is_solid_at(world, cell(), &out.flag);
    case 8:
        return vxs_is_water_at(world, cell(), &out.flag);
    case 9:
        return vxs_liquid_factor_at(world, cell(), out.numbers);
    case 10:
        return vxs_collision_boxes_at(world, cell(), out.boxes, &count);
    case 11:
        return vxs_raycast(world, &(vxs_ray){vec(), vec(), number()}, NULL, &out.hit);
    case 12:
        return vxs_raycast(world, &(vxs_ray){vec(), vec(), number()},
                           &(vxs_ray_filter){byte() % 17U, word(), word()}, &out.hit);
    case 13:
        return vxs_get_block(world, cell(), &out.word);
    case 14:
        return vxs_get_chunk(world, cell(), out.ids);
    case 15:
        return vxs_get_block_def(world, word(), &out.block);
    case 16:
        return vxs_loaded_chunks(world, out.chunks, COUNT_OF(out.chunks));
    case 17:
        return vxs_body_get(world, body(), &out.state);
    case 18:
        return vxs_body_senses(world, body(), &out.senses);
    default:
        return vxs_body_push(world, body(), &out.vec);
    }
}

static vxs_status compute(vxs_world *world) {
    (void)world;
    vxs_rules rules = some_rules();
    switch (byte() % 8) {
    case 0:
        return vxs_block_containing(vec(), &out.cell);
    case 1:
        return vxs_lying_box_at(vec(), number(), number(), number(), &rules, out.boxes);
    case 2:
        return vxs_slide_keep(number(), number(), number(), &rules, out.numbers);
    case 3:
        return vxs_sin_cos_degrees(number(), out.numbers, out.numbers + 1);
    case 4:
        return vxs_push_between(&(vxs_push_body){vec(), number(), number()},
                                &(vxs_push_body){vec(), number(), number()}, NULL, &out.vec);
    case 5:
        return vxs_push_passing(vec(), vec(), &out.vec);
    case 6:
        return vxs_push_player_velocity(vec(), &rules, &out.vec);
    default:
        return vxs_push_player(vec(), &rules, &out.cylinder);
    }
}

static void call_once(vxs_world *world) {
    /* Hashing checks the open arrays, which would hide a call that forgets to. */
    bool compares = !run.scribbled;
    uint64_t before = compares ? hash_of(world) : 0;
    uint8_t choice = byte();
    run.heap.failing = choice >= 240 ? run.heap.allocations + choice % 4U + 1 : 0;
    vxs_status (*const calls[])(vxs_world *) = {change, change,    change,  change_parts, change_parts,
                                                ask,    ask_parts, compute, travel};
    vxs_status (*call)(vxs_world *) = calls[choice % COUNT_OF(calls)];
    run.stepped = false;
    vxs_status status = call(world);
    run.heap.failing = 0;
    CHECK(status < VXS_STATUS_COUNT);
    if (compares && !run.stepped &&
        (status != VXS_OK || (call != change && call != change_parts && call != travel)))
        CHECK(hash_of(world) == before);
    CHECK(info_of(world).memory_used == run.heap.bytes && run.heap.bytes <= FUZZ_MEMORY);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input.next = data;
    input.end = data + size;
    run = (struct run){.world = NULL};
    vxs_world_def def = def_on(&run.heap);
    def.memory_limit = FUZZ_MEMORY;
    def.min_y = -16 * (byte() % 2);
    def.height = 16 * (1 + byte() % 3) - def.min_y;
    def.rules = some_rules();
    if (vxs_world_create(&def, &run.world) != VXS_OK)
        return 0;

    /* Ground and bodies to start from, which the fuzzer would take long to find. */
    vxs_block_def stone = vxs_default_block_def();
    OK(vxs_define_block(run.world, &stone, &out.word));
    OK(vxs_fill(run.world, (vxs_cell){0, 0, 0}, (vxs_cell){7, 0, 7}, 1));
    OK(vxs_add_player(run.world, &(vxs_player_def){.position = {2, 1, 2}}, &out.word));
    OK(vxs_add_creature(run.world, &(vxs_creature_def){{3, 1, 2}, .width = 1, .height = 1}, &out.word));
    vxs_platform_def raft = {{2, 0.5, 2}, {1, 1, 0}, .size = {2, 0.5, 2}};
    if (flag())
        OK(vxs_add_platform(run.world, &raft, &out.word));

    for (int calls = 0; calls < MAX_CALLS && input.next < input.end; calls++)
        call_once(run.world);
    vxs_close_arrays(run.world, NULL);
    if (!run.abused)
        check_sound(run.world);
    vxs_world_dispose(run.world);
    free(run.snapshot.data);
    CHECK(run.heap.bytes == 0);
    return 0;
}
