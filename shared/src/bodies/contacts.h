/*
 * The events that come from where a tick left a body. It remembers the triggers that it is in and the bodies
 * that it touches, so that a teleport, a spawn or an edit counts too.
 */
#ifndef VXS_BODIES_CONTACTS_H
#define VXS_BODIES_CONTACTS_H

#include "state.h"

void vxsi_report_contacts(vxs_world *world);
/* For a body that goes, or stops reporting: the next tick ends all that it was in or touched. */
void vxsi_end_contacts(vxs_world *world, uint32_t place);
void vxsi_free_contacts(vxs_world *world);

#endif
