#include "journeys.h"
#include "../bodies/events.h"
#include "pilot.h"

#define ELBOW_ROOM 0.05
/* A blocked body sets out again when it could get so much nearer. */
#define WORTH_A_WALK 1.5

vxs_body_id vxsi_ship_for(const vxs_world *world, uint32_t place, uint32_t target, vxs_vec3 point) {
    const struct platform *ship = vxsi_grid_of(world, world->bodies.marks[place].aboard);
    if (!ship->hull)
        return 0;
    vxs_vec3 own = point_into(&ship->now, target == NO_BODY ? point : world->bodies.position[target]);
    vxs_box reach = ship->box;
    reach.max.y += JUMPING_HEIGHT;
    return box_holds(&reach, &(vxs_box){own, own}) ? ship->id : 0;
}

struct build vxsi_build_of(const vxs_world *world, const struct platform *grid, uint32_t place,
                           const vxs_path_options *options) {
    const struct bodies *bodies = &world->bodies;
    uint32_t traits = bodies->traits[place];
    return (struct build){grid->grid,
                          rules_of(world, place),
                          bodies->width[place],
                          bodies->height[place],
                          bodies->slide_drag[place],
                          options->max_drop,
                          traits & (VXS_TRAIT_SWIMMER | VXS_TRAIT_HOVERER | VXS_TRAIT_FLYER),
                          options->climbs_walls,
                          .opens_doors = options->opens_doors,
                          .cells = grid->hull ? grid->hull->digest : 0};
}

vxs_path_options vxsi_options_of(const struct journey *journey) {
    return (vxs_path_options){journey->speed, journey->within,      journey->max_drop,
                              journey->range, journey->opens_doors, journey->climbs_walls};
}

double vxsi_within_of(const vxs_world *world, uint32_t place, uint32_t target, double within) {
    const double *width = world->bodies.width;
    return greater(within, ELBOW_ROOM + (target == NO_BODY ? 0 : (width[place] + width[target]) * 0.5));
}

vxs_vec3 vxsi_place_to_meet(const vxs_world *world, const struct platform *grid, const struct build *build,
                            uint32_t target) {
    const struct bodies *bodies = &world->bodies;
    vxs_vec3 feet = vxsi_feet_in(world, grid, target);
    uint32_t held = VXS_FLAG_ON_GROUND | VXS_FLAG_IN_WATER | VXS_FLAG_CLIMBING;
    if (!moves_freely(build) && !(bodies->flags[target] & held)) {
        vxs_box box = box_moved(standing_outline(bodies->width[target], 0), feet);
        struct build its = {build->terrain, .height = bodies->height[target]};
        double floor = vxsi_room_around(&its, &box, feet.y, JUMPING_HEIGHT, 0).floor;
        feet.y = within(floor, feet.y - JUMPING_HEIGHT, feet.y) ? floor : feet.y;
    }
    return within_bounds(build->terrain, (vxs_vec3){rounded_to(feet.x, STEPS_OF_DISTANCE), feet.y,
                                                    rounded_to(feet.z, STEPS_OF_DISTANCE)});
}

void vxsi_set_out(vxs_world *world, struct journey *journey, const struct build *build,
                  const struct course *course) {
    vxs_vec3 feet = course->points->at;
    double left = distance_between(feet, course->last);
    bool is_blocked = journey->state == VXS_JOURNEY_BLOCKED;
    if (!course->reaches_goal &&
        left < (is_blocked ? journey->gap / STEPS_OF_DISTANCE + WORTH_A_WALK : 2 * NEAR_ENOUGH)) {
        vxsi_come_to_rest(world, journey, VXS_JOURNEY_BLOCKED,
                          is_blocked ? journey->gap / STEPS_OF_DISTANCE : left);
        return;
    }
    memset(journey->points, 0, room_for_points(journey) * sizeof *journey->points);
    feet = (vxs_vec3){rounded_to(feet.x, STEPS_OF_DISTANCE), rounded_to(feet.y, STEPS_OF_DISTANCE),
                      rounded_to(feet.z, STEPS_OF_DISTANCE)};
    for (uint32_t i = 0; i < course->count; i++) {
        vxs_vec3 at =
            vec_add(i ? course->points[i].at : feet, NO_VECTOR); /* without -0, which is not stored */
        journey->points[i] =
            (struct journey_point){within_bounds(build->terrain, at), (uint8_t)course->points[i].leg};
    }
    journey->next = 1;
    journey->count = (uint8_t)course->count;
    journey->then = !course->is_whole ? THEN_MORE : course->reaches_goal ? THEN_GOAL : THEN_NOTHING;
    journey->jump = build->jump;
    journey->gap = 0;
    journey->waited = 0;
    journey->cruise = 0;
    journey->stops_on_landing = false;
    /* One that has given up on this way stays blocked, until it is seen to get further. */
    if (journey->setbacks < MOST_SETBACKS)
        journey->state = VXS_JOURNEY_WALKING;
}

void vxsi_come_to_rest(vxs_world *world, struct journey *journey, uint8_t state, double distance) {
    if (journey->state != state)
        vxsi_report(
            world, place_of_row(journey),
            &(vxs_event){.type = state == VXS_JOURNEY_ARRIVED ? VXS_EVENT_ARRIVE : VXS_EVENT_NO_PATH});
    journey->state = state;
    journey->gap = in_steps(distance);
    journey->next = 1;
    journey->count = 0;
    journey->waited = 0;
    journey->cruise = 0;
    journey->stops_on_landing = false;
    memset(journey->points, 0, room_for_points(journey) * sizeof *journey->points);
}
