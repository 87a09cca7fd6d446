/* Adding and removing bodies. */
#include "../bodies/checks.h"
#include "../bodies/events.h"
#include "../bodies/index.h"
#include "../bodies/moving.h"
#include "../bodies/passengers.h"
#include "../bodies/riders.h"
#include "../bodies/riding.h"
#include "../bodies/rule_sets.h"
#include "../bodies/shape.h"
#include "../collide/ground.h"
#include "../move/momentum.h"
#include "own_values.h"

#define DEFAULT_OWN_VALUES .own = {.mass = 1, .groups = 1, .pushed_by = VXS_ALL_GROUPS}

vxs_player_def vxs_default_player_def(void) {
    return (vxs_player_def){DEFAULT_OWN_VALUES};
}

vxs_creature_def vxs_default_creature_def(void) {
    return (vxs_creature_def){DEFAULT_OWN_VALUES, .width = vxsi_default_rules.player_width,
                              .height = vxsi_default_rules.player_height};
}

vxs_platform_def vxs_default_platform_def(void) {
    return (vxs_platform_def){.size = {1, 1, 1}, DEFAULT_OWN_VALUES};
}

static vxs_status check_def(const vxs_world *world, const vxs_creature_def *def) {
    TRY(vxsi_check_column(world, COLUMN_position, &def->position, 1));
    TRY(vxsi_check_values(COLUMN_velocity, &def->velocity, 1));
    TRY(vxsi_check_values(COLUMN_yaw, &def->yaw, 1));
    TRY(vxsi_check_values(COLUMN_width, &def->width, 1));
    TRY(vxsi_check_values(COLUMN_height, &def->height, 1));
    REQUIRE(def->id || world->bodies.next_id < UINT32_MAX, VXS_OUT_OF_IDS);
    REQUIRE(def->id < UINT32_MAX && (!def->id || vxsi_place_of(&world->bodies, def->id) == NO_BODY),
            VXS_BAD_ID);
    REQUIRE(def->owner <= MAX_ID, VXS_BAD_ID);
    return vxsi_check_own_values(&def->own);
}

static size_t row_size_for(const vxs_creature_def *def, uint32_t traits, enum cold table) {
    if (table == DATA)
        return def->own.data_count * sizeof(double);
    return table == FLIGHTS && def->owner ? sizeof(struct flight) : size_required(table, traits);
}

static vxs_status make_room(vxs_world *world, const vxs_creature_def *def, uint32_t traits) {
    struct bodies *bodies = &world->bodies;
    if (traits & SOLID_TRAITS)
        TRY(vxsi_reserve_platforms(&world->platforms, &world->memory, world->platform_count + 1));
    world->index.built &= bodies->count < bodies->capacity;
    TRY(vxsi_reserve_bodies(bodies, &world->memory, bodies->count + 1));
    for (enum cold table = 0; table < COLD_COUNT; table++)
        TRY(vxsi_reserve_cold_row(&bodies->cold[table], &world->memory, bodies->count,
                                  row_size_for(def, traits, table)));
    return VXS_OK;
}

static void give_own_values(vxs_world *world, uint32_t place, const vxs_own_values *own) {
    if (own->mass != 0)
        world->bodies.weight[place] = (struct weight){own->mass, own->groups, own->pushed_by};
    world->bodies.marks[place].reports_events = own->reports_events;
    vxsi_put_data(world, place, own->data, own->data_count);
}

static bool stands(vxs_world *world, uint32_t place, const vxs_creature_def *def) {
    if (def->on_ground || def->in_air || def->velocity.y > 0 ||
        rules_of(world, place)->starts_on_ground == 0 ||
        world->bodies.traits[place] & (VXS_TRAIT_PLATFORM | VXS_TRAIT_PROJECTILE | VXS_TRAIT_NO_CLIP))
        return def->on_ground;
    if (world->platform_count > 0)
        vxsi_audit_open_arrays(world);
    struct collider collider;
    vxsi_collider_of(world, place, &collider);
    return vxsi_ground_at(&collider, def->position, false).block;
}

