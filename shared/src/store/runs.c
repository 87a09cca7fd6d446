#include "runs.h"
#include "../bodies/decks.h"

#define FIRST_CELL ((uint32_t)FIRST_CELL_TAGS)

void vxsi_pack_hull(const struct hull *hull, bool with_cells, pair_visitor *visit, void *context) {
    if (!hull)
        return;
    visit(context, HULL_TAGS + 1, hull->size.x);
    visit(context, HULL_TAGS + 2, hull->size.y);
    visit(context, HULL_TAGS + 3, hull->size.z);
    uint32_t last = VXS_AIR;
    uint32_t tag = FIRST_CELL;
    uint16_t row[VXS_MAX_HULL_SIZE];
    for (int32_t i = 0; with_cells && i < hull->size.y * hull->size.z; i++) {
        vxsi_read_hull_row(hull, i / hull->size.z, i % hull->size.z, row);
        for (int32_t x = 0; x < hull->size.x; last = row[x++], tag++)
            if (row[x] != last)
                visit(context, tag, row[x]);
    }
}

static vxs_cell size_in(struct pack pack) {
    return cell_holding(
        (vxs_vec3){tagged_in(pack, X).value, tagged_in(pack, Y).value, tagged_in(pack, Z).value});
}

static bool is_whole_within(double value, double min, double max) {
    return within(value, min, max) && value == floor_to_int(value);
}

vxs_status vxsi_check_hull(const vxs_world *world, struct pack pack, uint32_t traits, uint64_t *words) {
    if (pack.count == 0)
        return VXS_OK;
    REQUIRE(traits == VXS_TRAIT_PLATFORM && pack.count >= 3, VXS_BAD_VALUE);
    for (uint32_t i = 0; i < 3; i++)
        REQUIRE(tagged_in(pack, i).tag == HULL_TAGS + 1 + i &&
                    is_whole_within(tagged_in(pack, i).value, 1, VXS_MAX_HULL_SIZE),
                VXS_BAD_HULL_SIZE);
    for (uint32_t i = 3; i < pack.count; i++) {
        REQUIRE(within(tagged_in(pack, i).tag - FIRST_CELL, 0, volume_of(size_in(pack)) - 1), VXS_BAD_VALUE);
        REQUIRE(is_whole_within(tagged_in(pack, i).value, 0, world->blocks.count - 1), VXS_UNKNOWN_BLOCK);
    }
    *words += words_for_row(vxsi_hull_size(size_in(pack)));
    return VXS_OK;
}

void vxsi_unpack_hull(vxs_world *world, uint32_t place, struct pack pack) {
    struct hull *hull = row_of(world, HULLS, place);
    if (pack.count == 0)
        vxsi_put_cold_row(&world->bodies.cold[HULLS], place, 0);
    if (pack.count == 0 ||
        (pack.count == 3 && hull && is_zero(vec_sub(corner_of(hull->size), corner_of(size_in(pack))))))
        return;
    hull = vxsi_put_hull(world, place, size_in(pack));
    for (uint32_t i = 3; i < pack.count; i++) {
        struct tagged run = tagged_in(pack, i);
        uint32_t end =
            i + 1 < pack.count ? (uint32_t)tagged_in(pack, i + 1).tag - FIRST_CELL : volume_of(hull->size);
        for (uint32_t index = (uint32_t)run.tag - FIRST_CELL; run.value != VXS_AIR && index < end; index++)
            vxsi_write_hull(hull, &world->blocks, cell_at_index(hull->size, index), (uint32_t)run.value);
    }
}
