/* Steering, reading and changing one body. */
#include "../bodies/checks.h"
#include "../bodies/index.h"
#include "../bodies/moving.h"
#include "../bodies/passengers.h"
#include "../bodies/placing.h"
#include "../bodies/riders.h"
#include "../bodies/riding.h"
#include "../bodies/rule_sets.h"
#include "../bodies/shape.h"
#include "../move/momentum.h"

/* The share of its height that the eyes of a lowered player stay below its top. */
#define FOREHEAD_SHARE 0.1

/* X(control, button): those that the arrays hold as bits. A player's row has the controls that they lack. */
#define BUTTONS(X)                                                                                           \
    X(jump, VXS_BUTTON_JUMP)                                                                                 \
    X(sneak, VXS_BUTTON_HOLD)                                                                                \
    X(sprint, VXS_BUTTON_SPRINT) X(flying, VXS_BUTTON_FLYING) X(using_item, VXS_BUTTON_USING_ITEM)

vxs_status vxs_player_steer(vxs_world *world, vxs_body_id id, const vxs_controls *controls) {
    REQUIRE(controls, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_of_kind(world, id, VXS_TRAIT_PLAYER, &place));
    vxs_controls *row = row_of(world, CONTROLS, place);
    vxs_vec3 wish = {controls->strafe, 0, controls->forward};
    REQUIRE(row, VXS_WRONG_KIND);
    TRY(vxsi_check_values(COLUMN_wish, &wish, 1));
    TRY(vxsi_check_values(COLUMN_yaw, &controls->yaw, 1));
#define CHECK_CONTROL(type, name, value, min, max)                                                           \
    REQUIRE(within((double)controls->name, min, max), VXS_BAD_CONTROL);
    VXS_CONTROLS(CHECK_CONTROL)

    uint32_t buttons = 0;
    *row = *controls;
#define TO_BIT(name, bit)                                                                                    \
    buttons |= bit_if(row->name, bit);                                                                       \
    row->name = false;
    BUTTONS(TO_BIT)
    row->forward = row->strafe = row->yaw = 0;
    row->pitch += 0.0;
    world->bodies.wish[place] = wish;
    world->bodies.yaw[place] = controls->yaw;
    world->bodies.buttons[place] = (uint16_t)buttons;
    world->bodies.repeat_digest[place] = 0;
    return VXS_OK;
}

vxs_status vxs_player_get_controls(vxs_world *world, vxs_body_id id, vxs_controls *controls) {
    REQUIRE(controls, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_of_kind(world, id, VXS_TRAIT_PLAYER, &place));
    const vxs_controls *row = row_of(world, CONTROLS, place);
    REQUIRE(row, VXS_WRONG_KIND);
    *controls = *row;
#define FROM_BIT(name, bit) controls->name = world->bodies.buttons[place] & (bit);
    BUTTONS(FROM_BIT)
    controls->forward = world->bodies.wish[place].z;
    controls->strafe = world->bodies.wish[place].x;
    controls->yaw = world->bodies.yaw[place];
    return VXS_OK;
}

vxs_steering vxs_default_steering(void) {
    return (vxs_steering){.slide_drag = VXS_FOOT_DRAG};
}

vxs_status vxs_creature_steer(vxs_world *world, vxs_body_id id, const vxs_steering *steering) {
    REQUIRE(steering, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_of_kind(world, id, CREATURE, &place));
    TRY(vxsi_check_values(COLUMN_wish, &steering->wish, 1));
    TRY(vxsi_check_values(COLUMN_speed, &steering->speed, 1));
    TRY(vxsi_check_values(COLUMN_slide_drag, &steering->slide_drag, 1));
    vxsi_put_cold_row(&world->bodies.cold[JOURNEYS], place, 0);
    world->bodies.wish[place] = steering->wish;
    world->bodies.speed[place] = steering->speed;
    world->bodies.slide_drag[place] =
        steering->slide_drag == rules_of(world, place)->foot_drag ? VXS_FOOT_DRAG : steering->slide_drag;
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
                              .box = box_of(world, place),
                              .flags = bodies->flags[place],
                              .buttons = bodies->buttons[place],
                              .traits = bodies->traits[place],
                              .generation = bodies->generation[place],
                              .mass = bodies->weight[place].mass,
                              .groups = bodies->weight[place].groups,
                              .pushed_by = bodies->weight[place].pushed_by,
                              .stance = bodies->marks[place].stance,
                              .teleports = bodies->marks[place].teleports,
                              .aboard = bodies->marks[place].aboard,
                              .reports_events = bodies->marks[place].reports_events};
    const struct seat *seat = row_of(world, SEATS, place);
    const struct flight *flight = row_of(world, FLIGHTS, place);
    const struct deck *deck = row_of(world, DECKS, place);
    if (seat) {
        state->vehicle = seat->vehicle;
        state->seat = seat->offset;
        state->steers = seat->steers;
    }
    if (flight) {
        state->owner = flight->owner;
        state->stuck_in = flight->stuck_in;
    }
    const struct hull *hull = row_of(world, HULLS, place);
    if (deck && state->traits & VXS_TRAIT_PLATFORM) {
        state->depth = hull ? hull->size.z : deck->depth;
        state->block = deck->block;
        state->turn_rate = deck->turn_rate;
        state->stops_at_blocks = deck->stops_at_blocks;
        state->cells_version = hull ? (uint32_t)mix(hull->digest + volume_of(hull->size)) | 1U : 0;
    }
    return VXS_OK;
}

