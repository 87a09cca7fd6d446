#include "spots.h"
#include "../move/senses.h"

/* How deep a swimming walker keeps its feet, and how far above a floor that is another spot. */
#define DRAUGHT 0.55
#define APART 0.3
/* Walkers keep out of water, and from under it, when a way round is so many times as long. */
#define SWIMMING_COST 2
#define DIVING_COST 4

struct scan {
    const struct build *build;
    struct band band;
    struct spot model;
    uint64_t rows_seen;
    struct spot *spots;
    uint32_t count;
    int32_t off_x, off_z; /* half metres from the column's own place */
};

/* In half metres from its column's corner. */
static int32_t offset_of_spots(const struct build *build) {
    return floor_to_int(-build->width) & 1;
}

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

static struct band band_of(const struct build *build, const struct tile *tile) {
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
    return (struct band){16 * (low < high ? low : high) - 1, 16 * high};
}

static vxs_vec3 feet_of(const struct scan *scan, double y) {
    return (vxs_vec3){scan->model.half_x * 0.5, y, scan->model.half_z * 0.5};
}

static bool is_liquid(const struct scan *scan, double y) {
    return scan->model.seen & SEEN_LIQUID &&
           block_at(scan->build->terrain, cell_holding(feet_of(scan, y)))->def.liquid;
}

/* Whether the columns on either side of a place in between would do as well. */
static bool is_flanked(const struct scan *scan, double y, uint32_t flags) {
    const struct build *build = scan->build;
    for (int32_t dz = -scan->off_z; dz <= scan->off_z; dz++) {
        for (int32_t dx = -scan->off_x; dx <= scan->off_x; dx++) {
            if (dx == 0 && dz == 0)
                continue;
            vxs_box box = body_box(build, vec_add(feet_of(scan, y), (vxs_vec3){dx * 0.5, 0, dz * 0.5}));
            struct room room = vxsi_room_around(build, &box, y, 0, 0);
            bool holds = flags & SPOT_STANDS
                             ? room.floor == y && !room.unsafe
                             : flags || moves_freely(build) || vxsi_feel(build, &box).seen & SEEN_LADDER;
            if (room.floor <= y && holds)
                return true;
        }
    }
    return false;
}

/* From the row that a fence under it may stand in, to as high as a body may pass over it. */
static bool sees_anything(const struct scan *scan, double y, double top) {
    const struct build *build = scan->build;
    double highest = moves_freely(build) || build->climbs_walls
                         ? top
                         : lesser(top, y + greater(build->jump, build->max_drop));
    int32_t first = floor_to_int(y - 1.5 + TOUCH);
    int32_t count = floor_to_int(lesser(highest + build->height - first, 64)) + 1;
    uint64_t rows = scan->rows_seen >> (first & 63) | scan->rows_seen << (-first & 63);
    return count >= 64 ? rows : rows << (64 - count);
}

static void add_spot(struct scan *scan, double y, double top, uint32_t flags) {
    const struct build *build = scan->build;
    if (scan->count == MAX_SPOTS || (scan->model.flags & SPOT_BETWEEN && is_flanked(scan, y, flags)))
        return;
    struct spot *spot = &scan->spots[scan->count++];
    *spot = scan->model;
    spot->y = y;
    spot->top = top;
    spot->flags |= (uint8_t)flags;
    spot->seen = spot->seen && sees_anything(scan, y, top) ? spot->seen : 0;
    vxs_box box = body_box(build, feet_at(spot));
    spot->cost = spot->seen & SEEN_COST ? vxsi_feel(build, &box).cost : 1;
    if (flags & SPOT_WET)
        spot->cost *= flags & SPOT_STANDS && is_liquid(scan, y + build->height) ? DIVING_COST : SWIMMING_COST;
}

static bool is_on_ladder(const struct scan *scan, double y) {
    vxs_box box = body_box(scan->build, feet_of(scan, y));
    box.max.y = lesser(box.max.y, y + 1);
    return scan->model.seen & SEEN_LADDER && vxsi_feel(scan->build, &box).seen & SEEN_LADDER;
}

/* The surface of each body of water, and each rung of a ladder. For a swimmer, all of the water. */
static void add_spots_above_floor(struct scan *scan, struct room room) {
    const struct build *build = scan->build;
    double top = room.ceiling - build->height;
    double draught = build->rules->buoyancy > 1 ? build->height / build->rules->buoyancy : DRAUGHT;
    double bed = room.floor;
    for (int32_t y = floor_to_int(greater(room.floor, scan->band.bottom));
         y < lesser(room.ceiling, scan->band.top); y++) {
        if (!is_liquid(scan, y)) {
            bed = y + 1;
            if (!moves_freely(build) && y > room.floor + APART && y <= top && is_on_ladder(scan, y))
                add_spot(scan, y, top, 0);
        } else if (y + 1 >= room.ceiling || !is_liquid(scan, y + 1)) {
            double afloat = lesser(top - (moves_freely(build) ? 0 : APART), y + 1 - draught);
            if (moves_freely(build) && bed <= afloat)
                add_spot(scan, bed, greater(bed, lesser(afloat, y + 1 - build->height)), 0);
            else if (!moves_freely(build) && afloat > room.floor + APART && !room.unsafe)
                add_spot(scan, afloat, top, SPOT_WET);
        }
    }
}

