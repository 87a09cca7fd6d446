/*
 * The events that come from where a tick left a body. It remembers the triggers that it is in and the bodies
 * that it touches, so that a teleport, a spawn or an edit counts too.
 */
#ifndef VXS_BODIES_CONTACTS_H
#define VXS_BODIES_CONTACTS_H

#include "state.h"

void vxsi_report_contacts(vxs_world *world);
void vxsi_free_contacts(vxs_world *world);

#endif
