#include "legs.h"
#include "../move/senses.h"
#include "pilot.h"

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
static enum leg leg_among_cubes(const struct build *build, const struct spot *from, const struct spot *to) {
    double rise = to->y - from->y;
    if (rise <= 0 && is_short_drop(build->rules, -rise) && -rise <= build->max_drop)
        return LEG_WALK;
    if (rise < 0)
        return -rise <= build->max_drop ? LEG_ROUGH : LEG_TRIED;
    if (rise > build->jump || !fits_over_ledge(build, rise, from->top - from->y, to->top - from->y))
        return LEG_TRIED;
    return rise <= build->rules->step_height ? LEG_WALK : LEG_ROUGH;
}

static enum leg leg_in_still_water(const struct build *build, const struct spot *from,
                                   const struct spot *to) {
    double low;
    double high;
    bool can_sink = build->rules->buoyancy < 1 && build->rules->water_gravity > 0;
    if (!vxsi_find_passage(build, from, to, &low, &high))
        return NO_LEG;
    /* One surface may lie above the other, with air between them. */
    const struct spot *upper = to->y > from->y ? to : from;
    vxs_vec3 under = {feet_at(upper).x, lesser(from->y, to->y) + WAIST_HEIGHT, feet_at(upper).z};
    if (low > greater(from->y, to->y) || (from->y != to->y && !(can_sink && vxsi_is_in_liquid(build, under))))
        return LEG_TRIED;
    return LEG_GLIDE;
}

enum leg vxsi_leg_between(const struct build *build, const struct spot *from, const struct spot *to) {
    double low;
    double high;
    if (moves_freely(build))
        return vxsi_find_passage(build, from, to, &low, &high) ? LEG_GLIDE : NO_LEG;
    uint32_t seen = from->seen | to->seen;
    if (from->flags & to->flags & SPOT_WET && !(seen & SEEN_FLOW))
        return leg_in_still_water(build, from, to);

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
        return is_rung && build->rules->climb_speed > 0 ? LEG_GLIDE : LEG_TRIED;
    }
    if (is_upright)
        return NO_LEG;
    if (!seen && !((from->flags | to->flags) & SPOT_BETWEEN))
        return greater(from->y, to->y) > lesser(from->top, to->top) + TOUCH
                   ? NO_LEG
                   : leg_among_cubes(build, from, to);
    if (greater(from->y, to->y) > lesser(from->top, to->top) + 1)
        return NO_LEG;
    struct stretch stretch = vxsi_march(build, feet_at(from), feet_at(to), false);
    if (!stretch.obstruction)
        return stretch.end.y == to->y ? stretch.leg : NO_LEG;
    bool may_differ =
        build->climbs_walls || (stretch.obstruction == WALL && from->seen & (SEEN_ODD_JUMP | SEEN_FLOW));
    return stretch.obstruction == UNSURE || may_differ ? LEG_TRIED : NO_LEG;
}

/* ---- Leaps ---- */

/* It is still held up so far beyond the two spots. */
static double flight_over(const struct build *build, struct heading heading, int32_t columns) {
    return (columns - (1 + build->width)) * (heading.x && heading.z ? 1.42 : 1);
}

bool vxsi_is_in_leaping_range(const struct build *build, struct heading heading, int32_t columns) {
    return columns <= LONGEST_LEAP && flight_over(build, heading, columns) < build->leaps[LEAP_LEVELS - 1];
}

static struct room room_beside(const struct build *build, const struct spot *spot, struct heading side,
                               int32_t columns, double below) {
    vxs_box box = body_box(build, vec_add(feet_at(spot), (vxs_vec3){columns * side.x, 0, columns * side.z}));
    return vxsi_room_around(build, &box, spot->y, below, 0);
}

uint32_t vxsi_gaps_around(const struct build *build, const struct spot *spot, uint32_t sides, double depth) {
    static const uint8_t with_corners[SIDES] = {0x51, 0xA2, 0x94, 0x68};
    uint32_t gaps = 0;
    for (; sides && is_on_dry_ground(spot); sides &= sides - 1) {
        struct room room = room_beside(build, spot, headings[lowest_bit(sides)], 1, depth);
        if (room.floor <= spot->y + TOUCH && (room.unsafe || room.floor < spot->y - depth))
            gaps |= with_corners[lowest_bit(sides)];
    }
    return gaps;
}

bool vxsi_may_leap(const struct build *build, const struct spot *from, const struct spot *to,
                   struct heading back, int32_t columns) {
    double rise = to->y - from->y;
    bool may = is_on_dry_ground(from) && is_on_dry_ground(to) && rise <= build->jump &&
               -rise <= build->max_drop && from->top >= to->y && to->top >= from->y - 1 &&
               flight_over(build, back, columns) <=
                   build->leaps[floor_to_int(lesser(2 * (build->jump - rise), LEAP_LEVELS - 1))];
    for (int32_t i = 1; may && i < columns; i++)
        may = room_beside(build, to, back, i, 0).floor <= to->y + TOUCH;
    return may;
}
