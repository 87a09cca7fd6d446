/*
 * What a body has besides its public arrays and its motion. Each list is X(type, name, default, min, max),
 * and store/pack.c makes all of them part of hashes, snapshots and the network.
 */
#ifndef VXS_BODIES_PARTS_H
#define VXS_BODIES_PARTS_H

#include "../base/base.h"

#define MAX_ID 4294967294.0

/* ---- Of every body ---- */

#define WEIGHT_FIELDS(X)                                                                                     \
    X(double, mass, 1, VXS_MIN_MASS, VXS_MAX_MASS)                                                           \
    X(uint32_t, groups, 1, 0, VXS_ALL_GROUPS)                                                                \
    X(uint32_t, pushed_by, VXS_ALL_GROUPS, 0, VXS_ALL_GROUPS)

/* How it pushes and is pushed. */
struct weight {
    WEIGHT_FIELDS(VXS_FIELD)
};

#define DEFAULT_WEIGHT ((struct weight){1, 1, VXS_ALL_GROUPS})

#define MARK_FIELDS(X)                                                                                       \
    X(uint16_t, teleports, 0, 0, UINT16_MAX)                                                                 \
    X(uint8_t, stance, 0, 0, VXS_STANCE_CRAWLING)                                                            \
    X(bool, reports_events, 0, 0, 1)                                                                         \
    X(uint32_t, aboard, 0, 0, MAX_ID) /* see collider.h */

struct marks {
    MARK_FIELDS(VXS_FIELD)
};

/* ---- In cold tables ---- */

enum cold {
    CONTROLS, /* of every player: a vxs_controls, in which those that the arrays hold are zero */
    SEATS,    /* of riders */
    FLIGHTS,  /* of every projectile, and of any other creature with an owner */
    DECKS,    /* of every platform and solid creature */
    HULLS,    /* of platforms that are built of blocks; see hull.h */
    DATA,     /* doubles */
    ROUTES,
    ZONES,   /* the triggers that it is in, by rising block */
    TOUCHES, /* the ids of the bodies that it overlaps, rising */
    JOURNEYS,
    COLD_COUNT
};

#define SEAT_FIELDS(X)                                                                                       \
    X(vxs_vec3, offset, 0, -VXS_MAX_SEAT_OFFSET, VXS_MAX_SEAT_OFFSET)                                        \
    X(uint32_t, vehicle, 0, 0, MAX_ID)                                                                       \
    X(bool, steers, 0, 0, 1)

struct seat {
    SEAT_FIELDS(VXS_FIELD)
    vxs_body_id next_rider; /* of the same vehicle; see riders.h */
    bool is_left_behind;    /* within a tick; see riding.c */
};

#define FLIGHT_FIELDS(X)                                                                                     \
    X(uint32_t, owner, 0, 0, MAX_ID)                                                                         \
    X(bool, stopped, 0, 0, 1)                                                                                \
    X(uint32_t, stuck_in, 0, 0, MAX_ID) /* 0 when a block stopped it */

struct flight {
    FLIGHT_FIELDS(VXS_FIELD)
};

#define DECK_FIELDS(X)                                                                                       \
    X(double, depth, 1, VXS_MIN_BODY_SIZE, VXS_MAX_BODY_SIZE)                                                \
    X(uint32_t, block, 0, 0, VXS_MAX_BLOCK_TYPES)                                                            \
    X(bool, stops_at_blocks, 0, 0, 1)                                                                        \
    X(double, turn_rate, 0, -VXS_MAX_TURN_RATE, VXS_MAX_TURN_RATE)                                           \
    X(vxs_vec3, placed, 0, -VXS_MAX_DISTANCE, VXS_MAX_DISTANCE) /* by assignment, since the last tick */     \
    X(double, placed_turn, 0, -180, 180)                                                                     \
    X(vxs_vec3, last_placed, 0, -VXS_MAX_DISTANCE, VXS_MAX_DISTANCE) /* and before that tick */              \
    X(double, last_placed_turn, 0, -180, 180)

struct deck {
    DECK_FIELDS(VXS_FIELD)
};

#define ROUTE_FIELDS(X)                                                                                      \
    X(double, speed, 0, 0, VXS_MAX_SPEED)                                                                    \
    X(double, wait, 0, 0, VXS_MAX_ROUTE_WAIT)                                                                \
    X(uint32_t, next, 0, 0, VXS_MAX_ROUTE_POINTS - 1)                                                        \
    X(double, wait_left, 0, 0, VXS_MAX_ROUTE_WAIT)

struct route {
    ROUTE_FIELDS(VXS_FIELD)
    vxs_vec3 points[];
};

