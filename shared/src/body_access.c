/* Adding, removing, steering, reading and changing one body. */
#include "geometry.h"

#define MODE_TRAITS (VXS_TRAIT_MAY_FLY | VXS_TRAIT_NO_CLIP)

/* A mode or a locomotion as its trait: no bit for the default, then one bit each from `first`. */
static uint32_t trait_of(uint32_t choice, uint32_t first) {
    return choice ? first << (choice - 1) : 0;
}

ALWAYS_INLINE uint32_t bit_if(bool set, uint32_t bit) {
    return set ? bit : 0;
}

static vxs_status add_body(vxs_world *world, const vxs_creature_def *def, uint32_t traits, vxs_body_id *id) {
    struct bodies *bodies = &world->bodies;
    TRY(vxsi_check_column(world, COLUMN_position, &def->position, 1));
    TRY(vxsi_check_values(COLUMN_velocity, &def->velocity, 1));
    TRY(vxsi_check_values(COLUMN_yaw, &def->yaw, 1));
    TRY(vxsi_check_values(COLUMN_width, &def->width, 1));
    TRY(vxsi_check_values(COLUMN_height, &def->height, 1));
    vxs_body_id chosen = def->id ? def->id : bodies->next_id;
    REQUIRE(chosen < UINT32_MAX && vxsi_place_of(bodies, chosen) == NO_BODY, VXS_BAD_ID);
    TRY(vxsi_reserve_bodies(bodies, &world->memory, bodies->count + 1));

    if (chosen < bodies->next_id)
        bodies->next_generation++;
    else
        bodies->next_id = chosen + 1;
    uint32_t place = vxsi_append_body(bodies, chosen);
    bodies->position[place] = def->position;
    bodies->velocity[place] = def->velocity;
    bodies->slide_drag[place] = VXS_FOOT_DRAG;
    bodies->yaw[place] = def->yaw;
    bodies->width[place] = def->width;
    bodies->height[place] = def->height;
    bodies->flags[place] = (uint16_t)bit_if(def->on_ground, VXS_FLAG_ON_GROUND);
    bodies->traits[place] = (uint16_t)traits;
    bodies->generation[place] = bodies->next_generation;
    *id = chosen;
    return VXS_OK;
}

vxs_status vxs_add_player(vxs_world *world, const vxs_player_def *def, vxs_body_id *id) {
    REQUIRE(world && def && id, VXS_NULL_ARGUMENT);
    REQUIRE(def->mode <= VXS_MODE_NO_CLIP, VXS_BAD_CHOICE);
    vxs_creature_def body = {.position = def->position,
                             .velocity = def->velocity,
                             .yaw = def->yaw,
                             .id = def->id,
                             .on_ground = def->on_ground,
                             .width = world->rules.player_width,
                             .height = world->rules.player_height};
    return add_body(world, &body, VXS_TRAIT_PLAYER | trait_of(def->mode, VXS_TRAIT_MAY_FLY), id);
}

vxs_status vxsi_creature_traits(uint32_t locomotion, uint32_t pose, uint32_t *traits) {
    REQUIRE(locomotion <= VXS_FLYER && pose <= VXS_LYING, VXS_BAD_CHOICE);
    *traits = trait_of(locomotion, VXS_TRAIT_SWIMMER) | trait_of(pose, VXS_TRAIT_LYING);
    return VXS_OK;
}

vxs_status vxs_add_creature(vxs_world *world, const vxs_creature_def *def, vxs_body_id *id) {
    REQUIRE(world && def && id, VXS_NULL_ARGUMENT);
    uint32_t traits;
    TRY(vxsi_creature_traits(def->locomotion, def->pose, &traits));
    return add_body(world, def, traits | bit_if(def->unpushable, VXS_TRAIT_UNPUSHABLE), id);
}

vxs_status vxs_remove(vxs_world *world, vxs_body_id id) {
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    vxsi_delete_body(&world->bodies, place);
    return VXS_OK;
}

static vxs_status find_of_kind(vxs_world *world, vxs_body_id id, bool player, uint32_t *place) {
    TRY(vxsi_find_body(world, id, place));
    return (bool)(world->bodies.traits[*place] & VXS_TRAIT_PLAYER) == player ? VXS_OK : VXS_WRONG_KIND;
}

