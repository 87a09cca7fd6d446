/* The calls on a platform's turn and its cells. */
#include "platform_calls.h"
#include "../blocks/doors.h"
#include "../bodies/checks.h"
#include "../bodies/index.h"
#include "../bodies/shape.h"

static vxs_status find_deck(vxs_world *world, vxs_body_id id, struct deck **deck) {
    uint32_t place;
    TRY(vxsi_find_of_kind(world, id, VXS_TRAIT_PLATFORM, &place));
    *deck = row_of(world, DECKS, place);
    return *deck ? VXS_OK : VXS_WRONG_KIND;
}

vxs_status vxs_platform_set_block(vxs_world *world, vxs_body_id id, uint32_t block) {
    struct deck *deck;
    TRY(find_deck(world, id, &deck));
    REQUIRE(block < world->blocks.count, VXS_UNKNOWN_BLOCK);
    deck->block = block;
    vxsi_note_changed_body(world, place_of_row(deck));
    return VXS_OK;
}

vxs_status vxs_platform_set_turn_rate(vxs_world *world, vxs_body_id id, double turn_rate) {
    struct deck *deck;
    TRY(find_deck(world, id, &deck));
    REQUIRE(fabs(turn_rate) <= VXS_MAX_TURN_RATE, VXS_BAD_TURN_RATE);
    deck->turn_rate = turn_rate + 0.0;
    return VXS_OK;
}

vxs_status vxs_platform_set_stops(vxs_world *world, vxs_body_id id, bool stops_at_blocks) {
    struct deck *deck;
    TRY(find_deck(world, id, &deck));
    deck->stops_at_blocks = stops_at_blocks;
    return VXS_OK;
}

static vxs_status convert(vxs_world *world, vxs_body_id id, vxs_vec3 point, vxs_vec3 *result, bool to_world) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    struct deck *deck;
    TRY(find_deck(world, id, &deck));
    REQUIRE(vec_within(point, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    uint32_t place = place_of_row(deck);
    struct pose pose = vxsi_pose_about(vec_scaled(vxsi_unturned_outline(world, place).min, -1),
                                       world->bodies.position[place], vxsi_turn_by(world->bodies.yaw[place]));
    *result = vec_add(to_world ? point_out_of(&pose, point) : point_into(&pose, point), NO_VECTOR);
    return VXS_OK;
}

vxs_status vxs_platform_to_local(vxs_world *world, vxs_body_id id, vxs_vec3 point, vxs_vec3 *result) {
    return convert(world, id, point, result, false);
}

vxs_status vxs_platform_to_world(vxs_world *world, vxs_body_id id, vxs_vec3 point, vxs_vec3 *result) {
    return convert(world, id, point, result, true);
}

/* ---- Cells ---- */

vxs_status vxsi_find_hull(vxs_world *world, vxs_body_id id, struct hull **hull) {
    uint32_t place;
    TRY(vxsi_find_of_kind(world, id, VXS_TRAIT_PLATFORM, &place));
    *hull = vxsi_hull_of(world, place);
    return *hull ? VXS_OK : VXS_NO_CELLS;
}

vxs_status vxs_platform_get_cell(vxs_world *world, vxs_body_id id, vxs_cell cell, uint32_t *block) {
    REQUIRE(block, VXS_NULL_ARGUMENT);
    struct hull *hull;
    TRY(vxsi_find_hull(world, id, &hull));
    *block = vxsi_hull_cell(hull, cell);
    return VXS_OK;
}

vxs_status vxs_platform_get_cells(vxs_world *world, vxs_body_id id, uint16_t *cells, uint32_t capacity) {
    REQUIRE(cells, VXS_NULL_ARGUMENT);
    struct hull *hull;
    TRY(vxsi_find_hull(world, id, &hull));
    REQUIRE(capacity >= volume_of(hull->size), VXS_BUFFER_TOO_SMALL);
    for (int32_t i = 0; i < hull->size.y * hull->size.z; i++, cells += hull->size.x)
        vxsi_read_hull_row(hull, i / hull->size.z, i % hull->size.z, cells);
    return VXS_OK;
}

vxs_status vxs_platform_set_cells(vxs_world *world, vxs_body_id id, const uint16_t *cells, uint32_t count) {
    REQUIRE(cells, VXS_NULL_ARGUMENT);
    struct hull *hull;
    TRY(vxsi_find_hull(world, id, &hull));
    REQUIRE(count == volume_of(hull->size), VXS_BAD_HULL_SIZE);
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(cells[i] < world->blocks.count, VXS_UNKNOWN_BLOCK);
    for (uint32_t i = 0; i < count; i++)
        vxsi_write_hull(hull, &world->blocks, cell_at_index(hull->size, i), cells[i]);
    vxsi_forget_patches(hull);
    return VXS_OK;
}

vxs_status vxs_platform_set_cell(vxs_world *world, vxs_body_id id, vxs_cell cell, uint32_t block) {
    struct hull *hull;
    TRY(vxsi_find_hull(world, id, &hull));
    REQUIRE(block < world->blocks.count, VXS_UNKNOWN_BLOCK);
    REQUIRE(is_within_size(hull->size, cell), VXS_OUTSIDE_PLATFORM);
    vxsi_write_hull(hull, &world->blocks, cell, block);
    vxsi_forget_patches(hull);
    return VXS_OK;
}

vxs_status vxs_platform_toggle_cell(vxs_world *world, vxs_body_id id, vxs_cell cell, bool *toggled) {
    REQUIRE(toggled, VXS_NULL_ARGUMENT);
    struct hull *hull;
    TRY(vxsi_find_hull(world, id, &hull));
    vxs_cell cells[VXS_MAX_DOOR_CELLS];
    uint32_t count = is_within_size(hull->size, cell) ? vxsi_door_cells(&hull->grid, cell, cells) : 0;
    *toggled = count > 0;
    while (count-- > 0)
        TRY(vxs_platform_set_cell(world, id, cells[count],
                                  (uint32_t)block_at(&hull->grid, cells[count])->def.toggles_to));
    return VXS_OK;
}
