#include "steering.h"
#include "../blocks/doors.h"
#include "../collide/line.h"
#include "atlas.h"
#include "following.h"
#include "rehearsal.h"

#define DOOR_REACH 0.25

/* ---- Doors ---- */

struct door_search {
    const struct blocks *blocks;
    struct line line;
    struct errand errand;
};

static bool is_on_line(const struct line *line, const struct block *block, vxs_cell cell) {
    for (int32_t i = 0; i < block->def.box_count; i++) {
        vxs_box box = box_moved(block->def.boxes[i], corner_of(cell));
        struct crossing crossing;
        if (vxsi_crosses(line, &box, &crossing))
            return true;
    }
    return false;
}

static void try_door(void *context, vxs_cell cell, uint32_t id, const struct block *block) {
    struct door_search *search = context;
    const struct block *other = vxsi_other_side_of_door(search->blocks, block);
    (void)id;
    if (other && !search->errand.shut && is_on_line(&search->line, block, cell) &&
        !is_on_line(&search->line, other, cell)) {
        search->errand.door = cell;
        search->errand.shut = block;
    }
}

/* Only one that is across its leg, so that a body which is pushed against an open door leaves it open. */
static bool opens_door(const struct traveller *traveller) {
    vxs_world *world = traveller->world;
    const struct journey_point *point = &traveller->journey->points[traveller->journey->next];
    vxs_vec3 from = {point[-1].at.x, traveller->body.feet.y, point[-1].at.z};
    struct door_search search = {
        &world->blocks,
        {body_box(&traveller->build, from), {point->at.x - from.x, 0, point->at.z - from.z}},
        {world->bodies.id[traveller->place], .place = traveller->place, .ship = traveller->grid->id}};
    struct span span = span_of(body_box(&traveller->build, traveller->body.feet), DOOR_REACH);
    vxsi_each_cell(traveller->build.terrain, &span, KIND_SPECIAL, try_door, &search);
    struct table *errands = &world->atlas->errands;
    if (search.errand.shut)
        ((struct errand *)errands->rows)[errands->count++] = search.errand;
    return search.errand.shut;
}

/* ---- Steering ---- */

/* In whole degrees. */
static double yaw_towards(vxs_vec3 way) {
    double across = fabs(way.x);
    double ahead = fabs(way.z);
    double slope = lesser(across, ahead) / greater(across, ahead);
    double from_axis = 45 * slope + slope * (1 - slope) * (14.02 + 3.8 * slope);
    double from_ahead = across > ahead ? 90 - from_axis : from_axis;
    double clockwise = way.z > 0 ? 180 - from_ahead : from_ahead;
    return rounded_to(way.x < 0 ? -clockwise : clockwise, 1);
}

/* It treads water, unless its goal is down there, and holds on to a ladder. It slides over no edge, though
 * others may push it over one. */
static struct intent resting(const struct traveller *traveller) {
    const struct body *body = &traveller->body;
    bool treads = body->flags & VXS_FLAG_IN_WATER && !moves_freely(&traveller->build) &&
                  traveller->build.rules->buoyancy <= 1 &&
                  (traveller->journey->state != VXS_JOURNEY_ARRIVED || traveller->goal.at.y > body->feet.y);
    bool slides =
        body->flags & VXS_FLAG_ON_GROUND && is_zero(body->motion.momentum) && !is_zero(body->velocity);
    return (struct intent){.speed = traveller->journey->speed,
                           .buttons = bit_if(treads, VXS_BUTTON_JUMP) |
                                      bit_if(slides, VXS_BUTTON_KEEPS_TO_EDGES) |
                                      bit_if(body->flags & VXS_FLAG_CLIMBING, VXS_BUTTON_HOLD) |
                                      bit_if(traveller->journey->climbs_walls, VXS_BUTTON_CLIMBS_WALLS)};
}

/* Glances for which its steering can stand: it walks straight on at its full speed, and has so many metres to
 * go. */
static uint8_t glances_to_cruise(const struct traveller *traveller, const struct intent *intent,
                                 double metres) {
    const struct journey *journey = traveller->journey;
    const struct journey_point *point = &journey->points[journey->next];
    const struct body *body = &traveller->body;
    vxs_vec3 lag =
        vec_sub(vec_scaled(intent->wish, intent->speed), (vxs_vec3){body->velocity.x, 0, body->velocity.z});
    if (body->flags != VXS_FLAG_ON_GROUND || journey->is_jostled || journey->ship ||
        intent->buttons & VXS_BUTTON_JUMP || length_squared(lag) >= STILL * STILL)
        return 0;
    metres = lesser(metres, traveller->distance - traveller->goal.within) - NEAR_ENOUGH;
    double stride = intent->speed * GLANCE;
    if (point->leg == LEG_WALK)
        return (uint8_t)((metres > stride) + (metres > 2 * stride && !traveller->world->blocks.has_hazards));
    return traveller->is_way_level && metres > stride;
}