vxs_status vxs_player_steer(vxs_world *world, vxs_body_id id, const vxs_controls *controls) {
    REQUIRE(controls, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(find_of_kind(world, id, true, &place));
    vxs_vec3 wish = {controls->strafe, 0, controls->forward};
    TRY(vxsi_check_values(COLUMN_wish, &wish, 1));
    TRY(vxsi_check_values(COLUMN_yaw, &controls->yaw, 1));
    world->bodies.wish[place] = wish;
    world->bodies.yaw[place] = controls->yaw;
    world->bodies.buttons[place] =
        (uint16_t)(bit_if(controls->jump, VXS_BUTTON_JUMP) | bit_if(controls->sneak, VXS_BUTTON_HOLD) |
                   bit_if(controls->sprint, VXS_BUTTON_SPRINT) | bit_if(controls->flying, VXS_BUTTON_FLYING) |
                   bit_if(controls->using_item, VXS_BUTTON_USING_ITEM));
    return VXS_OK;
}

vxs_steering vxs_default_steering(void) {
    return (vxs_steering){.slide_drag = VXS_FOOT_DRAG};
}

vxs_status vxs_creature_steer(vxs_world *world, vxs_body_id id, const vxs_steering *steering) {
    REQUIRE(steering, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(find_of_kind(world, id, false, &place));
    TRY(vxsi_check_values(COLUMN_wish, &steering->wish, 1));
    TRY(vxsi_check_values(COLUMN_speed, &steering->speed, 1));
    TRY(vxsi_check_values(COLUMN_slide_drag, &steering->slide_drag, 1));
    world->bodies.wish[place] = steering->wish;
    world->bodies.speed[place] = steering->speed;
    world->bodies.slide_drag[place] =
        steering->slide_drag == world->rules.foot_drag ? VXS_FOOT_DRAG : steering->slide_drag;
    world->bodies.buttons[place] =
        (uint16_t)(bit_if(steering->jump, VXS_BUTTON_JUMP) | bit_if(steering->hold, VXS_BUTTON_HOLD) |
                   bit_if(steering->keeps_to_edges, VXS_BUTTON_KEEPS_TO_EDGES) |
                   bit_if(steering->climbs_walls, VXS_BUTTON_CLIMBS_WALLS));
    return VXS_OK;
}

vxs_status vxs_body_get(vxs_world *world, vxs_body_id id, vxs_body_state *state) {
    REQUIRE(state, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    const struct bodies *bodies = &world->bodies;
    *state = (vxs_body_state){.position = bodies->position[place],
                              .velocity = bodies->velocity[place],
                              .last_move = bodies->last_move[place],
                              .wish = bodies->wish[place],
                              .landing_speed = bodies->landing_speed[place],
                              .speed = bodies->speed[place],
                              .slide_drag = bodies->slide_drag[place],
                              .yaw = bodies->yaw[place],
                              .width = bodies->width[place],
                              .height = bodies->height[place],
                              .box = box_moved(vxsi_body_outline(world, place), bodies->position[place]),
                              .flags = bodies->flags[place],
                              .buttons = bodies->buttons[place],
                              .traits = bodies->traits[place],
                              .generation = bodies->generation[place]};
    return VXS_OK;
}

static vxs_status set_value(vxs_world *world, vxs_body_id id, uint32_t column, const void *value) {
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    TRY(vxsi_check_column(world, column, value, 1));
    size_t size = vxsi_column_sizes[column];
    memcpy(vxsi_column(&world->bodies, column) + place * size, value, size);
    world->bodies.patch[place].state = 0;
    world->bodies.rest_mark[place] = 0;
    return VXS_OK;
}

vxs_status vxs_body_set_position(vxs_world *world, vxs_body_id id, vxs_vec3 position) {
    return set_value(world, id, COLUMN_position, &position);
}

vxs_status vxs_body_set_velocity(vxs_world *world, vxs_body_id id, vxs_vec3 velocity) {
    return set_value(world, id, COLUMN_velocity, &velocity);
}

vxs_status vxs_body_set_yaw(vxs_world *world, vxs_body_id id, double yaw) {
    return set_value(world, id, COLUMN_yaw, &yaw);
}

static void replace_bits(vxs_world *world, uint16_t *column, uint32_t place, uint32_t mask, uint32_t bits) {
    column[place] = (uint16_t)((column[place] & ~mask) | bits);
    world->bodies.rest_mark[place] = 0;
}

vxs_status vxs_body_set_on_ground(vxs_world *world, vxs_body_id id, bool on_ground) {
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    replace_bits(world, world->bodies.flags, place, VXS_FLAG_ON_GROUND,
                 bit_if(on_ground, VXS_FLAG_ON_GROUND));
    return VXS_OK;
}

vxs_status vxs_player_set_mode(vxs_world *world, vxs_body_id id, uint32_t mode) {
    uint32_t place;
    TRY(find_of_kind(world, id, true, &place));
    REQUIRE(mode <= VXS_MODE_NO_CLIP, VXS_BAD_CHOICE);
    replace_bits(world, world->bodies.traits, place, MODE_TRAITS, trait_of(mode, VXS_TRAIT_MAY_FLY));
    return VXS_OK;
}

vxs_status vxs_creature_set_pose(vxs_world *world, vxs_body_id id, uint32_t pose) {
    uint32_t place;
    TRY(find_of_kind(world, id, false, &place));
    REQUIRE(pose <= VXS_LYING, VXS_BAD_CHOICE);
    replace_bits(world, world->bodies.traits, place, VXS_TRAIT_LYING, trait_of(pose, VXS_TRAIT_LYING));
    return VXS_OK;
}
