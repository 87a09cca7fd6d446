/*
 * The world's constants and its block types as tagged numbers, as far as the fixed part of a save has no
 * place for them. A constant at its classic value has no pair, so a save from before it existed opens with
 * that value.
 */
#ifndef VXS_STORE_SETTINGS_H
#define VXS_STORE_SETTINGS_H

#include "pack.h"

/* How many of each list the fixed part holds. */
enum { FIXED_RULES = 40, FIXED_NUMBERS = 5, FIXED_PROPERTIES = 8 };

void vxsi_pack_rules(const vxs_rules *rules, pair_visitor *visit, void *context);
vxs_status vxsi_unpack_rules(vxs_rules *rules, struct pack pack);
void vxsi_pack_block(const vxs_block_def *def, pair_visitor *visit, void *context);
/* `hit_boxes` is room for VXS_MAX_BLOCK_BOXES. */
vxs_status vxsi_unpack_block(vxs_block_def *def, vxs_box *hit_boxes, struct pack pack);

#endif
