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
    struct scanner *scanner;
    int32_t half_x, half_z;
    int32_t off_x, off_z; /* half metres from the column's own place */
    uint32_t seen;
    uint64_t rows_seen;
};

static bool is_between(const struct scan *scan) {
    return scan->off_x || scan->off_z;
}

static vxs_vec3 feet_of(const struct scan *scan, double y) {
    return (vxs_vec3){scan->half_x * 0.5, y, scan->half_z * 0.5};
}

static bool is_liquid(const struct scan *scan, double y) {
    return scan->seen & SEEN_LIQUID && vxsi_is_in_liquid(scan->build, feet_of(scan, y));
}

/* Whether the columns on either side of a place in between would do as well. */
static bool is_flanked(const struct scan *scan, double y, uint32_t flags) {
    const struct build *build = scan->build;
    for (int32_t dz = -scan->off_z; dz <= scan->off_z; dz++) {
        for (int32_t dx = -scan->off_x; dx <= scan->off_x; dx++) {
            if (dx == 0 && dz == 0)
                continue;
            vxs_box box = body_box(build, vec_add(feet_of(scan, y), (vxs_vec3){dx * 0.5, 0, dz * 0.5}));
            struct room room = vxsi_room_at(build, &scan->scanner->cursor, &box, y, 0, 0);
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
    if (scan->scanner->count == MAX_SPOTS || !within(y, scan->scanner->lowest, scan->scanner->highest) ||
        (is_between(scan) && is_flanked(scan, y, flags)))
        return;
    struct spot *spot = &scan->scanner->spots[scan->scanner->count++];
    *spot = (struct spot){.y = y,
                          top,
                          1,
                          scan->half_x,
                          scan->half_z,
                          (uint8_t)(flags | bit_if(is_between(scan), SPOT_BETWEEN)),
                          (uint8_t)(scan->seen && sees_anything(scan, y, top) ? scan->seen : 0)};
    if (spot->seen & SEEN_COST) {
        vxs_box box = body_box(build, feet_at(spot));
        spot->cost = vxsi_feel(build, &box).cost;
    }
    if (flags & SPOT_WET)
        spot->cost *= flags & SPOT_STANDS && is_liquid(scan, y + build->height) ? DIVING_COST : SWIMMING_COST;
}

static bool is_on_ladder(const struct scan *scan, double y) {
    vxs_box box = body_box(scan->build, feet_of(scan, y));
    box.max.y = lesser(box.max.y, y + 1);
    return scan->seen & SEEN_LADDER && vxsi_feel(scan->build, &box).seen & SEEN_LADDER;
}

/* The surface of each body of water, and each rung of a ladder. For a swimmer, all of the water. */
static void add_spots_above_floor(struct scan *scan, struct room room) {
    const struct build *build = scan->build;
    double top = room.ceiling - build->height;
    double draught = build->rules->buoyancy > 1 ? build->height / build->rules->buoyancy : DRAUGHT;
    double bed = room.floor;
    for (int32_t y = floor_to_int(greater(room.floor, scan->scanner->bottom));
         y < lesser(room.ceiling, scan->scanner->top); y++) {
        bool is_seen = scan->rows_seen >> (y & 63) & 1;
        if (!is_seen || !is_liquid(scan, y)) {
            bed = y + 1;
            if (is_seen && !moves_freely(build) && y > room.floor + APART && y <= top &&
                is_on_ladder(scan, y))
                add_spot(scan, y, top, 0);
        } else if (y + 1 >= room.ceiling || !is_liquid(scan, y + 1)) {
            double afloat = lesser(top - (moves_freely(build) ? 0 : APART), y + 1 - draught);
            /* A walker may sink out of water that hangs in the air. */
            bool is_safe = !room.unsafe && (bed < room.floor + 1 || afloat - room.floor <= build->max_drop);
            if (moves_freely(build) && bed <= afloat)
                add_spot(scan, bed, greater(bed, lesser(afloat, y + 1 - build->height)), 0);
            else if (!moves_freely(build) && afloat > room.floor + APART && is_safe)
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
    if (scan->seen & (SEEN_LIQUID | SEEN_LADDER))
        add_spots_above_floor(scan, room);
}

void vxsi_scan_place(struct scanner *scanner, int32_t half_x, int32_t half_z) {
    const struct build *build = scanner->build;
    vxs_box box = body_box(build, (vxs_vec3){half_x * 0.5, 0, half_z * 0.5});
    struct layers layers;
    vxsi_survey(build, &scanner->cursor, &box, scanner->bottom, scanner->top, &layers);
    struct scan scan = {build,
                        scanner,
                        half_x,
                        half_z,
                        (half_x ^ offset_of_spots(build)) & 1,
                        (half_z ^ offset_of_spots(build)) & 1,
                        layers.seen,
                        layers.rows_seen};
    if (is_between(&scan) && !(layers.seen & SEEN_SHAPE))
        return;
    /* What is solid at an end of the rows goes on beyond it. */
    for (uint32_t i = 0; i <= layers.count; i++) {
        struct room room = {i > 0 ? layers.list[i - 1].high : -OPEN,
                            i < layers.count ? layers.list[i].low : OPEN, i > 0 && layers.list[i - 1].unsafe};
        if (room.ceiling - room.floor >= build->height - TOUCH && room.ceiling > scanner->bottom &&
            room.floor <= lesser(scanner->top, scanner->highest))
            add_spots_in(&scan, room);
    }
}