#define ZONE_FIELDS(X)                                                                                       \
    X(uint32_t, block, 0, 0, VXS_MAX_BLOCK_TYPES)                                                            \
    X(int32_t, x, 0, -VXS_MAX_MAGNITUDE,                                                                     \
      VXS_MAX_MAGNITUDE) /* the last of its cells that the body reached */                                   \
    X(int32_t, y, 0, -VXS_MAX_MAGNITUDE, VXS_MAX_MAGNITUDE)                                                  \
    X(int32_t, z, 0, -VXS_MAX_MAGNITUDE, VXS_MAX_MAGNITUDE)                                                  \
    X(uint32_t, platform, 0, 0, MAX_ID) /* whose cell that is, or 0 */

struct zone {
    ZONE_FIELDS(VXS_FIELD)
};

#define JOURNEY_POINTS 10

#define JOURNEY_POINT_FIELDS(X)                                                                              \
    X(vxs_vec3, at, 0, -VXS_MAX_CELL - 1, VXS_MAX_CELL + 1)                                                  \
    X(uint8_t, leg, 0, 0, 4) /* that ends there; see paths/lines.h */

struct journey_point {
    JOURNEY_POINT_FIELDS(VXS_FIELD)
};

#define JOURNEY_FIELDS(X)                                                                                    \
    X(vxs_vec3, goal, 0, -VXS_MAX_CELL - 1, VXS_MAX_CELL + 1)                                                \
    X(uint32_t, target, 0, 0, MAX_ID)                                                                        \
    X(double, speed, 0, 0, VXS_MAX_SPEED)                                                                    \
    X(double, within, 0.5, 0, VXS_MAX_PATH_RANGE)                                                            \
    X(double, max_drop, 3, 0, VXS_MAX_PATH_RANGE)                                                            \
    X(double, range, 128, 0, VXS_MAX_PATH_RANGE)                                                             \
    X(bool, opens_doors, 0, 0, 1)                                                                            \
    X(bool, climbs_walls, 0, 0, 1)                                                                           \
    X(uint8_t, state, VXS_JOURNEY_WALKING, VXS_JOURNEY_PLANNING, VXS_JOURNEY_BLOCKED)                        \
    X(uint16_t, waited, 0, 0, UINT16_MAX)  /* ticks, for a plan; 0 when it wants none */                     \
    X(uint16_t, effort, 0, 0, UINT16_MAX)  /* regions that its searches have needed */                       \
    X(double, jump, 0, 0, 32)              /* as its plan had it */                                          \
    X(uint8_t, next, 1, 1, JOURNEY_POINTS) /* of its points; the first is where it set out */                \
    X(uint8_t, count, 0, 0, JOURNEY_POINTS)                                                                  \
    X(uint8_t, then, 0, 0, 2)         /* see paths/journeys.h */                                             \
    X(uint32_t, gap, 0, 0, INT32_MAX) /* the least so far to its next point; at rest, to its end */          \
    X(uint8_t, setbacks, 0, 0, 9)                                                                            \
    X(uint32_t, setback_at, 0, 0, INT32_MAX) /* metres from the goal */                                      \
    X(uint8_t, felt, 0, 0, UINT8_MAX)  /* the flags of its last move, since a copy of a body lacks that */   \
    X(bool, is_jostled, 0, 0, 1)       /* in that move */                                                    \
    X(uint32_t, ship, 0, 0, MAX_ID)    /* whose coordinates its goal and its points are in, or 0 */          \
    X(uint32_t, bar, 0, 0, INT32_MAX)  /* metres from its goal that a chaser makes for, or 0 */              \
    X(bool, is_lost, 0, 0, 1)          /* and so needs a search over regions */                              \
    X(uint8_t, cruise, 0, 0, 2)        /* glances for which its steering stands */                           \
    X(bool, stops_on_landing, 0, 0, 1) /* for a setback that came in mid-air */                              \
    X(uint8_t, retries, 0, 0, 2)       /* since it last tried everything; see paths/planner.c */

/* It holds only the next twenty metres or so. Points that it does not use are zero, and so are not stored. */
struct journey {
    JOURNEY_FIELDS(VXS_FIELD)
    struct journey_point points[];
};

/* Bodies with one of these are in the list of platforms. */
#define SOLID_TRAITS ((uint32_t)VXS_TRAIT_PLATFORM | VXS_TRAIT_SOLID)
#define TRAITS_WITH_ROWS ((uint32_t)VXS_TRAIT_PLAYER | VXS_TRAIT_PROJECTILE | SOLID_TRAITS)

/* The size of the row that every body with these traits has in a table, or 0. */
static inline size_t size_required(enum cold table, uint32_t traits) {
    if (table == CONTROLS && traits & VXS_TRAIT_PLAYER)
        return sizeof(vxs_controls);
    if (table == FLIGHTS && traits & VXS_TRAIT_PROJECTILE)
        return sizeof(struct flight);
    return table == DECKS && traits & SOLID_TRAITS ? sizeof(struct deck) : 0;
}

#endif
