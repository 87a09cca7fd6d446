/* Random use of the later constants, own values, platforms, riders and projectiles. */
#include "arena.h"

static void vary_later_rule(vxs_rules *rules) {
    const vxs_rules choice = {.air_jumps = ONE_OF(0, 1, 3),
                              .jump_grace = ONE_OF(0, 0.05, 0.15, 2),
                              .step_down_height = ONE_OF(0, 0.5, 0.6, 1, 5),
                              .water_step_height = ONE_OF(0, 0.1, 0.5, 1, 1.5),
                              .dive_speed = ONE_OF(0, 3, 100),
                              .buoyancy = ONE_OF(0, 0.5, 1, 2, 16),
                              .sneak_height = ONE_OF(0, 0.001, 1, 1.5, 3),
                              .crawl_height = ONE_OF(0.01, 0.6, 1, 3),
                              .crawl_speed = ONE_OF(0, 1.3, 8),
                              .firmness = ONE_OF(0, 0.5, 1),
                              .projectile_drag = ONE_OF(0, 0.2, 1000),
                              .projectile_bounce = ONE_OF(0, 0.5, 1),
                              .jump_buffer = ONE_OF(0, 0.1, 1),
                              .jump_tick_rate = ONE_OF(0, 20, 60),
                              .jump_keeps_rise = !one_in(3),
                              .steps_any_height = !one_in(3),
                              .surface_at_rim = !one_in(3),
                              .longest_stride = ONE_OF(0, 0.01, 0.9, 0.9, 4),
                              .escape_reach = ONE_OF(0, 0.3, 1.5, 1.5, 2),
                              .starts_on_ground = !one_in(3),
                              .lasting_velocity = !one_in(3),
                              .gravity_in_draughts = !one_in(3),
                              .swimmers_stay_in_water = !one_in(3),
                              .lying_falls = !one_in(3),
                              .crowds_flow = !one_in(3),
                              .cart_acceleration = 4,
                              .cart_top_speed = 40,
                              .rail_friction = 0.4};
    _Static_assert(RULE_INDEX(rail_friction) == RULES_IN_ALL - 1, "each constant needs a line here");
    size_t index = (size_t)whole(RULE_INDEX(air_jumps), RULES_IN_ALL - 1);
    *rule_in(rules, index) = ((const double *)&choice)[index];
}

void vary_later_rules(const struct arena *arena) {
    vxs_rules rules = one_in(4) ? vxs_default_rules() : world_rules(arena->world);
    for (int32_t left = (int32_t)ONE_OF(1, 8, 60, 60); left > 0; left--)
        vary_later_rule(&rules);
    OK(vxs_set_rules(arena->world, &rules));
}

static void give_own_rules(vxs_world *world, vxs_body_id id) {
    vxs_rules varied = any_rules();
    vxs_rules own = own_rules(world, id);
    for (int32_t left = whole(1, 8); left > 0; left--) {
        size_t index = (size_t)whole(RULE_INDEX(player_width), RULE_INDEX(player_speed));
        if (one_in(2))
            vary_later_rule(&own);
        else
            *rule_in(&own, index) = *rule_in(&varied, index);
    }
    OK(vxs_body_set_rules(world, id, &own));
}

uint32_t any_groups(void) {
    return (uint32_t)ONE_OF(0, 1, 1, 2, 3, 0x80000000U, VXS_ALL_GROUPS);
}

static void give_value(const struct arena *arena, vxs_body_id id) {
    vxs_body_state state = state_of(arena->world, id);
    uint32_t choice = below(5);
    if (choice == 0)
        OK(vxs_body_set_mass(arena->world, id, ONE_OF(0.001, 0.5, 1, 4, 1e6)));
    else if (choice == 1)
        OK(vxs_body_set_groups(arena->world, id, any_groups(), state.pushed_by));
    else if (choice == 2)
        OK(vxs_body_set_groups(arena->world, id, state.groups, any_groups()));
    else if (choice == 3)
        OK(vxs_body_set_reports_events(arena->world, id, !one_in(3)));
    else if (!(state.traits & (VXS_TRAIT_PLAYER | VXS_TRAIT_PLATFORM)))
        OK(vxs_creature_set_owner(arena->world, id, any_body(arena)));
}

static void mount_anything(const struct arena *arena, vxs_body_id rider) {
    vxs_body_id vehicle = any_body(arena);
    vxs_vec3 seat = {0, state_of(arena->world, vehicle).height, 0};
    if (one_in(2))
        seat = (vxs_vec3){between(-1, 1), between(-0.5, 2), one_in(20) ? 64 : between(-1, 1)};
    uint64_t before = hash_of(arena->world);
    vxs_status status = vxs_body_mount(arena->world, rider, vehicle, seat, one_in(2));
    CHECK(status == VXS_OK || status == VXS_BAD_MOUNT || status == VXS_CIRCLE_OF_RIDERS ||
          status == VXS_TOO_MANY_RIDERS);
    CHECK(status == VXS_OK || hash_of(arena->world) == before);
}

static vxs_vec3 nearest_position(const struct arena *arena, vxs_vec3 at) {
    return (vxs_vec3){fmin(fmax(at.x, VXS_MIN_CELL + 0.5), VXS_MAX_CELL + 0.5),
                      fmax(at.y, info_of(arena->world).min_y - 256),
                      fmin(fmax(at.z, VXS_MIN_CELL + 0.5), VXS_MAX_CELL + 0.5)};
}