/* A projectile is never aboard, so it takes the pace of its owner's ship into the world. */
static vxs_vec3 velocity_of_shot(vxs_world *world, uint32_t place, vxs_vec3 velocity) {
    const struct bodies *bodies = &world->bodies;
    uint32_t owner = vxsi_place_of(bodies, ((const struct flight *)row_of(world, FLIGHTS, place))->owner);
    if (owner == NO_BODY)
        return velocity;
    owner = vxsi_lowest_vehicle(world, owner, &(uint32_t){0});
    vxsi_list_platforms(world);
    const struct platform *ship = vxsi_grid_of(
        world, bodies->traits[owner] & VXS_TRAIT_PLATFORM ? bodies->id[owner] : bodies->marks[owner].aboard);
    return ship->hull ? limited_velocity(
                            vec_add(velocity, vxsi_platform_velocity(world, ship, bodies->position[place])))
                      : velocity;
}

/* A walker's first velocity lasts as an assigned one does. That of a flyer is taken to be its own. */
static void set_off(vxs_world *world, uint32_t place, const vxs_creature_def *def) {
    struct body body = vxsi_read_body(world, place);
    body.flags = bit_if(stands(world, place, def), VXS_FLAG_ON_GROUND);
    vxs_vec3 velocity =
        body.traits & VXS_TRAIT_PROJECTILE ? velocity_of_shot(world, place, def->velocity) : def->velocity;
    /* With on_ground, it already counts from what the body stands on. */
    vxs_vec3 relative = vxsi_embark(world, place, velocity, body.flags & VXS_FLAG_ON_GROUND);
    if (!def->on_ground)
        velocity = relative;
    if (!flies_freely(body.traits, 0, true))
        vxsi_set_velocity(&body, rules_of(world, place), 0, velocity);
    body.velocity = velocity;
    vxsi_write_body(world, place, &body);
}

static vxs_status add_body(vxs_world *world, const vxs_creature_def *def, uint32_t traits, vxs_body_id *id) {
    struct bodies *bodies = &world->bodies;
    uint32_t rule_set;
    TRY(check_def(world, def));
    TRY(make_room(world, def, traits));
    TRY(vxsi_hold_rule_set(world, def->own.rules, &rule_set));

    vxs_body_id added = def->id ? def->id : bodies->next_id;
    if (added < bodies->next_id)
        bodies->next_generation++;
    else
        bodies->next_id = added + 1;
    uint32_t place = vxsi_append_body(bodies, added);
    bodies->position[place] = def->position;
    bodies->slide_drag[place] = VXS_FOOT_DRAG;
    bodies->yaw[place] = def->yaw;
    bodies->width[place] = def->width;
    bodies->height[place] = def->height;
    bodies->traits[place] = (uint16_t)traits;
    bodies->generation[place] = bodies->next_generation;
    bodies->rule_set[place] = rule_set;
    for (enum cold table = 0; table < COLD_COUNT; table++)
        vxsi_put_cold_row(&bodies->cold[table], place, row_size_for(def, traits, table));
    if (traits & SOLID_TRAITS)
        ((struct deck *)row_of(world, DECKS, place))->depth = 1;
    if (def->owner)
        ((struct flight *)row_of(world, FLIGHTS, place))->owner = def->owner;
    give_own_values(world, place, &def->own);

    world->platform_count += (traits & SOLID_TRAITS) != 0;
    world->riders_linked &= world->riders_checked; /* an unpacked seat may be waiting for it */
    forget_widths(world);
    vxsi_size_player(world, place);
    vxsi_note_changed_body(world, place);
    set_off(world, place, def);
    *id = added;
    return VXS_OK;
}

vxs_status vxs_add_player(vxs_world *world, const vxs_player_def *def, vxs_body_id *id) {
    REQUIRE(world && def && id, VXS_NULL_ARGUMENT);
    uint32_t traits;
    TRY(vxsi_player_traits(def->mode, &traits));
    vxs_creature_def body = {def->position,
                             def->velocity,
                             def->yaw,
                             def->id,
                             def->on_ground,
                             def->in_air,
                             def->own,
                             .width = world->rules.player_width,
                             .height = world->rules.player_height};
    return add_body(world, &body, traits, id);
}

