#include "passengers.h"
#include "../collide/ground.h"
#include "../move/shoves.h"
#include "checks.h"
#include "events.h"
#include "riders.h"
#include "shape.h"

/* How far above its size a hull takes a newcomer aboard. */
#define BOARDING_HEIGHT 2.0

/* NOLINTNEXTLINE(misc-no-recursion): at most VXS_MAX_RIDER_DEPTH deep */
static void turn_stack(vxs_world *world, uint32_t place, const struct platform *by, uint32_t depth) {
    turn_alone(&world->bodies, place, by);
    if (!world->bodies.first_rider[place] || depth == VXS_MAX_RIDER_DEPTH)
        return;
    EACH_RIDER(rider, world, place) {
        turn_stack(world, rider, by, depth + 1);
    }
}

void vxsi_turn_body(vxs_world *world, uint32_t place, const struct platform *by) {
    if (by->turned != 0)
        turn_stack(world, place, by, 0);
}

void vxsi_note_passage(vxs_world *world, uint32_t place, const struct collider *collider, bool in_tick) {
    const struct bodies *bodies = &world->bodies;
    bodies->marks[place].aboard = collider->aboard;
    if (collider->carrier)
        vxsi_turn_body(world, place, collider->carrier);
    if (!bodies->marks[place].reports_events || bodies->traits[place] & (VXS_TRAIT_NO_CLIP | VXS_TRAIT_LYING))
        return;
    vxs_box box = collider_box(collider, &bodies->position[place]);
    EACH_PLATFORM_NEAR(platform, &world->platforms, box) {
        if (!vxsi_is_crushed(collider, platform, &box))
            continue;
        if (in_tick)
            vxsi_report(world, place, &(vxs_event){.type = VXS_EVENT_CRUSH, .other = platform->id});
        else
            vxsi_owe_farewell(world, (struct farewell){bodies->id[place], platform->id, .is_crush = true});
    }
}

static bool is_over(const struct platform *platform, vxs_vec3 feet) {
    vxs_cell cell = cell_holding(point_into(&platform->now, feet));
    for (cell.y = cell.y < platform->hull->size.y ? cell.y : platform->hull->size.y; cell.y >= 0; cell.y--)
        if (vxsi_hull_cell(platform->hull, cell))
            return true;
    return false;
}

vxs_vec3 vxsi_embark(vxs_world *world, uint32_t place, vxs_vec3 velocity, bool on_boxes) {
    if (world->platform_count == 0 ||
        world->bodies.traits[place] & (VXS_TRAIT_PLATFORM | VXS_TRAIT_PROJECTILE | VXS_TRAIT_NO_CLIP))
        return velocity;
    vxsi_audit_open_arrays(world);
    struct collider collider;
    vxsi_collider_of(world, place, &collider);
    vxs_vec3 feet = world->bodies.position[place];
    struct ground ground = vxsi_ground_at(&collider, feet, false);
    const struct platform *carrier = ground.platform;
    vxs_box below = {{feet.x, feet.y - BOARDING_HEIGHT, feet.z}, feet};
    EACH_PLATFORM_NEAR(platform, &world->platforms, below) {
        if (!ground.block && platform->hull && is_over(platform, feet))
            carrier = platform;
    }
    world->bodies.marks[place].aboard = carrier && carrier->hull ? carrier->id : 0;
    if (!carrier || !(carrier->hull || on_boxes))
        return velocity;
    vxs_vec3 pace = vxsi_platform_velocity(world, carrier, feet);
    bool is_of_the_world = 2 * dot(velocity, pace) > length_squared(pace);
    return is_of_the_world ? limited_velocity(vec_sub(velocity, pace)) : velocity;
}
