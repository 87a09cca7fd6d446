/* A hull in a pack. Only the cells at which the id changes have a pair, so an edit changes at most two. */
#ifndef VXS_STORE_RUNS_H
#define VXS_STORE_RUNS_H

#include "../bodies/state.h"
#include "stream.h"

/* Its size has the three tags after the first, and each cell has one. */
enum { HULL_TAGS = 131072, FIRST_CELL_TAGS = 131104 };

/* NULL has no pairs. Without its cells it has only its size. */
void vxsi_pack_hull(const struct hull *hull, bool with_cells, pair_visitor *visit, void *context);
/* For the pairs with a hull's tags, which are whole and rise. It adds the words that the row will take. */
vxs_status vxsi_check_hull(const vxs_world *world, struct pack pack, uint32_t traits, uint64_t *words);
/* A size alone keeps the cells of a hull of that size. */
void vxsi_unpack_hull(vxs_world *world, uint32_t place, struct pack pack);

#endif