vxs_status vxs_add_creature(vxs_world *world, const vxs_creature_def *def, vxs_body_id *id) {
    REQUIRE(world && def && id, VXS_NULL_ARGUMENT);
    uint32_t traits;
    TRY(vxsi_creature_traits(def->locomotion, def->pose, &traits));
    REQUIRE(!def->solid || def->locomotion != VXS_PROJECTILE, VXS_BAD_CHOICE);
    traits |= bit_if(def->unpushable, VXS_TRAIT_UNPUSHABLE) | bit_if(def->solid, VXS_TRAIT_SOLID);
    return add_body(world, def, traits, id);
}

static vxs_status check_cells(const vxs_world *world, const vxs_platform_def *def, vxs_cell *size) {
    REQUIRE(vec_within(def->size, VXS_MAX_HULL_SIZE), VXS_BAD_HULL_SIZE);
    *size = cell_holding(def->size);
    REQUIRE(size->x > 0 && size->y > 0 && size->z > 0 && is_zero(vec_sub(def->size, corner_of(*size))),
            VXS_BAD_HULL_SIZE);
    for (uint32_t i = 0; i < volume_of(*size); i++)
        REQUIRE(def->cells[i] < world->blocks.count, VXS_UNKNOWN_BLOCK);
    return VXS_OK;
}

vxs_status vxs_add_platform(vxs_world *world, const vxs_platform_def *def, vxs_body_id *id) {
    REQUIRE(world && def && id, VXS_NULL_ARGUMENT);
    REQUIRE(def->block < world->blocks.count, VXS_UNKNOWN_BLOCK);
    REQUIRE(fabs(def->turn_rate) <= VXS_MAX_TURN_RATE, VXS_BAD_TURN_RATE);
    REQUIRE(def->stops <= VXS_STOPS_NEVER, VXS_BAD_CHOICE);
    vxs_cell cells = {0, 0, 0};
    if (def->cells)
        TRY(check_cells(world, def, &cells));
    vxs_vec3 size = def->cells ? UNIT_BOX.max : def->size;
    vxs_creature_def body = {def->position,   def->velocity,   def->yaw,        def->id,
                             .own = def->own, .width = size.x, .height = size.y};
    TRY(check_def(world, &body));
    TRY(vxsi_check_values(COLUMN_width, &size.z, 1));
    TRY(vxsi_check_route(world, def->route));
    uint32_t place = world->bodies.count;
    struct cold_table *cold = world->bodies.cold;
    TRY(vxsi_reserve_cold_row(&cold[ROUTES], &world->memory, place, vxsi_route_size(def->route)));
    TRY(vxsi_reserve_cold_row(&cold[HULLS], &world->memory, place, def->cells ? vxsi_hull_size(cells) : 0));
    TRY(add_body(world, &body, VXS_TRAIT_PLATFORM, id));
    bool stops = def->stops == VXS_STOPS_ALWAYS || (def->stops == VXS_STOPS_IF_BUILT && def->cells);
    *(struct deck *)row_of(world, DECKS, place) =
        (struct deck){size.z, def->block, stops, .turn_rate = def->turn_rate + 0.0};
    vxsi_put_route(world, place, def->route);
    if (def->cells)
        vxsi_put_hull(world, place, cells);
    vxsi_note_changed_body(world, place);
    return def->cells ? vxs_platform_set_cells(world, *id, def->cells, volume_of(cells)) : VXS_OK;
}

vxs_status vxs_remove(vxs_world *world, vxs_body_id id) {
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    vxsi_end_riding(world, place);
    vxsi_end_contacts(world, place);
    vxsi_release_rule_set(world, world->bodies.rule_set[place]);
    if (world->bodies.traits[place] & SOLID_TRAITS && world->platform_count > 0) {
        world->platform_count--;
        world->platforms_listed = false;
        for (uint32_t other = 0; other < world->bodies.count; other++)
            if (world->bodies.marks[other].aboard == id)
                world->bodies.marks[other].aboard = 0;
    }
    vxsi_delete_body(&world->bodies, place);
    forget_widths(world);
    if (place < world->bodies.count)
        vxsi_note_changed_body(world, place);
    return VXS_OK;
}