vxs_status vxs_player_eye_height(vxs_world *world, vxs_body_id id, double *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_of_kind(world, id, VXS_TRAIT_PLAYER, &place));
    const vxs_rules *rules = rules_of(world, place);
    bool is_upright = world->bodies.marks[place].stance == VXS_STANCE_UPRIGHT;
    bool sneaks =
        world->bodies.buttons[place] & VXS_BUTTON_HOLD && !(world->bodies.flags[place] & VXS_FLAG_FLYING);
    *result = vxsi_eye_height(rules, sneaks || !is_upright);
    if (world->bodies.height[place] < greater(rules->player_height, world->rules.player_height))
        *result = lesser(*result, world->bodies.height[place] * (1 - FOREHEAD_SHARE));
    return VXS_OK;
}

static vxs_status set_column(vxs_world *world, vxs_body_id id, uint32_t column, const void *value,
                             uint32_t *place) {
    TRY(vxsi_find_body(world, id, place));
    TRY(vxsi_check_column(world, column, value, 1));
    size_t size = vxsi_column_sizes[column];
    memcpy(vxsi_column(&world->bodies, column) + *place * size, value, size);
    vxsi_note_changed_body(world, *place);
    return VXS_OK;
}

/* A rider that is sent somewhere gets off, or its seat would pull it back. */
static vxs_status place_body(vxs_world *world, vxs_body_id id, vxs_vec3 position, bool teleports) {
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    if (world->bodies.traits[place] & VXS_TRAIT_PLATFORM && !teleports) {
        TRY(vxsi_check_column(world, COLUMN_position, &position, 1));
        vxsi_place_platform(world, place, position, world->bodies.yaw[place]);
        return VXS_OK;
    }
    bool moves = !is_zero(vec_sub(position, world->bodies.position[place]));
    TRY(set_column(world, id, COLUMN_position, &position, &place));
    if (moves)
        vxsi_drop_seat(world, place);
    if (teleports)
        vxsi_count_teleport(world, place);
    if (teleports && moves)
        vxsi_embark(world, place, NO_VECTOR, false);
    vxsi_bring_riders(world, place, teleports);
    return VXS_OK;
}

vxs_status vxs_body_set_position(vxs_world *world, vxs_body_id id, vxs_vec3 position) {
    return place_body(world, id, position, false);
}

vxs_status vxs_body_teleport(vxs_world *world, vxs_body_id id, vxs_vec3 position) {
    return place_body(world, id, position, true);
}

vxs_status vxs_body_set_velocity(vxs_world *world, vxs_body_id id, vxs_vec3 velocity) {
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    TRY(vxsi_check_values(COLUMN_velocity, &velocity, 1));
    struct body body = vxsi_read_body(world, place);
    vxsi_set_velocity(&body, rules_of(world, place), world->bodies.buttons[place], velocity);
    vxsi_write_body(world, place, &body);
    vxsi_put_cold_row(&world->bodies.cold[ROUTES], place, 0);
    return VXS_OK;
}

