#include "settings.h"

/* The tag of their count. Their corners follow. */
#define HIT_BOX_TAG 256U
#define BOX_NUMBERS 6U

static struct fields beyond(struct fields fields, uint32_t fixed) {
    return (struct fields){fields.list + fixed, fields.count - fixed};
}

void vxsi_pack_rules(const vxs_rules *rules, pair_visitor *visit, void *context) {
    vxs_rules classic = vxs_classic_rules();
    vxsi_pack_fields(beyond(vxsi_rule_fields, FIXED_RULES), rules, &classic, FIXED_RULES, visit, context);
}

vxs_status vxsi_unpack_rules(vxs_rules *rules, struct pack pack) {
    REQUIRE(vxsi_unpack_fields(vxsi_rule_fields, rules, &pack) == VXS_OK, VXS_BAD_RULE);
    return pack.count == 0 ? VXS_OK : VXS_NEWER_DATA;
}

void vxsi_pack_block(const vxs_block_def *def, pair_visitor *visit, void *context) {
    vxsi_pack_fields(beyond(vxsi_block_properties, FIXED_PROPERTIES), def, NULL, 0, visit, context);
    if (!has_hit_boxes(def))
        return;
    visit(context, HIT_BOX_TAG, def->hit_box_count);
    for (uint32_t i = 0; i < BOX_NUMBERS * (uint32_t)def->hit_box_count; i++) {
        const vxs_box *box = &def->hit_boxes[i / BOX_NUMBERS];
        visit(context, HIT_BOX_TAG + 1 + i, along(i % BOX_NUMBERS < 3 ? &box->min : &box->max, (int)(i % 3)));
    }
}

vxs_status vxsi_unpack_block(vxs_block_def *def, vxs_box *hit_boxes, struct pack pack) {
    REQUIRE(vxsi_unpack_fields(beyond(vxsi_block_properties, FIXED_PROPERTIES), def, &pack) == VXS_OK,
            VXS_BAD_BLOCK_PROPERTY);
    if (pack.count == 0)
        return VXS_OK;
    REQUIRE(tagged_in(pack, 0).tag == HIT_BOX_TAG, VXS_NEWER_DATA);
    uint32_t count = pack.count / BOX_NUMBERS;
    REQUIRE(count <= VXS_MAX_BLOCK_BOXES && tagged_in(pack, 0).value == count &&
                pack.count % BOX_NUMBERS == 1,
            VXS_BAD_BLOCK_BOXES);
    for (uint32_t i = 0; i < BOX_NUMBERS * count; i++) {
        vxs_box *box = &hit_boxes[i / BOX_NUMBERS];
        *axis_of(i % BOX_NUMBERS < 3 ? &box->min : &box->max, (int)(i % 3)) = tagged_in(pack, 1 + i).value;
    }
    def->hit_boxes = hit_boxes;
    def->hit_box_count = (int32_t)count;
    return VXS_OK;
}
