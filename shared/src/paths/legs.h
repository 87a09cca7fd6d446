/* The ways from one spot to another: by a step to a place next to it, or by a leap. */
#ifndef VXS_PATHS_LEGS_H
#define VXS_PATHS_LEGS_H

#include "spots.h"

/* A bank may be so much higher than a swimmer's feet, and a rung or a ledge than a climber's. */
#define HIGHEST_BANK 2.0
#define HIGHEST_RUNG 1.5

/* Along an axis or a diagonal, in columns. */
struct heading {
    int8_t x, z;
};

enum { SIDES = 4, ALL_SIDES = 15, HEADINGS = 8 };

/* The sides come first, and each is next to its opposite. */
static const struct heading headings[HEADINGS] = {{1, 0}, {-1, 0},  {0, 1},  {0, -1},
                                                  {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};

/* A metre at most, which leaves out the diagonals between whole columns. In half metres. */
static inline bool is_one_step(int32_t x, int32_t z) {
    return x * x + z * z <= 5;
}

static inline int32_t shortest_leap(struct heading heading) {
    return heading.x && heading.z ? 1 : 2;
}

/* For spots that are one step apart. LEG_TRIED still has to be rehearsed. */
enum leg vxsi_leg_between(const struct build *build, const struct spot *from, const struct spot *to);
/* The range of heights in which what moves freely gets from one spot to the next. False if there is none. */
bool vxsi_find_passage(const struct build *build, const struct spot *from, const struct spot *to, double *low,
                       double *high);

/*
 * A bit for each of these sides of a dry spot where the next column is open at its height, and dangerous or
 * deeper than `depth`; and for each corner beside such a side.
 */
uint32_t vxsi_gaps_around(const struct build *build, const struct spot *spot, uint32_t sides, double depth);
bool vxsi_is_in_leaping_range(const struct build *build, struct heading heading, int32_t columns);
/* Whether a leap is worth a rehearsal. `from` lies so many columns `back` from `to`. */
bool vxsi_may_leap(const struct build *build, const struct spot *from, const struct spot *to,
                   struct heading back, int32_t columns);

#endif
