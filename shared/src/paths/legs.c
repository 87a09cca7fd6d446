#include "legs.h"
#include "pilot.h"

/* A bank may be so much higher than a swimmer's feet, and a rung or a ledge than a climber's. */
#define HIGHEST_BANK 2.0
#define HIGHEST_RUNG 1.5

struct finder {
    const struct build *build;
    const struct spot *to;
    struct entrance *entrances;
    struct sight *sight;
    uint32_t count;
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

/* Widens the sight by a column, at the heights from which a leg could come. */
static void look(struct finder *finder, int32_t dx, int32_t dz, double below) {
    const struct build *build = finder->build;
    struct sight *sight = finder->sight;
    bool is_unbounded = build->climbs_walls;
    int32_t low = is_unbounded ? INT32_MIN : floor_to_int(finder->to->y - below);
    int32_t high = is_unbounded
                       ? INT32_MAX
                       : floor_to_int(finder->to->y + build->max_drop + build->jump + build->height + 3);
    sight->low = sight->is_far && sight->low < low ? sight->low : low;
    sight->high = sight->is_far && sight->high > high ? sight->high : high;
    sight->is_far = true;
    sight->min_x = (int8_t)(dx < sight->min_x ? dx : sight->min_x);
    sight->max_x = (int8_t)(dx > sight->max_x ? dx : sight->max_x);
    sight->min_z = (int8_t)(dz < sight->min_z ? dz : sight->min_z);
    sight->max_z = (int8_t)(dz > sight->max_z ? dz : sight->max_z);
}

static enum leg rehearsed(struct finder *finder, const struct spot *from, enum leg leg) {
    const struct spot *to = finder->to;
    struct body body = vxsi_body_at(finder->build, feet_at(from), from->flags & SPOT_STANDS);
    look(finder, (from->half_x - to->half_x) / 2, (from->half_z - to->half_z) / 2,
         greater(0, to->y - from->y) + REHEARSAL_DEPTH + 2);
    finder->sight->has_rehearsed = true;
    /* Most edits that outdate a spot leave the cells of a rehearsal as they were. */
    uint64_t digest = vxsi_digest_of_rehearsal(finder->build, &body, feet_at(to), leg) | 1;
    uint64_t *known = &to->tile->rehearsals[(digest >> 32) % KNOWN_REHEARSALS];
    if ((*known | 1) != digest)
        *known = digest - !vxsi_rehearse(finder->build, body, feet_at(to), leg, 0);
    return *known & 1 ? leg : NO_LEG;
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

/* Between two spots with only cubes and slabs around them, their heights tell all. */
static enum leg leg_among_cubes(struct finder *finder, const struct spot *from) {
    const struct build *build = finder->build;
    const struct spot *to = finder->to;
    double rise = to->y - from->y;
    if (rise <= 0 && is_short_drop(build->rules, -rise) && -rise <= build->max_drop)
        return LEG_WALK;
    if (rise < 0)
        return -rise <= build->max_drop ? LEG_ROUGH : rehearsed(finder, from, LEG_TRIED);
    if (rise > build->jump || !fits_over_ledge(build, rise, from->top - from->y, to->top - from->y))
        return rehearsed(finder, from, LEG_TRIED);
    return rise <= build->rules->step_height ? LEG_WALK : LEG_ROUGH;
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
        return greater(from->y, to->y) > lesser(from->top, to->top) + TOUCH ? NO_LEG
                                                                            : leg_among_cubes(finder, from);
    if (greater(from->y, to->y) > lesser(from->top, to->top) + 1)
        return NO_LEG;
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

/* Whether there is room at the spot's height, all the way to a column. */
static bool is_open_up_to(struct finder *finder, int32_t dx, int32_t dz, int32_t far) {
    const struct build *build = finder->build;
    for (int32_t i = 1; i < far; i++) {
        vxs_box box = body_box(build, vec_add(feet_at(finder->to), (vxs_vec3){i * dx, 0, i * dz}));
        if (vxsi_room_around(build, &box, box.min.y, 0, 0).floor > box.min.y + TOUCH)
            return false;
    }
    return true;
}

/* From the nearest spot in one direction from which a leap succeeds. */
static void add_leap_from(struct finder *finder, int32_t dx, int32_t dz) {
    const struct build *build = finder->build;
    const struct spot *to = finder->to;
    double slant = dx && dz ? 1.42 : 1;
    /* It is still held up so far beyond the two spots. */
    double rims = 1 + build->width;
    for (int32_t far = dx && dz ? 1 : 2;
         far <= LONGEST_LEAP && (far - rims) * slant < build->leaps[LEAP_LEVELS - 1]; far++) {
        struct column column = column_beside(to, far * dx, far * dz);
        look(finder, far * dx, far * dz, build->jump + 2);
        EACH_IN_COLUMN(from, column) {
            double rise = to->y - from->y;
            if ((from->flags & (SPOT_STANDS | SPOT_WET)) != SPOT_STANDS || rise > build->jump ||
                -rise > build->max_drop || from->top < to->y || to->top < from->y - 1 ||
                (far - rims) * slant >
                    build->leaps[floor_to_int(lesser(2 * (build->jump - rise), LEAP_LEVELS - 1))])
                continue;
            if (!is_open_up_to(finder, dx, dz, far))
                return;
            if (add(finder, far * dx, far * dz, from - column.spots, rehearsed(finder, from, LEG_LEAP))) {
                finder->sight->has_leaps = true;
                return;
            }
        }
    }
}

/* Whether the column next to it is open at its height, and too deep or too dangerous to come from. */
static bool is_gap_beside(struct finder *finder, int32_t dx, int32_t dz) {
    const struct build *build = finder->build;
    vxs_box box = body_box(build, vec_add(feet_at(finder->to), (vxs_vec3){dx, 0, dz}));
    struct room room = vxsi_room_around(build, &box, box.min.y, build->jump, 0);
    return room.floor <= box.min.y + TOUCH && (room.unsafe || room.floor < box.min.y - build->jump);
}

static const struct entrance from_all_sides[] = {
    {0, -1, 0, LEG_WALK}, {-1, 0, 0, LEG_WALK}, {1, 0, 0, LEG_WALK}, {0, 1, 0, LEG_WALK}};

/* Whether it and the columns on its four sides each have one plain spot, all on a level. */
static bool is_on_open_ground(const struct spot *spot) {
    bool is_open = spot->flags == SPOT_STANDS && !spot->seen;
    for (const struct entrance *side = from_all_sides; is_open && side < from_all_sides + 4; side++) {
        struct column column = column_beside(spot, side->dx, side->dz);
        is_open = column.count == 1 && column.spots->y == spot->y && column.spots->flags == SPOT_STANDS &&
                  !column.spots->seen;
    }
    return is_open && column_beside(spot, 0, 0).count == 1;
}

uint32_t vxsi_find_entrances(const struct build *build, const struct spot *spot, struct entrance *entrances,
                             struct sight *sight) {
    struct finder finder = {build, spot, entrances, sight, 0};
    if (is_on_open_ground(spot)) {
        memcpy(entrances, from_all_sides, sizeof from_all_sides);
        return COUNT_OF(from_all_sides);
    }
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
            is_gap[dz + 1][dx + 1] = !leads_in[dz + 1][dx + 1] && is_gap_beside(&finder, dx, dz);
            if (is_gap[dz + 1][dx + 1])
                add_leap_from(&finder, dx, dz);
        }
        for (int32_t dz = -1; dz <= 1; dz += 2)
            for (int32_t dx = -1; dx <= 1; dx += 2)
                if (is_gap[1][dx + 1] || is_gap[dz + 1][1])
                    add_leap_from(&finder, dx, dz);
    }
    return finder.count;
}
