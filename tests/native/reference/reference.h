/*
 * The rules of movement as plain loops: every cell and every pair, with no masks, grids or resting bodies.
 * The library must give the same bits. Of it, this uses only what a cell holds, sine, cosine, power and
 * slideKeep.
 */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "../support/check.h"
#include "../support/hidden.h"

#define TOUCH 1e-7
#define MARGIN 1e-6
#define SKIN 0.001
#define MIN_FEET (VXS_MIN_CELL + 0.5)
#define MAX_FEET (VXS_MAX_CELL + 0.5)
#define NOTHING ((vxs_vec3){0, 0, 0})

#define EACH_CELL(cell, first, last)                                                                         \
    for ((cell).y = (first).y; (cell).y <= (last).y; (cell).y++)                                             \
        for ((cell).z = (first).z; (cell).z <= (last).z; (cell).z++)                                         \
            for ((cell).x = (first).x; (cell).x <= (last).x; (cell).x++)

/* By rising id. NOLINTBEGIN(bugprone-macro-parentheses): it declares a name */
#define EACH_BODY(body, world)                                                                               \
    for (struct plain_body *body = (world)->bodies; body < (world)->bodies + (world)->count; body++)
#define EACH_PLATFORM(body, world) EACH_BODY(body, world) if (is(body, VXS_TRAIT_PLATFORM))
/* NOLINTEND(bugprone-macro-parentheses) */

struct plain_body {
    vxs_body_state state;
    vxs_rules rules;
    struct hidden hidden;
    bool crawls;
    vxs_route route;
    vxs_vec3 points[VXS_MAX_ROUTE_POINTS];
    vxs_body_id id;

    /* Of its last tick. */
    uint32_t riding_depth;
    vxs_box start;
    vxs_vec3 pace; /* a platform's move, with what was assigned to it before */
    const struct plain_body *driver;
    vxs_vec3 push;
    double room_ahead;
    uint32_t overlaps; /* with this many others, as pushing sees it */
    uint32_t met;      /* the rules below that applied to it */
};

/* clang-format off */
enum {
    BANKED = 1 << 0, GUARDED = 1 << 1, SHORTENED = 1 << 2, HELD_BACK = 1 << 3, STEPPED = 1 << 4,
    STEPPED_LOW = 1 << 5, BOUNDED = 1 << 6, STEPPED_IN_WATER = 1 << 7, STEPPED_DOWN = 1 << 8,
    JUMPED_LATE = 1 << 9, JUMPED_IN_AIR = 1 << 10, DIVED = 1 << 11, FLOATED = 1 << 12, DRIFTED = 1 << 13,
    BOUNCED = 1 << 14, KEPT_LOW = 1 << 15, SLOWED_BY_OTHERS = 1 << 16, CARRIED = 1 << 17, SHOVED = 1 << 18,
    DRIVEN = 1 << 19, CRAMPED = 1 << 20, LEFT_BEHIND = 1 << 21, JUMPED_EARLY = 1 << 22, CUT_SHORT = 1 << 23,
    STEPPED_ON_A_LEDGE = 1 << 24, ESCAPED = 1 << 25, DUCKED = 1 << 26, STAYED_IN_WATER = 1 << 27,
    REBOUNDED = 1 << 28, WAITED = 1 << 29, SLIPPED_PAST = 1 << 30, EVERY_RULE = INT32_MAX
};
/* clang-format on */

enum { MAX_PLAIN_EVENTS = 1 << 14 };

struct plain_world {
    const vxs_world *terrain;
    struct plain_body *bodies;
    uint32_t count;
    uint64_t tick;
    vxs_event *events; /* with room for MAX_PLAIN_EVENTS */
    uint32_t event_count;
};

static inline bool is(const struct plain_body *body, uint32_t traits) {
    return body->state.traits & traits;
}

double vxsi_power(double base, double exponent);

/* ---- boxes.c ---- */

double clamp(double value, double min, double max);
double on_axis(vxs_vec3 v, int axis);
vxs_vec3 with_axis(vxs_vec3 v, int axis, double value);
vxs_vec3 plus(vxs_vec3 a, vxs_vec3 b);
vxs_vec3 minus(vxs_vec3 a, vxs_vec3 b);
vxs_vec3 times(vxs_vec3 v, double factor);
vxs_vec3 clamped(vxs_vec3 v, double limit);
bool is_nothing(vxs_vec3 v);
vxs_box placed(vxs_box outline, vxs_vec3 at);
vxs_box in_cell(vxs_box box, vxs_cell cell);
vxs_box grown(vxs_box box, double by);
vxs_box around(vxs_box a, vxs_box b);
bool overlap_on(vxs_box mover, vxs_box other, int axis);
bool plain_boxes_overlap(vxs_box mover, vxs_box other);
/* For a direction of length 1. Infinite when it misses. */
double plain_ray_distance(vxs_box box, const vxs_ray *ray);

