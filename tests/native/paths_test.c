/* Paths and doors. No test here trusts the planner: goals come from wandering, and results from a fresh copy.
 */
#include "support/heap.h"
#include "support/stage.h"
#include "support/stored.h"
#include "tests.h"

enum { SIDE = 24, LAVA = SLAB + 1, LADDER, DOOR, OPEN_DOOR, MUD, FIRST_SHAPE, SHAPES = 8 };

static const double sizes[][2] = {{0.6, 1.8}, {0.9, 0.9}, {1.4, 2.7}};

static void define_blocks(void) {
    static const vxs_box panels[] = {{{0, 0, 0}, {0.1875, 1, 1}}, {{0, 0, 0}, {1, 1, 0.1875}}};
    static const vxs_box shapes[SHAPES][2] = {
        {{{0, 0, 0}, {1, 0.5, 1}}, {{0.5, 0.5, 0}, {1, 1, 1}}},
        {{{0, 0, 0}, {1, 0.5, 1}}, {{0, 0.5, 0}, {1, 1, 0.5}}},
        {{{0, 0.5, 0}, {1, 1, 1}}},
        {{{0.375, 0, 0.375}, {0.625, 1.5, 0.625}}},
        {{{0, 0, 0.375}, {1, 1.5, 0.625}}},
        {{{0, 0, 0}, {1, 0.0625, 1}}},
        {{{0, 0, 0.8125}, {1, 1, 1}}},
        {{{0, 0.8125, 0}, {1, 1, 1}}},
    };
    for (uint32_t id = LAVA, given; id < FIRST_SHAPE + SHAPES; id++) {
        vxs_block_def def = vxs_default_block_def();
        def.liquid = def.ignites = id == LAVA;
        def.climbable = id == LADDER;
        def.toggles_to = id == DOOR || id == OPEN_DOOR ? DOOR + OPEN_DOOR - id : def.toggles_to;
        def.path_cost = id == MUD ? 6 : 0;
        if (id != LAVA && id != MUD) {
            def.boxes = id < FIRST_SHAPE ? &panels[id == OPEN_DOOR] : shapes[id - FIRST_SHAPE];
            def.box_count = id == FIRST_SHAPE || id == FIRST_SHAPE + 1 ? 2 : 1;
        }
        OK(vxs_define_block(stage, &def, &given));
    }
}

static void set_yard(void) {
    set_stage();
    vxs_rules rules = one_in(2) ? vxs_default_rules() : vxs_classic_rules();
    OK(vxs_set_rules(stage, &rules));
    define_blocks();
    fill(CELL(-1, FLOOR, -1), CELL(SIDE, FLOOR + 12, SIDE), STONE);
    fill(CELL(0, FLOOR, 0), CELL(SIDE - 1, FLOOR + 12, SIDE - 1), VXS_AIR);
}

static uint32_t any_clutter(void) {
    return one_in(3) ? STONE : one_in(8) ? SLAB : FIRST_SHAPE + below(SHAPES);
}

/* Heaps, beams, pits, lava, ponds, and towers with ladders. */
static void set_cluttered_yard(void) {
    set_yard();
    uint32_t percent = 10 + below(30);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        vxs_cell at = {i % SIDE, FLOOR, i / SIDE};
        for (bool heaps = below(100) < percent; heaps && at.y < FLOOR + 3; heaps = one_in(3), at.y++)
            fill(at, at, any_clutter());
        at.y = one_in(2) ? FLOOR + whole(2, 3) : FLOOR - 1;
        if (one_in(14))
            fill(at, at, at.y > FLOOR ? any_clutter() : (uint32_t)ONE_OF(LAVA, VXS_AIR, VXS_AIR, MUD));
    }
    for (int32_t i = 0; i < 3; i++) {
        vxs_cell at = {whole(0, SIDE - 4), FLOOR - 1 - i, whole(0, SIDE - 4)};
        fill(at, CELL(at.x + 3, FLOOR - 1, at.z + 3), WATER);
        at = CELL(whole(0, SIDE - 4), FLOOR + whole(2, 5), whole(0, SIDE - 3));
        fill(CELL(at.x, FLOOR, at.z), CELL(at.x + 2, at.y, at.z + 2), STONE);
        fill(CELL(at.x + 3, FLOOR, at.z + 1), CELL(at.x + 3, at.y, at.z + 1), LADDER);
    }
}

