#include "following.h"
#include "../base/sort.h"
#include "../blocks/doors.h"
#include "../bodies/moving.h"
#include "../collide/line.h"
#include "journeys.h"
#include "pilot.h"
#include "planner.h"

/* Seconds from one look to the next: at the ground ahead, at its progress, and for a way when it is blocked.
 */
#define GLANCE 0.2
#define REVIEW 0.8
#define RETRY 2.0
#define RETRY_AFTER_SETBACKS 10.0
/* Metres that a review looks ahead, and that are left when it asks for the next stretch. */
#define FAR_AHEAD 6.0
#define RUNNING_OUT 4.0

#define EXACTLY 0.02
#define STILL 0.05 /* m/s */
/* A plan is made again when its goal has moved by this many metres, and this share of its distance. */
#define STRAY 0.3
#define STRAY_SHARE 0.2
/* Setbacks this many metres apart have different causes. */
#define ELSEWHERE 2U
#define AREA_STEPS 256.0
#define DOOR_REACH 0.25

struct follower {
    vxs_world *world;
    struct journey *journey;
    uint32_t place, target;
    const struct platform *grid; /* all that follows is in its coordinates */
    struct body body;
    struct build build;
    vxs_vec3 goal;
    double distance, within;
    bool is_jostled;
};

/* Not for all bodies in the same tick. */
static bool is_time_for(const struct follower *follower, double seconds, uint32_t phase) {
    uint32_t ticks = (uint32_t)(seconds * follower->world->rules.tick_rate + 0.5);
    return ticks < 2 || (((uint32_t)follower->world->tick + phase) & INT32_MAX) % ticks == 0;
}

static bool is_turn_for(const struct follower *follower, double seconds) {
    return is_time_for(follower, seconds, follower->world->bodies.id[follower->place]);
}

static void ask_for_plan(struct journey *journey) {
    if (journey->waited == 0)
        journey->waited = 1;
}

/* ---- Crowds ---- */

static uint64_t key_of_goal(const struct journey *journey) {
    vxs_vec3 goal = journey->goal;
    return 1 | (journey->target ? mix(journey->target)
                                : mix(bits_of(goal.x) + mix(bits_of(goal.y) + mix(bits_of(goal.z)))));
}

static struct crowd *crowd_of(const struct table *crowds, const struct journey *journey) {
    uint64_t goal = key_of_goal(journey);
    struct crowd *list = crowds->rows;
    uint32_t slot = (uint32_t)(goal >> 32) % crowds->count;
    while (list[slot].goal && list[slot].goal != goal)
        slot = (slot + 1) % crowds->count;
    return &list[slot];
}

static void count_crowds(vxs_world *world) {
    struct table *crowds = &world->atlas->crowds;
    memset(crowds->rows, 0, crowds->count * sizeof(struct crowd));
    EACH_ROW(const struct journey, journey, &world->bodies.cold[JOURNEYS]) {
        if (journey->state != VXS_JOURNEY_ARRIVED && journey->state != VXS_JOURNEY_BLOCKED)
            continue;
        double width = world->bodies.width[place_of_row(journey)];
        struct crowd *crowd = crowd_of(crowds, journey);
        *crowd =
            (struct crowd){key_of_goal(journey), crowd->area + 1 + (uint64_t)(width * width * AREA_STEPS)};
    }
}

/* Of the disc that those at rest would fill, up to where another touches it. 0 when there are none. */
static double radius_of_crowd(const struct follower *follower) {
    uint64_t area = crowd_of(&follower->world->atlas->crowds, follower->journey)->area;
    return area ? sqrt((double)area / (3 * AREA_STEPS)) + follower->body.width * 0.5 : 0;
}

/* As it moves on its ship. */
static void take_aboard(const vxs_world *world, const struct platform *ship, uint32_t place,
                        struct body *body) {
    const struct deck *deck = row_of(world, DECKS, ship->place);
    struct pose was = vxsi_pose_about(
        vec_scaled(ship->outline.min, -1), vec_sub(ship->position, world->bodies.last_move[ship->place]),
        vxsi_turn_by(world->bodies.yaw[ship->place] - deck->turn_rate * world->rules.tick_duration));
    vxs_vec3 before = point_into(&was, vec_sub(body->feet, body->last_move));
    body->feet = vxsi_feet_in(world, ship, place);
    body->last_move = vec_sub(body->feet, before);
    vxsi_turn_vector(turn_back(ship->now.turn), &body->velocity);
    vxsi_turn_vector(turn_back(ship->now.turn), &body->motion.momentum);
    body->flags = flags_after_turn(body->flags, ship->now.turn);
}

