#include "projectiles.h"
#include "../blocks/cursor.h"
#include "../collide/line.h"
#include "../collide/neighbours.h"
#include "../move/limits.h"
#include "events.h"
#include "index.h"
#include "passengers.h"
#include "riders.h"
#include "shape.h"

/* The share of its speed that water leaves a projectile after 1/20 s. */
#define LIQUID_KEEP 0.6
#define SAMPLES_PER_METRE 4
/* Just under 1, so that even the best bounce ends, at this many m/s. */
#define MAX_BOUNCE 0.99
#define LEAST_REBOUND 0.5

struct shot {
    vxs_world *world;
    uint32_t place;
    struct line line;
    bool has_hit, waits; /* the second at a missing chunk */
    struct crossing first;
    const struct platform *platform; /* that is being tried, */
    struct line seen;                /* and the line in its coordinates */
    vxs_event hit;
};

bool vxsi_spares(const vxs_world *world, uint32_t place, uint32_t other) {
    const struct flight *flight = row_of(world, FLIGHTS, place);
    if (!flight || !flight->owner || !(world->bodies.traits[place] & VXS_TRAIT_PROJECTILE))
        return false;
    uint32_t spared = vxsi_place_of(&world->bodies, flight->owner);
    for (int depth = 0; spared != NO_BODY && spared != other && depth < VXS_MAX_RIDER_DEPTH; depth++) {
        spared = vxsi_vehicle_of(world, spared);
        /* A platform is the ground of those who ride it. */
        if (spared != NO_BODY && world->bodies.traits[spared] & VXS_TRAIT_PLATFORM)
            return false;
    }
    return spared == other;
}

/* For the line as the box sees it. At the same distance a block comes first, and then the lower id. */
static bool hits_sooner(struct shot *shot, struct line line, const vxs_box *box, vxs_body_id other) {
    struct crossing crossing;
    if (!vxsi_crosses(&line, box, &crossing))
        return false;
    if (shot->has_hit &&
        (crossing.enter == shot->first.enter ? other >= shot->hit.other : crossing.enter > shot->first.enter))
        return false;
    shot->has_hit = true;
    shot->waits = false;
    shot->first = crossing;
    shot->hit = (vxs_event){.type = VXS_EVENT_HIT, .other = other};
    if (crossing.axis >= 0)
        *axis_of(&shot->hit.normal, crossing.axis) = along(&line.delta, crossing.axis) > 0 ? -1 : 1;
    return true;
}

static void try_cell(void *context, vxs_cell cell, uint32_t id, const struct block *block) {
    struct shot *shot = context;
    int32_t count;
    const vxs_box *boxes = hit_boxes_of(&block->def, &count);
    for (int32_t i = 0; i < count; i++) {
        vxs_box box = box_moved(boxes[i], corner_of(cell));
        if (hits_sooner(shot, shot->line, &box, 0)) {
            shot->hit.cell = cell;
            shot->hit.block = id;
            shot->waits = id == VXS_AIR;
        }
    }
}

static void try_piece(void *context, const struct piece *piece) {
    struct shot *shot = context;
    if (!hits_sooner(shot, shot->seen, &piece->box, shot->platform->id))
        return;
    shot->hit.cell = piece->cell;
    shot->hit.block = piece->id;
    vxsi_turn_vector(shot->platform->now.turn, &shot->hit.normal);
}

static void try_platform(struct shot *shot, const struct platform *platform) {
    vxs_box end = box_moved(shot->line.box, shot->line.delta);
    vxs_box from = vxsi_box_into(&platform->was, &shot->line.box);
    end = vxsi_box_into(&platform->now, &end);
    shot->platform = platform;
    shot->seen = (struct line){from, vec_sub(bottom_of(&end), bottom_of(&from))};
    vxs_box region = box_around(from, end);
    vxsi_each_piece(&shot->world->platforms, platform, &region, true, try_piece, shot);
}

/* NULL for a body that only its move tells all about. */
static const struct platform *turning_platform(const vxs_world *world, vxs_body_id id) {
    const struct platform *platform = vxsi_platform_with_id(&world->platforms, id);
    return platform && !platform->is_in_world_axes ? platform : NULL;
}

