/* The calls that get bodies out of blocks, however deep they are. */
#include "../bodies/checks.h"
#include "../bodies/index.h"
#include "../bodies/projectiles.h"
#include "../bodies/shape.h"
#include "../collide/escape.h"
#include "../collide/sweep.h"

#define NEARBY 2

vxs_status vxs_body_unstick(vxs_world *world, vxs_body_id id, bool *found) {
    REQUIRE(found, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_among_platforms(world, id, &place));
    struct collider collider;
    vxsi_collider_of(world, place, &collider);
    *found = world->bodies.traits[place] & VXS_TRAIT_PLATFORM ||
             vxsi_escape(&collider, &world->bodies.position[place], MAX_ESCAPE_REACH);
    vxsi_note_changed_body(world, place);
    return VXS_OK;
}

static bool is_free_after(const struct terrain *terrain, vxs_box box, int32_t x, int32_t y, int32_t z) {
    box = box_moved(box, (vxs_vec3){x, y, z});
    return !vxsi_overlaps_blocks(terrain, &box);
}

static bool has_room_nearby(const struct terrain *terrain, vxs_box box) {
    for (int32_t y = 0; y <= NEARBY; y++)
        for (int32_t x = -NEARBY; x <= NEARBY; x++)
            for (int32_t z = -NEARBY; z <= NEARBY; z++)
                if (is_free_after(terrain, box, x, y, z))
                    return true;
    return false;
}

/* The full search takes milliseconds from deep in a hill, so from there a creature goes straight up. */
static void dig_out(vxs_world *world, uint32_t place) {
    const struct terrain *terrain = &world->terrain;
    vxs_vec3 *feet = &world->bodies.position[place];
    vxs_box box = box_of(world, place);
    struct collider collider;
    vxsi_collider_of(world, place, &collider);
    bool searches = world->bodies.traits[place] & VXS_TRAIT_PLAYER || has_room_nearby(terrain, box);
    if (!searches || !vxsi_escape(&collider, feet, MAX_ESCAPE_REACH)) {
        int32_t rise = NEARBY + 1;
        while (!is_free_after(terrain, box, 0, rise, 0))
            rise += 1 + rise / 16;
        feet->y += rise;
    }
    vxsi_note_changed_body(world, place);
}

struct burial {
    vxs_world *world;
    uint32_t *places, count;
};

/* What a missing chunk holds is not known yet, so nobody is thrown onto the top of one. */
static void list_if_buried(void *context, uint32_t place, const vxs_box *box) {
    struct burial *burial = context;
    const vxs_world *world = burial->world;
    if (!(world->bodies.traits[place] & (NO_SUBSTANCE | VXS_TRAIT_PLATFORM)) &&
        !row_of(world, SEATS, place) && vxsi_overlaps_blocks(&world->terrain, box) &&
        !vxsi_soles_in_missing_chunk(&world->terrain, box))
        burial->places[burial->count++] = place;
}

vxs_status vxs_unstick_within(vxs_world *world, vxs_box region) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    TRY(vxsi_check_region(region));
    vxsi_audit_open_arrays(world);
    struct burial burial = {world, vxsi_room_for_ids(world), 0};
    vxsi_each_body_near(world, &region, list_if_buried, &burial);
    for (uint32_t i = 0; i < burial.count; i++)
        dig_out(world, burial.places[i]);
    return VXS_OK;
}
