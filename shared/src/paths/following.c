#include "following.h"
#include "atlas.h"
#include "crowds.h"
#include "glide.h"
#include "rehearsal.h"

/* Glances from one look to the next: at its progress, and for a way when it is blocked. */
#define REVIEW 4U
#define RETRY 10U
#define LATE_RETRY 50U
/* Metres that a review looks ahead, and that are left when it asks for the next stretch. */
#define FAR_AHEAD 6.0
#define RUNNING_OUT 4.0

/* A plan is made again when its goal has moved by this many metres, and this share of its distance. */
#define STRAY 0.3
#define STRAY_SHARE 0.35
#define LOOSENESS 0.2 /* the same share for one that has arrived */
/* It is past its setbacks once it is so many metres nearer to its goal. */
#define ELSEWHERE 2U

static bool is_turn_for(const struct traveller *traveller, uint32_t glances) {
    const vxs_world *world = traveller->world;
    return is_time_for(world, glances * ticks_of_glance(world), world->bodies.id[traveller->place]);
}

static double radius_of_crowd(const struct traveller *traveller) {
    return vxsi_radius_of_crowd(&traveller->world->atlas->crowds, traveller->journey, traveller->body.width);
}

static double metres_left(const struct traveller *traveller) {
    const struct journey *journey = traveller->journey;
    double left = distance_between(traveller->body.feet, journey->points[journey->next].at);
    for (uint32_t i = journey->next + 1U; i < journey->count; i++)
        left += distance_between(journey->points[i - 1].at, journey->points[i].at);
    return left;
}

static bool has_strayed(const struct traveller *traveller) {
    double most = STRAY + STRAY_SHARE * traveller->distance;
    vxs_vec3 moved = vec_sub(traveller->goal.at, traveller->journey->goal);
    /* A body in the air is met below. */
    if (within(moved.y, 0, JUMPING_HEIGHT) && !moves_freely(&traveller->build))
        moved.y = 0;
    return length_squared(moved) > most * most;
}

/* It stays where it meets those who were there first. In a narrow place they reach further than a disc. */
static bool joins_crowd(const struct traveller *traveller, double radii) {
    struct journey *journey = traveller->journey;
    if (!traveller->journey->is_jostled || journey->then == THEN_MORE || has_strayed(traveller))
        return false;
    double radius = radius_of_crowd(traveller);
    double left = metres_left(traveller);
    if (radius == 0 || left > radii * radius + traveller->goal.within)
        return false;
    if (journey->then == THEN_GOAL)
        vxsi_come_to_rest(traveller->world, journey, VXS_JOURNEY_ARRIVED, traveller->distance);
    else
        vxsi_come_to_rest(traveller->world, journey, VXS_JOURNEY_BLOCKED, left);
    return true;
}

/* ---- Under way ---- */

/* Setbacks add up until it gets past the nearest of them, so that no circle goes on for ever. */
static void plan_again(const struct traveller *traveller, uint32_t setbacks) {
    struct journey *journey = traveller->journey;
    uint32_t here = (uint32_t)traveller->distance;
    ask_for_plan(journey);
    if (journey->is_jostled && journey->setbacks < MOST_SETBACKS)
        return;
    if (journey->setbacks == 0 || journey->setbacks == MOST_SETBACKS || here < journey->setback_at)
        journey->setback_at = here;
    journey->setbacks = (uint8_t)lesser(journey->setbacks + setbacks, MOST_SETBACKS);
    if (journey->setbacks == MOST_SETBACKS)
        vxsi_come_to_rest(traveller->world, journey, VXS_JOURNEY_BLOCKED, 0);
}

void vxsi_suffer_setback(const struct traveller *traveller) {
    struct journey *journey = traveller->journey;
    /* A landing may depend on its steering. */
    journey->stops_on_landing = !vxsi_is_settled(&traveller->build, &traveller->body);
    if (journey->stops_on_landing)
        return;
    journey->count = 0;
    plan_again(traveller, A_STOP);
}

static void review_progress(const struct traveller *traveller) {
    struct journey *journey = traveller->journey;
    uint32_t gap = 1 + in_steps(distance_between(traveller->body.feet, journey->points[journey->next].at));
    if (journey->setbacks > 0 && traveller->distance + ELSEWHERE < journey->setback_at) {
        journey->setbacks = 0;
        journey->state = VXS_JOURNEY_WALKING;
    }
    if (journey->gap == 0 || gap < journey->gap)
        journey->gap = gap;
    else if (journey->speed * REVIEW * GLANCE * STEPS_OF_DISTANCE < 2 || joins_crowd(traveller, 4))
        return;
    else if (traveller->journey->is_jostled)
        ask_for_plan(journey);
    else
        vxsi_suffer_setback(traveller);
}

/* How far from one of its points it may stop. */
static double slack_at(const struct traveller *traveller, uint32_t point) {
    return point + 1 == traveller->journey->count && traveller->journey->then == THEN_GOAL
               ? traveller->goal.within
               : 0;
}

