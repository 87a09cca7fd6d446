#include "geometry.h"

static vxs_box lying_outline(const vxs_rules *rules, double yaw, double width, double height) {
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

vxs_box vxsi_body_outline(const vxs_world *world, uint32_t place) {
    const struct bodies *bodies = &world->bodies;
    if (bodies->traits[place] & VXS_TRAIT_LYING)
        return lying_outline(&world->rules, bodies->yaw[place], bodies->width[place], bodies->height[place]);
    return standing_outline(bodies->width[place], bodies->height[place]);
}

vxs_status vxsi_check_size(double width, double height) {
    return within(width, 0, VXS_MAX_BODY_SIZE) && within(height, 0, VXS_MAX_BODY_SIZE) ? VXS_OK
                                                                                       : VXS_BAD_SIZE;
}

vxs_status vxs_block_containing(vxs_vec3 point, vxs_cell *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    REQUIRE(vec_within(point, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    *result = (vxs_cell){floor_to_int(point.x), floor_to_int(point.y), floor_to_int(point.z)};
    return VXS_OK;
}

vxs_status vxs_box_at(vxs_vec3 feet, double width, double height, vxs_box *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    REQUIRE(vec_within(feet, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    TRY(vxsi_check_size(width, height));
    *result = box_moved(standing_outline(width, height), feet);
    return VXS_OK;
}

vxs_status vxs_lying_box_at(vxs_vec3 feet, double yaw, double width, double height, const vxs_rules *rules,
                            vxs_box *result) {
    TRY(vxsi_check_values(COLUMN_yaw, &yaw, 1));
    TRY(vxsi_choose_rules(&rules));
    TRY(vxs_box_at(feet, width, height, result));
    *result = box_moved(lying_outline(rules, yaw, width, height), feet);
    return VXS_OK;
}
