/* One search over regions for all who are lost, and have the same build and the same goal. */
#ifndef VXS_PATHS_PARTIES_H
#define VXS_PATHS_PARTIES_H

#include "atlas.h"
#include "traveller.h"

/*
 * Serves the first errand, which is the leader's, and as many of the later ones that go with it as it can
 * before the work comes to `most_work`. All of those are done with for this tick.
 */
vxs_status vxsi_serve_party(const struct traveller *leader, struct errand *first, const struct errand *end,
                            uint32_t most_work);

#endif
