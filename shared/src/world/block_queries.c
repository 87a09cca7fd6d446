/* The public questions about a world's blocks: checks, then the same code that moves bodies. */
#include "../bodies/state.h"
#include "../collide/sweep.h"
#include "../move/senses.h"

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
    struct sweep move;
    vxsi_move_past(&(struct collider){.outline = mover_from(&box), .terrain = &world->terrain}, NULL,
                   &NO_VECTOR, &delta, &move);
    *result = (vxs_move_result){move.applied, move.blocked & VXS_FLAG_BLOCKED_X,
                                move.blocked & VXS_FLAG_BLOCKED_Y, move.blocked & VXS_FLAG_BLOCKED_Z};
    return VXS_OK;
}

vxs_status vxs_overlaps_blocks(const vxs_world *world, vxs_box box, bool *result) {
    TRY(check_box(world, box, result));
    *result = vxsi_overlaps_blocks(&world->terrain, &box);
    return VXS_OK;
}

vxs_status vxs_clings_to_wall(const vxs_world *world, vxs_box box, bool *result) {
    TRY(check_box(world, box, result));
    vxs_box clinging = vxsi_clinging_box(&world->rules, box);
    *result = vxsi_overlaps_blocks(&world->terrain, &clinging);
    return VXS_OK;
}

static struct senses felt_inside(const vxs_world *world, vxs_box box) {
    struct senses senses = plain_senses();
    vxsi_feel_inside(&world->terrain, box, &senses);
    return senses;
}

vxs_status vxs_touches_climbable(const vxs_world *world, vxs_box box, bool *result) {
    TRY(check_box(world, box, result));
    *result = felt_inside(world, box).climbing;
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
    *block = &block_at(&world->terrain, cell_above(feet, height))->def;
    return VXS_OK;
}

vxs_status vxs_surface_under(const vxs_world *world, vxs_vec3 feet, vxs_surface *result) {
    const vxs_block_def *block;
    TRY(above_feet(world, feet, -SURFACE_DEPTH, result, &block));
    *result = (vxs_surface){block->surface_speed, block->surface_jump, block->slipperiness};
    return VXS_OK;
}

vxs_status vxs_feet_in_liquid(const vxs_world *world, vxs_vec3 feet, bool *result) {
    const vxs_block_def *block;
    TRY(above_feet(world, feet, ANKLE_HEIGHT, result, &block));
    *result = block->liquid;
    return VXS_OK;
}

static vxs_status in_cell(const vxs_world *world, vxs_cell cell, const void *result,
                          const vxs_block_def **block) {
    REQUIRE(world && result, VXS_NULL_ARGUMENT);
    REQUIRE(is_query_cell(cell), VXS_BAD_POINT);
    *block = &block_at(&world->terrain, cell)->def;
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
        boxes[i] = box_moved(block->boxes[i], corner_of(cell));
    return VXS_OK;
}