static bool is_in_lava(vxs_box box) {
    for (int corner = 0; corner < 4; corner++) {
        uint32_t id = VXS_AIR;
        vxs_cell cell = {(int32_t)floor(corner & 1 ? box.max.x - 0.001 : box.min.x + 0.001),
                         (int32_t)floor(box.min.y + 0.001),
                         (int32_t)floor(corner & 2 ? box.max.z - 0.001 : box.min.z + 0.001)};
        vxs_get_block(stage, cell, &id);
        if (id == LAVA)
            return true;
    }
    return false;
}

static vxs_body_id add_anywhere(const double *size, uint32_t locomotion) {
    for (;;) {
        vxs_creature_def def = {VEC(between(0, SIDE), FLOOR + between(0, 6), between(0, SIDE)),
                                .own.reports_events = true, .locomotion = locomotion, .width = size[0],
                                .height = size[1]};
        vxs_box box;
        vxs_move_result fall;
        bool is_buried;
        OK(vxs_box_at(def.position, def.width, def.height, &box));
        OK(vxs_overlaps_blocks(stage, box, &is_buried));
        OK(vxs_move_box(stage, box, VEC(0, -1, 0), &fall));
        def.position.y += fall.applied.y;
        def.on_ground = true;
        if (!is_buried && fall.blocked_y && def.position.y >= FLOOR) {
            OK(vxs_add_creature(stage, &def, &def.id));
            return def.id;
        }
    }
}

/* Whether the last tick brought it into lava, or down more than 3 m from where it was last held up. */
static bool came_to_harm(vxs_body_id id, double *held) {
    vxs_body_state state = state_of(stage, id);
    bool fell = state.flags & VXS_FLAG_ON_GROUND && *held - state.position.y > 3.001;
    if (state.flags & (VXS_FLAG_ON_GROUND | VXS_FLAG_IN_WATER | VXS_FLAG_CLIMBING))
        *held = state.position.y;
    return fell || is_in_lava(state.box);
}

/* The last place where it stood. */
static vxs_vec3 wander(vxs_body_id id) {
    vxs_vec3 stood = feet_of(id);
    double held = stood.y;
    for (int tick = 0; tick < 500; tick++) {
        vxs_steering steering = {.speed = 4.3, .slide_drag = VXS_FOOT_DRAG, .jump = one_in(2)};
        OK(vxs_sin_cos_degrees(between(0, 360), &steering.wish.x, &steering.wish.z));
        if (tick == 0 || one_in(20))
            OK(vxs_creature_steer(stage, id, &steering));
        step(1);
        if (came_to_harm(id, &held))
            break;
        stood = ground_of(id).found && is_on_ground(id) ? feet_of(id) : stood;
    }
    return stood;
}

static uint32_t state_of_journey(vxs_body_id id) {
    vxs_journey journey;
    OK(vxs_creature_get_journey(stage, id, &journey));
    return journey.state;
}

static double distance_to(vxs_body_id id, vxs_vec3 point) {
    vxs_vec3 feet = feet_of(id);
    return hypot(hypot(feet.x - point.x, feet.z - point.z), feet.y - point.y);
}

/* It pushes nobody. */
static vxs_body_id add_prey(vxs_vec3 feet, const double *size) {
    vxs_body_id id = add_walker(feet, size[0], size[1]);
    OK(vxs_body_set_groups(stage, id, 0, 0));
    return id;
}

/* Half of the trips go to a body, and so are scouted. */
void paths_lead_where_wanderers_stood(void) {
    enum { YARDS = 10, TRIPS = 12 };
    vxs_path_options options = vxs_default_path_options();
    uint32_t untrue = 0;
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        uint32_t arrived = 0;
        for (uint32_t trip = 0; trip < YARDS * TRIPS; trip++) {
            if (trip % TRIPS == 0)
                set_cluttered_yard();
            vxs_body_id id = add_anywhere(sizes[size], VXS_WALKER);
            struct bytes start = stored(stage, vxs_snapshot);
            vxs_goal goal = {wander(id), 0};
            OK(vxs_restore(stage, start.data, start.size));
            free(start.data);

            vxs_path path;
            options.speed = ONE_OF(1.5, 3, 4.3, 6);
            goal.body = trip % 2 ? add_prey(goal.point, sizes[size]) : 0;
            OK(vxs_find_path(stage, id, &goal, &options, &path));
            OK(vxs_creature_go_to(stage, id, &goal, &options));
            double held = feet_of(id).y;
            for (int tick = 0; tick < 3000 && state_of_journey(id) < VXS_JOURNEY_ARRIVED; tick++) {
                step(1);
                CHECK(!came_to_harm(id, &held));
            }
            CHECK(state_of_journey(id) >= VXS_JOURNEY_ARRIVED);
            bool is_there = distance_to(id, goal.point) <= (goal.body ? sizes[size][0] + 0.15 : 0.6);
            arrived += is_there;
            untrue += path.complete && !is_there;
            OK(vxs_remove(stage, id));
            if (goal.body)
                OK(vxs_remove(stage, goal.body));
        }
        CHECK(100 * arrived >= 95 * YARDS * TRIPS);
    }
    CHECK(100 * untrue <= COUNT_OF(sizes) * YARDS * TRIPS);
}

