#include "arena.h"
#include "hidden.h"

static vxs_vec3 any_direction(void) {
    if (one_in(3))
        return (vxs_vec3){whole(-1, 1), whole(-1, 1), whole(-1, 1)};
    double length = ONE_OF(1, 1, 1, 1, 2, 0.3, 1e-6, 1e9);
    return (vxs_vec3){between(-length, length), one_in(2) ? 0 : between(-length, length),
                      between(-length, length)};
}

vxs_vec3 any_velocity(void) {
    double speed =
        one_in(10) ? ONE_OF(100, VXS_MAX_SPEED) : ONE_OF(0, 1e-12, 2e-6, 1, 5, 10, 18.4, 20, 21.2, 30);
    if (one_in(2))
        return (vxs_vec3){speed * whole(-1, 1), speed * whole(-1, 1), speed * whole(-1, 1)};
    return (vxs_vec3){between(-speed, speed), between(-speed, speed), between(-speed, speed)};
}

static double any_yaw(void) {
    return one_in(3) ? 45 * whole(-8, 8) : between(-720, 720);
}

static double any_speed(void) {
    return one_in(30) ? ONE_OF(129, VXS_MAX_SPEED) : ONE_OF(4.3, 4.3, 4.3, 0, 1, 5, 10, 20, between(0, 30));
}

double any_size(double usual) {
    if (one_in(200))
        return ONE_OF(VXS_MAX_BODY_SIZE, between(3, VXS_MAX_BODY_SIZE));
    return one_in(2) ? usual
                     : ONE_OF(0.01, 0.25, 0.5, 0.8, 0.9999999, 1, 1, 1.0000002, 2, 3, between(0.01, 3));
}

/* Opening the arrays would make the world check things that it might otherwise forget. */
const vxs_body_id *all_ids(vxs_world *world, uint32_t *count) {
    static vxs_body_id ids[MAX_ARENA_BODIES];
    *count = info_of(world).body_count;
    for (vxs_body_id id = 1, found = 0; found < *count; id++)
        if (has_body(world, id))
            ids[found++] = id;
    return ids;
}

vxs_body_id any_body(const struct arena *arena) {
    uint32_t count;
    const vxs_body_id *ids = all_ids(arena->world, &count);
    return ids[below(count)];
}

vxs_body_id add_any_body(const struct arena *arena) {
    if (arena->additions && one_in(3))
        return one_in(3) ? add_any_projectile(arena) : add_any_platform(arena);
    vxs_creature_def def = {.width = any_size(0.6),
                            .height = any_size(1.8),
                            .velocity = one_in(4) ? any_velocity() : (vxs_vec3){0, 0, 0},
                            .on_ground = one_in(2),
                            .locomotion = one_in(4) ? below(4) : VXS_WALKER,
                            .pose = one_in(30),
                            .unpushable = one_in(20)};
    def.solid = arena->has_ships && one_in(8);
    def.position = any_place(arena, def.width, def.height);
    vxs_player_def player = {any_place(arena, 0.6, 1.8), def.velocity, .on_ground = def.on_ground,
                             .mode = one_in(3) ? below(3) : VXS_MODE_WALK};
    vxs_body_id id;
    OK(one_in(4) ? vxs_add_player(arena->world, &player, &id) : vxs_add_creature(arena->world, &def, &id));
    bool found;
    if (!one_in(4) && def.width < 3)
        OK(vxs_body_unstick(arena->world, id, &found));
    if (arena->additions)
        equip(arena, id);
    steer_anyhow(arena, id);
    return id;
}

void steer_anyhow(const struct arena *arena, vxs_body_id id) {
    bool still = arena->calm ? !one_in(8) : one_in(8);
    vxs_vec3 wish = still ? (vxs_vec3){0, 0, 0} : any_direction();
    uint32_t traits = state_of(arena->world, id).traits;
    if (traits & VXS_TRAIT_PLATFORM)
        return;
    if (traits & VXS_TRAIT_PLAYER) {
        vxs_controls controls = {wish.z,    wish.x,    any_yaw(), one_in(4),
                                 one_in(3), one_in(3), one_in(2), .using_item = one_in(8)};
        if (arena->additions && one_in(2)) {
            controls.crawl = one_in(2);
            controls.pitch = between(-90, 90);
            controls.actions = roll();
        }
        OK(vxs_player_steer(arena->world, id, &controls));
        return;
    }
    double drag = one_in(5) ? ONE_OF(0, 0.98, 1, between(0, 1)) : VXS_FOOT_DRAG;
    vxs_steering steering = {wish, any_speed(), drag, one_in(4), one_in(8), one_in(6), one_in(10)};
    OK(vxs_creature_steer(arena->world, id, &steering));
}