void vxsi_note_moves(vxs_world *world) {
    const struct bodies *bodies = &world->bodies;
    double dt = world->rules.tick_duration;
    vxsi_list_platforms(world);
    EACH_ROW(struct journey, journey, &bodies->cold[JOURNEYS]) {
        uint32_t place = place_of_row(journey);
        vxs_vec3 push = vec_sub(bodies->last_move[place], vec_scaled(bodies->velocity[place], dt));
        uint32_t flags = bodies->flags[place];
        if (journey->ship && vxsi_grid_of(world, journey->ship)->hull) {
            struct body body = vxsi_read_body(world, place);
            take_aboard(world, vxsi_grid_of(world, journey->ship), place, &body);
            push = vec_sub(body.last_move, vec_scaled(body.velocity, dt));
            flags = body.flags;
        }
        journey->felt = felt_by(world, place);
        journey->is_jostled = (!(flags & VXS_FLAG_BLOCKED_X) && fabs(push.x) > SKIN * dt) ||
                              (!(flags & VXS_FLAG_BLOCKED_Z) && fabs(push.z) > SKIN * dt);
    }
}

static double metres_left(const struct follower *follower) {
    const struct journey *journey = follower->journey;
    double left = distance_between(follower->body.feet, journey->points[journey->next].at);
    for (uint32_t i = journey->next + 1U; i < journey->count; i++)
        left += distance_between(journey->points[i - 1].at, journey->points[i].at);
    return left;
}

static bool has_strayed(const struct follower *follower) {
    double most = STRAY + STRAY_SHARE * follower->distance;
    return length_squared(vec_sub(follower->goal, follower->journey->goal)) > most * most;
}

/* It stays where it meets those who were there first. In a narrow place they reach further than a disc. */
static bool joins_crowd(const struct follower *follower, double radii) {
    struct journey *journey = follower->journey;
    if (!follower->is_jostled || journey->then == THEN_MORE || has_strayed(follower))
        return false;
    double radius = radius_of_crowd(follower);
    double left = metres_left(follower);
    if (radius == 0 || left > radii * radius + follower->within)
        return false;
    if (journey->then == THEN_GOAL)
        vxsi_come_to_rest(follower->world, journey, VXS_JOURNEY_ARRIVED, follower->distance);
    else
        vxsi_come_to_rest(follower->world, journey, VXS_JOURNEY_BLOCKED, left);
    return true;
}

/* ---- Under way ---- */

/* It stops and asks for a new plan, and gives up when that has happened too often in one place. */
static void suffer_setback(const struct follower *follower) {
    struct journey *journey = follower->journey;
    uint32_t here = (uint32_t)follower->distance;
    journey->count = 0;
    ask_for_plan(journey);
    if (follower->is_jostled && journey->setbacks < MOST_SETBACKS)
        return;
    if (here > journey->setback_at + ELSEWHERE || here + ELSEWHERE < journey->setback_at)
        journey->setbacks = journey->setbacks == MOST_SETBACKS ? MOST_SETBACKS : 0;
    journey->setback_at = here;
    if (journey->setbacks < MOST_SETBACKS)
        journey->setbacks++;
    if (journey->setbacks == MOST_SETBACKS)
        vxsi_come_to_rest(follower->world, journey, VXS_JOURNEY_BLOCKED, 0);
}

static void review_progress(const struct follower *follower) {
    struct journey *journey = follower->journey;
    uint32_t gap = 1 + in_steps(distance_between(follower->body.feet, journey->points[journey->next].at));
    if (journey->setbacks > 0 && follower->distance + ELSEWHERE < journey->setback_at) {
        journey->setbacks = 0;
        journey->state = VXS_JOURNEY_WALKING;
    }
    if (journey->gap == 0 || gap < journey->gap)
        journey->gap = gap;
    else if (journey->speed * REVIEW * STEPS_OF_DISTANCE < 2 || joins_crowd(follower, 4))
        return;
    else if (follower->is_jostled)
        ask_for_plan(journey);
    else
        suffer_setback(follower);
}

/* How far from one of its points it may stop. */
static double slack_at(const struct follower *follower, uint32_t point) {
    return point + 1 == follower->journey->count && follower->journey->then == THEN_GOAL ? follower->within
                                                                                         : 0;
}

