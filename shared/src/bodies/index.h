/*
 * Finds the bodies near a place, for queries, projectiles and events. The grid is built by the first search
 * after a tick. A body that changes after that becomes a stray, which every search looks at; so do the few
 * widest. Once there are many strays, the grid is built anew.
 */
#ifndef VXS_BODIES_INDEX_H
#define VXS_BODIES_INDEX_H

#include "state.h"

typedef void body_visitor(void *context, uint32_t place, const vxs_box *box);

/* Visits, once each and in no useful order, the bodies and platforms whose box touches a region. */
void vxsi_each_body_near(vxs_world *world, const vxs_box *region, body_visitor *visit, void *context);
/* For those that read the grid themselves: it is built, and then they visit the strays and the platforms. */
void vxsi_build_index(vxs_world *world);
void vxsi_each_stray_near(vxs_world *world, const vxs_box *region, body_visitor *visit, void *context);
/* As box_of, which is too large to be inlined everywhere. */
vxs_box vxsi_find_box(const vxs_world *world, uint32_t place);
/* Room for an id of every body, which searches leave alone. */
vxs_body_id *vxsi_room_for_ids(vxs_world *world);
/* After a call changed the body in this place, or put another there: wakes it, and tells the indexes. */
void vxsi_note_changed_body(vxs_world *world, uint32_t place);

#endif
