/* Carts on rails. */
#include "support/dice.h"
#include "support/stage.h"
#include "tests.h"

enum { SIDE = 11, CARTS = 5 };

static void lay(vxs_cell min, vxs_cell max, int shape, double speed) {
    vxs_block_def def = vxs_default_block_def();
    def.box_count = 0;
    def.rail = shape;
    def.rail_speed = speed;
    uint32_t id;
    OK(vxs_define_block(stage, &def, &id));
    fill(min, max, id);
}

static void lay_one(int32_t x, int32_t y, int32_t z, int shape) {
    lay(CELL(x, FLOOR + y, z), CELL(x, FLOOR + y, z), shape, 0);
}

static vxs_body_id add_cart(vxs_vec3 feet, vxs_vec3 velocity) {
    vxs_body_id id = add_walker(feet, 0.98, 0.7);
    OK(vxs_creature_set_locomotion(stage, id, VXS_CART));
    OK(vxs_body_set_velocity(stage, id, velocity));
    return id;
}

/* A square that is cut into rock, with a hill on its north side and boosters on its east side. */
static void build_circuit(void) {
    set_stage();
    fill(CELL(-1, FLOOR, -1), CELL(SIDE + 1, FLOOR + 3, SIDE + 1), STONE);
    lay(CELL(0, FLOOR, 0), CELL(0, FLOOR, SIDE), VXS_RAIL_NORTH_SOUTH, 0);
    lay(CELL(SIDE, FLOOR, 0), CELL(SIDE, FLOOR, SIDE), VXS_RAIL_NORTH_SOUTH, ONE_OF(0, 8));
    lay(CELL(0, FLOOR, SIDE), CELL(SIDE, FLOOR, SIDE), VXS_RAIL_EAST_WEST, 0);
    const int heights[SIDE] = {0, 0, 1, 2, 1, 1, 1, 0, 0, 0, 0};
    for (int32_t x = 0; x < SIDE; x++) {
        fill(CELL(x, FLOOR + heights[x], 0), CELL(x, FLOOR + 3, 0), VXS_AIR);
        lay_one(x, heights[x], 0,
                x + 1 < SIDE && heights[x + 1] > heights[x] ? VXS_RAIL_ASCENDING_EAST
                : x > 0 && heights[x - 1] > heights[x]      ? VXS_RAIL_ASCENDING_WEST
                                                            : VXS_RAIL_EAST_WEST);
    }
    lay_one(0, 0, 0, VXS_RAIL_SOUTH_EAST);
    lay_one(SIDE, 0, 0, VXS_RAIL_SOUTH_WEST);
    lay_one(SIDE, 0, SIDE, VXS_RAIL_NORTH_WEST);
    lay_one(0, 0, SIDE, VXS_RAIL_NORTH_EAST);
}

/* Metres round the circuit, seen from above. */
static double way_round(vxs_vec3 feet) {
    double x = feet.x - 0.5;
    double z = feet.z - 0.5;
    NEAR(fmin(fmin(fabs(x), fabs(z)), fmin(fabs(x - SIDE), fabs(z - SIDE))), 0, 1e-9);
    return x >= z ? x + z : 4 * SIDE - x - z;
}

void carts_keep_to_a_hilly_circuit_and_to_their_order(void) {
    build_circuit();
    SET_RULE(tick_rate, ONE_OF(5, 20, 20, 60));
    vxs_body_id carts[CARTS];
    for (int i = 0; i < CARTS; i++) {
        int slot = 2 * i % CARTS;
        carts[slot] = add_cart(VEC(SIDE - 2 * slot, FLOOR, SIDE + 0.5), VEC(between(-50, 50), 0, 0));
        OK(vxs_body_set_mass(stage, carts[slot], ONE_OF(1, 1, 20)));
    }
    for (int tick = 0; tick < 400; tick++) {
        vxs_body_id chosen = carts[below(CARTS)];
        if (one_in(10))
            walk(chosen, VEC(whole(-1, 1), 0, whole(-1, 1)), between(0, 40));
        if (one_in(20))
            OK(vxs_creature_steer(stage, chosen, &(vxs_steering){.hold = one_in(2)}));
        step(1);
        double circuit = 0;
        for (int i = 0; i < CARTS; i++) {
            vxs_body_state cart = state_of(stage, carts[i]);
            bool is_sunk;
            OK(vxs_overlaps_blocks(stage, cart.box, &is_sunk));
            CHECK(!is_sunk && cart.flags == VXS_FLAG_ON_GROUND);
            double gap = fmod(
                way_round(feet_of(carts[(i + 1) % CARTS])) - way_round(cart.position) + 4 * SIDE, 4 * SIDE);
            CHECK(gap > 0.5);
            circuit += gap;
        }
        NEAR(circuit, 4 * SIDE, 1e-6);
    }
}