/* The blocks may have changed, or a push may have put it on another line. */
static void look_ahead(struct traveller *traveller, double metres) {
    struct journey *journey = traveller->journey;
    const struct journey_point *point = &journey->points[journey->next];
    vxs_vec3 feet = traveller->body.feet;
    /* Where a gap only just fits, the pilot lines it up. */
    feet.x = fabs(feet.x - point->at.x) < EXACTLY ? point->at.x : feet.x;
    feet.z = fabs(feet.z - point->at.z) < EXACTLY ? point->at.z : feet.z;
    double distance = distance_between(feet, point->at);
    double near = lesser(FAR_AHEAD, journey->speed * GLANCE * 1.5 + STRAY);
    metres = greater(metres, near);
    vxs_vec3 to = distance > metres ? vec_add(feet, vec_scaled(vec_sub(point->at, feet), metres / distance))
                                    : point->at;
    if (moves_freely(&traveller->build)) {
        bool is_stuck = traveller->body.flags & (BLOCKED_SIDEWAYS | VXS_FLAG_BLOCKED_Y) &&
                        length_squared(traveller->body.velocity) < STILL * STILL;
        if (!vxsi_glide(&traveller->build, feet, to).obstruction ||
            (traveller->journey->is_jostled && metres == near))
            return;
        if (is_stuck)
            vxsi_suffer_setback(traveller);
        else
            ask_for_plan(journey);
        return;
    }
    /* Water and ladders end too, and it needs time to stop there. */
    bool is_plain = point->leg == LEG_GLIDE &&
                    (fabs(point->at.y - feet.y) < 0.5 || traveller->body.flags & VXS_FLAG_CLIMBING);
    if (traveller->body.flags & (VXS_FLAG_IN_WATER | VXS_FLAG_CLIMBING) && !is_plain &&
        !vxsi_stays_safe(&traveller->build, &traveller->body, point->at, point->leg, journey->speed,
                         2 * GLANCE)) {
        vxsi_suffer_setback(traveller);
        return;
    }
    if (point->leg > LEG_ROUGH || !(traveller->body.flags & VXS_FLAG_ON_GROUND))
        return;
    struct stretch stretch = vxsi_march(&traveller->build, feet, to, false);
    traveller->is_way_level = stretch.leg == LEG_WALK && !stretch.obstruction;
    bool is_near = flat_distance(feet, stretch.end) < near;
    bool is_harmless = stretch.obstruction == WALL || point->leg == LEG_WALK;
    if ((!stretch.obstruction && stretch.leg <= point->leg) ||
        (traveller->journey->is_jostled && is_harmless && metres == near && stretch.obstruction != DANGER))
        return;
    /* The line is in doubt, so the mover decides. */
    if (vxsi_rehearse(&traveller->build, traveller->body, point->at, point->leg,
                      greater(distance - lesser(metres, flat_distance(feet, stretch.end) + 1),
                              slack_at(traveller, journey->next))))
        return;
    if (is_near && stretch.obstruction >= DANGER)
        vxsi_suffer_setback(traveller);
    else if (!journey->waited)
        plan_again(traveller, 1);
}

static bool has_passed(const struct traveller *traveller, const struct journey_point *point) {
    const struct body *body = &traveller->body;
    bool is_exact = point->leg <= LEG_ROUGH && body->flags & VXS_FLAG_ON_GROUND;
    if (vxsi_has_reached(&traveller->build, body, point->at, is_exact ? EXACTLY : NEAR_ENOUGH))
        return true;
    /* In a crowd not all can stand on it. */
    vxs_vec3 leg = vec_sub(point->at, point[-1].at);
    vxs_vec3 beyond = vec_sub(body->feet, point->at);
    bool is_beyond = leg.x * beyond.x + leg.z * beyond.z > 0;
    return traveller->journey->is_jostled &&
           vxsi_has_reached(&traveller->build, body, point->at, body->width * (is_beyond ? 1.5 : 0.5));
}

