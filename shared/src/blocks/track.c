#include "track.h"

bool vxsi_piece_in(const struct terrain *terrain, vxs_cell cell, struct track *piece) {
    /* The x and z of both directions, and the rise. */
    static const int8_t shapes[][5] = {
        [VXS_RAIL_NORTH_SOUTH] = {0, 1, 0, 1, 0},       [VXS_RAIL_EAST_WEST] = {1, 0, 1, 0, 0},
        [VXS_RAIL_ASCENDING_NORTH] = {0, -1, 0, -1, 1}, [VXS_RAIL_ASCENDING_EAST] = {1, 0, 1, 0, 1},
        [VXS_RAIL_ASCENDING_SOUTH] = {0, 1, 0, 1, 1},   [VXS_RAIL_ASCENDING_WEST] = {-1, 0, -1, 0, 1},
        [VXS_RAIL_NORTH_EAST] = {0, 1, 1, 0, 0},        [VXS_RAIL_SOUTH_EAST] = {0, -1, 1, 0, 0},
        [VXS_RAIL_SOUTH_WEST] = {0, -1, -1, 0, 0},      [VXS_RAIL_NORTH_WEST] = {0, 1, -1, 0, 0}};
    const vxs_block_def *def = &block_at(terrain, cell)->def;
    const int8_t *shape = shapes[(int32_t)def->rail];
    *piece = (struct track){cell, {shape[0], shape[1]}, {shape[2], shape[3]}, shape[4], def->rail_speed};
    return (int32_t)def->rail != VXS_RAIL_NONE;
}

struct track vxsi_reversed_piece(struct track piece) {
    return (struct track){
        piece.cell, {-piece.out.x, -piece.out.z}, {-piece.in.x, -piece.in.z}, -piece.rise, piece.speed};
}

bool vxsi_next_piece(const struct terrain *terrain, const struct track *piece, struct track *next) {
    int32_t level = piece->cell.y + (piece->rise > 0);
    /* A slope that leads down from that level lies in the cell below it. */
    for (int32_t below = 0; below < 2; below++) {
        vxs_cell cell = {piece->cell.x + (int32_t)piece->out.x, level - below,
                         piece->cell.z + (int32_t)piece->out.z};
        if (!vxsi_piece_in(terrain, cell, next))
            continue;
        for (int way = 0; way < 2; way++, *next = vxsi_reversed_piece(*next))
            if (next->in.x == piece->out.x && next->in.z == piece->out.z && (next->rise < 0) == below)
                return true;
    }
    return false;
}

double vxsi_place_on_piece(const struct track *piece, vxs_vec3 point) {
    struct flat from_middle = {point.x - (piece->cell.x + 0.5), point.z - (piece->cell.z + 0.5)};
    double before = -(from_middle.x * piece->in.x + from_middle.z * piece->in.z);
    double after = from_middle.x * piece->out.x + from_middle.z * piece->out.z;
    return 0.5 + (before > after ? -clamp(before, 0, 0.5) : clamp(after, 0, 0.5));
}

static double height_at(const struct track *piece, double place) {
    return piece->cell.y + (piece->rise < 0) + piece->rise * lesser(place, 1);
}

static double height_ahead(const struct terrain *terrain, const struct track *piece, double place) {
    struct track next;
    double height = height_at(piece, place);
    return place > 1 && vxsi_next_piece(terrain, piece, &next) ? greater(height, height_at(&next, place - 1))
                                                               : height;
}

vxs_vec3 vxsi_feet_on_piece(const struct terrain *terrain, const struct track *piece, double place,
                            double half_width) {
    struct track back = vxsi_reversed_piece(*piece);
    struct flat way = place < 0.5 ? piece->in : piece->out;
    return (vxs_vec3){piece->cell.x + 0.5 + way.x * (place - 0.5),
                      greater(height_ahead(terrain, piece, place + half_width),
                              height_ahead(terrain, &back, 1 - place + half_width)),
                      piece->cell.z + 0.5 + way.z * (place - 0.5)};
}
