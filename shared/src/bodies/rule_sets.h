/* Constants that bodies have of their own. Bodies with the same ones share one set. */
#ifndef VXS_BODIES_RULE_SETS_H
#define VXS_BODIES_RULE_SETS_H

#include "state.h"

/* For constants in the form of vxs_inherited_rules. NULL is allowed. */
vxs_status vxsi_check_own_rules(const vxs_rules *own);
/* Gives the number of their set, which gains a user, or 0 if none is its own. An existing set takes no
 * memory. */
vxs_status vxsi_hold_rule_set(vxs_world *world, const vxs_rules *own, uint32_t *set);
void vxsi_release_rule_set(vxs_world *world, uint32_t set);
/* Counts the users afresh from the bodies, and frees the sets that have none. */
void vxsi_count_rule_users(vxs_world *world);
vxs_rules vxsi_own_rules(const vxs_world *world, uint32_t set);
/* After the world's constants changed. */
void vxsi_follow_world_rules(vxs_world *world);

#endif
