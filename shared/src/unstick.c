/* Getting a body out of blocks. The search widens in rounds; in each, straight up wins over any other way. */
#include "collide.h"

#define MAX_REACH 16
/* Blocks are mostly shaped in sixteenths, so those are the places to try along a straight line. */
#define FINE_STEP 0.0625
#define MAX_STOPS (2 * (2 * MAX_REACH + 2) + 1)

struct escape {
    struct cursor cursor;
    double min[3], max[3]; /* of the outline */
    double from[3], best[3];
    double best_squared;
};

static bool try_place(struct escape *escape, const double *at) {
    vxs_vec3 feet = vec_from(at);
    double squared = 0;
    for (int axis = X; axis <= Z; axis++)
        squared += (at[axis] - escape->from[axis]) * (at[axis] - escape->from[axis]);
    if (squared >= escape->best_squared ||
        vxsi_overlaps(&escape->cursor,
                      box_moved((vxs_box){vec_from(escape->min), vec_from(escape->max)}, feet)) ||
        vxsi_check_column(escape->cursor.world, COLUMN_position, &feet, 1) != VXS_OK)
        return false;
    memcpy(escape->best, at, sizeof escape->best);
    escape->best_squared = squared;
    return true;
}

/* Goes along one axis, with the trailing face on each fine step in turn. */
static bool try_line(struct escape *escape, int axis, int direction, double reach) {
    double trailing = direction > 0 ? escape->min[axis] : escape->max[axis];
    double at[] = {escape->from[X], escape->from[Y], escape->from[Z]};
    int32_t first = floor_to_int((escape->from[axis] + trailing) / FINE_STEP) + (direction > 0);
    for (int32_t step = 0; step < reach / FINE_STEP; step++) {
        at[axis] = (first + direction * step) * FINE_STEP - trailing;
        if (try_place(escape, at))
            return true;
    }
    return false;
}

/* The coordinates within reach at which a face of the body lies on a cell border, and the present one. */
static int stops_on(const struct escape *escape, int axis, double reach, double *stops) {
    int count = 0;
    stops[count++] = escape->from[axis];
    const double sides[] = {escape->min[axis], escape->max[axis]};
    for (int side = 0; side < 2; side++) {
        double face = escape->from[axis] + sides[side];
        for (int32_t border = floor_to_int(face - reach) + 1; border <= face + reach; border++)
            stops[count++] = border - sides[side];
    }
    return count;
}

static void try_lattice(struct escape *escape, double reach) {
    double stops[3][MAX_STOPS];
    int counts[3];
    for (int axis = X; axis <= Z; axis++)
        counts[axis] = stops_on(escape, axis, reach, stops[axis]);
    for (int y = counts[Y] - 1; y >= 0; y--)
        for (int z = 0; z < counts[Z]; z++)
            for (int x = 0; x < counts[X]; x++)
                try_place(escape, (double[]){stops[X][x], stops[Y][y], stops[Z][z]});
}

/* Closes what is left of a fine step between the body and the block it came out of. */
static void move_back(struct escape *escape, const vxs_box *outline) {
    double back[3];
    for (int axis = X; axis <= Z; axis++)
        back[axis] = clamp(escape->from[axis] - escape->best[axis], -FINE_STEP, FINE_STEP);
    struct move move = vxsi_move(&escape->cursor, outline, vec_from(escape->best), vec_from(back));
    try_place(escape, move.at);
}

static bool search(struct escape *escape) {
    static const double reaches[] = {1.5, 4, MAX_REACH};
    for (size_t round = 0; round < COUNT_OF(reaches); round++) {
        double reach = reaches[round];
        if (try_line(escape, Y, 1, reach))
            return true;
        for (int direction = 1; direction >= -1; direction -= 2) {
            try_line(escape, X, direction, reach);
            try_line(escape, Z, direction, reach);
        }
        try_line(escape, Y, -1, reach);
        try_lattice(escape, reach);
        if (escape->best_squared < DBL_MAX)
            return true;
    }
    return false;
}

vxs_status vxs_body_unstick(vxs_world *world, vxs_body_id id, bool *found) {
    REQUIRE(found, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    vxs_box outline = vxsi_body_outline(world, place);
    struct escape escape = {.cursor = cursor_in(world), .best_squared = DBL_MAX};
    memcpy(escape.min, &outline.min, sizeof escape.min);
    memcpy(escape.max, &outline.max, sizeof escape.max);
    memcpy(escape.from, &world->bodies.position[place], sizeof escape.from);

    *found = try_place(&escape, escape.from);
    if (*found)
        return VXS_OK;
    *found = search(&escape);
    if (!*found)
        return VXS_OK;
    move_back(&escape, &outline);
    return vxs_body_set_position(world, id, vec_from(escape.best));
}