/* If a few tries find one. */
static void put_on_a_platform(const struct arena *arena, vxs_body_id id) {
    for (int tries = 0; tries < 6; tries++) {
        vxs_body_state under = state_of(arena->world, any_body(arena));
        if (!(under.traits & VXS_TRAIT_PLATFORM))
            continue;
        vxs_vec3 at = {between(under.box.min.x - 0.2, under.box.max.x + 0.2),
                       under.box.max.y + ONE_OF(0, 0, 0, 5e-8, 0.3),
                       between(under.box.min.z - 0.2, under.box.max.z + 0.2)};
        OK(vxs_body_set_position(arena->world, id, nearest_position(arena, at)));
        return;
    }
}

void equip(const struct arena *arena, vxs_body_id id) {
    if (one_in(3))
        put_on_a_platform(arena, id);
    if (one_in(3))
        return;
    OK(vxs_body_set_reports_events(arena->world, id, !one_in(4)));
    while (one_in(2))
        give_value(arena, id);
    if (one_in(2))
        give_own_rules(arena->world, id);
    if (one_in(6))
        mount_anything(arena, id);
}

static void give_route(const struct arena *arena, vxs_body_id id) {
    vxs_vec3 points[4];
    vxs_vec3 start = state_of(arena->world, id).position;
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        vxs_vec3 near = {start.x + whole(-3, 3) * one_in(2), start.y + whole(-3, 3) * one_in(2), start.z};
        points[i] = one_in(3) ? any_place(arena, 1, 1) : nearest_position(arena, near);
    }
    vxs_route route = {points, (uint32_t)whole(1, COUNT_OF(points)),
                       ONE_OF(0.5, 1, 2, 2, 7, 40, VXS_MAX_SPEED), ONE_OF(0, 0, 0.05, 0.33),
                       .delay = ONE_OF(0, 0, 0.12)};
    OK(vxs_platform_set_route(arena->world, id, one_in(8) ? NULL : &route));
}

vxs_body_id add_any_platform(const struct arena *arena) {
    vxs_platform_def def = {.size = {any_size(3), any_size(0.5), any_size(3)},
                            .block = one_in(2) ? VXS_AIR : any_block(arena)};
    def.position = any_place(arena, def.size.x, def.size.y);
    if (one_in(3))
        def.velocity = one_in(4) ? any_velocity() : (vxs_vec3){whole(-2, 2), whole(-2, 2), whole(-1, 1)};
    def.own.reports_events = one_in(4);
    uint16_t cells[MAX_ARENA_CELLS];
    if (arena->has_ships) {
        for (size_t i = 0; i < COUNT_OF(cells); i++)
            cells[i] = (uint16_t)(one_in(2) ? any_block(arena) : VXS_AIR);
        def.cells = one_in(3) ? NULL : cells;
        def.size = def.cells ? (vxs_vec3){whole(1, 5), whole(1, 3), whole(1, 5)} : def.size;
        def.yaw = ONE_OF(0, 90, between(0, 360));
        def.turn_rate = ONE_OF(0, 0, 30, between(-900, 900));
        def.stops = below(3);
    }
    OK(vxs_add_platform(arena->world, &def, &def.id));
    if (one_in(2))
        give_route(arena, def.id);
    return def.id;
}

vxs_body_id add_any_projectile(const struct arena *arena) {
    vxs_creature_def def = {.velocity = any_velocity(),
                            .locomotion = VXS_PROJECTILE,
                            .width = any_size(0.1),
                            .height = any_size(0.1)};
    def.position = any_place(arena, def.width, def.height);
    def.own.reports_events = true;
    OK(vxs_add_creature(arena->world, &def, &def.id));
    if (def.width < 3)
        OK(vxs_body_unstick(arena->world, def.id, &(bool){false}));
    if (one_in(2))
        equip(arena, def.id);
    return def.id;
}

static bool is_in_blocks(vxs_world *world, vxs_body_id id) {
    bool overlaps;
    OK(vxs_overlaps_blocks(world, state_of(world, id).box, &overlaps));
    return overlaps;
}

static void resize(vxs_world *world, vxs_body_id id) {
    uint64_t before = hash_of(world);
    bool fits;
    if (state_of(world, id).cells_version)
        return;
    OK(vxs_body_resize(world, id, one_in(3) ? 0 : any_size(0.6), one_in(3) ? 0 : any_size(1.8), &fits));
    CHECK(fits || hash_of(world) == before);
}

/* The calls that promise to leave a free body free. */
static void change_with_care(const struct arena *arena, vxs_body_id id) {
    vxs_world *world = arena->world;
    bool is_free = !is_in_blocks(world, id);
    uint32_t choice = below(3);
    if (choice == 0)
        resize(world, id);
    else if (choice == 1)
        mount_anything(arena, id);
    else
        OK(vxs_body_dismount(world, id));
    bool may_enter = state_of(world, id).traits & (VXS_TRAIT_NO_CLIP | VXS_TRAIT_PLATFORM);
    CHECK(!is_free || may_enter || !is_in_blocks(world, id));
}

void change_additions(const struct arena *arena, vxs_body_id id) {
    vxs_world *world = arena->world;
    vxs_body_state state = state_of(world, id);
    switch (below(12)) {
    case 0:
        give_value(arena, id);
        break;
    case 1:
        if (one_in(3))
            OK(vxs_body_set_rules(world, id, NULL));
        else
            give_own_rules(world, id);
        break;
    case 2:
        OK(vxs_body_teleport(world, id, any_place(arena, state.width, state.height)));
        break;
    case 3:
        OK(vxs_body_set_data(world, id, (const double[]){between(-1, 1), -0.0, 1e300}, below(4)));
        break;
    case 4:
        put_on_a_platform(arena, id);
        break;
    case 5:
        add_any_projectile(arena);
        break;
    case 6:
    case 7:
        if (state.traits & VXS_TRAIT_PLATFORM)
            give_route(arena, id);
        else
            OK(vxs_body_apply_impulse(world, id, any_velocity()));
        break;
    default:
        change_with_care(arena, id);
    }
}
