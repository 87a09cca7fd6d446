#include "outlines.h"

vxs_box vxsi_lying_outline(const vxs_rules *rules, double yaw, double width, double height) {
    double half = width * 0.5;
    double ahead = rules->lying_pivot;
    double behind = height - ahead;
    switch ((uint32_t)floor_to_int(yaw / 90 + 0.5) & 3U) {
    case 0:
        return (vxs_box){{-half, 0, -ahead}, {half, half, behind}};
    case 1:
        return (vxs_box){{-behind, 0, -half}, {ahead, half, half}};
    case 2:
        return (vxs_box){{-half, 0, -behind}, {half, half, ahead}};
    default:
        return (vxs_box){{-ahead, 0, -half}, {behind, half, half}};
    }
}

vxs_box vxsi_unturned_outline(const vxs_world *world, uint32_t place) {
    const struct bodies *bodies = &world->bodies;
    if (bodies->traits[place] & VXS_TRAIT_LYING)
        return vxsi_lying_outline(rules_of(world, place), bodies->yaw[place], bodies->width[place],
                                  bodies->height[place]);
    vxs_box outline = standing_outline(bodies->width[place], bodies->height[place]);
    const struct deck *deck = row_of(world, DECKS, place);
    if (bodies->traits[place] & VXS_TRAIT_PLATFORM && deck) {
        const struct hull *hull = row_of(world, HULLS, place);
        outline.max.z = (hull ? hull->size.z : deck->depth) * 0.5;
        outline.min.z = -outline.max.z;
        if (hull) {
            outline.max = (vxs_vec3){hull->size.x * 0.5, hull->size.y, outline.max.z};
            outline.min.x = -outline.max.x;
        }
    }
    return outline;
}

vxs_box vxsi_outline_of(const vxs_world *world, uint32_t place) {
    vxs_box outline = vxsi_unturned_outline(world, place);
    if (!(world->bodies.traits[place] & VXS_TRAIT_PLATFORM))
        return outline;
    return vxsi_bounds_out_of(&(struct pose){NO_VECTOR, vxsi_turn_by(world->bodies.yaw[place])}, &outline);
}
