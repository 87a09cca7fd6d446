#include "escape.h"

/* Blocks are mostly shaped in sixteenths, so those are the places to try along a straight line. */
#define FINE_STEP 0.0625
#define MAX_STOPS (2 * (2 * MAX_ESCAPE_REACH + 2) + 1)

struct escape {
    const struct collider *collider;
    double min[3], max[3]; /* of the outline */
    double from[3], best[3];
    double best_squared;
};

static bool try_place(struct escape *escape, const double *at) {
    vxs_vec3 feet = vec_from(at);
    double squared = 0;
    for (int axis = X; axis <= Z; axis++)
        squared += (at[axis] - escape->from[axis]) * (at[axis] - escape->from[axis]);
    if (squared >= escape->best_squared || !vxsi_has_room(escape->collider, feet) ||
        !is_within_bounds(escape->collider->terrain, feet))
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
static void move_back(struct escape *escape) {
    double back[3];
    for (int axis = X; axis <= Z; axis++)
        back[axis] = clamp(escape->from[axis] - escape->best[axis], -FINE_STEP, FINE_STEP);
    vxs_vec3 from = vec_from(escape->best);
    vxs_vec3 delta = vec_from(back);
    struct sweep move;
    move_collider(escape->collider, &from, &delta, &move);
    try_place(escape, (double[]){move.at.x, move.at.y, move.at.z});
}

static bool search(struct escape *escape, double furthest) {
    static const double reaches[] = {1.5, 4, MAX_ESCAPE_REACH};
    for (size_t round = 0; round == 0 || (round < COUNT_OF(reaches) && reaches[round - 1] < furthest);
         round++) {
        double reach = lesser(reaches[round], furthest);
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

static struct escape escape_from(const struct collider *collider, vxs_vec3 feet) {
    vxs_box outline = collider_box(collider, &NO_VECTOR);
    return (struct escape){collider,
                           {outline.min.x, outline.min.y, outline.min.z},
                           {outline.max.x, outline.max.y, outline.max.z},
                           {feet.x, feet.y, feet.z},
                           .best_squared = DBL_MAX};
}

static bool finish(struct escape *escape, vxs_vec3 *feet) {
    move_back(escape);
    *feet = vec_from(escape->best);
    return true;
}

bool vxsi_escape_upwards(const struct collider *collider, vxs_vec3 *feet, double reach) {
    struct escape escape = escape_from(collider, *feet);
    return try_line(&escape, Y, 1, reach) && finish(&escape, feet);
}

bool vxsi_escape(const struct collider *collider, vxs_vec3 *feet, double reach) {
    struct escape escape = escape_from(collider, *feet);
    return try_place(&escape, escape.from) || (search(&escape, reach) && finish(&escape, feet));
}
