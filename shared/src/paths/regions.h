/* A tile's regions, and the links into them. */
#ifndef VXS_PATHS_REGIONS_H
#define VXS_PATHS_REGIONS_H

#include "tiles.h"

/* Once its entrances are up to date. It also sets the tile's digest. */
vxs_status vxsi_find_regions(struct tile *tile, struct memory *memory);
/* Once the regions of the tiles around it are. */
vxs_status vxsi_link_regions(struct tile *tile, struct memory *memory);

#endif