void carts_run_aboard_a_ship_as_on_the_ground(void) {
    build_circuit();
    static uint16_t cells[(SIDE + 3) * 5 * (SIDE + 3)];
    for (int32_t i = 0, side = SIDE + 3; i < (int32_t)COUNT_OF(cells); i++) {
        uint32_t id;
        OK(vxs_get_block(stage, CELL(i % side - 1, FLOOR - 1 + i / (side * side), i / side % side - 1), &id));
        cells[i] = (uint16_t)id;
    }
    vxs_platform_def ship = {{0, FLOOR + 40, 0}, .size = {SIDE + 3, 5, SIDE + 3}, .cells = cells};
    OK(vxs_add_platform(stage, &ship, &ship.id));
    vxs_body_id ashore[3];
    vxs_body_id aboard[3];
    for (int i = 0; i < 3; i++) {
        vxs_vec3 feet = {2 + 3 * i, FLOOR, SIDE + 0.5};
        vxs_vec3 velocity = {between(-30, 30), 0, 0};
        ashore[i] = add_cart(feet, velocity);
        OK(vxs_platform_to_world(stage, ship.id, VEC(feet.x + 1, 1, feet.z + 1), &feet));
        aboard[i] = add_cart(feet, velocity);
    }
    /* The last two are riders, whom the roof of the tunnel presses down. */
    OK(vxs_body_mount(stage, ashore[2], ashore[0], VEC(0, 0.7, 0), false));
    OK(vxs_body_mount(stage, aboard[2], aboard[0], VEC(0, 0.7, 0), false));
    OK(vxs_body_set_velocity(stage, ship.id, VEC(between(-5, 5), between(0, 3), between(-5, 5))));
    OK(vxs_platform_set_turn_rate(stage, ship.id, between(-90, 90)));
    for (int tick = 0; tick < 60; tick++) {
        step(1);
        for (int i = 0; i < 3; i++) {
            vxs_vec3 local;
            OK(vxs_platform_to_local(stage, ship.id, feet_of(aboard[i]), &local));
            NEAR(local.x - 1, feet_of(ashore[i]).x, 1e-6);
            NEAR(local.y - 1, feet_of(ashore[i]).y - FLOOR, 1e-6);
            NEAR(local.z - 1, feet_of(ashore[i]).z, 1e-6);
        }
        double yaw = state_of(stage, aboard[0]).yaw - state_of(stage, ship.id).yaw;
        NEAR(yaw, state_of(stage, ashore[0]).yaw, 1e-9);
    }
}

void carts_stop_at_blocks_and_slide_off_an_open_end(void) {
    set_stage();
    lay(CELL(0, FLOOR, 0), CELL(9, FLOOR, 0), VXS_RAIL_EAST_WEST, 0);
    fill(CELL(10, FLOOR, 0), CELL(10, FLOOR, 0), STONE);
    vxs_body_id east = add_cart(VEC(6, FLOOR + 0.2, 0.3), VEC(40, -2, 0));
    vxs_body_id west = add_cart(VEC(3, FLOOR, 0.5), VEC(-8, 0, 0));
    step(100);
    CHECK(count_events(east, VXS_EVENT_LAND) == 1 && velocity_of(east).x == 0 && velocity_of(west).x == 0);
    NEAR(feet_of(east).x, 9.51, 1e-9);
    NEAR(feet_of(west).x, -2.2, 0.4);
    /* One that stands just past the end is a buffer too. */
    OK(vxs_body_teleport(stage, west, VEC(-0.2, FLOOR, 0.5)));
    OK(vxs_body_set_velocity(stage, east, VEC(-40, 0, 0)));
    step(20);
    CHECK(feet_of(east).x > feet_of(west).x + 0.9);
}
