#include "columns.h"

struct reach vxsi_reach_of_spots(const struct build *build) {
    double middle = offset_of_spots(build) * 0.5;
    return (struct reach){-floor_to_int(middle - build->width * 0.5 + TOUCH),
                          floor_to_int(middle + 1 + build->width * 0.5 - TOUCH)};
}

/* Whether a chunk is all air or all plain cubes, and the one below it is the same. */
static bool goes_on_evenly(const struct chunks *chunks, int32_t x, int32_t y, int32_t z) {
    const struct chunk *chunk = chunk_at(chunks, x, y, z);
    const struct chunk *below = chunk_at(chunks, x, y - 1, z);
    if (!chunk->key && !below->key)
        return true;
    return !chunk->strip_mask && !below->strip_mask && *chunk->strips == *below->strips &&
           !(*chunk->strips & SPECIAL_BITS);
}

void vxsi_begin_scanner(struct scanner *scanner, const struct build *build, const struct tile *tile) {
    const struct chunks *chunks = &build->terrain->chunks;
    int32_t reach = vxsi_reach_of_spots(build).up;
    int32_t low = chunks->min_y + chunks->rows;
    int32_t high = chunks->min_y;
    for (int32_t z = (TILE_SIDE * tile->z - reach) >> 4; z <= (TILE_SIDE * tile->z + 7 + reach) >> 4; z++)
        for (int32_t x = (TILE_SIDE * tile->x - reach) >> 4; x <= (TILE_SIDE * tile->x + 7 + reach) >> 4; x++)
            for (int32_t y = chunks->min_y; y <= chunks->min_y + chunks->rows; y++)
                if (!goes_on_evenly(chunks, x, y, z)) {
                    low = y < low ? y : low;
                    high = y > high ? y : high;
                }
    scanner->build = build;
    scanner->cursor = cursor_in(build->terrain);
    scanner->bottom = 16 * (low < high ? low : high) - 1;
    scanner->top = 16 * high;
    scanner->lowest = -DBL_MAX;
    scanner->highest = DBL_MAX;
}

/* Of the cubes that a column's spots depend on, which is never 0; or 0 if there are other blocks too. */
static uint64_t digest_of_cubes(struct scanner *scanner, int32_t x, int32_t z) {
    struct reach reach = vxsi_reach_of_spots(scanner->build);
    uint64_t digest = 0;
    uint32_t kinds = 0;
    for (int32_t y = scanner->bottom; y <= scanner->top; y += 16) {
        for (int32_t dz = -reach.down; dz <= reach.up; dz++) {
            for (int32_t dx = -reach.down; dx <= reach.up; dx++) {
                uint32_t strip = strip_from(&scanner->cursor, x + dx, y, z + dz);
                kinds |= strip;
                digest = (digest + strip + bit_if(scanner->cursor.lower == &vxsi_missing_chunk, 2)) *
                         0x9E3779B97F4A7C15U;
                digest ^= digest >> 32;
            }
        }
    }
    return kinds & SPECIAL_BITS ? 0 : digest | 1;
}

void vxsi_scan_column(struct scanner *scanner, struct tile *tile, uint32_t column, uint64_t *digest) {
    int32_t x = TILE_SIDE * tile->x + (int32_t)column % TILE_SIDE;
    int32_t z = TILE_SIDE * tile->z + (int32_t)column / TILE_SIDE;
    int32_t half_x = 2 * x + offset_of_spots(scanner->build);
    int32_t half_z = 2 * z + offset_of_spots(scanner->build);
    uint64_t before = *digest;
    *digest = digest_of_cubes(scanner, x, z);
    /* Most columns are like the one before. */
    bool is_alike = *digest && *digest == before;
    scanner->count = is_alike ? scanner->count : 0;
    for (int32_t place = 0; !is_alike && place < (*digest ? 1 : 4); place++)
        vxsi_scan_place(scanner, half_x + (place & 1), half_z + (place >> 1));
    for (struct spot *spot = scanner->spots; spot < scanner->spots + scanner->count; spot++) {
        spot->half_x = is_alike ? half_x : spot->half_x;
        spot->half_z = is_alike ? half_z : spot->half_z;
        spot->tile = tile;
        spot->column = (uint8_t)column;
    }
}
