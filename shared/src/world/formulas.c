/* The functions that need no world. */
#include "../bodies/checks.h"
#include "../bodies/push.h"
#include "../bodies/shape.h"

/* Puts the defaults in the place of NULL. */
static vxs_status choose_rules(const vxs_rules **rules) {
    REQUIRE(vxs_first_bad_rule(*rules) < 0, VXS_BAD_RULE);
    *rules = *rules ? *rules : &vxsi_default_rules;
    return VXS_OK;
}

static vxs_status check_size(double width, double height) {
    return within(width, 0, VXS_MAX_BODY_SIZE) && within(height, 0, VXS_MAX_BODY_SIZE) ? VXS_OK
                                                                                       : VXS_BAD_SIZE;
}

vxs_status vxs_block_containing(vxs_vec3 point, vxs_cell *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    REQUIRE(vec_within(point, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    *result = cell_holding(point);
    return VXS_OK;
}

vxs_status vxs_box_at(vxs_vec3 feet, double width, double height, vxs_box *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    REQUIRE(vec_within(feet, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    TRY(check_size(width, height));
    *result = box_moved(standing_outline(width, height), feet);
    return VXS_OK;
}

vxs_status vxs_lying_box_at(vxs_vec3 feet, double yaw, double width, double height, const vxs_rules *rules,
                            vxs_box *result) {
    REQUIRE(fabs(yaw) <= VXS_MAX_MAGNITUDE, VXS_BAD_YAW);
    TRY(choose_rules(&rules));
    TRY(vxs_box_at(feet, width, height, result));
    *result = box_moved(vxsi_lying_outline(rules, yaw, width, height), feet);
    return VXS_OK;
}

vxs_status vxs_eye_height(bool crouches, const vxs_rules *rules, double *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    TRY(choose_rules(&rules));
    *result = vxsi_eye_height(rules, crouches);
    return VXS_OK;
}

vxs_status vxs_slide_keep(double slipperiness, double drag, double dt, const vxs_rules *rules,
                          double *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    REQUIRE(within(slipperiness, 0, 1), VXS_BAD_SLIPPERINESS);
    REQUIRE(within(drag, 0, 1), VXS_BAD_DRAG);
    REQUIRE(within(dt, 0, 1), VXS_BAD_DT);
    TRY(choose_rules(&rules));
    *result = slide_keep(rules, slipperiness, drag, dt);
    return VXS_OK;
}

/* ---- Pushing ---- */

static vxs_vec3 on_ground(struct flat v) {
    return (vxs_vec3){v.x + 0.0, 0, v.z + 0.0};
}

static vxs_status check_cylinder(const vxs_push_body *body) {
    REQUIRE(body, VXS_NULL_ARGUMENT);
    REQUIRE(vec_within(body->feet, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    return check_size(2 * body->half_width, body->height);
}

vxs_status vxs_push_between(const vxs_push_body *self, const vxs_push_body *other, const vxs_vec3 *parting,
                            vxs_vec3 *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    TRY(check_cylinder(self));
    TRY(check_cylinder(other));
    vxs_vec3 direction = parting ? *parting : (vxs_vec3){1, 0, 0};
    REQUIRE(vec_within(direction, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    struct flat push = {0, 0};
    if (cylinders_overlap(self, other) && !push_apart(self, other, &push))
        push = (struct flat){direction.x * push.x, direction.z * push.x};
    *result = on_ground(push);
    return VXS_OK;
}

vxs_status vxs_push_passing(vxs_vec3 push, vxs_vec3 wish, vxs_vec3 *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    REQUIRE(vec_within(push, VXS_MAX_MAGNITUDE) && vec_within(wish, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    *result = on_ground(passing((struct flat){push.x, push.z}, wish, 1));
    return VXS_OK;
}

vxs_status vxs_push_player_velocity(vxs_vec3 sum, const vxs_rules *rules, vxs_vec3 *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    REQUIRE(vec_within(sum, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    TRY(choose_rules(&rules));
    *result = on_ground(capped_velocity(rules, (struct flat){sum.x, sum.z}));
    return VXS_OK;
}

vxs_status vxs_push_creature(double width, double height, vxs_vec3 feet, vxs_push_body *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    vxs_push_body body = {feet, width * 0.5, height};
    TRY(check_cylinder(&body));
    *result = body;
    return VXS_OK;
}

vxs_status vxs_push_player(vxs_vec3 feet, const vxs_rules *rules, vxs_push_body *result) {
    TRY(choose_rules(&rules));
    return vxs_push_creature(rules->player_width, rules->player_height, feet, result);
}

vxs_status vxs_pushes_players(uint32_t locomotion, uint32_t pose, bool *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    uint32_t traits;
    TRY(vxsi_creature_traits(locomotion, pose, &traits));
    *result = !(traits & GHOST_TRAITS);
    return VXS_OK;
}
