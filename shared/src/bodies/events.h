/*
 * The list of what happened in a step. It is kept as runs of events with one body, type and tick. A touch or
 * a part takes only the four bytes of the other's id, since a pile has millions.
 */
#ifndef VXS_BODIES_EVENTS_H
#define VXS_BODIES_EVENTS_H

#include "state.h"

#define FAREWELL_FIELDS(X)                                                                                   \
    X(uint32_t, body, 0, 0, MAX_ID)                                                                          \
    X(uint32_t, other, 0, 0, MAX_ID) /* for a part, and 0 for a leave */                                     \
    ZONE_FIELDS(X)                                                                                           \
    X(bool, is_crush, 0, 0, 1)

/* A leave or a part that is owed to a body which was removed or has stopped reporting; or a crush
 * between ticks. */
struct farewell {
    FAREWELL_FIELDS(VXS_FIELD)
};

/* Adds an event of the tick that is under way, if the body reports events. Its tick and body are filled in.
 */
void vxsi_report(vxs_world *world, uint32_t place, const vxs_event *event);
/* The same, whether it reports events or not. */
void vxsi_announce(vxs_world *world, vxs_body_id body, const vxs_event *event);
/* Room for the rising ids of a run of touches or parts, or NULL. If any, vxsi_report_ids says how many. */
vxs_body_id *vxsi_room_for_run(vxs_world *world, uint32_t most);
void vxsi_report_ids(vxs_world *world, uint32_t place, uint32_t type, uint32_t count);
/* Keeps one for the next tick. */
void vxsi_owe_farewell(vxs_world *world, struct farewell farewell);
/* For a body that goes, or stops reporting: the next tick ends all that it was in or touched. */
void vxsi_end_contacts(vxs_world *world, uint32_t place);

/* When a step begins. */
void vxsi_clear_events(struct events *events);
/* Ends a tick whose first run is this one: adds the farewells, and orders them all by body and type. */
void vxsi_finish_events(vxs_world *world, uint32_t first_run);
void vxsi_free_events(vxs_world *world);

#endif
