/*
 * A game in which ticks are repeated, against the same one in which every move is worked out. Unlike the runs
 * against the reference mover, this leaves most bodies unread, so the library keeps all that it knows of
 * them.
 */
#include "support/stage.h"
#include "tests.h"

enum { TICKS = 100, BODIES = 24, RAFT_SIDE = 8 };

/* It drifts just above the ground, so those who drop through its holes soon meet that. */
static void add_raft(const struct arena *arena) {
    uint16_t cells[RAFT_SIDE * RAFT_SIDE];
    for (size_t i = 0; i < sizeof cells / sizeof *cells; i++)
        cells[i] = !one_in(4);
    vxs_platform_def def = {
        .position = any_place(arena, 1, 1), .size = {RAFT_SIDE, 1, RAFT_SIDE}, .cells = cells};
    def.yaw = between(0, 90);
    def.velocity.x = between(-1, 1);
    def.position.y = arena->middle.y + between(0, 7);
    vxs_body_id id;
    OK(vxs_add_platform(arena->world, &def, &id));
    for (int i = 0; i < BODIES / 2; i++) {
        vxs_vec3 feet = {between(1, RAFT_SIDE - 1), 1, 0};
        feet.z = between(1, RAFT_SIDE - 1);
        OK(vxs_platform_to_world(arena->world, id, feet, &feet));
        vxs_status status = vxs_body_teleport(arena->world, add_steady_body(arena), feet);
        CHECK(status == VXS_OK || status == VXS_BAD_POSITION);
    }
}

static void edit_near(const struct arena *arena, vxs_vec3 feet) {
    vxs_cell cell = {(int32_t)floor(feet.x), (int32_t)floor(feet.y), (int32_t)floor(feet.z)};
    cell.x += whole(-2, 2) / 2;
    cell.y += whole(-1, 1);
    cell.z += whole(-2, 2) / 2;
    fill_inside(arena, cell, cell, one_in(2) ? below(2) : any_block(arena));
    if (one_in(40)) {
        vxs_status status = vxs_unload_chunk(arena->world, (vxs_cell){cell.x >> 4, cell.y >> 4, cell.z >> 4});
        CHECK(status == VXS_OK || status == VXS_OUTSIDE_WORLD);
    }
}

/* The arrays are the one way to move a body that leaves the rest of it as it was. */
static void nudge_some(vxs_world *world) {
    vxs_body_arrays arrays;
    OK(vxs_open_arrays(world, &arrays));
    for (uint32_t i = 0; i < arrays.count; i++) {
        double *values[] = {&arrays.position[i].x, &arrays.position[i].y, &arrays.position[i].z,
                            &arrays.velocity[i].y};
        double *value = values[below(4)];
        if (one_in(2) && !(arrays.traits[i] & VXS_TRAIT_PLATFORM) && fabs(*value) < 900)
            *value += between(0, 0.3);
    }
    OK(vxs_close_arrays(world, NULL));
}

/* Gives the sum of some hashes along the way. */
static uint64_t play(bool repeats) {
    uint64_t sum = 0;
    struct arena arena = open_yard();
    if (one_in(4))
        add_raft(&arena);
    for (int i = 0; i < BODIES; i++)
        add_steady_body(&arena);
    vxs_rules rules = world_rules(arena.world);
    vxs_vec3 seen = any_place(&arena, 1, 1);
    for (int tick = 0; tick < TICKS; tick++) {
        /* Where a body was two ticks ago. */
        if (tick % 2 == 0) {
            edit_near(&arena, seen);
            seen = state_of(arena.world, 1 + below(info_of(arena.world).body_count)).position;
        }
        if (one_in(20))
            nudge_some(arena.world);
        /* Setting the constants makes every body forget its last tick. */
        if (!repeats)
            OK(vxs_set_rules(arena.world, &rules));
        OK(vxs_step(arena.world, 1));
        sum += tick % 5 == 4 ? hash_of(arena.world) : 0;
    }
    close_arena(&arena);
    return sum;
}

void repeats_change_nothing(void) {
    uint64_t seed = dice_state;
    uint64_t repeated = play(true);
    dice_state = seed;
    CHECK(repeated == play(false));
}

/* Its motion is the same before and after that tick, and yet it does not stay so. */
void repeats_let_a_second_grace_run_out(void) {
    set_stage();
    SET_RULE(jump_grace, 0.15);
    vxs_body_id player = add_player(VEC(0, FLOOR + 20, 0));
    for (int time = 0; time < 2; time++) {
        OK(vxs_body_set_on_ground(stage, player, true));
        step(1);
    }
    step(10);
    STEER(player, .jump = true);
    step(1);
    CHECK(velocity_of(player).y < 0);
}

/* The whole move would end right at the wall, and its strides are rounded on their way there. */
void repeats_round_as_strides_do(void) {
    set_stage();
    SET_RULE(longest_stride, 0.9);
    fill(CELL(20, FLOOR, -30), CELL(20, FLOOR + 2, 40), STONE);
    vxs_rules rules = world_rules(stage);
    for (int tenths = 61; tenths < 199; tenths++) {
        vxs_body_state ends[2];
        for (int repeats = 0; repeats < 2; repeats++) {
            vxs_body_id walker = add_walker(VEC(0, FLOOR, 0.5), 0.25, 1);
            walk(walker, VEC(1, 0, 0), tenths / 10.0);
            step(3);
            vxs_body_arrays arrays;
            OK(vxs_open_arrays(stage, &arrays));
            arrays.position[0].x = 20 - 0.125 - arrays.velocity[0].x * rules.tick_duration;
            OK(vxs_close_arrays(stage, NULL));
            if (!repeats)
                OK(vxs_set_rules(stage, &rules));
            step(1);
            ends[repeats] = state_of(stage, walker);
            OK(vxs_remove(stage, walker));
        }
        CHECK(ends[0].position.x == ends[1].position.x && ends[0].flags == ends[1].flags);
    }
}

void repeats_feel_a_current_at_ankles_above_the_head(void) {
    set_stage();
    SET_RULE(gravity, 0);
    fill(CELL(10, FLOOR + 3, -5), CELL(12, FLOOR + 3, 5), DEFINE_LIKE(VXS_AIR, .flow = {0, 0, 3}));
    vxs_body_id walker = add_walker(VEC(0, FLOOR + 2.95, 0), 0.6, 0.02);
    walk(walker, VEC(1, 0, 0), 0.5);
    step(520);
    CHECK(feet_of(walker).z > 1);
}

/* The other edits are far off. At a multiple of 512 m they fall on the walker's own tile of the map. */
void repeats_feel_an_edit_among_any_number(void) {
    set_stage();
    int32_t count = (int32_t)ONE_OF(0, 1, 253, 254, 255, 600);
    int32_t own = one_in(2) ? count : whole(0, count);
    int32_t apart = (int32_t)ONE_OF(1, 16, 512);
    vxs_body_id walker = add_walker(VEC(0.5, FLOOR, 0.5), 0.6, 1.8);
    walk(walker, VEC(1, 0, 0), 0.5);
    step(5);
    for (int32_t i = 0; i <= count; i++) {
        vxs_cell cell =
            i == own ? CELL(1, FLOOR, 0) : CELL(512 + i * apart, FLOOR + 9, apart == 512 ? 0 : 40);
        fill(cell, cell, STONE);
    }
    step(15);
    CHECK(fabs(feet_of(walker).x - 0.7) < 1e-6);
}
