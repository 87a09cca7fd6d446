#include "legs.h"
#include "pilot.h"

/* A bank may be so much higher than a swimmer's feet, and a rung or a ledge than a climber's. */
#define HIGHEST_BANK 2.0
#define HIGHEST_RUNG 1.5

struct finder {
    const struct build *build;
    const struct spot *to;
    struct entrance *entrances;
    uint32_t count;
    uint8_t sight;
};

bool vxsi_find_passage(const struct build *build, const struct spot *from, const struct spot *to, double *low,
                       double *high) {
    *low = greater(from->y, to->y);
    *high = lesser(from->top, to->top);
    bool is_straight = from->half_x == to->half_x || from->half_z == to->half_z;
    if (*low <= *high + TOUCH && (!is_straight || (from->seen | to->seen) & SEEN_SHAPE)) {
        vxs_box way = box_around(body_box(build, feet_at(from)), body_box(build, feet_at(to)));
        struct room room = vxsi_room_around(build, &way, *low, 0, 2);
        *high = lesser(lesser(*high, *low + 2), room.ceiling - build->height);
        *low = greater(*low, room.floor);
    }
    return *low <= *high + TOUCH;
}

static void look(struct finder *finder, int32_t columns) {
    if (finder->sight < columns)
        finder->sight = (uint8_t)columns;
}

static enum leg rehearsed(struct finder *finder, const struct spot *from, enum leg leg) {
    struct body body = vxsi_body_at(finder->build, feet_at(from), from->flags & SPOT_STANDS);
    look(finder, 1);
    return vxsi_rehearse(finder->build, body, feet_at(finder->to), leg, 0) ? leg : NO_LEG;
}

static double highest_rise(const struct build *build, const struct spot *from, const struct spot *to) {
    if (build->climbs_walls)
        return HIGHEST_WALL;
    if (!(from->flags & SPOT_STANDS))
        return from->flags & SPOT_WET ? HIGHEST_BANK : HIGHEST_RUNG;
    if (from->seen & (SEEN_ODD_JUMP | SEEN_FLOW))
        return 4 * build->jump;
    /* Stairs rise by more than one step from one column to the next. */
    return build->jump + ((from->seen | to->seen) & SEEN_SHAPE ? build->rules->step_height : 0);
}

/* Between two spots with only cubes around them, their heights tell all. */
static enum leg leg_among_cubes(struct finder *finder, const struct spot *from) {
    const struct build *build = finder->build;
    const struct spot *to = finder->to;
    double rise = to->y - from->y;
    if (greater(from->y, to->y) > lesser(from->top, to->top) + TOUCH)
        return NO_LEG;
    if (rise == 0)
        return LEG_WALK;
    if (rise > 0 ? rise <= build->jump && to->top >= lesser(from->top, from->y + build->jump)
                 : -rise <= build->max_drop)
        return LEG_ROUGH;
    return rehearsed(finder, from, LEG_TRIED);
}

static enum leg leg_in_still_water(struct finder *finder, const struct spot *from) {
    double low;
    double high;
    bool can_sink = finder->build->rules->buoyancy < 1 && finder->build->rules->water_gravity > 0;
    if (!vxsi_find_passage(finder->build, from, finder->to, &low, &high))
        return NO_LEG;
    if (low > greater(from->y, finder->to->y) || (from->y != finder->to->y && !can_sink))
        return rehearsed(finder, from, LEG_TRIED);
    return LEG_GLIDE;
}

static enum leg leg_from(struct finder *finder, const struct spot *from) {
    const struct build *build = finder->build;
    const struct spot *to = finder->to;
    double low;
    double high;
    if (moves_freely(build))
        return vxsi_find_passage(build, from, to, &low, &high) ? LEG_GLIDE : NO_LEG;
    uint32_t seen = from->seen | to->seen;
    if (from->flags & to->flags & SPOT_WET && !(seen & SEEN_FLOW))
        return leg_in_still_water(finder, from);

    double rise = to->y - from->y;
    double deepest = build->climbs_walls ? HIGHEST_WALL : build->max_drop;
    if (!(to->flags & SPOT_STANDS))
        deepest = to->flags & SPOT_WET ? deepest + 1 : HIGHEST_RUNG;
    if (rise > highest_rise(build, from, to) || -rise > deepest)
        return NO_LEG;
    bool is_upright = from->half_x == to->half_x && from->half_z == to->half_z;
    if ((from->flags & to->flags & SPOT_STANDS) == 0 || (from->flags | to->flags) & SPOT_WET) {
        if (greater(from->y, to->y) > lesser(from->top, to->top) + (is_upright ? TOUCH : 1))
            return NO_LEG;
        bool is_rung =
            is_upright && !((from->flags | to->flags) & (SPOT_STANDS | SPOT_WET)) && fabs(rise) == 1;
        return is_rung && build->rules->climb_speed > 0 ? LEG_GLIDE : rehearsed(finder, from, LEG_TRIED);
    }
    if (is_upright)
        return NO_LEG;
    if (!seen && !((from->flags | to->flags) & SPOT_BETWEEN))
        return leg_among_cubes(finder, from);
    struct stretch stretch = vxsi_march(build, feet_at(from), feet_at(to), false);
    if (!stretch.obstruction)
        return stretch.end.y == to->y ? stretch.leg : NO_LEG;
    bool may_differ =
        build->climbs_walls || (stretch.obstruction == WALL && from->seen & (SEEN_ODD_JUMP | SEEN_FLOW));
    return stretch.obstruction == UNSURE || may_differ ? rehearsed(finder, from, LEG_TRIED) : NO_LEG;
}