/* The blocks may have changed, or a push may have put it on another line. */
static void look_ahead(const struct follower *follower, double metres) {
    struct journey *journey = follower->journey;
    const struct journey_point *point = &journey->points[journey->next];
    vxs_vec3 feet = follower->body.feet;
    double distance = distance_between(feet, point->at);
    double near = lesser(FAR_AHEAD, journey->speed * GLANCE * 1.5 + STRAY);
    metres = greater(metres, near);
    vxs_vec3 to = distance > metres ? vec_add(feet, vec_scaled(vec_sub(point->at, feet), metres / distance))
                                    : point->at;
    if (moves_freely(&follower->build)) {
        bool is_stuck = follower->body.flags & (BLOCKED_SIDEWAYS | VXS_FLAG_BLOCKED_Y) &&
                        length_squared(follower->body.velocity) < STILL * STILL;
        if (!vxsi_glide(&follower->build, feet, to).obstruction || (follower->is_jostled && metres == near))
            return;
        if (is_stuck)
            suffer_setback(follower);
        else
            ask_for_plan(journey);
        return;
    }
    if (point->leg > LEG_ROUGH || !(follower->body.flags & VXS_FLAG_ON_GROUND))
        return;
    struct stretch stretch = vxsi_march(&follower->build, feet, to, false);
    bool is_near = flat_distance(feet, stretch.end) < near;
    bool is_harmless = stretch.obstruction == WALL || point->leg == LEG_WALK;
    if ((!stretch.obstruction && stretch.leg <= point->leg) ||
        (follower->is_jostled && is_harmless && metres == near && stretch.obstruction != DANGER))
        return;
    /* The line is in doubt, so the mover decides. */
    if (vxsi_rehearse(&follower->build, follower->body, point->at, point->leg,
                      greater(distance - lesser(metres, flat_distance(feet, stretch.end) + 1),
                              slack_at(follower, journey->next))))
        return;
    if (is_near && stretch.obstruction >= DANGER)
        suffer_setback(follower);
    else
        ask_for_plan(journey);
}

static bool has_passed(const struct follower *follower, const struct journey_point *point) {
    const struct body *body = &follower->body;
    bool is_exact = point->leg <= LEG_ROUGH && body->flags & VXS_FLAG_ON_GROUND;
    if (vxsi_has_reached(&follower->build, body, point->at, is_exact ? EXACTLY : NEAR_ENOUGH))
        return true;
    /* In a crowd not all can stand on it. */
    vxs_vec3 leg = vec_sub(point->at, point[-1].at);
    vxs_vec3 beyond = vec_sub(body->feet, point->at);
    bool is_beyond = leg.x * beyond.x + leg.z * beyond.z > 0;
    return follower->is_jostled &&
           vxsi_has_reached(&follower->build, body, point->at, body->width * (is_beyond ? 1.5 : 0.5));
}

static void pass_points(const struct follower *follower) {
    struct journey *journey = follower->journey;
    const struct body *body = &follower->body;
    while (is_under_way(journey) && has_passed(follower, &journey->points[journey->next])) {
        const struct journey_point *after = &journey->points[journey->next + 1];
        if (journey->next + 1 == journey->count) {
            journey->count = 0;
            if (journey->then == THEN_GOAL && follower->distance <= follower->within + NEAR_ENOUGH)
                vxsi_come_to_rest(follower->world, journey, VXS_JOURNEY_ARRIVED, follower->within);
            else if (journey->then == THEN_GOAL && !journey->target)
                suffer_setback(follower);
            else
                ask_for_plan(journey);
            return;
        }
        /* It starts no feat that would fail from where it is now. Once it stands still, waiting is no use. */
        if (after->leg >= LEG_TRIED && body->flags & VXS_FLAG_ON_GROUND &&
            !vxsi_rehearse(&follower->build, *body, after->at, after->leg,
                           slack_at(follower, journey->next + 1U))) {
            if (is_zero(body->velocity) && distance_between(body->feet, after[-1].at) < SKIN)
                suffer_setback(follower);
            return;
        }
        journey->next++;
        journey->gap = 0;
        if (after->leg <= LEG_ROUGH)
            look_ahead(follower, 0);
    }
}