/* Ledges, walls and blocks of water, with nothing below them. */
static void set_hanging_yard(void) {
    set_yard();
    fill(CELL(0, FLOOR - 8, 0), CELL(SIDE - 1, FLOOR - 1, SIDE - 1), VXS_AIR);
    fill(CELL(-1, FLOOR - 9, -1), CELL(SIDE, FLOOR - 9, SIDE), STONE);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        vxs_cell at = {whole(0, SIDE - 2), FLOOR + whole(-1, 3), whole(0, SIDE - 2)};
        uint32_t block = one_in(12) ? WATER : any_clutter();
        int32_t more = block == WATER || one_in(4);
        fill(at, CELL(at.x + more, at.y + (block == WATER), at.z + more), block);
    }
}

void paths_over_an_abyss_end_without_a_fall(void) {
    vxs_path_options options = vxs_default_path_options();
    for (uint32_t trip = 0; trip < 300; trip++) {
        if (trip % 30 == 0)
            set_hanging_yard();
        const double *size = sizes[trip % COUNT_OF(sizes)];
        vxs_body_id id = add_anywhere(size, VXS_WALKER);
        vxs_goal goal = {.body = add_anywhere(size, VXS_WALKER)};
        goal.point = feet_of(goal.body);
        OK(vxs_body_set_groups(stage, goal.body, 0, 0));
        options.speed = ONE_OF(1.5, 3, 4.3, 6);
        OK(vxs_creature_go_to(stage, id, trip % 2 ? &goal : &(vxs_goal){goal.point, 0}, &options));
        double held = feet_of(id).y;
        bool is_unharmed = true;
        for (int tick = 0; tick < 3000 && state_of_journey(id) < VXS_JOURNEY_ARRIVED; tick++) {
            step(1);
            is_unharmed &= !came_to_harm(id, &held);
        }
        CHECK(is_unharmed && state_of_journey(id) >= VXS_JOURNEY_ARRIVED);
        OK(vxs_remove(stage, id));
        OK(vxs_remove(stage, goal.body));
    }
}

static vxs_world *copy_of_stage(const vxs_world_def *def) {
    struct bytes save = stored(stage, vxs_save);
    vxs_world *copy;
    OK(vxs_load(save.data, save.size, def, &copy));
    free(save.data);
    return copy;
}

static vxs_goal any_goal(void) {
    return (vxs_goal){VEC(between(-2, SIDE + 2), FLOOR + whole(-1, 4), between(0, SIDE)), 0};
}

static void edit_both(vxs_world *other) {
    vxs_cell at = {whole(0, SIDE - 1), FLOOR + whole(-2, 6), whole(0, SIDE - 1)};
    uint32_t id = one_in(3) ? VXS_AIR : whole(1, FIRST_SHAPE + SHAPES - 1) & 0xFFFF;
    bool toggled;
    for (vxs_world *world = stage; world; world = world == stage ? other : NULL) {
        OK(vxs_set_block(world, at, id));
        OK(vxs_toggle_block(world, CELL(at.z, FLOOR, at.x), &toggled));
    }
}

/* One world keeps its graphs through all edits, and the other starts each few ticks without any. */
void paths_do_not_depend_on_what_was_cached(void) {
    set_cluttered_yard();
    vxs_path_options options = vxs_default_path_options();
    options.opens_doors = one_in(2);
    options.climbs_walls = one_in(5);
    options.range = ONE_OF(128, 128, 10);
    const double *size = sizes[below(COUNT_OF(sizes))];
    vxs_body_id first = add_anywhere(size, (uint32_t)ONE_OF(VXS_WALKER, VXS_WALKER, VXS_FLYER, VXS_SWIMMER));
    for (int i = 0; i < 6; i++) {
        vxs_goal goal = i % 2 ? any_goal() : (vxs_goal){.body = first};
        OK(vxs_creature_go_to(stage, add_anywhere(size, VXS_WALKER), &goal, &options));
    }
    for (int round = 0; round < 12; round++) {
        vxs_world *fresh = copy_of_stage(NULL);
        for (int i = 0; i < 6; i++)
            edit_both(fresh);
        vxs_goal goal = any_goal();
        vxs_path paths[2];
        OK(vxs_find_path(stage, first, &goal, &options, &paths[0]));
        OK(vxs_find_path(fresh, first, &goal, &options, &paths[1]));
        CHECK(paths[0].count == paths[1].count && paths[0].complete == paths[1].complete);
        CHECK(same_bits(paths[0].points, paths[1].points, paths[0].count * sizeof(vxs_vec3)));
        OK(vxs_creature_go_to(stage, first, &goal, &options));
        OK(vxs_creature_go_to(fresh, first, &goal, &options));
        OK(vxs_creature_get_path(stage, first + 1, &paths[0]));
        step(9);
        OK(vxs_step(fresh, 9));
        CHECK(hash_of(stage) == hash_of(fresh));
        vxs_world_dispose(fresh);
    }
}

