/* A world's tick. Each stage sees only what the ones before it did, so the order of bodies plays no part. */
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

static void tick(vxs_world *world) {
    uint32_t first_event = world->events.runs.count;
    vxsi_list_platforms(world);
    world->index.built = false; /* the pushes take its memory */

    vxsi_check_riders(world);
    vxsi_turn_vehicles(world);
    vxsi_work_out_pushes(world);
    vxsi_move_platforms(world);
    vxsi_move_bodies(world);
    vxsi_seat_riders(world);
    vxsi_fly_projectiles(world);
    vxsi_report_contacts(world);

    vxsi_finish_events(world, first_event);
    world->tick++;
}

vxs_status vxs_step(vxs_world *world, uint32_t ticks) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    REQUIRE(ticks <= VXS_MAX_STEP_TICKS, VXS_BAD_TICKS);
    vxsi_audit_open_arrays(world);
    vxsi_notice_changes(world);
    vxsi_clear_events(&world->events);
    for (int table = 0; table < COLD_COUNT; table++)
        vxsi_tidy_cold(&world->bodies.cold[table]);
    while (ticks-- > 0)
        tick(world);
    bool lost = world->events.lost;
    world->events.lost = false;
    return lost ? VXS_EVENTS_LOST : VXS_OK;
}
