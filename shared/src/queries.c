/* The public questions about a world's blocks: checks, then the same code that moves bodies. */
#include "senses.h"

static bool is_side(double min, double max) {
    return within(max - min, 0, VXS_MAX_QUERY_SIZE);
}

static vxs_status check_box(const vxs_world *world, vxs_box box, const void *result) {
    REQUIRE(world && result, VXS_NULL_ARGUMENT);
    REQUIRE(vec_within(box.min, VXS_MAX_MAGNITUDE) && is_side(box.min.x, box.max.x) &&
                is_side(box.min.y, box.max.y) && is_side(box.min.z, box.max.z),
            VXS_BAD_BOX);
    return VXS_OK;
}

vxs_status vxs_move_box(const vxs_world *world, vxs_box box, vxs_vec3 delta, vxs_move_result *result) {
    TRY(check_box(world, box, result));
    REQUIRE(vec_within(delta, VXS_MAX_DISTANCE), VXS_BAD_DELTA);
    struct cursor cursor = cursor_in(world);
    struct move move = vxsi_move(&cursor, &box, (vxs_vec3){0, 0, 0}, delta);
    *result = (vxs_move_result){vec_from(move.applied), move.blocked & VXS_FLAG_BLOCKED_X,
                                move.blocked & VXS_FLAG_BLOCKED_Y, move.blocked & VXS_FLAG_BLOCKED_Z};
    return VXS_OK;
}

vxs_status vxs_overlaps_blocks(const vxs_world *world, vxs_box box, bool *result) {
    TRY(check_box(world, box, result));
    struct cursor cursor = cursor_in(world);
    *result = vxsi_overlaps(&cursor, box);
    return VXS_OK;
}

vxs_status vxs_clings_to_wall(const vxs_world *world, vxs_box box, bool *result) {
    TRY(check_box(world, box, result));
    struct cursor cursor = cursor_in(world);
    *result = vxsi_clings(&cursor, box);
    return VXS_OK;
}

static struct senses felt_inside(const vxs_world *world, vxs_box box) {
    struct cursor cursor = cursor_in(world);
    struct senses senses = plain_senses();
    vxsi_feel_inside(&cursor, box, &senses);
    return senses;
}

vxs_status vxs_touches_climbable(const vxs_world *world, vxs_box box, bool *result) {
    TRY(check_box(world, box, result));
    *result = felt_inside(world, box).flags & VXS_FLAG_CLIMBING;
    return VXS_OK;
}

vxs_status vxs_slowdown_inside(const vxs_world *world, vxs_box box, double *result) {
    TRY(check_box(world, box, result));
    *result = felt_inside(world, box).slowdown;
    return VXS_OK;
}

static vxs_status above_feet(const vxs_world *world, vxs_vec3 feet, double height, const void *result,
                             const vxs_block_def **block) {
    REQUIRE(world && result, VXS_NULL_ARGUMENT);
    REQUIRE(vec_within(feet, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    struct cursor cursor = cursor_in(world);
    *block = vxsi_properties_at(&cursor, feet, height);
    return VXS_OK;
}

vxs_status vxs_surface_under(const vxs_world *world, vxs_vec3 feet, vxs_surface *result) {
    const vxs_block_def *block;
    TRY(above_feet(world, feet, -SURFACE_DEPTH, result, &block));
    *result = surface_of(block);
    return VXS_OK;
}

vxs_status vxs_feet_in_liquid(const vxs_world *world, vxs_vec3 feet, bool *result) {
    const vxs_block_def *block;
    TRY(above_feet(world, feet, ANKLE_HEIGHT, result, &block));
    *result = block->liquid;
    return VXS_OK;
}

static NEVER_INLINE vxs_status in_cell(const vxs_world *world, vxs_cell cell, const void *result,
                                       const vxs_block_def **block) {
    REQUIRE(world && result, VXS_NULL_ARGUMENT);
    REQUIRE(is_query_cell(cell), VXS_BAD_POINT);
    *block = &block_at(world, cell.x, cell.y, cell.z)->def;
    return VXS_OK;
}

vxs_status vxs_is_solid_at(const vxs_world *world, vxs_cell cell, bool *result) {
    const vxs_block_def *block;
    TRY(in_cell(world, cell, result, &block));
    *result = block->box_count > 0;
    return VXS_OK;
}

vxs_status vxs_is_liquid_at(const vxs_world *world, vxs_cell cell, bool *result) {
    const vxs_block_def *block;
    TRY(in_cell(world, cell, result, &block));
    *result = block->liquid;
    return VXS_OK;
}

vxs_status vxs_is_water_at(const vxs_world *world, vxs_cell cell, bool *result) {
    const vxs_block_def *block;
    TRY(in_cell(world, cell, result, &block));
    *result = block->liquid && !block->ignites;
    return VXS_OK;
}

vxs_status vxs_liquid_factor_at(const vxs_world *world, vxs_cell cell, double *result) {
    const vxs_block_def *block;
    TRY(in_cell(world, cell, result, &block));
    *result = block->liquid ? block->liquid_factor : 1;
    return VXS_OK;
}

vxs_status vxs_collision_boxes_at(const vxs_world *world, vxs_cell cell, vxs_box *boxes, uint32_t *count) {
    REQUIRE(count, VXS_NULL_ARGUMENT);
    const vxs_block_def *block;
    TRY(in_cell(world, cell, boxes, &block));
    *count = (uint32_t)block->box_count;
    for (uint32_t i = 0; i < *count; i++)
        boxes[i] = box_moved(block->boxes[i], (vxs_vec3){cell.x, cell.y, cell.z});
    return VXS_OK;
}

vxs_status vxs_body_senses(vxs_world *world, vxs_body_id id, vxs_senses *senses) {
    REQUIRE(senses, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    struct senses felt;
    vxsi_sense_body(world, place, NULL, &felt);
    *senses = (vxs_senses){.surface = felt.surface,
                           .liquid_factor = felt.liquid_factor,
                           .slowdown = felt.slowdown,
                           .factor = factor_of(&felt),
                           .in_water = felt.flags & VXS_FLAG_IN_WATER,
                           .climbing = felt.flags & VXS_FLAG_CLIMBING};
    return VXS_OK;
}
