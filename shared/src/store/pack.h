/*
 * A body's parts as tagged numbers, for hashes, snapshots and the network. A number at its default has no
 * pair, so a field that is added changes nothing for the bodies that do not use it.
 */
#ifndef VXS_STORE_PACK_H
#define VXS_STORE_PACK_H

#include "../bodies/state.h"
#include "stream.h"

/*
 * Where the tags of each part start. Its first is the number of its items, if it is a list. Its fields
 * follow, and the numbers of its items start at FIRST_ITEM. Stored bytes depend on these.
 */
enum {
    WEIGHT_TAGS = 0,
    MARK_TAGS = 8,
    MOTION_TAGS = 16,
    CONTROL_TAGS = 48,
    SEAT_TAGS = 80,
    FLIGHT_TAGS = 96,
    DECK_TAGS = 112,
    DATA_TAGS = 128,
    RULE_TAGS = 256,
    ROUTE_TAGS = 512,
    JOURNEY_TAGS = 1024,
    JOURNEY_TAGS_END = 65536,
    /* runs.h has HULL_TAGS. */
    ZONE_TAGS = 1048576,
    TOUCH_TAGS = 2097152,
    FIRST_ITEM = 32
};

/* The fields that differ from those of `usual`, or from their defaults for NULL. */
void vxsi_pack_fields(struct fields fields, const void *owner, const void *usual, uint32_t first_tag,
                      pair_visitor *visit, void *context);
/* For tags that count from 0. It stops at the first that is none of these, and leaves the rest in the pack.
 */
vxs_status vxsi_unpack_fields(struct fields fields, void *owner, struct pack *pack);

/* The first place from this one on whose body may have anything to pack, or the count of bodies. */
uint32_t vxsi_next_to_pack(const struct bodies *bodies, uint32_t place);

void vxsi_pack_body(const vxs_world *world, uint32_t place, bool with_cells, pair_visitor *visit,
                    void *context);
/* Checks a body's pack, and adds the words that its rows will take to those of each cold table. */
vxs_status vxsi_check_pack(const vxs_world *world, struct pack pack, uint32_t traits, uint64_t *words);
/* Takes a user's share in the set of constants that a checked pack names. */
vxs_status vxsi_hold_packed_rules(vxs_world *world, struct pack pack, uint32_t *set);
/* Replaces all parts but the constants. The pack was checked, the body has no cold rows but a hull, and there
 * is room.
 */
void vxsi_unpack_body(vxs_world *world, uint32_t place, struct pack pack);

#endif
