#include "travel.h"
#include "../base/sort.h"
#include "crowds.h"
#include "following.h"
#include "pilot.h"
#include "planner.h"
#include "steering.h"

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
    journey->cruise = 0;
    if (target != NO_BODY) {
        ask_for_plan(journey);
        return;
    }
    journey->goal = vec_add(world->bodies.position[place], NO_VECTOR);
    vxsi_come_to_rest(world, journey, VXS_JOURNEY_BLOCKED, 0);
}

/* In the air, or in the middle of a feat, it first goes on as it was. */
static bool can_set_out(const vxs_world *world, const struct journey *journey) {
    uint32_t place = place_of_row(journey);
    struct body body = {.traits = world->bodies.traits[place], .flags = flags_on(world, journey)};
    bool is_busy = is_under_way(journey) && journey->points[journey->next].leg >= LEG_TRIED;
    return !is_suspended(world, place) && room_for_points(journey) >= 2 &&
           (body.flags & VXS_FLAG_ON_GROUND || (is_in_control(&body) && !is_busy));
}

static vxs_status make_room(vxs_world *world, uint32_t count) {
    TRY(vxsi_open_atlas(&world->atlas, &world->memory));
    struct atlas *atlas = world->atlas;
    atlas->errands.count = 0;
    if (vxsi_reserve_rows(&atlas->errands, &atlas->memory, sizeof(struct errand), count) != VXS_OK ||
        vxsi_reserve_rows(&atlas->crowds, &atlas->memory, sizeof(struct crowd), 2 * count) != VXS_OK)
        return world->memory.failure;
    atlas->crowds.count = 2 * count;
    memset(atlas->crowds.rows, 0, atlas->crowds.count * sizeof(struct crowd));
    return VXS_OK;
}

/* Lists those who want a plan, and counts those who are at rest. */
static void take_stock(vxs_world *world) {
    const struct bodies *bodies = &world->bodies;
    struct table *errands = &world->atlas->errands;
    EACH_JOURNEY(journey, place, world) {
        if (journey->ship || bodies->marks[place].aboard)
            choose_grid(world, journey);
        if (journey->state == VXS_JOURNEY_ARRIVED || journey->state == VXS_JOURNEY_BLOCKED)
            vxsi_add_to_crowd(&world->atlas->crowds, journey, bodies->width[place]);
        if (!journey->waited || !can_set_out(world, journey))
            continue;
        ((struct errand *)errands->rows)[errands->count++] =
            (struct errand){bodies->id[place], place, .waited = journey->waited};
        if (journey->waited < UINT16_MAX)
            journey->waited++;
    }
}

vxs_status vxsi_steer_journeys(vxs_world *world) {
    TRY(make_room(world, world->bodies.cold[JOURNEYS].row_count));
    vxsi_list_platforms(world);
    take_stock(world);
    vxs_status status = vxsi_plan_journeys(world);

    struct table *doors = &world->atlas->errands;
    uint32_t glance = ticks_of_glance(world);
    doors->count = 0;
    EACH_JOURNEY(journey, place, world) {
        if (journey->cruise && !is_time_for(world, journey->cruise * glance, world->bodies.id[place]))
            continue;
        journey->cruise = 0;
        if (is_suspended(world, place))
            continue;
        struct traveller traveller;
        vxsi_read_traveller(world, journey, &traveller);
        vxsi_follow(&traveller);
        vxsi_steer_traveller(&traveller);
    }
    vxsi_sort(doors->rows, doors->count, sizeof(struct errand), vxsi_has_lower_id);
    return status;
}