static void edit_blocks(const struct arena *arena, vxs_vec3 near) {
    vxs_cell cell = {(int32_t)floor(near.x) + whole(-2, 2) / 2, (int32_t)floor(near.y) + whole(-1, 1),
                     (int32_t)floor(near.z) + whole(-2, 2) / 2};
    vxs_cell chunk = {cell.x >> 4, cell.y >> 4, cell.z >> 4};
    uint32_t id = one_in(2) ? VXS_AIR : any_block(arena);
    uint16_t ids[VXS_CHUNK_CELLS] = {0};
    vxs_status status = VXS_OK;
    if (one_in(12)) {
        status = vxs_unload_chunk(arena->world, chunk);
    } else if (one_in(8)) {
        bool keeps = vxs_get_chunk(arena->world, chunk, ids) == VXS_OK && !one_in(4);
        for (size_t i = 0; i < VXS_CHUNK_CELLS; i++)
            ids[i] = keeps && !one_in(10) ? ids[i] : (uint16_t)id;
        status = vxs_set_chunk(arena->world, chunk, ids);
    } else {
        int32_t reach = one_in(4);
        fill_inside(arena, (vxs_cell){cell.x - reach, cell.y - reach, cell.z - reach},
                    (vxs_cell){cell.x + reach, cell.y, cell.z + reach}, id);
    }
    CHECK(status == VXS_OK || status == VXS_OUTSIDE_WORLD);
}

static void write_arrays(const struct arena *arena, vxs_body_id id) {
    vxs_body_arrays arrays;
    OK(vxs_open_arrays(arena->world, &arrays));
    uint32_t i = 0;
    while (arrays.id[i] != id)
        i++;
    switch (below(8)) {
    case 0:
        arrays.position[i] = any_place(arena, arrays.width[i], arrays.height[i]);
        break;
    case 1:
        arrays.position[i].y += ONE_OF(1e-9, 0.001, 1);
        break;
    case 2:
        arrays.velocity[i] = any_velocity();
        break;
    case 3:
        arrays.wish[i] = any_direction();
        break;
    case 4:
        arrays.speed[i] = any_speed();
        arrays.slide_drag[i] = ONE_OF(VXS_FOOT_DRAG, 0.91, 1);
        break;
    case 5:
        arrays.yaw[i] = arena->has_ships || !(arrays.traits[i] & VXS_TRAIT_PLATFORM) ? any_yaw() : 0;
        break;
    default:
        arrays.buttons[i] ^= (uint16_t)(1U << below(7));
    }
    /* They may also stay open while the world steps. */
    if (!one_in(8))
        OK(vxs_close_arrays(arena->world, NULL));
}

static void change_body(const struct arena *arena, vxs_body_id id, vxs_vec3 another) {
    vxs_world *world = arena->world;
    vxs_body_state state = state_of(world, id);
    bool found;
    switch (below(8)) {
    case 0:
        OK(vxs_body_set_position(world, id, any_place(arena, state.width, state.height)));
        break;
    case 1:
        OK(vxs_body_set_position(world, id, another));
        break;
    case 2:
        OK(vxs_body_set_velocity(world, id, any_velocity()));
        break;
    case 3:
        OK(vxs_body_set_on_ground(world, id, one_in(2)));
        break;
    case 4:
        if (state.traits & VXS_TRAIT_PLAYER)
            OK(vxs_player_set_mode(world, id, below(3)));
        else if (!(state.traits & (VXS_TRAIT_PLATFORM | VXS_TRAIT_PROJECTILE)))
            OK(vxs_creature_set_pose(world, id, one_in(3)));
        break;
    case 5:
        if (arena->has_ships || !(state.traits & VXS_TRAIT_PLATFORM))
            OK(vxs_body_set_yaw(world, id, any_yaw()));
        break;
    case 6:
        OK(vxs_body_unstick(world, id, &found));
        break;
    default:
        OK(vxs_remove(world, id));
    }
}

static void change_world(struct arena *arena) {
    uint32_t choice = below(4);
    if (choice == 0) {
        vxs_rules rules = any_rules();
        OK(vxs_set_rules(arena->world, &rules));
        if (arena->additions)
            vary_later_rules(arena);
    } else if (choice == 1) {
        struct bytes save = stored(arena->world, vxs_save);
        uint64_t hash = hash_of(arena->world);
        vxs_world_dispose(arena->world);
        OK(vxs_load(save.data, save.size, NULL, &arena->world));
        CHECK(hash_of(arena->world) == hash);
        free(save.data);
    } else {
        struct bytes now = stored(arena->world, vxs_snapshot);
        if (choice == 2)
            OK(vxs_restore(arena->world, arena->snapshot.data, arena->snapshot.size));
        free(arena->snapshot.data);
        arena->snapshot = now;
    }
}

void meddle(struct arena *arena) {
    uint32_t count = info_of(arena->world).body_count;
    uint32_t choice = below(20);
    if (count == 0 || (choice == 0 && count < MAX_ARENA_BODIES))
        add_any_body(arena);
    else if (arena->additions && one_in(2))
        change_additions(arena, any_body(arena));
    else if (choice < 3)
        change_world(arena);
    else if (choice < 8)
        edit_blocks(arena, state_of(arena->world, any_body(arena)).position);
    else if (choice < 14)
        write_arrays(arena, any_body(arena));
    else
        change_body(arena, any_body(arena), state_of(arena->world, any_body(arena)).position);
}

void disturb(struct arena *arena) {
    uint32_t count;
    const vxs_body_id *ids = all_ids(arena->world, &count);
    while (count-- > 0)
        if (one_in(arena->calm ? 60 : 12))
            steer_anyhow(arena, ids[count]);
    while (one_in(2))
        meddle(arena);
}
