#ifndef VXS_BODIES_PUSH_TREE_H
#define VXS_BODIES_PUSH_TREE_H

#include "state.h"

/* Adds the pushes among `members`, which it reorders, to their sums. */
void vxsi_push_in_tree(const vxs_world *world, uint32_t *members, uint32_t count, void *memory,
                       bool all_by_weight);

#endif