static void go_on(const struct follower *follower) {
    struct journey *journey = follower->journey;
    pass_points(follower);
    if (!is_under_way(journey) || joins_crowd(follower, 1 + follower->build.rules->firmness))
        return;
    bool reviews = is_turn_for(follower, REVIEW);
    bool is_safe = journey->points[journey->next].leg == LEG_WALK && !follower->world->blocks.has_hazards;
    if (reviews || (!is_safe && is_turn_for(follower, GLANCE)))
        look_ahead(follower, reviews ? FAR_AHEAD : 0);
    if (reviews && is_under_way(journey))
        review_progress(follower);
    if (is_under_way(journey) &&
        (has_strayed(follower) || (journey->then == THEN_MORE && journey->next + 1 == journey->count &&
                                   metres_left(follower) < RUNNING_OUT)))
        ask_for_plan(journey);
}

/* ---- At rest ---- */

/* A jump of the other body does not count. */
static bool is_left_behind(const struct follower *follower) {
    const struct bodies *bodies = &follower->world->bodies;
    double rise = follower->goal.y - follower->body.feet.y;
    double above =
        greater(0, greater(rise - follower->body.height, -rise - bodies->height[follower->target]));
    double distance = flat_distance(follower->goal, follower->body.feet) + above;
    double kept = greater(follower->within, follower->journey->gap / STEPS_OF_DISTANCE);
    return distance > kept + STRAY + STRAY_SHARE * kept ||
           (is_turn_for(follower, REVIEW) &&
            distance > follower->within + 4 * radius_of_crowd(follower) - 2 * follower->body.width);
}

