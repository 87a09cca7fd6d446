/*
 * Blocks out of the terrain and back. The sea, which is the liquid around a layer of them, stays behind and
 * closes over the place; a hold that returns displaces it again.
 */
#include "../bodies/checks.h"
#include "../bodies/index.h"
#include "../bodies/passengers.h"
#include "../bodies/placing.h"
#include "../bodies/shape.h"
#include "../collide/clash.h"
#include "platform_calls.h"
#include "turned_types.h"

#define UNCHANGED UINT32_MAX

/* Writes to a box of the terrain, all or none. */
struct transfer {
    vxs_world *world;
    vxs_cell min, size;
    struct {
        uint32_t before, after;
    } * cells;
};

static vxs_cell cell_of(const struct transfer *transfer, uint32_t index) {
    vxs_cell cell = cell_at_index(transfer->size, index);
    return (vxs_cell){transfer->min.x + cell.x, transfer->min.y + cell.y, transfer->min.z + cell.z};
}

static vxs_status begin_transfer(struct transfer *transfer) {
    struct memory *memory = &transfer->world->memory;
    transfer->cells = vxsi_allocate(memory, volume_of(transfer->size) * sizeof *transfer->cells);
    REQUIRE(transfer->cells, memory->failure);
    memset(transfer->cells, 0xFF, volume_of(transfer->size) * sizeof *transfer->cells);
    return VXS_OK;
}

static void end_transfer(struct transfer *transfer) {
    vxsi_free(&transfer->world->memory, transfer->cells, volume_of(transfer->size) * sizeof *transfer->cells);
}

static vxs_status write_cells(const struct transfer *transfer) {
    for (uint32_t i = 0; i < volume_of(transfer->size); i++) {
        uint32_t id = transfer->cells[i].after;
        vxs_status status =
            id == UNCHANGED ? VXS_OK : vxs_set_block(transfer->world, cell_of(transfer, i), id);
        while (status != VXS_OK && i-- > 0)
            if (transfer->cells[i].after != UNCHANGED)
                vxs_set_block(transfer->world, cell_of(transfer, i), transfer->cells[i].before);
        TRY(status);
    }
    return VXS_OK;
}

/* ---- Out ---- */

/* The first liquid beside a layer, or air. */
static uint32_t sea_around(const vxs_world *world, const struct span *span, int32_t y) {
    for (int32_t z = span->min[Z] - 1; z <= span->max[Z] + 1; z++) {
        bool is_end = z < span->min[Z] || z > span->max[Z];
        for (int32_t x = span->min[X] - 1; x <= span->max[X] + 1;
             x += is_end ? 1 : span->max[X] - span->min[X] + 2) {
            const struct block *block = block_at(&world->terrain, (vxs_cell){x, y, z});
            if (block->def.liquid)
                return (uint32_t)(block - world->blocks.types);
        }
    }
    return VXS_AIR;
}

static vxs_status lift(struct transfer *transfer, const struct span *span, uint16_t *lifted) {
    const vxs_world *world = transfer->world;
    uint32_t sea = VXS_AIR;
    for (uint32_t i = 0, id; i < volume_of(transfer->size); i++) {
        vxs_cell cell = cell_of(transfer, i);
        if (cell.x == span->min[X] && cell.z == span->min[Z])
            sea = sea_around(world, span, cell.y);
        TRY(vxs_get_block(world, cell, &id));
        bool stays = (id == VXS_AIR || id == sea) && !(sea && vxsi_is_enclosed(&world->terrain, span, cell));
        lifted[i] = (uint16_t)(stays ? VXS_AIR : id);
        transfer->cells[i].before = id;
        transfer->cells[i].after = stays ? UNCHANGED : sea;
    }
    return VXS_OK;
}

/* Those who stand on it are carried anyway. */
static void take_on_jumpers(vxs_world *world, const struct span *span) {
    for (uint32_t place = 0; place < world->bodies.count; place++) {
        vxs_cell cell = cell_holding(world->bodies.position[place]);
        if (within(cell.x, span->min[X], span->max[X]) && within(cell.z, span->min[Z], span->max[Z]) &&
            !(world->bodies.flags[place] & VXS_FLAG_ON_GROUND) && !world->bodies.marks[place].aboard &&
            !row_of(world, SEATS, place)) {
            vxsi_embark(world, place, NO_VECTOR, false);
            vxsi_note_changed_body(world, place);
        }
    }
}

static vxs_status launch(struct transfer *transfer, const struct span *span, uint16_t *lifted,
                         vxs_body_id *id) {
    vxs_platform_def def = vxs_default_platform_def();
    def.size = corner_of(transfer->size);
    def.position = vec_add(corner_of(transfer->min), (vxs_vec3){def.size.x * 0.5, 0, def.size.z * 0.5});
    def.cells = lifted;
    TRY(lift(transfer, span, lifted));
    TRY(vxs_add_platform(transfer->world, &def, id));
    vxs_status status = write_cells(transfer);
    if (status == VXS_OK) {
        take_on_jumpers(transfer->world, span);
    } else {
        vxs_remove(transfer->world, *id);
        transfer->world->bodies.next_id = *id;
    }
    return status;
}