static void try_body(void *context, uint32_t place, const vxs_box *box) {
    struct shot *shot = context;
    const struct bodies *bodies = &shot->world->bodies;
    bool is_target = bodies->traits[place] & VXS_TRAIT_PLATFORM ||
                     bodies->weight[place].groups & bodies->weight[shot->place].pushed_by;
    if (!is_target || bodies->traits[place] & NO_SUBSTANCE || vxsi_spares(shot->world, shot->place, place))
        return;
    const struct platform *platform = turning_platform(shot->world, bodies->id[place]);
    vxs_vec3 moved = bodies->last_move[place];
    if (platform)
        try_platform(shot, platform);
    else
        hits_sooner(shot, (struct line){box_moved(shot->line.box, moved), vec_sub(shot->line.delta, moved)},
                    box, bodies->id[place]);
}

/* `dodge` is the furthest that any target has moved on each axis. */
static void find_first_hit(struct shot *shot, vxs_vec3 dodge) {
    uint32_t stretches = vxsi_stretches_of(&shot->line);
    for (uint32_t i = 0; i < stretches && !(shot->has_hit && shot->first.enter * stretches < i); i++) {
        vxs_box region = vxsi_stretch_box(&shot->line, i, stretches);
        struct span cells = span_of(region, MARGIN);
        cells.min[Y]--; /* a fence */
        vxsi_each_cell(&shot->world->terrain, &cells, KIND_SOLID | KIND_SPECIAL, try_cell, shot);
        region = (vxs_box){vec_sub(region.min, dodge), vec_add(region.max, dodge)};
        vxsi_each_body_near(shot->world, &region, try_body, shot);
    }
}

/*
 * The share of its speed that is left after the liquids and cobwebs on a way. Each counts for the time that
 * the projectile's middle is in it, which is sampled finely enough for no speed to skip a cell.
 */
static double keep_on_way(vxs_world *world, uint32_t place, const vxs_rules *rules, vxs_vec3 middle,
                          vxs_vec3 delta) {
    if (!(world->blocks.features & (BLOCK_FLUID | BLOCK_FELT_INSIDE)))
        return 1;
    int32_t samples =
        (int32_t)(SAMPLES_PER_METRE * greater(fabs(delta.x), greater(fabs(delta.y), fabs(delta.z)))) + 1;
    double keep = 1;
    struct collider collider;
    vxsi_collider_of(world, place, &collider);
    for (int32_t i = 0; i < samples; i++) {
        vxs_vec3 point = vec_add(middle, vec_scaled(delta, (i + 0.5) / samples));
        const struct block *at_home = block_at(&world->terrain, cell_holding(point));
        const vxs_block_def *block = &vxsi_fluid_at(&collider, point, at_home, NULL)->def;
        double in_a_twentieth =
            block->slowdown * (block->liquid ? LIQUID_KEEP * lesser(1, block->liquid_factor) : 1);
        if (in_a_twentieth < 1)
            keep *= vxsi_power(in_a_twentieth, 20 * rules->tick_duration / samples);
    }
    return keep;
}

static vxs_vec3 next_velocity(const vxs_rules *rules, vxs_vec3 velocity) {
    double terminal = lesser(velocity.y, -rules->terminal_velocity); /* a shot downwards may be faster */
    velocity.y = greater(velocity.y - rules->gravity * rules->tick_duration, terminal);
    return limited_velocity(vec_scaled(velocity, 1 - share_of(rules, rules->projectile_drag)));
}

static vxs_vec3 middle_of(vxs_box box) {
    return vec_scaled(vec_add(box.min, box.max), 0.5);
}