static void pass_points(struct traveller *traveller) {
    struct journey *journey = traveller->journey;
    const struct body *body = &traveller->body;
    while (is_under_way(journey) && has_passed(traveller, &journey->points[journey->next])) {
        const struct journey_point *after = &journey->points[journey->next + 1];
        if (journey->next + 1 == journey->count) {
            journey->count = 0;
            if (journey->then == THEN_GOAL && traveller->distance <= traveller->goal.within + NEAR_ENOUGH)
                vxsi_come_to_rest(traveller->world, journey, VXS_JOURNEY_ARRIVED, traveller->goal.within);
            else if (journey->then == THEN_GOAL && !journey->target)
                vxsi_suffer_setback(traveller);
            else if (journey->then == THEN_NOTHING && is_far_behind(journey))
                vxsi_come_to_rest(traveller->world, journey, VXS_JOURNEY_BLOCKED, 0);
            else if (journey->then == THEN_MORE ||
                     flat_distance(traveller->goal.at, journey->goal) > NEAR_ENOUGH)
                ask_for_plan(journey);
            else
                plan_again(traveller, 1);
            return;
        }
        /* It starts no feat that would fail from where it is now. Once it stands still, waiting is no use. */
        if (after->leg >= LEG_TRIED && body->flags & VXS_FLAG_ON_GROUND &&
            !vxsi_rehearse(&traveller->build, *body, after->at, after->leg,
                           slack_at(traveller, journey->next + 1U))) {
            if (is_zero(body->velocity) && distance_between(body->feet, after[-1].at) < SKIN)
                vxsi_suffer_setback(traveller);
            return;
        }
        journey->next++;
        journey->gap = 0;
        journey->stops_on_landing = traveller->is_way_level = false;
        if (!moves_freely(&traveller->build))
            look_ahead(traveller, 0);
    }
}

static void go_on(struct traveller *traveller) {
    struct journey *journey = traveller->journey;
    pass_points(traveller);
    if (is_under_way(journey) && journey->stops_on_landing)
        vxsi_suffer_setback(traveller);
    if (!is_under_way(journey) || joins_crowd(traveller, 1 + traveller->build.rules->firmness))
        return;
    bool reviews = is_turn_for(traveller, REVIEW);
    bool is_safe = journey->points[journey->next].leg == LEG_WALK && !traveller->world->blocks.has_hazards &&
                   !(traveller->body.flags & BLOCKED_SIDEWAYS);
    if (reviews && !is_far_behind(journey))
        look_ahead(traveller, FAR_AHEAD);
    else if (!is_safe && is_turn_for(traveller, 1))
        look_ahead(traveller, 0);
    if (reviews && is_under_way(journey))
        review_progress(traveller);
    if (!is_under_way(journey))
        return;
    if (has_strayed(traveller)) {
        journey->setbacks = journey->setbacks == MOST_SETBACKS ? MOST_SETBACKS : 0;
        ask_for_plan(journey);
    } else if (journey->then == THEN_MORE && journey->next + 1 == journey->count &&
               metres_left(traveller) < RUNNING_OUT) {
        ask_for_plan(journey);
    }
}

/* ---- At rest ---- */

/* A jump of the other body does not count. */
static bool is_left_behind(const struct traveller *traveller) {
    const struct bodies *bodies = &traveller->world->bodies;
    double rise = traveller->goal.at.y - traveller->body.feet.y;
    double above =
        greater(0, greater(rise - traveller->body.height, -rise - bodies->height[traveller->target]));
    double distance = flat_distance(traveller->goal.at, traveller->body.feet) + above;
    double kept = greater(traveller->goal.within, traveller->journey->gap / STEPS_OF_DISTANCE);
    return distance > kept + STRAY + LOOSENESS * kept ||
           (is_turn_for(traveller, REVIEW) &&
            distance > traveller->goal.within + 4 * radius_of_crowd(traveller) - 2 * traveller->body.width);
}

/* A crowd tries together, so that it shares a search and none stops behind those who have yet to try. */
static bool is_time_to_retry(const struct traveller *traveller) {
    const struct journey *journey = traveller->journey;
    if (is_far_behind(journey))
        return is_turn_for(traveller, LATE_RETRY);
    uint32_t glances = journey->setbacks == MOST_SETBACKS ? LATE_RETRY : RETRY;
    return is_time_for(traveller->world, glances * ticks_of_glance(traveller->world),
                       (uint32_t)(vxsi_key_of_goal(journey) >> 40));
}

void vxsi_follow(struct traveller *traveller) {
    struct journey *journey = traveller->journey;
    if (journey->target && traveller->target == NO_BODY) {
        /* Not at once, since a client may only lack that body. */
        if (is_turn_for(traveller, REVIEW))
            vxsi_come_to_rest(traveller->world, journey, VXS_JOURNEY_BLOCKED, 0);
        else
            pass_points(traveller);
    } else if (journey->state == VXS_JOURNEY_ARRIVED) {
        if (journey->target && is_left_behind(traveller)) {
            journey->state = VXS_JOURNEY_PLANNING;
            ask_for_plan(journey);
        }
    } else if (traveller->distance <= traveller->goal.within &&
               vxsi_is_settled(&traveller->build, &traveller->body)) {
        vxsi_come_to_rest(traveller->world, journey, VXS_JOURNEY_ARRIVED, traveller->goal.within);
    } else if (is_under_way(journey)) {
        go_on(traveller);
    } else if (journey->state != VXS_JOURNEY_BLOCKED || is_time_to_retry(traveller)) {
        ask_for_plan(journey);
    }
    if (journey->state == VXS_JOURNEY_ARRIVED) {
        journey->setbacks = 0;
        journey->bar = 0;
        journey->is_lost = false;
    }
}
