#include "regions.h"

#define NO_REGION UINT16_MAX

static uint32_t tile_of_source(const struct spot *spot, const struct entrance *entrance) {
    return near_index(spot->column % TILE_SIDE + entrance->dx, spot->column / TILE_SIDE + entrance->dz);
}

static bool leads_back(const struct spot *from, const struct spot *to) {
    for (uint32_t i = 0; i < from->entrance_count; i++)
        if (source_of(from, entrance_of(from, i)) == to)
            return true;
    return false;
}

/* The spots that are still to be looked at are linked through their visits. */
static void flood(struct spot *first, struct region *region) {
    first->visit.next = NULL;
    for (struct spot *waiting = first, *spot; (spot = waiting);) {
        waiting = spot->visit.next;
        region->middle = vec_add(region->middle, feet_at(spot));
        region->size++;
        spot->has_link = false;
        for (uint32_t i = 0; i < spot->entrance_count; i++) {
            const struct entrance *entrance = entrance_of(spot, i);
            uint32_t near = tile_of_source(spot, entrance);
            struct spot *from = near == 4 ? source_of(spot, entrance) : NULL;
            spot->tile->neighbours |= (uint16_t)(1U << near);
            if (from && from->region == spot->region)
                continue;
            bool is_level =
                from && entrance->leg == LEG_WALK && from->y == spot->y && !(from->seen | spot->seen);
            if (!from || from->region != NO_REGION || from->cost != spot->cost ||
                (from->flags ^ spot->flags) & SPOT_IN_SKY || (!is_level && !leads_back(from, spot))) {
                spot->has_link = true;
                continue;
            }
            from->region = spot->region;
            from->visit.next = waiting;
            waiting = from;
        }
    }
    region->middle = vec_scaled(region->middle, 1.0 / region->size);
}

vxs_status vxsi_find_regions(struct tile *tile, struct memory *memory) {
    tile->regions.count = 0;
    tile->digest = 0;
    tile->neighbours = 0;
    EACH_SPOT(spot, tile)
    spot->region = NO_REGION;
    EACH_SPOT(spot, tile) {
        if (spot->region == NO_REGION) {
            spot->region = (uint16_t)tile->regions.count;
            struct region *added = vxsi_append_row(&tile->regions, memory, sizeof *added);
            REQUIRE(added, memory->failure);
            *added = (struct region){.visit.spent = DBL_MAX, .cost = spot->cost};
            flood(spot, added);
        }
        struct region *region = region_of(spot);
        double off_middle = length_squared(vec_sub(feet_at(spot), region->middle));
        if (off_middle < region->visit.spent) {
            region->visit.spent = off_middle;
            region->anchor = spot;
        }
        if (spot->region > 0)
            tile->digest += mix(mix(bits_of(spot->y) + spot->region) + (uint32_t)spot->half_x +
                                ((uint64_t)(uint32_t)spot->half_z << 32));
    }
    for (uint32_t i = 0; i < tile->regions.count; i++) {
        struct region *region = (struct region *)tile->regions.rows + i;
        region->middle = feet_at(region->anchor);
    }
    return VXS_OK;
}

static vxs_status add_link(struct tile *tile, struct memory *memory, struct region *region,
                           struct link link) {
    for (uint32_t at = region->first_link; at;) {
        struct link *known = (struct link *)tile->links.rows + at - 1;
        if (known->near == link.near && known->region == link.region) {
            known->is_awkward &= link.is_awkward;
            return VXS_OK;
        }
        at = known->next;
    }
    struct link *added = vxsi_append_row(&tile->links, memory, sizeof link);
    REQUIRE(added, memory->failure);
    link.next = region->first_link;
    *added = link;
    region->first_link = tile->links.count;
    return VXS_OK;
}

vxs_status vxsi_link_regions(struct tile *tile, struct memory *memory) {
    tile->links.count = 0;
    for (uint32_t i = 0; i < tile->regions.count; i++)
        ((struct region *)tile->regions.rows)[i].first_link = 0;
    EACH_SPOT(spot, tile) {
        for (uint32_t i = 0; spot->has_link && i < spot->entrance_count; i++) {
            const struct entrance *entrance = entrance_of(spot, i);
            uint32_t near = tile_of_source(spot, entrance);
            if (near == 4 && tile->regions.count == 1)
                continue;
            const struct spot *from = source_of(spot, entrance);
            if (near != 4 || from->region != spot->region)
                TRY(add_link(tile, memory, region_of(spot),
                             (struct link){0, from->region, (uint8_t)near, entrance->leg >= LEG_TRIED}));
        }
    }
    return VXS_OK;
}
