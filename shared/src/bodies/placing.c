#include "placing.h"
#include "../base/sort.h"
#include "../move/carrying.h"
#include "checks.h"
#include "index.h"
#include "moving.h"
#include "passengers.h"
#include "projectiles.h"
#include "riders.h"
#include "riding.h"
#include "shape.h"

struct company {
    const vxs_world *world;
    vxs_body_id *ids;
    uint32_t count;
};

static void list_body(void *context, uint32_t place, const vxs_box *box) {
    struct company *company = context;
    (void)box;
    if (!(company->world->bodies.traits[place] & VXS_TRAIT_PLATFORM) && !row_of(company->world, SEATS, place))
        company->ids[company->count++] = company->world->bodies.id[place];
}

static void move_with(vxs_world *world, uint32_t place, const struct platform *platform) {
    vxs_vec3 from = world->bodies.position[place];
    double yaw = world->bodies.yaw[place];
    if (world->bodies.traits[place] & VXS_TRAIT_PROJECTILE)
        vxsi_follow_holder(world, place, platform);
    else
        vxsi_take_along(world, place, platform, false);
    if (is_zero(vec_sub(world->bodies.position[place], from)) && world->bodies.yaw[place] == yaw)
        return;
    vxsi_note_changed_body(world, place);
    vxsi_bring_riders(world, place, false);
}

void vxsi_place_platform(vxs_world *world, uint32_t place, vxs_vec3 position, double yaw) {
    struct bodies *bodies = &world->bodies;
    vxsi_audit_open_arrays(world);
    vxsi_link_riders(world);
    struct platform *platform = vxsi_listed_platform(world, place);
    vxs_vec3 delta = vec_sub(position, bodies->position[place]);
    double degrees = within_half_a_turn(yaw - bodies->yaw[place]);
    bool travels = platform && vec_within(delta, VXS_MAX_DISTANCE) && (!is_zero(delta) || degrees != 0);
    struct company company = {world, vxsi_room_for_ids(world), 0};
    if (travels) {
        struct deck *deck = row_of(world, DECKS, place);
        deck->placed = vec_add(vec_clamped(vec_add(deck->placed, delta), VXS_MAX_DISTANCE), NO_VECTOR);
        deck->placed_turn = within_half_a_turn(deck->placed_turn + degrees) + 0.0;
        turn_platform(platform, degrees);
        vxsi_turn_body(world, place, platform);
        vxsi_pose_platform(&world->platforms, platform, position, vxsi_turn_by(yaw));
        vxs_box region = box_grown(platform->swept, 2 * REACH_ABOARD);
        region.max.y += HEIGHT_ABOARD;
        vxsi_each_body_near(world, &region, list_body, &company);
        vxsi_sort_ids(company.ids, company.count);
    }
    /* Seating a rider may mark the list as outdated, and a new one would lack the platform's move. */
    world->platforms_moving = true;
    for (uint32_t i = 0; i < company.count; i++) {
        move_with(world, vxsi_place_of(bodies, company.ids[i]), platform);
        world->platforms_listed = true;
    }
    world->platforms_moving = false;
    bodies->position[place] = position;
    bodies->yaw[place] = yaw;
    vxsi_note_changed_body(world, place);
    vxsi_bring_riders(world, place, false);
}
