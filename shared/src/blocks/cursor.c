#include "cursor.h"

NEVER_INLINE void vxsi_seek(struct cursor *cursor, int32_t x, int32_t y, int32_t z) {
    const struct chunks *chunks = &cursor->terrain->chunks;
    *cursor =
        (struct cursor){cursor->terrain, x, y, z, chunk_at(chunks, x, y, z), chunk_at(chunks, x, y + 1, z)};
}

NEVER_INLINE void vxsi_each_cell(const struct terrain *terrain, const struct span *span, uint32_t kind,
                                 cell_visitor *visit, void *context) {
    struct cursor cursor = cursor_in(terrain);
    for (int32_t bottom = span->min[Y]; bottom <= span->max[Y]; bottom += 16) {
        uint32_t wanted = first_cells(span->max[Y] - bottom + 1) & SOLID_BITS;
        for (int32_t z = span->min[Z]; z <= span->max[Z]; z++) {
            for (int32_t x = span->min[X]; x <= span->max[X]; x++) {
                uint32_t strip = strip_from(&cursor, x, bottom, z) & kind * SOLID_BITS;
                for (uint32_t left = (strip | strip >> 1) & wanted; left; left &= left - 1) {
                    int32_t y = bottom + lowest_bit(left) / 2;
                    uint32_t id = special_id(&cursor, x, y, z);
                    visit(context, (vxs_cell){x, y, z}, id,
                          id ? &terrain->blocks->types[id] : &vxsi_plain_cube);
                }
            }
        }
    }
}

static bool reaches_missing_chunk(const struct terrain *terrain, const vxs_box *box, bool soles_only) {
    /* A side that lies on a chunk's border does not reach into it, so the upper ends round up. */
    vxs_cell first = cell_holding(box_grown(*box, -TOUCH).min);
    vxs_cell last = {-floor_to_int(TOUCH - box->max.x) - 1,
                     soles_only ? first.y : -floor_to_int(TOUCH - box->max.y) - 1,
                     -floor_to_int(TOUCH - box->max.z) - 1};
    for (int32_t y = first.y >> 4; y <= last.y >> 4; y++)
        for (int32_t z = first.z >> 4; z <= last.z >> 4; z++)
            for (int32_t x = first.x >> 4; x <= last.x >> 4; x++)
                if (chunk_at(&terrain->chunks, x, y, z) == &vxsi_missing_chunk)
                    return true;
    return false;
}

bool vxsi_is_in_missing_chunk(const struct terrain *terrain, const vxs_box *box) {
    return reaches_missing_chunk(terrain, box, false);
}

bool vxsi_soles_in_missing_chunk(const struct terrain *terrain, const vxs_box *box) {
    return reaches_missing_chunk(terrain, box, true);
}