vxs_status vxs_body_apply_impulse(vxs_world *world, vxs_body_id id, vxs_vec3 impulse) {
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    REQUIRE(vec_within(impulse, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    struct body body = vxsi_read_body(world, place);
    REQUIRE(!(body.traits & VXS_TRAIT_PLATFORM), VXS_WRONG_KIND);
    double mass = world->bodies.weight[place].mass;
    vxsi_add_velocity(&body, rules_of(world, place), world->bodies.buttons[place],
                      (vxs_vec3){impulse.x / mass, impulse.y / mass, impulse.z / mass});
    vxsi_write_body(world, place, &body);
    return VXS_OK;
}

vxs_status vxs_body_set_yaw(vxs_world *world, vxs_body_id id, double yaw) {
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    if (!(world->bodies.traits[place] & VXS_TRAIT_PLATFORM))
        return set_column(world, id, COLUMN_yaw, &yaw, &place);
    TRY(vxsi_check_values(COLUMN_yaw, &yaw, 1));
    vxsi_place_platform(world, place, world->bodies.position[place], yaw);
    return VXS_OK;
}

static void replace_bits(vxs_world *world, uint16_t *column, uint32_t place, uint32_t mask, uint32_t bits) {
    column[place] = (uint16_t)((column[place] & ~mask) | bits);
    vxsi_note_changed_body(world, place);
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
    uint32_t traits;
    TRY(vxsi_find_of_kind(world, id, VXS_TRAIT_PLAYER, &place));
    TRY(vxsi_player_traits(mode, &traits));
    replace_bits(world, world->bodies.traits, place, UINT32_MAX, traits);
    return VXS_OK;
}

vxs_status vxs_creature_set_pose(vxs_world *world, vxs_body_id id, uint32_t pose) {
    uint32_t place;
    uint32_t traits;
    TRY(vxsi_find_of_kind(world, id, CREATURE, &place));
    TRY(vxsi_creature_traits(world->bodies.traits[place] & VXS_TRAIT_PROJECTILE ? VXS_PROJECTILE : VXS_WALKER,
                             pose, &traits));
    replace_bits(world, world->bodies.traits, place, VXS_TRAIT_LYING, traits);
    return VXS_OK;
}

vxs_status vxs_creature_set_locomotion(vxs_world *world, vxs_body_id id, uint32_t locomotion) {
    uint32_t place;
    uint32_t traits;
    TRY(vxsi_find_of_kind(world, id, CREATURE, &place));
    struct bodies *bodies = &world->bodies;
    TRY(vxsi_creature_traits(locomotion, bodies->traits[place] & VXS_TRAIT_LYING ? VXS_LYING : VXS_STANDING,
                             &traits));
    if ((traits ^ bodies->traits[place]) & VXS_TRAIT_PROJECTILE) {
        REQUIRE(!(bodies->traits[place] & VXS_TRAIT_SOLID), VXS_BAD_CHOICE);
        vxsi_link_riders(world);
        REQUIRE(!bodies->first_rider[place], VXS_BAD_MOUNT);
        const struct flight *before = row_of(world, FLIGHTS, place);
        struct flight flight = {.owner = before ? before->owner : 0};
        TRY(vxsi_copy_cold_row(&bodies->cold[FLIGHTS], &world->memory, place, &flight, sizeof flight));
        bodies->motion[place] = (struct motion){.grace_left = 0};
        world->riders_linked &= world->riders_checked;
    }
    replace_bits(world, bodies->traits, place, ~(uint32_t)(VXS_TRAIT_UNPUSHABLE | VXS_TRAIT_SOLID), traits);
    return VXS_OK;
}

/* A body that is already in a block may always shrink. */
static bool has_room_for(vxs_world *world, uint32_t place, double width, double height) {
    struct bodies *bodies = &world->bodies;
    const double size[] = {bodies->width[place], bodies->height[place]};
    if ((width <= size[0] && height <= size[1]) ||
        bodies->traits[place] & (VXS_TRAIT_PLATFORM | VXS_TRAIT_NO_CLIP))
        return true;
    vxsi_list_platforms(world); /* with its real size, if it is solid */
    bodies->width[place] = width;
    bodies->height[place] = height;
    struct collider collider;
    vxsi_collider_of(world, place, &collider);
    bodies->width[place] = size[0];
    bodies->height[place] = size[1];
    return vxsi_has_room(&collider, bodies->position[place]);
}

static vxs_status resize_player(vxs_world *world, uint32_t place, double width, double height, bool *fits) {
    vxs_rules rules = *rules_of(world, place);
    vxs_rules own = vxsi_own_rules(world, world->bodies.rule_set[place]);
    if (width != 0)
        own.player_width = rules.player_width = width;
    if (height != 0)
        own.player_height = rules.player_height = height;
    *fits = has_room_for(world, place, rules.player_width,
                         vxsi_stance_height(&rules, world->bodies.marks[place].stance));
    return *fits ? vxs_body_set_rules(world, world->bodies.id[place], &own) : VXS_OK;
}

vxs_status vxs_body_resize(vxs_world *world, vxs_body_id id, double width, double height, bool *fits) {
    REQUIRE(fits, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_among_platforms(world, id, &place));
    struct bodies *bodies = &world->bodies;
    REQUIRE(!row_of(world, HULLS, place), VXS_WRONG_KIND);
    double new_width = width == 0 ? bodies->width[place] : width;
    double new_height = height == 0 ? bodies->height[place] : height;
    TRY(vxsi_check_values(COLUMN_width, &new_width, 1));
    TRY(vxsi_check_values(COLUMN_height, &new_height, 1));
    if (bodies->traits[place] & VXS_TRAIT_PLAYER)
        return resize_player(world, place, width, height, fits);
    *fits = has_room_for(world, place, new_width, new_height);
    if (!*fits)
        return VXS_OK;
    bodies->width[place] = new_width;
    bodies->height[place] = new_height;
    forget_widths(world);
    vxsi_note_changed_body(world, place);
    return VXS_OK;
}
