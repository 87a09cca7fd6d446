#include "entrances.h"
#include "legs.h"
#include "rehearsal.h"

struct finder {
    const struct build *build;
    const struct spot *to;
    struct entrance *entrances;
    struct sight *sight;
    uint32_t count;
};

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
        if (from == to || !is_one_step(from->half_x - to->half_x, from->half_z - to->half_z))
            continue;
        enum leg leg = vxsi_leg_between(finder->build, from, to);
        if (add(finder, dx, dz, from - column.spots, leg == LEG_TRIED ? rehearsed(finder, from, leg) : leg))
            leads_in |= !(from->flags & SPOT_BETWEEN);
    }
    return leads_in;
}

/* From the nearest spot in one direction from which a leap succeeds. */
static void add_leap_from(struct finder *finder, struct heading back) {
    const struct build *build = finder->build;
    for (int32_t far = shortest_leap(back); vxsi_is_in_leaping_range(build, back, far); far++) {
        struct column column = column_beside(finder->to, far * back.x, far * back.z);
        look(finder, far * back.x, far * back.z, build->jump + 2);
        EACH_IN_COLUMN(from, column) {
            if (vxsi_may_leap(build, from, finder->to, back, far) &&
                add(finder, far * back.x, far * back.z, from - column.spots,
                    rehearsed(finder, from, LEG_LEAP))) {
                finder->sight->has_leaps = true;
                return;
            }
        }
    }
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
    /* Leaps come over the sides from which nothing else does. */
    uint32_t shut_sides = 0;
    add_steps_from(&finder, 0, 0);
    for (uint32_t i = 0; i < HEADINGS; i++)
        shut_sides |= (uint32_t)!add_steps_from(&finder, headings[i].x, headings[i].z) << i;
    for (uint32_t gaps = vxsi_gaps_around(build, spot, shut_sides & ALL_SIDES, build->jump); gaps;
         gaps &= gaps - 1)
        add_leap_from(&finder, headings[lowest_bit(gaps)]);
    return finder.count;
}