static bool is_loaded_under(const struct scan *scan, double y) {
    vxs_cell cell = cell_above(feet_of(scan, y), -0.5);
    return chunk_at(&scan->build->terrain->chunks, cell.x >> 4, cell.y >> 4, cell.z >> 4) !=
           &vxsi_missing_chunk;
}

static void add_spots_in(struct scan *scan, struct room room) {
    const struct build *build = scan->build;
    double top = room.ceiling - build->height;
    if (build->traits & ALWAYS_FLYING) {
        double floor = greater(room.floor, 16.0 * build->terrain->chunks.min_y);
        if (floor <= top + TOUCH)
            add_spot(scan, floor, top, bit_if(room.ceiling == OPEN, SPOT_IN_SKY));
        return;
    }
    double waist = lesser(WAIST_HEIGHT, build->height * 0.5);
    if (!moves_freely(build) && room.floor > -OPEN && !room.unsafe && is_loaded_under(scan, room.floor))
        add_spot(scan, room.floor, top, SPOT_STANDS | bit_if(is_liquid(scan, room.floor + waist), SPOT_WET));
    if (scan->model.seen & (SEEN_LIQUID | SEEN_LADDER))
        add_spots_above_floor(scan, room);
}

static void scan_place(struct scan *scan, struct cursor *cursor) {
    const struct build *build = scan->build;
    vxs_box box = body_box(build, feet_of(scan, 0));
    struct layers layers;
    vxsi_survey(build, cursor, &box, scan->band.bottom, scan->band.top, &layers);
    scan->model.seen = (uint8_t)layers.seen;
    scan->rows_seen = layers.rows_seen;
    if (scan->model.flags & SPOT_BETWEEN && !(layers.seen & SEEN_SHAPE))
        return;
    /* What is solid at an end of the band goes on beyond it. */
    for (uint32_t i = 0; i <= layers.count; i++) {
        struct room room = {i > 0 ? layers.list[i - 1].high : -OPEN,
                            i < layers.count ? layers.list[i].low : OPEN, i > 0 && layers.list[i - 1].unsafe};
        if (room.ceiling - room.floor >= build->height - TOUCH && room.ceiling > scan->band.bottom &&
            room.floor <= scan->band.top)
            add_spots_in(scan, room);
    }
}

/* Of the cubes that a column's spots depend on, which is never 0; or 0 if there are other blocks too. */
static uint64_t digest_of_cubes(struct scanner *scanner, int32_t x, int32_t z) {
    struct reach reach = scanner->reach;
    uint64_t digest = 0;
    uint32_t kinds = 0;
    for (int32_t y = scanner->band.bottom; y <= scanner->band.top; y += 16) {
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

void vxsi_begin_scanner(struct scanner *scanner, const struct build *build, struct tile *tile) {
    scanner->build = build;
    scanner->tile = tile;
    scanner->cursor = cursor_in(build->terrain);
    scanner->band = band_of(build, tile);
    scanner->reach = vxsi_reach_of_spots(build);
    scanner->digest = 0;
}

void vxsi_find_spots(struct scanner *scanner, uint32_t column) {
    const struct build *build = scanner->build;
    int32_t x = TILE_SIDE * scanner->tile->x + (int32_t)column % TILE_SIDE;
    int32_t z = TILE_SIDE * scanner->tile->z + (int32_t)column / TILE_SIDE;
    int32_t half_x = 2 * x + offset_of_spots(build);
    int32_t half_z = 2 * z + offset_of_spots(build);
    uint64_t digest = digest_of_cubes(scanner, x, z);
    /* Most columns are like the one before. */
    if (digest && digest == scanner->digest) {
        for (struct spot *spot = scanner->spots; spot < scanner->spots + scanner->count; spot++) {
            spot->half_x = half_x;
            spot->half_z = half_z;
            spot->column = (uint8_t)column;
        }
        return;
    }
    struct scan scan = {
        build, scanner->band, {.tile = scanner->tile, .column = (uint8_t)column}, .spots = scanner->spots};
    for (int32_t place = 0; place < (digest ? 1 : 4); place++) {
        scan.off_x = place & 1;
        scan.off_z = place >> 1;
        scan.model.half_x = half_x + scan.off_x;
        scan.model.half_z = half_z + scan.off_z;
        scan.model.flags = (uint8_t)bit_if(place > 0, SPOT_BETWEEN);
        scan_place(&scan, &scanner->cursor);
    }
    scanner->count = scan.count;
    scanner->digest = digest;
}