static const vxs_goal beyond_wall = {{20.5, FLOOR, 4.5}, 0};

/* With a double door at its far end. */
static void set_divided_yard(void) {
    set_yard();
    fill(CELL(12, FLOOR, 0), CELL(12, FLOOR + 5, SIDE - 1), STONE);
    fill(CELL(12, FLOOR, 20), CELL(12, FLOOR + 1, 21), DOOR);
}

static uint32_t count_in_state(uint32_t state) {
    uint32_t count = 0;
    for (vxs_body_id id = 1; id <= info_of(stage).body_count; id++)
        count += state_of_journey(id) == state;
    return count;
}

void paths_bring_a_crowd_to_a_wall_and_then_through_its_door(void) {
    enum { CROWD = 40 };
    set_divided_yard();
    vxs_path_options options = vxs_default_path_options();
    for (int32_t i = 0; i < CROWD; i++)
        add_walker(VEC(1 + i % 8, FLOOR, 1 + (i >> 3)), 0.6, 1.8);
    for (uint32_t opens = 0; opens < 2; opens++) {
        options.opens_doors = opens;
        uint32_t toggles = 0;
        for (vxs_body_id id = 1; id <= CROWD; id++)
            OK(vxs_creature_go_to(stage, id, &beyond_wall, &options));
        step(600);
        for (vxs_body_id id = 1; id <= CROWD; id++)
            toggles += count_events(id, VXS_EVENT_TOGGLE);
        CHECK(toggles == opens && count_in_state(opens ? VXS_JOURNEY_ARRIVED : VXS_JOURNEY_BLOCKED) == CROWD);
    }
    walk(1, VEC(0, 0, 0), 0);
    CHECK(state_of_journey(1) == VXS_JOURNEY_NONE);
}

/* From the far corner, so that they first plan only to get nearer. */
void paths_bring_chasers_to_a_wall_and_then_through_its_door(void) {
    enum { CROWD = 12 };
    set_divided_yard();
    vxs_path_options options = vxs_default_path_options();
    for (int32_t i = 0; i < CROWD; i++)
        add_walker(VEC(1 + i % 4, FLOOR, 21 + (i >> 2)), 0.6, 1.8);
    vxs_goal prey = {.body = add_prey(VEC(23, FLOOR, 1), *sizes)};
    for (uint32_t opens = 0; opens < 2; opens++) {
        options.opens_doors = opens;
        for (vxs_body_id id = 1; id <= CROWD; id++)
            OK(vxs_creature_go_to(stage, id, &prey, &options));
        step(500);
        CHECK(count_in_state(opens ? VXS_JOURNEY_ARRIVED : VXS_JOURNEY_BLOCKED) == CROWD);
    }
}

void paths_lead_over_a_wall_and_under_it(void) {
    for (uint32_t way = 0; way < 3; way++) {
        set_divided_yard();
        vxs_path_options options = vxs_default_path_options();
        vxs_body_id id = add_walker(VEC(4.5, FLOOR - (way == 2), 4.5), 0.6, 0.6);
        vxs_goal goal = {VEC(20.5, feet_of(id).y, 4.5), 0};
        options.climbs_walls = way == 0;
        OK(vxs_creature_set_locomotion(stage, id,
                                       way == 0   ? VXS_WALKER
                                       : way == 1 ? VXS_FLYER
                                                  : VXS_SWIMMER));
        if (way == 2) {
            fill(CELL(2, FLOOR - 5, 3), CELL(22, FLOOR - 1, 6), WATER);
            fill(CELL(12, FLOOR - 3, 3), CELL(12, FLOOR - 1, 6), STONE);
        }
        OK(vxs_creature_go_to(stage, id, &goal, &options));
        step(400);
        only_event(id, VXS_EVENT_ARRIVE);
        CHECK(distance_to(id, goal.point) < 0.8);
    }
}