/* Off a block or a platform. It is zero once the rest would not lift it, so that it comes to lie. */
static vxs_vec3 rebound(const struct shot *shot, const vxs_rules *rules) {
    const struct bodies *bodies = &shot->world->bodies;
    uint32_t other = vxsi_place_of(bodies, shot->hit.other);
    int axis = shot->first.axis;
    if (axis < 0 || (other != NO_BODY && !(bodies->traits[other] & VXS_TRAIT_PLATFORM)))
        return NO_VECTOR;
    const struct platform *platform = vxsi_platform_with_id(&shot->world->platforms, shot->hit.other);
    vxs_vec3 face =
        platform ? vec_scaled(vxsi_pace_at(platform, shot->hit.point), rules->tick_rate) : NO_VECTOR;
    vxs_vec3 away =
        vec_scaled(vec_sub(shot->hit.velocity, face), lesser(rules->projectile_bounce, MAX_BOUNCE));
    away = vec_sub(away, vec_scaled(shot->hit.normal, 2 * dot(away, shot->hit.normal)));
    /* Only a floor holds it. Off a wall it falls on, however slow it is. */
    bool is_floor = shot->hit.normal.y * rules->gravity > 0 || rules->gravity == 0;
    double least = is_floor ? greater(LEAST_REBOUND, 2 * fabs(rules->gravity) * rules->tick_duration) : 0;
    return length_squared(away) > least * least ? limited_velocity(vec_add(away, face)) : NO_VECTOR;
}

/* The hit's point is the middle of the face that leads, or the box's own middle when it began inside. */
static void strike(struct shot *shot, struct flight *flight) {
    struct bodies *bodies = &shot->world->bodies;
    vxs_box box = box_of(shot->world, shot->place);
    vxs_event *hit = &shot->hit;
    int axis = shot->first.axis;
    hit->point = middle_of(box);
    hit->velocity = bodies->velocity[shot->place];
    if (axis >= 0) {
        axis = main_axis(hit->normal);
        *axis_of(&hit->point, axis) = along(along(&hit->normal, axis) < 0 ? &box.max : &box.min, axis);
        bodies->flags[shot->place] = (uint16_t)blocked_on(axis);
    }
    bodies->velocity[shot->place] = rebound(shot, rules_of(shot->world, shot->place));
    flight->stopped = is_zero(bodies->velocity[shot->place]);
    flight->stuck_in = flight->stopped ? hit->other : 0;
    vxsi_report(shot->world, shot->place, hit);
}

/* As far as blocks allow. */
static void go_along(vxs_world *world, uint32_t place, vxs_vec3 delta) {
    struct bodies *bodies = &world->bodies;
    struct collider collider;
    vxsi_collider_of(world, place, &collider);
    collider.platforms = NULL;
    struct sweep move;
    delta = vec_clamped(delta, VXS_MAX_DISTANCE);
    move_collider(&collider, &bodies->position[place], &delta, &move);
    bodies->position[place] = within_bounds(&world->terrain, move.at);
    bodies->last_move[place] = vec_clamped(vec_add(bodies->last_move[place], move.applied), MAX_LAST_MOVE);
}

/* Where a platform has taken the place at which a flight met it, by the end of the tick. */
static vxs_vec3 place_of_hit(const struct platform *platform, vxs_vec3 from, vxs_vec3 delta, double share) {
    vxs_vec3 start = point_into(&platform->was, from);
    vxs_vec3 end = point_into(&platform->now, vec_add(from, delta));
    return point_out_of(&platform->now, vec_add(start, vec_scaled(vec_sub(end, start), share)));
}

static void fly(vxs_world *world, uint32_t place, struct flight *flight, vxs_vec3 dodge) {
    struct bodies *bodies = &world->bodies;
    const vxs_rules *rules = rules_of(world, place);
    vxs_vec3 from = bodies->position[place];
    vxs_vec3 velocity = next_velocity(rules, bodies->velocity[place]);
    vxs_vec3 delta =
        cut_at_bounds(&world->terrain, from, vec_scaled(velocity, rules->tick_duration), &velocity);
    struct shot shot = {.world = world, .place = place, .line = {box_of(world, place), delta}};
    flight->stopped = false;
    flight->stuck_in = 0;
    find_first_hit(&shot, dodge);
    /* Before a missing chunk its time stands still, until it is known what is there. */
    if (shot.waits)
        return;
    vxs_vec3 whole = delta;
    if (shot.has_hit)
        delta = vec_scaled(delta, shot.first.enter);
    bodies->position[place] = within_bounds(&world->terrain, vec_add(from, delta));
    bodies->last_move[place] = vec_add(delta, NO_VECTOR);
    bodies->velocity[place] = limited_velocity(
        vec_scaled(velocity, keep_on_way(world, place, rules, middle_of(shot.line.box), delta)));
    if (!shot.has_hit)
        return;
    strike(&shot, flight);
    const struct platform *platform = turning_platform(world, shot.hit.other);
    if (platform)
        go_along(world, place,
                 vec_sub(place_of_hit(platform, from, whole, shot.first.enter), bodies->position[place]));
    else if (shot.hit.other)
        go_along(world, place,
                 vec_scaled(bodies->last_move[vxsi_place_of(bodies, shot.hit.other)], 1 - shot.first.enter));
}

