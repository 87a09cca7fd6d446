#include "traveller.h"
#include "../bodies/moving.h"
#include "../collide/viewpoint.h"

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

void vxsi_read_traveller(vxs_world *world, struct journey *journey, struct traveller *traveller) {
    uint32_t place = place_of_row(journey);
    uint32_t target = journey->target ? vxsi_place_of(&world->bodies, journey->target) : NO_BODY;
    const struct platform *grid = vxsi_grid_of(world, journey->ship);
    vxs_path_options options = vxsi_options_of(journey);
    traveller->world = world;
    traveller->journey = journey;
    traveller->place = place;
    traveller->target = target;
    traveller->grid = grid;
    traveller->is_way_level = false;
    traveller->body = vxsi_read_body(world, place);
    traveller->body.flags = flags_on(world, journey);
    if (grid->hull)
        take_aboard(world, grid, place, &traveller->body);
    traveller->build = vxsi_build_of(world, grid, place, &options);
    traveller->build.jump = journey->jump;
    traveller->goal = (struct goal){target == NO_BODY ? journey->goal : vxsi_feet_in(world, grid, target),
                                    vxsi_within_of(world, place, target, journey->within)};
    traveller->distance = distance_between(traveller->body.feet, traveller->goal.at);
}

void vxsi_note_moves(vxs_world *world) {
    const struct bodies *bodies = &world->bodies;
    double dt = world->rules.tick_duration;
    vxsi_list_platforms(world);
    EACH_JOURNEY(journey, place, world) {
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
        if (journey->is_jostled || flags_on(world, journey) != VXS_FLAG_ON_GROUND)
            journey->cruise = 0;
    }
}