vxs_status vxs_detach(vxs_world *world, vxs_cell min, vxs_cell max, vxs_body_id *id) {
    REQUIRE(world && id, VXS_NULL_ARGUMENT);
    REQUIRE(min.x <= max.x && min.y <= max.y && min.z <= max.z, VXS_BAD_CORNERS);
    REQUIRE(vxsi_chunk_in_world(&world->terrain.chunks, (vxs_cell){min.x >> 4, min.y >> 4, min.z >> 4}) &&
                vxsi_chunk_in_world(&world->terrain.chunks, (vxs_cell){max.x >> 4, max.y >> 4, max.z >> 4}),
            VXS_OUTSIDE_WORLD);
    struct transfer transfer = {world, min,
                                .size = {max.x - min.x + 1, max.y - min.y + 1, max.z - min.z + 1}};
    REQUIRE(vec_within(corner_of(transfer.size), VXS_MAX_HULL_SIZE), VXS_BAD_HULL_SIZE);
    vxsi_audit_open_arrays(world);
    TRY(begin_transfer(&transfer));
    size_t size = volume_of(transfer.size) * sizeof(uint16_t);
    uint16_t *lifted = vxsi_allocate(&world->memory, size);
    struct span span = {{min.x, min.y, min.z}, {max.x, max.y, max.z}};
    vxs_status status = lifted ? launch(&transfer, &span, lifted, id) : world->memory.failure;
    vxsi_free(&world->memory, lifted, lifted ? size : 0);
    end_transfer(&transfer);
    return status;
}

/* ---- And back ---- */

/* A hull as it would lie in the terrain. */
struct berth {
    const struct platform *platform;
    struct pose pose;
    vxs_vec3 position;
    double yaw;
};

static struct berth berth_for(const struct platform *platform, double yaw, struct transfer *transfer) {
    struct berth berth = {platform, .yaw = 90.0 * floor_to_int(yaw / 90 + 0.5)};
    struct turn turn = vxsi_turn_by(berth.yaw);
    vxs_box outline = vxsi_bounds_out_of(&(struct pose){NO_VECTOR, turn}, &platform->outline);
    transfer->min =
        cell_holding(vec_add(vec_add(platform->position, outline.min), (vxs_vec3){0.5, 0.5, 0.5}));
    transfer->size = cell_holding(vec_sub(outline.max, outline.min));
    berth.position = vec_sub(corner_of(transfer->min), outline.min);
    berth.pose = vxsi_pose_about(vec_scaled(platform->outline.min, -1), berth.position, turn);
    return berth;
}

static bool has_other_platform(const vxs_world *world, const struct berth *berth, vxs_cell cell) {
    vxs_box box = box_moved(UNIT_BOX, corner_of(cell));
    EACH_PLATFORM_NEAR(other, &world->platforms, box) {
        if (other != berth->platform && !other->is_creature &&
            vxsi_is_in_platform(&world->platforms, other, &world->platforms.land, &box))
            return true;
    }
    return false;
}

/* False when something is in the way. */
static bool plan_landing(struct transfer *transfer, const struct berth *berth) {
    const vxs_world *world = transfer->world;
    const struct hull *hull = berth->platform->hull;
    struct span span = span_of_hull(hull);
    for (uint32_t i = 0; i < volume_of(transfer->size); i++) {
        vxs_cell cell = cell_of(transfer, i);
        vxs_cell own =
            cell_holding(point_into(&berth->pose, vec_add(corner_of(cell), (vxs_vec3){0.5, 0.5, 0.5})));
        uint32_t id = vxsi_hull_cell(hull, own);
        const struct block *there = block_at(&world->terrain, cell);
        if (id == VXS_AIR && !(there->def.liquid && vxsi_is_enclosed(&hull->grid, &span, own)))
            continue;
        if ((there != world->blocks.types && !there->def.liquid) || has_other_platform(world, berth, cell) ||
            !vxsi_chunk_in_world(&world->terrain.chunks, (vxs_cell){cell.x >> 4, cell.y >> 4, cell.z >> 4}))
            return false;
        transfer->cells[i].before = (uint32_t)(there - world->blocks.types);
        transfer->cells[i].after = id;
    }
    return is_within_bounds(&world->terrain, berth->position);
}

static vxs_status turn_blocks(struct transfer *transfer, struct turn turn) {
    for (uint32_t i = 0, last = UNCHANGED, twin = UNCHANGED; i < volume_of(transfer->size); i++) {
        uint32_t *id = &transfer->cells[i].after;
        if (*id == UNCHANGED)
            continue;
        if (*id != last)
            TRY(vxsi_turned_type(transfer->world, *id, turn, &twin));
        last = *id;
        *id = twin;
    }
    return VXS_OK;
}

/* Those aboard go to the berth with it, before its blocks are there to be in their way. */
static vxs_status land(struct transfer *transfer, const struct berth *berth, uint32_t place) {
    vxs_world *world = transfer->world;
    TRY(turn_blocks(transfer, berth->pose.turn));
    vxsi_place_platform(world, place, berth->position, berth->yaw);
    TRY(write_cells(transfer));
    return vxs_remove(world, world->bodies.id[place]);
}

vxs_status vxs_platform_attach(vxs_world *world, vxs_body_id id, bool *attached) {
    REQUIRE(attached, VXS_NULL_ARGUMENT);
    struct hull *hull;
    TRY(vxsi_find_hull(world, id, &hull));
    vxsi_audit_open_arrays(world);
    uint32_t place = place_of_row(hull);
    struct transfer transfer = {.world = world};
    struct berth berth = berth_for(vxsi_listed_platform(world, place), world->bodies.yaw[place], &transfer);
    TRY(begin_transfer(&transfer));
    *attached = plan_landing(&transfer, &berth);
    vxs_status status = *attached ? land(&transfer, &berth, place) : VXS_OK;
    end_transfer(&transfer);
    return status;
}