/* Whether something stays right under it, whatever its grip makes of its velocity and its wish. */
static bool keeps_footing(const struct traveller *traveller, const struct collider *collider,
                          const struct intent *intent) {
    const struct body *body = &traveller->body;
    double dt = traveller->build.rules->tick_duration;
    vxs_vec3 wished = vec_scaled(intent->wish, intent->speed * dt);
    vxs_box steps = box_around(box_swept((vxs_box){NO_VECTOR, NO_VECTOR}, vec_scaled(body->velocity, dt)),
                               (vxs_box){wished, wished});
    vxs_box box = collider_box(collider, &body->feet);
    vxs_box soles = {{box.min.x + steps.max.x, box.min.y - SKIN, box.min.z + steps.max.z},
                     {box.max.x + steps.min.x, box.min.y, box.max.z + steps.min.z}};
    return lesser(soles.max.x - soles.min.x, soles.max.z - soles.min.z) > SKIN &&
           vxsi_overlaps_solid(collider, &soles);
}

/* Whatever its plan was, it neither jumps nor steps off an edge before the mover has tried that. */
static bool is_reckless(const struct traveller *traveller, const struct collider *collider,
                        const struct intent *intent) {
    const struct journey *journey = traveller->journey;
    const struct journey_point *point = &journey->points[journey->next];
    const struct build *build = &traveller->build;
    bool takes_off = traveller->body.flags & VXS_FLAG_ON_GROUND && !moves_freely(build) &&
                     !(intent->buttons & VXS_BUTTON_KEEPS_TO_EDGES) &&
                     (intent->buttons & VXS_BUTTON_JUMP || !keeps_footing(traveller, collider, intent));
    return takes_off && !vxsi_stays_safe(build, &traveller->body, point->at, point->leg, journey->speed, 0);
}

static struct intent towards_next_point(struct traveller *traveller) {
    struct journey *journey = traveller->journey;
    const struct journey_point *point = &journey->points[journey->next];
    const struct hull *hull = traveller->grid->hull;
    struct collider collider;
    begin_collider(&collider, traveller->build.terrain,
                   hull ? patch_in_hull(hull, traveller->place)
                        : &traveller->world->bodies.patch[traveller->place],
                   standing_outline(traveller->body.width, traveller->body.height));
    struct intent intent;
    double braking = vxsi_pilot(&traveller->build, &traveller->body, &collider, point->at, point->leg,
                                journey->speed, &intent);
    journey->cruise =
        glances_to_cruise(traveller, &intent, flat_distance(traveller->body.feet, point->at) - braking);
    intent.buttons |= bit_if(journey->cruise, VXS_BUTTON_KEEPS_TO_EDGES);
    if (journey->opens_doors && traveller->body.flags & BLOCKED_SIDEWAYS && opens_door(traveller)) {
        intent.buttons &= ~(uint32_t)VXS_BUTTON_JUMP;
    } else if (is_reckless(traveller, &collider, &intent)) {
        journey->cruise = 0;
        vxsi_suffer_setback(traveller);
    }
    return is_under_way(journey) ? intent : resting(traveller);
}

void vxsi_steer_traveller(struct traveller *traveller) {
    const struct bodies *bodies = &traveller->world->bodies;
    const struct journey *journey = traveller->journey;
    uint32_t place = traveller->place;
    bool goes_on = is_under_way(journey);
    vxs_vec3 way =
        goes_on || traveller->target != NO_BODY
            ? vec_sub(goes_on ? journey->points[journey->next].at : traveller->goal.at, traveller->body.feet)
            : NO_VECTOR;
    struct intent intent = goes_on ? towards_next_point(traveller) : resting(traveller);
    if (traveller->grid->hull) {
        vxsi_turn_vector(traveller->grid->now.turn, &intent.wish);
        vxsi_turn_vector(traveller->grid->now.turn, &way);
    }
    distrust_digest(bodies, place);
    bodies->wish[place] = intent.wish;
    bodies->speed[place] = intent.speed;
    bodies->buttons[place] = (uint16_t)intent.buttons;
    if (greater(fabs(way.x), fabs(way.z)) > 2 * NEAR_ENOUGH)
        bodies->yaw[place] = yaw_towards(way);
}