static bool add(struct finder *finder, int32_t dx, int32_t dz, ptrdiff_t index, enum leg leg) {
    if (leg == NO_LEG || finder->count == MAX_ENTRANCES)
        return false;
    finder->entrances[finder->count++] =
        (struct entrance){(int8_t)dx, (int8_t)dz, (uint8_t)index, (uint8_t)leg};
    return true;
}

/* Gives whether the column itself, not a place beside it, leads into the spot. */
static bool add_steps_from(struct finder *finder, int32_t dx, int32_t dz) {
    const struct spot *to = finder->to;
    struct column column = column_beside(to, dx, dz);
    bool leads_in = false;
    EACH_IN_COLUMN(from, column) {
        int32_t x = from->half_x - to->half_x;
        int32_t z = from->half_z - to->half_z;
        /* A metre at most, which leaves out the diagonals between whole columns. */
        if (from != to && x * x + z * z <= 5 &&
            add(finder, dx, dz, from - column.spots, leg_from(finder, from)))
            leads_in |= !(from->flags & SPOT_BETWEEN);
    }
    return leads_in;
}

static bool is_open_beside(const struct finder *finder, int32_t dx, int32_t dz) {
    const struct build *build = finder->build;
    vxs_vec3 feet = vec_add(feet_at(finder->to), (vxs_vec3){dx, 0, dz});
    vxs_box box = body_box(build, feet);
    return vxsi_room_around(build, &box, feet.y, 0, build->jump).floor <= feet.y + TOUCH;
}

/* From the nearest spot in one direction from which a leap succeeds. */
static void add_leap_from(struct finder *finder, int32_t dx, int32_t dz) {
    const struct build *build = finder->build;
    const struct spot *to = finder->to;
    int32_t squared = dx * dx + dz * dz;
    for (int32_t far = squared == 1 ? 2 : 1; far * far * squared <= build->leap * build->leap; far++) {
        struct column column = column_beside(to, far * dx, far * dz);
        look(finder, far * (squared > 2 ? 2 : 1));
        EACH_IN_COLUMN(from, column) {
            double rise = to->y - from->y;
            if ((from->flags & (SPOT_STANDS | SPOT_WET)) == SPOT_STANDS && rise <= build->jump &&
                -rise <= build->max_drop && from->top >= to->y &&
                add(finder, far * dx, far * dz, from - column.spots, rehearsed(finder, from, LEG_LEAP)))
                return;
        }
        if (!is_open_beside(finder, far * dx, far * dz))
            return;
    }
}

uint32_t vxsi_find_entrances(const struct build *build, const struct spot *spot, struct entrance *entrances,
                             uint8_t *sight) {
    struct finder finder = {build, spot, .sight = *sight};
    finder.entrances = entrances;
    bool leads_in[3][3];
    for (int32_t dz = -1; dz <= 1; dz++)
        for (int32_t dx = -1; dx <= 1; dx++)
            leads_in[dz + 1][dx + 1] = add_steps_from(&finder, dx, dz);

    /* Leaps come over the sides from which nothing else does, and over the corners beside those. */
    if ((spot->flags & (SPOT_STANDS | SPOT_WET)) == SPOT_STANDS) {
        bool is_gap[3][3] = {{false}};
        for (int32_t side = 0; side < 4; side++) {
            int32_t dx = (side == 0) - (side == 1);
            int32_t dz = (side == 2) - (side == 3);
            is_gap[dz + 1][dx + 1] = !leads_in[dz + 1][dx + 1] && is_open_beside(&finder, dx, dz);
            if (is_gap[dz + 1][dx + 1])
                add_leap_from(&finder, dx, dz);
        }
        for (int32_t dz = -1; dz <= 1; dz += 2)
            for (int32_t dx = -1; dx <= 1; dx += 2)
                if (is_gap[1][dx + 1] || is_gap[dz + 1][1])
                    add_leap_from(&finder, dx, dz);
    }
    *sight = finder.sight;
    return finder.count;
}