static void decide(const struct follower *follower) {
    struct journey *journey = follower->journey;
    if (journey->target && follower->target == NO_BODY) {
        /* Not at once, since a client may only lack that body. */
        if (is_turn_for(follower, REVIEW))
            vxsi_come_to_rest(follower->world, journey, VXS_JOURNEY_BLOCKED, 0);
        else
            pass_points(follower);
    } else if (journey->state == VXS_JOURNEY_ARRIVED) {
        if (journey->target && is_left_behind(follower)) {
            journey->state = VXS_JOURNEY_PLANNING;
            ask_for_plan(journey);
        }
    } else if (follower->distance <= follower->within && vxsi_is_settled(&follower->build, &follower->body)) {
        vxsi_come_to_rest(follower->world, journey, VXS_JOURNEY_ARRIVED, follower->within);
    } else if (is_under_way(journey)) {
        go_on(follower);
    } else if (journey->state != VXS_JOURNEY_BLOCKED ||
               is_time_for(follower, journey->setbacks == MOST_SETBACKS ? RETRY_AFTER_SETBACKS : RETRY,
                           (uint32_t)(key_of_goal(journey) >> 40))) {
        ask_for_plan(journey);
    }
    if (journey->state == VXS_JOURNEY_ARRIVED)
        journey->setbacks = 0;
}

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
static bool opens_door(const struct follower *follower) {
    vxs_world *world = follower->world;
    const struct journey_point *point = &follower->journey->points[follower->journey->next];
    vxs_vec3 from = {point[-1].at.x, follower->body.feet.y, point[-1].at.z};
    struct door_search search = {
        &world->blocks,
        {body_box(&follower->build, from), {point->at.x - from.x, 0, point->at.z - from.z}},
        {world->bodies.id[follower->place], .place = follower->place, .ship = follower->grid->id}};
    struct span span = span_of(body_box(&follower->build, follower->body.feet), DOOR_REACH);
    vxsi_each_cell(follower->build.terrain, &span, KIND_SPECIAL, try_door, &search);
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

/* It treads water, unless its goal is down there, and holds on to a ladder. */
static struct intent resting(const struct follower *follower) {
    const struct body *body = &follower->body;
    bool treads = body->flags & VXS_FLAG_IN_WATER && !moves_freely(&follower->build) &&
                  follower->build.rules->buoyancy <= 1 &&
                  (follower->journey->state != VXS_JOURNEY_ARRIVED || follower->goal.y > body->feet.y);
    return (struct intent){.speed = follower->journey->speed,
                           .buttons = bit_if(treads, VXS_BUTTON_JUMP) |
                                      bit_if(body->flags & VXS_FLAG_CLIMBING, VXS_BUTTON_HOLD) |
                                      bit_if(follower->journey->climbs_walls, VXS_BUTTON_CLIMBS_WALLS)};
}

static void steer_along(struct follower *follower) {
    const struct bodies *bodies = &follower->world->bodies;
    const struct journey *journey = follower->journey;
    uint32_t place = follower->place;
    struct intent intent = resting(follower);
    vxs_vec3 way = follower->target == NO_BODY ? NO_VECTOR : vec_sub(follower->goal, follower->body.feet);
    if (is_under_way(journey)) {
        const struct journey_point *point = &journey->points[journey->next];
        const struct hull *hull = follower->grid->hull;
        struct collider collider;
        begin_collider(&collider, follower->build.terrain,
                       hull ? &hull->patches[place % hull->patch_count] : &bodies->patch[place],
                       standing_outline(follower->body.width, follower->body.height));
        intent =
            vxsi_pilot(&follower->build, &follower->body, &collider, point->at, point->leg, journey->speed);
        if (journey->opens_doors && follower->body.flags & BLOCKED_SIDEWAYS && opens_door(follower))
            intent.buttons &= ~(uint32_t)VXS_BUTTON_JUMP;
        way = vec_sub(point->at, follower->body.feet);
    }
    if (follower->grid->hull) {
        vxsi_turn_vector(follower->grid->now.turn, &intent.wish);
        vxsi_turn_vector(follower->grid->now.turn, &way);
    }
    bodies->wish[place] = intent.wish;
    bodies->speed[place] = intent.speed;
    bodies->buttons[place] = (uint16_t)intent.buttons;
    if (greater(fabs(way.x), fabs(way.z)) > 2 * NEAR_ENOUGH)
        bodies->yaw[place] = yaw_towards(way);
}

/* To follow a body, it goes by the ship that both are aboard. A goal stays on its ship while that lasts. */
static void choose_grid(vxs_world *world, struct journey *journey) {
    uint32_t place = place_of_row(journey);
    uint32_t target = vxsi_place_of(&world->bodies, journey->target);
    vxs_body_id ship = target == NO_BODY ? vxsi_grid_of(world, journey->ship)->id
                                         : vxsi_ship_for(world, place, target, NO_VECTOR);
    if (ship == journey->ship)
        return;
    journey->ship = ship;
    journey->count = 0;
    if (target != NO_BODY) {
        ask_for_plan(journey);
        return;
    }
    journey->goal = vec_add(world->bodies.position[place], NO_VECTOR);
    vxsi_come_to_rest(world, journey, VXS_JOURNEY_BLOCKED, 0);
}

static void follow(vxs_world *world, struct journey *journey) {
    struct follower follower;
    vxs_path_options options = vxsi_options_of(journey);
    follower.world = world;
    follower.journey = journey;
    follower.place = place_of_row(journey);
    follower.target = journey->target ? vxsi_place_of(&world->bodies, journey->target) : NO_BODY;
    follower.body = vxsi_read_body(world, follower.place);
    follower.body.flags = flags_on(world, journey);
    follower.grid = vxsi_grid_of(world, journey->ship);
    if (follower.grid->hull)
        take_aboard(world, follower.grid, follower.place, &follower.body);
    follower.build = vxsi_build_of(world, follower.grid, follower.place, &options);
    follower.build.jump = journey->jump;
    follower.goal =
        follower.target == NO_BODY ? journey->goal : vxsi_feet_in(world, follower.grid, follower.target);
    follower.distance = distance_between(follower.body.feet, follower.goal);
    follower.within = vxsi_within_of(world, follower.place, follower.target, journey->within);
    follower.is_jostled = journey->is_jostled;
    decide(&follower);
    steer_along(&follower);
}

static vxs_status make_room(vxs_world *world, uint32_t count) {
    TRY(vxsi_open_atlas(&world->atlas, &world->memory));
    struct atlas *atlas = world->atlas;
    atlas->errands.count = 0;
    if (vxsi_reserve_rows(&atlas->errands, &atlas->memory, sizeof(struct errand), count) != VXS_OK ||
        vxsi_reserve_rows(&atlas->crowds, &atlas->memory, sizeof(struct crowd), 2 * count) != VXS_OK)
        return world->memory.failure;
    atlas->crowds.count = 2 * count;
    return VXS_OK;
}

vxs_status vxsi_follow_journeys(vxs_world *world) {
    TRY(make_room(world, world->bodies.cold[JOURNEYS].row_count));
    vxsi_list_platforms(world);
    EACH_ROW(struct journey, journey, &world->bodies.cold[JOURNEYS]) {
        if (journey->ship || world->bodies.marks[place_of_row(journey)].aboard)
            choose_grid(world, journey);
    }
    vxs_status status = vxsi_plan_journeys(world);
    count_crowds(world);
    EACH_ROW(struct journey, journey, &world->bodies.cold[JOURNEYS])
    if (!is_suspended(world, place_of_row(journey)))
        follow(world, journey);
    struct table *doors = &world->atlas->errands;
    vxsi_sort(doors->rows, doors->count, sizeof(struct errand), vxsi_has_lower_id);
    return status;
}