void paths_end_at_a_platform_and_with_their_goal(void) {
    set_yard();
    vxs_path_options options = vxs_default_path_options();
    vxs_body_id id = add_walker(VEC(4.5, FLOOR, 4.5), 0.6, 1.8);
    vxs_goal goal = {.body = add_player(beyond_wall.point)};
    vxs_body_id wall = add_platform(VEC(12, FLOOR, 4.5), VEC(1, 4, 16), VEC(0, 0, 0));
    OK(vxs_creature_go_to(stage, id, &goal, &options));
    step(600);
    only_event(id, VXS_EVENT_NO_PATH);
    OK(vxs_remove(stage, wall));
    step(300);
    only_event(id, VXS_EVENT_ARRIVE);
    OK(vxs_remove(stage, goal.body));
    step(20);
    only_event(id, VXS_EVENT_NO_PATH);
}

/* One failure costs only the graphs. With no memory at all a journey waits, and nothing leaks. */
void paths_survive_any_failed_allocation(void) {
    set_divided_yard();
    vxs_path_options options = vxs_default_path_options();
    options.opens_doors = true;
    vxs_body_id id = add_walker(VEC(4.5, FLOOR, 4.5), 0.6, 1.8);
    vxs_goal prey = {.body = add_prey(beyond_wall.point, *sizes)};
    OK(vxs_creature_go_to(stage, id, &beyond_wall, &options));
    OK(vxs_creature_go_to(stage, add_walker(VEC(4.5, FLOOR, 8.5), 0.6, 1.8), &prey, &options));
    for (uint64_t failing = 1, made = 1; failing <= made; failing += 1 + failing / 16) {
        struct heap heap = {0};
        vxs_world_def def = def_on(&heap);
        vxs_world *world = copy_of_stage(&def);
        uint64_t before = heap.allocations;
        heap.failing = before + failing;
        vxs_status status = vxs_step(world, 1);
        CHECK(status == VXS_OK || status == VXS_OUT_OF_MEMORY);
        OK(vxs_step(world, 1));
        made = heap.allocations - before;
        heap.failing = 0;
        vxs_path path;
        OK(vxs_creature_get_path(world, id, &path));
        CHECK(path.complete);
        vxs_world_dispose(world);
        CHECK(heap.bytes == 0);
    }
    vxs_world_def def = vxs_default_world_def();
    def.memory_limit = info_of(stage).memory_used + 20000;
    vxs_world *world = copy_of_stage(&def);
    GIVES(vxs_step(world, 3), VXS_MEMORY_LIMIT);
    CHECK(info_of(world).tick == 3 && info_of(world).memory_used <= def.memory_limit);
    vxs_world_dispose(world);
}

void paths_refuse_bad_goals_and_survive_any_packed_journey(void) {
    set_divided_yard();
    vxs_path_options options = vxs_default_path_options();
    vxs_body_id id = add_walker(VEC(4.5, FLOOR, 4.5), 0.6, 1.8);
    vxs_path path;
    GIVES(vxs_find_path(stage, id, &(vxs_goal){VEC(NAN, 0, 0), 0}, &options, &path), VXS_BAD_GOAL);
    GIVES(vxs_find_path(stage, id, &(vxs_goal){.body = 99}, &options, &path), VXS_UNKNOWN_BODY);
    GIVES(vxs_find_path(stage, id, &beyond_wall, &(vxs_path_options){.range = 513}, &path), VXS_BAD_RANGE);
    GIVES(vxs_creature_go_to(stage, add_arrow(VEC(1, 70, 1), VEC(0, 0, 0)), &beyond_wall, &options),
          VXS_CANNOT_WALK);
    GIVES(vxs_creature_go_to(stage, add_player(VEC(1, FLOOR, 1)), &beyond_wall, &options), VXS_WRONG_KIND);

    for (int round = 0; round < 150; round++) {
        OK(vxs_creature_steer(stage, id, &(vxs_steering){.slide_drag = VXS_FOOT_DRAG}));
        OK(vxs_creature_go_to(stage, id, &beyond_wall, &options));
        step(1);
        struct packed packed = packed_of(stage, id);
        for (int i = 0; i < 2; i++)
            packed.numbers[2 * below(packed.count / 2) + 1] = ONE_OF(0, 1, 2, 3, 4, 10, 500, 3e7, -3e7);
        if (vxs_body_unpack(stage, id, packed.numbers, packed.count) != VXS_OK)
            continue;
        step(5);
        OK(vxs_creature_get_path(stage, id, &path));
        OK(vxs_body_teleport(stage, id, VEC(4.5, FLOOR, 4.5)));
    }
    check_sound(stage);
}