/* The shares of a straight move between which a box is in another, and the axis that it enters on, or -1. */
struct passage {
    bool found;
    double enter, leave;
    int axis;
};

struct passage plain_passage(vxs_box mover, vxs_vec3 delta, vxs_box other);

/* ---- blocks.c ---- */

/* A box that is worked out afresh from its position after each part of a move, as the next tick will. */
struct travel {
    vxs_vec3 at, applied;
    uint32_t blocked;
};

struct plain_block {
    vxs_block_def def;
    uint32_t id;
};

struct boxes {
    const vxs_box *list;
    size_t count;
};

struct cells {
    const vxs_cell *list;
    size_t count;
};

extern const struct plain_block plain_cube;

struct plain_block block_with_id(const vxs_world *world, uint32_t id);
struct plain_block block_in(const vxs_world *world, vxs_cell cell);
struct plain_block block_holding(const vxs_world *world, vxs_vec3 feet, double height);
/* The cells on a box's straight way, in the order that decides ties. With a margin they include the row
 * below, for fences. They are good until the next call. */
struct cells cells_along(vxs_box box, vxs_vec3 delta, double margin);
bool plain_overlaps(const vxs_world *world, vxs_box box);
bool plain_in_missing_chunk(const vxs_world *world, vxs_box box);
bool soles_in_missing_chunk(const vxs_world *world, vxs_box box);
/* Those that rays and projectiles meet. */
struct boxes hit_boxes_in(const vxs_block_def *def);

vxs_box clinging_box(const vxs_rules *rules, vxs_box box);
bool plain_touches_climbable(const vxs_world *world, vxs_box box);
double plain_slowdown(const vxs_world *world, vxs_box box);
/* Goes on by `delta`: y, then x, then z. Blocks stop it, and so do the other boxes. */
struct travel plain_move(const vxs_world *world, struct boxes others, vxs_box outline, struct travel start,
                         vxs_vec3 delta);

/* ---- world.c ---- */

struct plain_body read_body(vxs_world *world, vxs_body_id id);
/* NULL when there is none. */
struct plain_body *body_with_id(const struct plain_world *world, vxs_body_id id);
vxs_box outline_of(const struct plain_body *body);
vxs_box box_of(const struct plain_body *body);
/* A speed stays within the limit, and one too small to matter is 0. */
double limited(double speed);
vxs_vec3 limited_velocity(vxs_vec3 velocity);
vxs_vec3 within_bounds(const struct plain_world *world, vxs_vec3 feet);
/* A move that reaches a bound of the world ends there, and takes the velocity on that axis with it. */
vxs_vec3 cut_at_bounds(const struct plain_world *world, vxs_vec3 from, vxs_vec3 delta, vxs_vec3 *velocity);
void report(struct plain_world *world, const struct plain_body *body, vxs_event event);
void plain_tick(struct plain_world *world);

/* ---- The stages of a tick ---- */

void find_riders(struct plain_world *world);
/* Sets each body's push, room ahead and overlaps. */
void plain_pushes(struct plain_world *world);
void move_platform(const struct plain_world *world, struct plain_body *platform);
void move_body(struct plain_world *world, struct plain_body *body);
/* False when it is left behind. */
bool seat_rider(const struct plain_world *world, struct plain_body *rider);
void move_projectile(struct plain_world *world, struct plain_body *projectile);
/* Whether a projectile leaves the other alone, as its owner or what that rides. */
bool spares(const struct plain_world *world, const struct plain_body *projectile,
            const struct plain_body *other);
void report_contacts(struct plain_world *world, struct plain_body *body);

/* ---- move.c and platforms.c ---- */

/* The direction that its input asks for, which may be longer than 1. */
vxs_vec3 wish_of(const struct plain_body *body);
/* With blocks and platforms. */
bool overlaps_solid(const struct plain_world *world, vxs_box box);
bool plain_supported(const struct plain_world *world, const struct plain_body *body, vxs_vec3 feet);

#endif
