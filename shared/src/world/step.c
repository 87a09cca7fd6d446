/* A world's tick. Each stage sees only what the ones before it did, so the order of bodies plays no part. */
#include "../bodies/carts.h"
#include "../bodies/checks.h"
#include "../bodies/contacts.h"
#include "../bodies/events.h"
#include "../bodies/moving.h"
#include "../bodies/projectiles.h"
#include "../bodies/push_grid.h"
#include "../bodies/riders.h"
#include "../bodies/riding.h"
#include "../bodies/routes.h"
#include "../bodies/shape.h"
#include "../paths/travel.h"

static vxs_status steer_journeys(vxs_world *world) {
    if (world->bodies.cold[JOURNEYS].row_count == 0)
        return VXS_OK;
    vxs_status status = vxsi_steer_journeys(world);
    for (uint32_t i = 0; world->atlas && i < world->atlas->errands.count; i++) {
        const struct errand *errand = (const struct errand *)world->atlas->errands.rows + i;
        bool toggled = false;
        /* Another may just have opened it. */
        bool is_shut = block_at(vxsi_grid_of(world, errand->ship)->grid, errand->door) == errand->shut;
        if (is_shut && errand->ship)
            vxs_platform_toggle_cell(world, errand->ship, errand->door, &toggled);
        else if (is_shut)
            vxs_toggle_block(world, errand->door, &toggled);
        if (toggled)
            vxsi_announce(world, errand->id,
                          &(vxs_event){.type = VXS_EVENT_TOGGLE,
                                       .other = errand->ship,
                                       .cell = errand->door,
                                       .block = (uint32_t)(errand->shut - world->blocks.types)});
    }
    vxsi_notice_changes(world);
    return status;
}

static vxs_status tick(vxs_world *world) {
    uint32_t first_event = world->events.runs.count;
    world->index.built = false; /* the pushes take its memory */

    vxsi_check_riders(world);
    vxs_status status = steer_journeys(world);
    vxsi_turn_vehicles(world);
    vxsi_work_out_pushes(world);
    vxsi_list_platforms(world);
    vxsi_move_platforms(world);
    vxsi_move_bodies(world);
    vxsi_roll_carts(world);
    vxsi_seat_riders(world);
    vxsi_note_moves(world);
    vxsi_fly_projectiles(world);
    vxsi_report_contacts(world);

    vxsi_rest_platforms(world);
    vxsi_finish_events(world, first_event);
    world->tick++;
    return status;
}

vxs_status vxs_step(vxs_world *world, uint32_t ticks) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    REQUIRE(ticks <= VXS_MAX_STEP_TICKS, VXS_BAD_TICKS);
    vxsi_audit_open_arrays(world);
    vxsi_notice_changes(world);
    vxsi_clear_events(&world->events);
    for (int table = 0; table < COLD_COUNT; table++)
        vxsi_tidy_cold(&world->bodies.cold[table]);
    vxs_status status = VXS_OK;
    while (ticks-- > 0) {
        vxs_status made = tick(world);
        status = status ? status : made;
    }
    bool lost = world->events.lost;
    world->events.lost = false;
    return lost ? VXS_EVENTS_LOST : status;
}