static void touch_cell(void *context, vxs_cell cell, uint32_t id, const struct block *block) {
    struct shot *shot = context;
    (void)id;
    int32_t count;
    const vxs_box *boxes = hit_boxes_of(&block->def, &count);
    for (int32_t i = 0; i < count; i++) {
        vxs_box box = box_moved(boxes[i], corner_of(cell));
        shot->has_hit |= boxes_overlap(&shot->line.box, &box);
    }
}

static void ride(vxs_world *world, uint32_t place, const struct platform *platform) {
    vxs_vec3 feet = world->bodies.position[place];
    go_along(world, place, vxsi_carriage(platform, feet));
    vxsi_turn_body(world, place, platform);
}

void vxsi_follow_holder(vxs_world *world, uint32_t place, const struct platform *platform) {
    const struct flight *flight = row_of(world, FLIGHTS, place);
    vxs_vec3 last_move = world->bodies.last_move[place];
    if (flight && flight->stuck_in == platform->id)
        ride(world, place, platform);
    world->bodies.last_move[place] = last_move;
}

/* It stays, or goes along with a body, until it is given a velocity or no longer touches what stopped it. */
static bool stays(vxs_world *world, uint32_t place, const struct flight *flight) {
    struct bodies *bodies = &world->bodies;
    if (!flight->stopped || !is_zero(bodies->velocity[place]))
        return false;
    struct shot around = {.line.box = box_grown(box_of(world, place), SKIN)};
    if (!flight->stuck_in) {
        struct span cells = span_of(around.line.box, 0);
        cells.min[Y]--;
        vxsi_each_cell(&world->terrain, &cells, KIND_SOLID | KIND_SPECIAL, touch_cell, &around);
        return around.has_hit;
    }
    uint32_t holder = vxsi_place_of(bodies, flight->stuck_in);
    if (holder == NO_BODY || bodies->traits[holder] & NO_SUBSTANCE)
        return false;
    const struct platform *platform = turning_platform(world, flight->stuck_in);
    if (platform) {
        vxs_box seen = vxsi_box_into(&platform->was, &around.line.box);
        bool touches = vxsi_overlaps_piece(&world->platforms, platform, &seen, true);
        if (touches)
            ride(world, place, platform);
        return touches;
    }
    vxs_box held = box_moved(box_of(world, holder), vec_scaled(bodies->last_move[holder], -1));
    if (!boxes_overlap(&around.line.box, &held))
        return false;
    go_along(world, place, bodies->last_move[holder]);
    return true;
}

static vxs_vec3 furthest_moves(const struct bodies *bodies) {
    vxs_vec3 most = NO_VECTOR;
    for (uint32_t place = 0; place < bodies->count; place++) {
        vxs_vec3 moved = bodies->traits[place] & NO_SUBSTANCE ? NO_VECTOR : bodies->last_move[place];
        most = (vxs_vec3){greater(most.x, fabs(moved.x)), greater(most.y, fabs(moved.y)),
                          greater(most.z, fabs(moved.z))};
    }
    return most;
}

void vxsi_fly_projectiles(vxs_world *world) {
    struct bodies *bodies = &world->bodies;
    if (bodies->cold[FLIGHTS].row_count == 0)
        return;
    vxs_vec3 dodge = furthest_moves(bodies);
    EACH_ROW(struct flight, flight, &bodies->cold[FLIGHTS]) {
        uint32_t place = place_of_row(flight);
        if (!(bodies->traits[place] & VXS_TRAIT_PROJECTILE) || row_of(world, SEATS, place))
            continue;
        bodies->flags[place] = 0;
        bodies->last_move[place] = NO_VECTOR;
        if (!stays(world, place, flight))
            fly(world, place, flight, dodge);
    }
    /* They miss each other, so the index could be wrong about them until now. */
    world->index.built = false;
}
