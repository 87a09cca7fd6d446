/*
 * Voxstep: movement and collision for voxel worlds, deterministic on every platform.
 *
 * Units are metres, seconds and degrees, with y up. A body's position is its feet: the middle of its bottom
 * face. Yaw 0 faces -z and 90 faces +x.
 *
 * A call that returns anything but VXS_OK has left the world as it was; vxs_step and vxs_close_arrays are the
 * two exceptions, and say how. The library has no global state: a world is for one thread at a time, and
 * worlds do not affect each other.
 *
 * Each thing has one definition structure. Start it from its vxs_default_ function, and set what you need:
 * later releases add fields.
 */
#ifndef VOXSTEP_H
#define VOXSTEP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Version ---- */

#define VXS_VERSION_MAJOR 0
#define VXS_VERSION_MINOR 3
#define VXS_VERSION_PATCH 0

/* The release of the library that is linked, as "major.minor.patch". */
const char *vxs_version(void);

/* ---- Limits ---- */

#define VXS_MAX_BODIES 1000000
#define VXS_MIN_BODY_SIZE 0.01
#define VXS_MAX_BODY_SIZE 16.0
#define VXS_MAX_SPEED 1000.0    /* on each axis */
#define VXS_MAX_DISTANCE 1024.0 /* of a ray, and of a move on each axis */
#define VXS_MAX_QUERY_SIZE 128.0
#define VXS_MAX_MAGNITUDE 1e9     /* of a coordinate in a query, a yaw or a wish */
#define VXS_MAX_BLOCK_TYPES 65535 /* besides air */
#define VXS_MAX_BLOCK_BOXES 32
#define VXS_MAX_DOOR_CELLS 4
#define VXS_MAX_NAME_BYTES 255
#define VXS_MAX_FILL_CHUNKS 1048576
#define VXS_MAX_WORLD_HEIGHT 8192
#define VXS_MAX_STEP_TICKS 1000000
#define VXS_MIN_MASS 0.001
#define VXS_MAX_MASS 1e6
#define VXS_MAX_SEAT_OFFSET 64 /* on each axis */
#define VXS_MAX_ROUTE_WAIT 1e6
#define VXS_MAX_DATA 16
#define VXS_MAX_PLATFORMS 4096
#define VXS_MAX_HULL_SIZE 64   /* cells on each side of a platform that is built of blocks */
#define VXS_MAX_TURN_RATE 3600 /* degrees a second */
#define VXS_MAX_ROUTE_POINTS 64
#define VXS_MAX_PATH_RANGE 512.0
#define VXS_MAX_RIDER_DEPTH 8    /* riders on riders */
#define VXS_MIN_CELL (-30000000) /* on x and z */
#define VXS_MAX_CELL 30000015
#define VXS_CHUNK_CELLS 4096 /* 16 x 16 x 16, at x + 16 z + 256 y */

/* ---- Status ---- */

/* X(name, message) */
#define VXS_STATUSES(X)                                                                                      \
    X(VXS_OK, "no error")                                                                                    \
    X(VXS_NULL_ARGUMENT, "a required pointer is null")                                                       \
    X(VXS_OUT_OF_MEMORY, "out of memory")                                                                    \
    X(VXS_MEMORY_LIMIT, "the world would grow past its memoryLimit")                                         \
    X(VXS_BAD_MIN_Y, "minY must be a multiple of 16 from -65536 to 65536")                                   \
    X(VXS_BAD_WORLD_HEIGHT, "height must be a multiple of 16 from 16 to 8192")                               \
    X(VXS_BAD_RULE, "a constant is outside its range")                                                       \
    X(VXS_BAD_TICK_RATE, "tickDuration must be 1 / tickRate; set only one of them")                          \
    X(VXS_BAD_NAME, "name must be at most 255 bytes")                                                        \
    X(VXS_BAD_BLOCK_BOXES, "boxes must be at most 32, each with min below max, within 0 to 1 (y: 1.5)")      \
    X(VXS_BAD_BLOCK_PROPERTY, "a block property is outside its range")                                       \
    X(VXS_BAD_SLIPPERINESS, "slipperiness must be from 0 to 1")                                              \
    X(VXS_TOO_MANY_BLOCK_TYPES, "a world holds at most 65535 block types")                                   \
    X(VXS_UNKNOWN_BLOCK, "a block id must be 0 (air) or come from defineBlock")                              \
    X(VXS_OUTSIDE_WORLD, "cells must be within the world's height, and x and z from -30000000 to 30000015")  \
    X(VXS_BAD_CORNERS, "min must not be above max on any axis")                                              \
    X(VXS_FILL_TOO_LARGE, "one fill may load at most 1048576 chunks")                                        \
    X(VXS_CHUNK_MISSING, "the chunk is not loaded")                                                          \
    X(VXS_TOO_MANY_BODIES, "a world holds at most 1000000 bodies")                                           \
    X(VXS_UNKNOWN_BODY, "no body has this id")                                                               \
    X(VXS_BAD_ID, "id must be unused and below 4294967295")                                                  \
    X(VXS_WRONG_KIND, "the body is not of the kind (player, creature or platform) that this call needs")     \
    X(VXS_BAD_POSITION, "position must have x and z from -29999999.5 to 30000015.5, and y from 256 below "   \
                        "the world to 30000015.5")                                                           \
    X(VXS_BAD_VELOCITY, "velocity must be from -1000 to 1000 on each axis")                                  \
    X(VXS_BAD_WIDTH, "width must be from 0.01 to 16")                                                        \
    X(VXS_BAD_HEIGHT, "height must be from 0.01 to 16")                                                      \
    X(VXS_BAD_SIZE, "width and height must be from 0 to 16, and halfWidth from 0 to 8")                      \
    X(VXS_BAD_YAW, "yaw must be from -1e9 to 1e9")                                                           \
    X(VXS_BAD_WISH, "wish, forward and strafe must be from -1e9 to 1e9")                                     \
    X(VXS_BAD_SPEED, "speed must be from 0 to 1000")                                                         \
    X(VXS_BAD_DRAG, "slideDrag (drag) must be from 0 to 1")                                                  \
    X(VXS_BAD_CHOICE, "a mode, locomotion, pose or set of bits has no such value")                           \
    X(VXS_BAD_TICKS, "ticks must be from 0 to 1000000")                                                      \
    X(VXS_BAD_DT, "dt must be from 0 to 1")                                                                  \
    X(VXS_BAD_POINT, "a point or vector must be from -1e9 to 1e9 on each axis")                              \
    X(VXS_BAD_BOX, "box must have min up to max, sides up to 128 and corners from -1e9 to 1e9")              \
    X(VXS_BAD_DELTA, "delta must be from -1024 to 1024 on each axis")                                        \
    X(VXS_BAD_DIRECTION, "direction must be finite and not zero")                                            \
    X(VXS_BAD_DISTANCE, "maxDistance must be from 0 to 1024")                                                \
    X(VXS_BUFFER_TOO_SMALL, "the buffer is too small")                                                       \
    X(VXS_FOREIGN_DATA, "the bytes are not of this Voxstep format")                                          \
    X(VXS_NEWER_DATA, "the bytes come from a newer version of Voxstep")                                      \
    X(VXS_TRUNCATED_DATA, "the bytes are truncated")                                                         \
    X(VXS_DAMAGED_DATA, "the bytes are damaged: their checksum or length is wrong")                          \
    X(VXS_INVALID_DATA, "the bytes hold a value that this world cannot have")                                \
    X(VXS_UNSAFE_BUILD, "the library was compiled with flags that change floating-point results")            \
    X(VXS_OUT_OF_IDS, "the world has given out its last body id, 4294967294; pass an unused id")             \
    X(VXS_BAD_MASS, "mass must be from 0.001 to 1e6")                                                        \
    X(VXS_BAD_DATA, "data must be at most 16 finite numbers")                                                \
    X(VXS_BAD_SEAT, "seat must be from -64 to 64 on each axis")                                              \
    X(VXS_BAD_CONTROL, "a control is outside its range")                                                     \
    X(VXS_BAD_VALUE, "a stored value of a body is outside its range")                                        \
    X(VXS_WORLD_RULE, "tickRate and tickDuration belong to the world, and a body cannot have its own")       \
    X(VXS_TOO_MANY_PLATFORMS, "a world holds at most 4096 platforms")                                        \
    X(VXS_BAD_ROUTE, "a route needs 1 to 64 points, a speed above 0 and up to 1000, and a wait up to 1e6")   \
    X(VXS_CIRCLE_OF_RIDERS, "a body cannot ride itself, or a body that rides it")                            \
    X(VXS_BAD_MOUNT, "a platform cannot ride or be steered, and a projectile cannot be ridden")              \
    X(VXS_TOO_MANY_RIDERS, "riders may be stacked at most 8 high")                                           \
    X(VXS_BAD_RADIUS, "radius must be from 0 to 1e9")                                                        \
    X(VXS_EVENTS_LOST, "every tick was made, but there was no memory for all of their events")               \
    X(VXS_BAD_LAST_MOVE, "lastMove must be from -2048 to 2048 on each axis")                                 \
    X(VXS_BAD_LANDING_SPEED, "landingSpeed must be from 0 to 1000")                                          \
    X(VXS_BAD_TICK, "the tick must be from 0 to 2^53")                                                       \
    X(VXS_BAD_STORED_IDS, "body ids must differ from each other and lie below the next id")                  \
    X(VXS_BAD_STORED_LAYOUT, "a count, a length or a section does not match the bytes that follow it")       \
    X(VXS_EDIT_IN_MISSING_CHUNK, "the write reaches a chunk that is not loaded; load that first")            \
    X(VXS_CANNOT_WALK, "a platform, a projectile, a cart or a lying body has no path")                       \
    X(VXS_BAD_GOAL, "goal must be another body, or a point that a body could be at")                         \
    X(VXS_BAD_RANGE, "range must be above 0 and up to 512")                                                  \
    X(VXS_BAD_PATH_OPTION, "within and maxDrop must be from 0 to 512")                                       \
    X(VXS_BAD_HULL_SIZE, "a platform of blocks must be a whole number of cells, from 1 to 64, on each side") \
    X(VXS_NO_CELLS, "the platform is a plain box, and has no cells")                                         \
    X(VXS_OUTSIDE_PLATFORM, "the cell must be within the platform's size")                                   \
    X(VXS_BAD_TURN_RATE, "turnRate must be from -3600 to 3600")

#define VXS_STATUS_NAME(name, message) name,
typedef enum vxs_status { VXS_STATUSES(VXS_STATUS_NAME) VXS_STATUS_COUNT } vxs_status;
#undef VXS_STATUS_NAME

/* A sentence in English, good for ever. */
const char *vxs_status_message(vxs_status status);

/* ---- Geometry ---- */

typedef struct vxs_vec3 {
    double x, y, z;
} vxs_vec3;

/* A cell, or a chunk: a cell's coordinates divided by 16, rounded down. */
typedef struct vxs_cell {
    int32_t x, y, z;
} vxs_cell;

typedef struct vxs_box {
    vxs_vec3 min, max;
} vxs_box;

typedef struct vxs_move_result {
    vxs_vec3 applied;
    bool blocked_x, blocked_y, blocked_z;
} vxs_move_result;

typedef struct vxs_surface {
    double speed, jump, slipperiness;
} vxs_surface;

/* ---- Lists of fields ---- */

/*
 * The constants, the block properties and the controls are each one list of X(type, name, default, min, max).
 * Their structures, checks, stored form and JavaScript types all follow from it. A stored value is known by
 * its place in the list, so new lines go at the end.
 */
#define VXS_FIELD(type, name, value, min, max) type name;

/* A number without a fraction. Those from 0 to 1 are switches. */
typedef double vxs_whole;

/* ---- Constants ---- */

/* docs/movement.md, pushing.md and abilities.md have their units and formulas. */
#define VXS_RULES(X)                                                                                         \
    X(double, tick_rate, 20, 1, 1000)                                                                        \
    X(double, tick_duration, 0.05, 0.001, 1)                                                                 \
    X(double, player_width, 0.6, 0.01, 16)                                                                   \
    X(double, player_height, 1.8, 0.01, 16)                                                                  \
    X(double, player_eye_height, 1.62, 0, 16)                                                                \
    X(double, sneak_eye_height, 1.27, 0, 16)                                                                 \
    X(double, lying_pivot, 0.15, 0, 16)                                                                      \
    X(double, gravity, 28, -1000, 1000)                                                                      \
    X(double, terminal_velocity, 60, 0, 1000)                                                                \
    X(double, jump_velocity, 9, 0, 1000)                                                                     \
    X(double, air_acceleration, 4, 0, 1000)                                                                  \
    X(double, walk_speed, 4.3, 0, 1000)                                                                      \
    X(double, sprint_speed, 5.6, 0, 1000)                                                                    \
    X(double, sneak_speed, 1.3, 0, 1000)                                                                     \
    X(double, ground_acceleration, 20, 0, 1000)                                                              \
    X(double, using_item_factor, 0.2, 0, 16)                                                                 \
    X(double, step_height, 0.5, 0, 16)                                                                       \
    X(double, low_step_height, 0.125, 0, 16)                                                                 \
    X(double, sneak_edge_depth, 0.6, 0.01, 16)                                                               \
    X(double, sneak_edge_step, 0.05, 0.01, 16)                                                               \
    X(double, gripping_slipperiness, 0.6, 0, 1)                                                              \
    X(double, foot_drag, 0.91, 0, 1)                                                                         \
    X(double, item_drag, 0.98, 0, 1)                                                                         \
    X(double, coast_drag, 1, 0, 1)                                                                           \
    X(double, swim_speed, 2.2, 0, 1000)                                                                      \
    X(double, water_acceleration, 8, 0, 1000)                                                                \
    X(double, water_gravity, 6, -1000, 1000)                                                                 \
    X(double, water_sink_speed, 2, 0, 1000)                                                                  \
    X(double, swim_up_speed, 3, 0, 1000)                                                                     \
    X(double, swim_up_acceleration, 18, 0, 1000)                                                             \
    X(double, liquid_exit_speed, 7, 0, 1000)                                                                 \
    X(double, climb_speed, 2.4, 0, 1000)                                                                     \
    X(double, climb_down_speed, 2, 0, 1000)                                                                  \
    X(double, cling_reach, 0.25, 0, 16)                                                                      \
    X(double, cling_above, 0.1, 0, 16)                                                                       \
    X(double, fly_speed, 10.9, 0, 1000)                                                                      \
    X(double, fly_sprint_speed, 21.6, 0, 1000)                                                               \
    X(double, fly_vertical_speed, 7.5, 0, 1000)                                                              \
    X(double, fly_acceleration, 10, 0, 1000)                                                                 \
    X(double, player_speed, 3, 0, 1000)                                                                      \
    X(vxs_whole, air_jumps, 0, 0, 1000)                                                                      \
    X(double, jump_grace, 0.1, 0, 60)                                                                        \
    X(double, step_down_height, 0.5, 0, 16)                                                                  \
    X(double, water_step_height, 0.5, 0, 16)                                                                 \
    X(double, dive_speed, 0, 0, 1000)                                                                        \
    X(double, buoyancy, 0, 0, 16)                                                                            \
    X(double, sneak_height, 0, 0, 16)                                                                        \
    X(double, crawl_height, 0.6, 0.01, 16)                                                                   \
    X(double, crawl_speed, 1.3, 0, 1000)                                                                     \
    X(double, firmness, 0, 0, 1)                                                                             \
    X(double, projectile_drag, 0, 0, 1000)                                                                   \
    X(double, projectile_bounce, 0, 0, 1)                                                                    \
    X(double, jump_buffer, 0.1, 0, 10)                                                                       \
    X(double, jump_tick_rate, 20, 0, 1000)                                                                   \
    X(vxs_whole, jump_keeps_rise, 1, 0, 1)                                                                   \
    X(vxs_whole, steps_any_height, 1, 0, 1)                                                                  \
    X(vxs_whole, surface_at_rim, 1, 0, 1)                                                                    \
    X(double, longest_stride, 0.9, 0, 16)                                                                    \
    X(double, escape_reach, 1.5, 0, 4)                                                                       \
    X(vxs_whole, starts_on_ground, 1, 0, 1)                                                                  \
    X(vxs_whole, lasting_velocity, 1, 0, 1)                                                                  \
    X(vxs_whole, gravity_in_draughts, 1, 0, 1)                                                               \
    X(vxs_whole, swimmers_stay_in_water, 1, 0, 1)                                                            \
    X(vxs_whole, lying_falls, 1, 0, 1)                                                                       \
    X(vxs_whole, crowds_flow, 1, 0, 1)                                                                       \
    X(double, cart_acceleration, 4, 0, 1000)                                                                 \
    X(double, cart_top_speed, 40, 0, 1000)                                                                   \
    X(double, rail_friction, 0.4, 0, 1000)

/* X(name, value), where the classic constants differ. A save that does not name a constant has these. */
#define VXS_CLASSIC_RULES(X)                                                                                 \
    X(jump_grace, 0)                                                                                         \
    X(step_down_height, 0)                                                                                   \
    X(water_step_height, 0)                                                                                  \
    X(jump_buffer, 0)                                                                                        \
    X(jump_tick_rate, 0)                                                                                     \
    X(jump_keeps_rise, 0)                                                                                    \
    X(steps_any_height, 0)                                                                                   \
    X(surface_at_rim, 0)                                                                                     \
    X(longest_stride, 0)                                                                                     \
    X(escape_reach, 0)                                                                                       \
    X(starts_on_ground, 0)                                                                                   \
    X(lasting_velocity, 0)                                                                                   \
    X(gravity_in_draughts, 0)                                                                                \
    X(swimmers_stay_in_water, 0)                                                                             \
    X(lying_falls, 0)                                                                                        \
    X(crowds_flow, 0)

typedef struct vxs_rules {
    VXS_RULES(VXS_FIELD)
} vxs_rules;

/* What a player expects. */
vxs_rules vxs_default_rules(void);
/* The movement of releases up to 0.2. */
vxs_rules vxs_classic_rules(void);
/* The start of a body's own constants: each is NaN, which stands for the world's value. */
vxs_rules vxs_inherited_rules(void);
/* The place in VXS_RULES of the first constant that is outside its range, or -1. */
int32_t vxs_first_bad_rule(const vxs_rules *rules);

/* ---- World ---- */

typedef struct vxs_world vxs_world;

/* As realloc, and frees when new_size is 0. Blocks must be aligned to 8 bytes. */
typedef void *vxs_reallocate(void *context, void *block, size_t old_size, size_t new_size);

typedef struct vxs_world_def {
    vxs_rules rules;
    uint64_t memory_limit;      /* bytes; 1 GiB by default */
    int32_t min_y, height;      /* multiples of 16; 0 and 256 by default */
    vxs_reallocate *reallocate; /* NULL: the C library's */
    void *context;
} vxs_world_def;

typedef struct vxs_world_info {
    uint64_t tick;
    uint64_t memory_used, memory_limit;
    int32_t min_y, height;
    uint32_t body_count, block_count, chunk_count;
    uint32_t block_revision; /* changes with every write or unload */
} vxs_world_info;

/* The default rules, cells from y 0 to 255, a limit of 1 GiB and the C library's allocator. */
vxs_world_def vxs_default_world_def(void);
/* An empty world, in which no chunk is loaded. */
vxs_status vxs_world_create(const vxs_world_def *def, vxs_world **world);
/* Frees the world and all it holds. NULL is allowed. */
void vxs_world_dispose(vxs_world *world);
/* The tick, the counts of what it holds, and its memory in bytes. */
vxs_status vxs_get_info(const vxs_world *world, vxs_world_info *info);
/*
 * Renumbers the present tick, from 0 to 2^53, as a client does to follow its server. It only
 * decides in which tick a journey looks ahead.
 */
vxs_status vxs_set_tick(vxs_world *world, double tick);
/* A copy of the world's constants. */
vxs_status vxs_get_rules(const vxs_world *world, vxs_rules *rules);
/* When only one of tick_rate and tick_duration changes, the other follows. So it is in vxs_world_create. */
vxs_status vxs_set_rules(vxs_world *world, const vxs_rules *rules);
/*
 * Advances by so many ticks of tick_duration seconds. It allocates only for events and paths. Without
 * memory it still makes every tick. It then gives VXS_EVENTS_LOST, or else the status with which a journey
 * had to wait.
 */
vxs_status vxs_step(vxs_world *world, uint32_t ticks);

/* ---- Blocks and chunks ---- */

#define VXS_AIR 0
/* As box_count: a unit cube, and none for a liquid. As hit_box_count: the same as the boxes. */
#define VXS_DEFAULT_BOXES (-1)

/* As rail: the sides of its cell that it joins. North is -z and east is +x. */
enum {
    VXS_RAIL_NONE,
    VXS_RAIL_NORTH_SOUTH,
    VXS_RAIL_EAST_WEST,
    VXS_RAIL_ASCENDING_NORTH,
    VXS_RAIL_ASCENDING_EAST,
    VXS_RAIL_ASCENDING_SOUTH,
    VXS_RAIL_ASCENDING_WEST,
    VXS_RAIL_NORTH_EAST,
    VXS_RAIL_SOUTH_EAST,
    VXS_RAIL_SOUTH_WEST,
    VXS_RAIL_NORTH_WEST
};

/* As path_cost: no path enters it. */
#define VXS_IMPASSABLE 1e9

/*
 * docs/movement.md and block-effects.md have their units and formulas. toggles_to is an id, which may be
 * defined later, or -1 for none. A path_cost of 0 stands for 1, and for VXS_IMPASSABLE in what ignites.
 */
#define VXS_BLOCK_PROPERTIES(X)                                                                              \
    X(double, liquid_factor, 1, 0, 16)                                                                       \
    X(double, slowdown, 1, 0, 1)                                                                             \
    X(double, surface_speed, 1, 0, 16)                                                                       \
    X(double, surface_jump, 1, 0, 16)                                                                        \
    X(double, slipperiness, 0.6, 0, 1)                                                                       \
    X(bool, liquid, 0, 0, 1)                                                                                 \
    X(bool, ignites, 0, 0, 1)                                                                                \
    X(bool, climbable, 0, 0, 1)                                                                              \
    X(double, bounce, 0, 0, 1)                                                                               \
    X(vxs_vec3, flow, 0, -1000, 1000)                                                                        \
    X(bool, trigger, 0, 0, 1)                                                                                \
    X(vxs_whole, toggles_to, -1, -1, 65535)                                                                  \
    X(double, path_cost, 0, 0, 1e9)                                                                          \
    X(vxs_whole, rail, 0, 0, 10)                                                                             \
    X(double, rail_speed, 0, 0, 1000)

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the list's order is stored */
typedef struct vxs_block_def {
    VXS_BLOCK_PROPERTIES(VXS_FIELD)
    const char *name;         /* UTF-8, or NULL */
    const vxs_box *boxes;     /* inside the cell, up to 1.5 high */
    const vxs_box *hit_boxes; /* likewise: what rays and projectiles meet */
    int32_t box_count, hit_box_count;
} vxs_block_def;

typedef struct vxs_chunk_info {
    vxs_cell chunk;
    uint32_t version;      /* never 0; within a world, the same version means the same cells */
    uint32_t uniform;      /* the id in every cell, when cells is NULL */
    const uint16_t *cells; /* good until the next write or unload */
} vxs_chunk_info;

/* A plain solid cube. */
vxs_block_def vxs_default_block_def(void);
/* Copies the name and the boxes. Ids count from 1. */
vxs_status vxs_define_block(vxs_world *world, const vxs_block_def *def, uint32_t *id);
/* The pointers in def are good for the life of the world. */
vxs_status vxs_get_block_def(const vxs_world *world, uint32_t id, vxs_block_def *def);
/* Changes the toggles_to of a type that has one. */
vxs_status vxs_set_toggles_to(vxs_world *world, uint32_t id, uint32_t other);

/* VXS_CHUNK_MISSING in a chunk that is not loaded. Below and above the world is air. */
vxs_status vxs_get_block(const vxs_world *world, vxs_cell cell, uint32_t *id);
/*
 * A write loads the missing chunks that it reaches as air, and all of a 16 x 16 column with nothing loaded.
 * Once vxs_set_chunk or vxs_unload_chunk was used, it does so only where it spans a column's whole width and
 * depth, and gives VXS_EDIT_IN_MISSING_CHUNK elsewhere.
 */
vxs_status vxs_set_block(vxs_world *world, vxs_cell cell, uint32_t id);
/* As vxs_set_block for every cell from min to max, both included. */
vxs_status vxs_fill(vxs_world *world, vxs_cell min, vxs_cell max, uint32_t id);
/* Swaps a block for its toggles_to, with its other half and the other wing of a double door, if it has one.
 */
vxs_status vxs_toggle_block(vxs_world *world, vxs_cell cell, bool *toggled);
/* The cells that vxs_toggle_block would write. `cells` needs room for VXS_MAX_DOOR_CELLS. */
vxs_status vxs_door_cells(const vxs_world *world, vxs_cell cell, vxs_cell *cells, uint32_t *count);

/* Loads this one chunk from VXS_CHUNK_CELLS ids. */
vxs_status vxs_set_chunk(vxs_world *world, vxs_cell chunk, const uint16_t *ids);
/* Copies a chunk's VXS_CHUNK_CELLS ids, or gives VXS_CHUNK_MISSING. */
vxs_status vxs_get_chunk(const vxs_world *world, vxs_cell chunk, uint16_t *ids);
/* As vxs_get_chunk, without a copy. */
vxs_status vxs_read_chunk(const vxs_world *world, vxs_cell chunk, vxs_chunk_info *info);
/* Unloading a missing chunk does nothing. */
vxs_status vxs_unload_chunk(vxs_world *world, vxs_cell chunk);
/* Writes chunk_count entries, ordered by x, then z, then y. */
vxs_status vxs_loaded_chunks(const vxs_world *world, vxs_chunk_info *chunks, uint32_t capacity);

/* ---- Bodies ---- */

/* Counts from 1 and is not given out again, unless vxs_restore takes the count back. */
typedef uint32_t vxs_body_id;

enum { VXS_MODE_WALK, VXS_MODE_MAY_FLY, VXS_MODE_NO_CLIP };
enum { VXS_WALKER, VXS_SWIMMER, VXS_HOVERER, VXS_FLYER, VXS_PROJECTILE, VXS_CART };
enum { VXS_STANDING, VXS_LYING };
enum { VXS_STANCE_UPRIGHT, VXS_STANCE_CROUCHING, VXS_STANCE_CRAWLING };

/* What the last tick found. */
enum {
    VXS_FLAG_ON_GROUND = 1,
    VXS_FLAG_IN_WATER = 2,
    VXS_FLAG_CLIMBING = 4,
    VXS_FLAG_FLYING = 8,
    VXS_FLAG_SLOWED = 16,
    VXS_FLAG_BLOCKED_X = 32,
    VXS_FLAG_BLOCKED_Y = 64,
    VXS_FLAG_BLOCKED_Z = 128
};

/* What is held. A player's sneak is VXS_BUTTON_HOLD. */
enum {
    VXS_BUTTON_JUMP = 1,
    VXS_BUTTON_HOLD = 2,
    VXS_BUTTON_KEEPS_TO_EDGES = 4,
    VXS_BUTTON_CLIMBS_WALLS = 8,
    VXS_BUTTON_SPRINT = 16,
    VXS_BUTTON_FLYING = 32,
    VXS_BUTTON_USING_ITEM = 64
};

/* What a body is. With no bit set, a standing, pushable walker. */
enum {
    VXS_TRAIT_PLAYER = 1,
    VXS_TRAIT_MAY_FLY = 2,
    VXS_TRAIT_NO_CLIP = 4,
    VXS_TRAIT_SWIMMER = 8,
    VXS_TRAIT_HOVERER = 16,
    VXS_TRAIT_FLYER = 32,
    VXS_TRAIT_LYING = 64,
    VXS_TRAIT_UNPUSHABLE = 128,
    VXS_TRAIT_PROJECTILE = 256,
    VXS_TRAIT_PLATFORM = 512,
    VXS_TRAIT_CART = 1024,
    VXS_TRAIT_SOLID = 2048
};

#define VXS_ALL_GROUPS 4294967295U /* as a filter, this also takes bodies that are in no group */

/* What a game may give any body. If mass, groups and pushed_by are all 0, they take their defaults. */
typedef struct vxs_own_values {
    double mass;                /* 1 by default */
    uint32_t groups, pushed_by; /* 1 and VXS_ALL_GROUPS by default */
    const vxs_rules *rules;     /* as for vxs_body_set_rules */
    const double *data;
    uint32_t data_count;
    bool reports_events;
} vxs_own_values;

/*
 * An id of 0 asks for the next unused one. With neither on_ground nor in_air, a body is on the ground if it
 * stands on something.
 */
typedef struct vxs_player_def {
    vxs_vec3 position, velocity;
    double yaw;
    vxs_body_id id;
    bool on_ground, in_air;
    vxs_own_values own;
    uint32_t mode;
} vxs_player_def;

typedef struct vxs_creature_def {
    vxs_vec3 position, velocity;
    double yaw;
    vxs_body_id id;
    bool on_ground, in_air;
    vxs_own_values own;
    uint32_t locomotion, pose;
    double width, height;
    bool unpushable;
    vxs_body_id owner; /* the body that a projectile misses; its ship's velocity is added */
    bool solid;        /* to others it is a platform */
} vxs_creature_def;

/* A player's input. Pitch and actions are only carried, for the game's own code. */
#define VXS_CONTROLS(X)                                                                                      \
    X(double, forward, 0, -1e9, 1e9)                                                                         \
    X(double, strafe, 0, -1e9, 1e9)                                                                          \
    X(double, yaw, 0, -1e9, 1e9)                                                                             \
    X(bool, jump, 0, 0, 1)                                                                                   \
    X(bool, sneak, 0, 0, 1)                                                                                  \
    X(bool, sprint, 0, 0, 1)                                                                                 \
    X(bool, flying, 0, 0, 1)                                                                                 \
    X(bool, using_item, 0, 0, 1)                                                                             \
    X(bool, crawl, 0, 0, 1)                                                                                  \
    X(double, pitch, 0, -1e9, 1e9)                                                                           \
    X(uint32_t, actions, 0, 0, 4294967295)

typedef struct vxs_controls {
    VXS_CONTROLS(VXS_FIELD)
} vxs_controls;

#define VXS_FOOT_DRAG (-1.0) /* as slide_drag: whatever the world's foot_drag is */

typedef struct vxs_steering {
    vxs_vec3 wish;
    double speed, slide_drag;
    bool jump, hold, keeps_to_edges, climbs_walls;
} vxs_steering;

typedef struct vxs_body_state {
    vxs_vec3 position, velocity, last_move;
    vxs_vec3 wish; /* a player's holds strafe, 0 and forward */
    double landing_speed, speed, slide_drag, yaw, width, height;
    vxs_box box;
    uint32_t flags, buttons, traits;
    uint32_t generation; /* tells apart bodies that had the same id */
    double mass;
    uint32_t groups, pushed_by;
    uint32_t stance;
    uint32_t teleports; /* modulo 65536 */
    vxs_vec3 seat;
    vxs_body_id vehicle; /* this and the next two are 0 for none */
    vxs_body_id owner, stuck_in;
    uint32_t block; /* a platform's */
    double depth;   /* a platform's size on z */
    double turn_rate;
    uint32_t cells_version; /* the same for the same cells, and 0 for a platform without any */
    vxs_body_id aboard;     /* the platform that carries it also in the air, or 0 */
    bool steers, reports_events, stops_at_blocks;
} vxs_body_state;

/* What the blocks around a body do to a walk that starts there. Flight ignores some of it, noClip all. */
typedef struct vxs_senses {
    vxs_surface surface;
    double liquid_factor, slowdown, factor;
    bool in_water, climbing;
} vxs_senses;

/* A walking player at the origin. */
vxs_player_def vxs_default_player_def(void);
/* A standing walker at the origin, of a player's default size. */
vxs_creature_def vxs_default_creature_def(void);
/* Its size is the constants player_width and player_height. */
vxs_status vxs_add_player(vxs_world *world, const vxs_player_def *def, vxs_body_id *id);
/* Its width and height are from 0.01 to 16 m. */
vxs_status vxs_add_creature(vxs_world *world, const vxs_creature_def *def, vxs_body_id *id);
/* The last body takes the removed one's index in the arrays. Its riders get off. */
vxs_status vxs_remove(vxs_world *world, vxs_body_id id);

/* Replaces all of a player's input, and holds until the next call. Forward and strafe count from -1 to 1. */
vxs_status vxs_player_steer(vxs_world *world, vxs_body_id id, const vxs_controls *controls);
/* The controls that a player holds. */
vxs_status vxs_player_get_controls(vxs_world *world, vxs_body_id id, vxs_controls *controls);
/*
 * Replaces all of a creature's input, and holds until the next call. Speed is in m/s at a wish of length 1.
 */
vxs_status vxs_creature_steer(vxs_world *world, vxs_body_id id, const vxs_steering *steering);
/* No wish, nothing held, and the drag of feet. */
vxs_steering vxs_default_steering(void);

/* A copy of the body's state. Its last_move is in metres, and includes what carried it. */
vxs_status vxs_body_get(vxs_world *world, vxs_body_id id, vxs_body_state *state);
/* Puts the feet there, whatever is in the way. Its riders come along, and it gets off what it rides. A
 * platform carries and shoves as if it had moved there. */
vxs_status vxs_body_set_position(vxs_world *world, vxs_body_id id, vxs_vec3 position);
/* Likewise, but a platform moves nobody. It counts in its teleports, so that views and clients draw a jump.
 */
vxs_status vxs_body_teleport(vxs_world *world, vxs_body_id id, vxs_vec3 position);
/* In m/s. The change lasts as an impulse's does. It ends a platform's route. */
vxs_status vxs_body_set_velocity(vxs_world *world, vxs_body_id id, vxs_vec3 velocity);
/* Adds impulse / mass to the velocity, in m/s, in a way that steering does not undo: a knockback. */
vxs_status vxs_body_apply_impulse(vxs_world *world, vxs_body_id id, vxs_vec3 impulse);
/* What the next tick takes the last one to have found. */
vxs_status vxs_body_set_on_ground(vxs_world *world, vxs_body_id id, bool on_ground);
/* In degrees. A platform takes those aboard round with it, by the shorter way. */
vxs_status vxs_body_set_yaw(vxs_world *world, vxs_body_id id, double yaw);
/* One of VXS_MODE_. */
vxs_status vxs_player_set_mode(vxs_world *world, vxs_body_id id, uint32_t mode);
/* Metres above the feet, as it stands, sneaks or crawls now. */
vxs_status vxs_player_eye_height(vxs_world *world, vxs_body_id id, double *result);
/* VXS_STANDING or VXS_LYING. A projectile cannot lie. */
vxs_status vxs_creature_set_pose(vxs_world *world, vxs_body_id id, uint32_t pose);
/* One of VXS_WALKER to VXS_CART. A projectile can neither lie nor carry a rider. */
vxs_status vxs_creature_set_locomotion(vxs_world *world, vxs_body_id id, uint32_t locomotion);
/* The body that a projectile misses, or 0. */
vxs_status vxs_creature_set_owner(vxs_world *world, vxs_body_id id, vxs_body_id owner);
/*
 * In metres; 0 keeps that side. Where the larger box would be in a block or a platform, `fits` is false and
 * nothing changes. For a player this sets its own player_width and player_height.
 */
vxs_status vxs_body_resize(vxs_world *world, vxs_body_id id, double width, double height, bool *fits);
/*
 * Moves a body out of blocks and platforms, by at most 16 m on each axis, upwards first. A free body counts
 * as found.
 */
vxs_status vxs_body_unstick(vxs_world *world, vxs_body_id id, bool *found);
/* As vxs_body_unstick, for all bodies that loaded blocks have buried in a region. It never gives up. */
vxs_status vxs_unstick_within(vxs_world *world, vxs_box region);
/* Its velocity, and that of the platform or the vehicle that carries it. */
vxs_status vxs_body_world_velocity(vxs_world *world, vxs_body_id id, vxs_vec3 *velocity);
/* What it would sense in a tick that started now. */
vxs_status vxs_body_senses(vxs_world *world, vxs_body_id id, vxs_senses *senses);
/* The velocity, in m/s, that others would push it with in a tick that started now. */
vxs_status vxs_body_push(vxs_world *world, vxs_body_id id, vxs_vec3 *velocity);

typedef struct vxs_ground {
    vxs_body_id platform; /* 0 for the terrain */
    vxs_cell cell;        /* of that, or of a platform's own */
    bool found;
} vxs_ground;

/* The cell or platform that holds a body up, also at a rim. Nothing is found in the air. */
vxs_status vxs_body_ground(vxs_world *world, vxs_body_id id, vxs_ground *ground);

/* ---- A body's own values ---- */

/* From 0.001 to 1e6. */
vxs_status vxs_body_set_mass(vxs_world *world, vxs_body_id id, double mass);
/* The groups that it is in, and those that push it or that it hits as a projectile. */
vxs_status vxs_body_set_groups(vxs_world *world, vxs_body_id id, uint32_t groups, uint32_t pushed_by);
/* Whether vxs_next_event lists what happens to it. */
vxs_status vxs_body_set_reports_events(vxs_world *world, vxs_body_id id, bool reports);
/* Replaces its own constants. Start from vxs_inherited_rules, or pass NULL to drop all of them. */
vxs_status vxs_body_set_rules(vxs_world *world, vxs_body_id id, const vxs_rules *own);
/* Its own constants, with NaN for those that it takes from the world. */
vxs_status vxs_body_get_rules(vxs_world *world, vxs_body_id id, vxs_rules *own);
/* Replaces its data by up to VXS_MAX_DATA finite numbers. */
vxs_status vxs_body_set_data(vxs_world *world, vxs_body_id id, const double *data, uint32_t count);
/* data needs room for VXS_MAX_DATA. */
vxs_status vxs_body_get_data(vxs_world *world, vxs_body_id id, double *data, uint32_t *count);

/* ---- Copying a body ---- */

/*
 * Writes all that a body has besides its entries in the arrays and a platform's cells, for example to send it
 * over a network. The numbers are pairs of a tag and a value, by rising tag, and only vxs_body_unpack knows
 * their meaning. Sets count to how many there are, and gives VXS_BUFFER_TOO_SMALL when that is more than
 * capacity.
 */
vxs_status vxs_body_pack(vxs_world *world, vxs_body_id id, double *numbers, uint32_t capacity,
                         uint32_t *count);
/* Replaces all of that. The bodies that it names need not be in this world. */
vxs_status vxs_body_unpack(vxs_world *world, vxs_body_id id, const double *numbers, uint32_t count);
/* The bodies that may have anything to pack, by id. The array is good until the next call on this world. */
vxs_status vxs_bodies_to_pack(vxs_world *world, const vxs_body_id **ids, uint32_t *count);

/* ---- Riding ---- */

/*
 * Keeps the rider's feet at `seat`, in metres from the vehicle's feet and turned by its yaw. With `steers`,
 * the rider's input drives the vehicle. A platform cannot ride or be steered, and a projectile carries
 * nobody.
 */
vxs_status vxs_body_mount(vxs_world *world, vxs_body_id rider, vxs_body_id vehicle, vxs_vec3 seat,
                          bool steers);
/*
 * Gets off onto a free spot, beside the vehicle if there is one. For a body that does not ride it does
 * nothing.
 */
vxs_status vxs_body_dismount(vxs_world *world, vxs_body_id rider);
/* The bodies that ride, by id. The array is good until the next call on this world. */
vxs_status vxs_riders(vxs_world *world, const vxs_body_id **ids, uint32_t *count);

/* ---- Platforms ---- */

typedef struct vxs_route {
    const vxs_vec3 *points; /* for the platform's position; the last leads back to the first */
    uint32_t count;
    double speed;  /* m/s */
    double wait;   /* seconds at each point */
    double delay;  /* seconds before it sets out */
    uint32_t next; /* the point that it sets out for */
} vxs_route;

/* Whether the terrain and other platforms stop it. */
enum { VXS_STOPS_IF_BUILT, VXS_STOPS_ALWAYS, VXS_STOPS_NEVER };

typedef struct vxs_platform_def {
    vxs_vec3 position, velocity;
    vxs_vec3 size; /* from 0.01 to 16 m, or up to 64 cells */
    vxs_own_values own;
    vxs_body_id id;         /* 0 asks for the next unused one */
    uint32_t block;         /* gives its surface; VXS_AIR for a plain one */
    const vxs_route *route; /* or NULL */
    const uint16_t *cells;  /* at x + size.x (z + size.z y); NULL for a box */
    double yaw, turn_rate;  /* about its position; degrees, and degrees a second */
    uint32_t stops;
} vxs_platform_def;

/* A plain cube of 1 m that stands still at the origin. */
vxs_platform_def vxs_default_platform_def(void);
/* A solid box or a grid of blocks, with the middle of its bottom face at `position`. */
vxs_status vxs_add_platform(vxs_world *world, const vxs_platform_def *def, vxs_body_id *id);
/* Copies the route. NULL ends the route and stops the platform. */
vxs_status vxs_platform_set_route(vxs_world *world, vxs_body_id id, const vxs_route *route);
/* As far as it has come; the count is 0 without one. `points` needs room for VXS_MAX_ROUTE_POINTS. */
vxs_status vxs_platform_get_route(vxs_world *world, vxs_body_id id, vxs_vec3 *points, vxs_route *route);
/* The block type that gives it its surface. */
vxs_status vxs_platform_set_block(vxs_world *world, vxs_body_id id, uint32_t block);
/* In degrees a second. */
vxs_status vxs_platform_set_turn_rate(vxs_world *world, vxs_body_id id, double turn_rate);
/* Whether the terrain and other platforms stop it, with a VXS_EVENT_HIT. */
vxs_status vxs_platform_set_stops(vxs_world *world, vxs_body_id id, bool stops_at_blocks);
/* A point of the world in the platform's own coordinates, in which its cells count from its lowest corner. */
vxs_status vxs_platform_to_local(vxs_world *world, vxs_body_id id, vxs_vec3 point, vxs_vec3 *result);
/* The inverse. */
vxs_status vxs_platform_to_world(vxs_world *world, vxs_body_id id, vxs_vec3 point, vxs_vec3 *result);

/* Of its own cells. Outside its size is air. This and the next six give VXS_NO_CELLS for a box. */
vxs_status vxs_platform_get_cell(vxs_world *world, vxs_body_id id, vxs_cell cell, uint32_t *block);
/* Within its size. */
vxs_status vxs_platform_set_cell(vxs_world *world, vxs_body_id id, vxs_cell cell, uint32_t block);
/* Copies all of them, in the order of its definition. */
vxs_status vxs_platform_get_cells(vxs_world *world, vxs_body_id id, uint16_t *cells, uint32_t capacity);
/* Replaces all of them. */
vxs_status vxs_platform_set_cells(vxs_world *world, vxs_body_id id, const uint16_t *cells, uint32_t count);
/* As vxs_toggle_block. */
vxs_status vxs_platform_toggle_cell(vxs_world *world, vxs_body_id id, vxs_cell cell, bool *toggled);
/* As vxs_can_place, and false outside its size. */
vxs_status vxs_platform_can_place(vxs_world *world, vxs_body_id id, vxs_cell cell, uint32_t block,
                                  uint32_t groups, bool *result);
/*
 * Puts its blocks into the terrain at the nearest cell and quarter turn, and removes it. Where something is
 * in the way, `attached` is false and nothing changes. Stairs and the like become the type that is turned so,
 * which is defined if there is none. Without memory for its blocks, it stays a platform at that place.
 */
vxs_status vxs_platform_attach(vxs_world *world, vxs_body_id id, bool *attached);
/* Lifts the blocks from min to max, both included, out of the terrain as a platform. The sea closes behind.
 */
vxs_status vxs_detach(vxs_world *world, vxs_cell min, vxs_cell max, vxs_body_id *id);

/* ---- Paths ---- */

typedef struct vxs_goal {
    vxs_vec3 point;
    vxs_body_id body; /* unless it is 0, this is the goal */
} vxs_goal;

typedef struct vxs_path_options {
    double speed;    /* m/s; 0 for the body's walk_speed. No path depends on it */
    double within;   /* metres from the goal that count as there; 0.5 */
    double max_drop; /* 3 */
    double range;    /* how far from the body a search may go; 128 */
    bool opens_doors, climbs_walls;
} vxs_path_options;

typedef struct vxs_path {
    const vxs_vec3 *points; /* for the feet; good until the next call on this world */
    uint32_t count;
    bool complete;
} vxs_path;

enum {
    VXS_JOURNEY_NONE,
    VXS_JOURNEY_PLANNING,
    VXS_JOURNEY_WALKING,
    VXS_JOURNEY_ARRIVED,
    VXS_JOURNEY_BLOCKED
};

typedef struct vxs_journey {
    vxs_goal goal; /* for a body, the point is where the last plan found it */
    vxs_path_options options;
    uint32_t state;
} vxs_journey;

/* Its own walk_speed, no doors and no walls. */
vxs_path_options vxs_default_path_options(void);
/*
 * For this body's size, constants and locomotion, from where it stands or will land. If the goal cannot be
 * reached, the path leads to the nearest place that can.
 */
vxs_status vxs_find_path(vxs_world *world, vxs_body_id id, const vxs_goal *goal,
                         const vxs_path_options *options, vxs_path *path);
/* From now on vxs_step steers it there, and after a body for good. vxs_creature_steer ends the journey. */
vxs_status vxs_creature_go_to(vxs_world *world, vxs_body_id id, const vxs_goal *goal,
                              const vxs_path_options *options);
/* Its state is VXS_JOURNEY_NONE when it has none. */
vxs_status vxs_creature_get_journey(vxs_world *world, vxs_body_id id, vxs_journey *result);
/* The points that still lie ahead on its journey. This may take a search. */
vxs_status vxs_creature_get_path(vxs_world *world, vxs_body_id id, vxs_path *path);

/* ---- Events ---- */

enum {
    VXS_EVENT_LAND,
    VXS_EVENT_ENTER,
    VXS_EVENT_LEAVE,
    VXS_EVENT_TOUCH,
    VXS_EVENT_HIT,
    VXS_EVENT_CRUSH,
    VXS_EVENT_PART,
    VXS_EVENT_VOID,
    VXS_EVENT_ARRIVE,
    VXS_EVENT_NO_PATH,
    VXS_EVENT_TOGGLE /* also of a body that reports no events */
};

/* Fields that an event's type does not use are zero. */
typedef struct vxs_event {
    uint64_t tick; /* the world's, once the tick was over */
    uint32_t type;
    vxs_body_id body;
    vxs_body_id other; /* touch, part, crush, a hit on a body, and the platform that has `cell` */
    vxs_cell cell;     /* enter, leave, toggle, and a hit on a block */
    uint32_t block;    /* the same; for a toggle, as it was before */
    double speed;      /* land: m/s */
    vxs_vec3 point, normal, velocity; /* hit */
} vxs_event;

/* A place among the events. Zero is before the first. */
typedef struct vxs_event_cursor {
    uint32_t run, item;
} vxs_event_cursor;

/* Reads what the last vxs_step did to bodies that report events, by tick and then id. False at the end. */
bool vxs_next_event(const vxs_world *world, vxs_event_cursor *cursor, vxs_event *event);

/* ---- Body arrays ---- */

/* Every body, in parallel arrays of count entries. */
typedef struct vxs_body_arrays {
    uint32_t count;
    vxs_vec3 *position, *velocity, *last_move, *wish;
    double *landing_speed, *speed, *slide_drag, *yaw, *width, *height;
    vxs_body_id *id;
    uint16_t *flags, *buttons, *traits;
} vxs_body_arrays;

/*
 * The pointers are good until a body is added or removed, or a snapshot is restored. Position, velocity,
 * wish, speed, slide_drag, yaw and buttons may be written; the rest is for reading. While the arrays are
 * open, every call that uses a body first resets values that are out of range.
 */
vxs_status vxs_open_arrays(vxs_world *world, vxs_body_arrays *arrays);
/*
 * Ends the writing, also when it fails: if any value had to be reset, it gives the status of one and, unless
 * NULL, its body.
 */
vxs_status vxs_close_arrays(vxs_world *world, vxs_body_id *culprit);

/* ---- Queries of a world ---- */

/* What a ray may meet. */
enum {
    VXS_RAY_SOLIDS = 1,   /* hit boxes, missing chunks and platforms */
    VXS_RAY_LIQUIDS = 2,  /* the whole cells of liquids */
    VXS_RAY_PASSABLE = 4, /* the whole cells of other blocks without boxes */
    VXS_RAY_BODIES = 8    /* the boxes of bodies and platforms, but not projectiles or noClip players */
};

typedef struct vxs_ray {
    vxs_vec3 origin, direction; /* the direction may have any length but 0 */
    double max_distance;
} vxs_ray;

typedef struct vxs_ray_filter {
    uint32_t targets;   /* VXS_RAY_ bits */
    uint32_t groups;    /* of the bodies that it meets */
    vxs_body_id ignore; /* or 0 */
} vxs_ray_filter;

typedef struct vxs_hit {
    vxs_vec3 point;
    vxs_vec3 normal; /* zero when the ray starts inside */
    double distance;
    vxs_cell cell;    /* of the terrain or of a platform's own; on a box, the one that holds the point */
    vxs_body_id body; /* the body or the platform that it met, or 0 */
    bool found;
    bool is_target; /* it met that as one of VXS_RAY_BODIES, and not as a solid */
} vxs_hit;

/* How far a box gets among the blocks when asked to move by delta, in metres: along y, then x, then z. */
vxs_status vxs_move_box(const vxs_world *world, vxs_box box, vxs_vec3 delta, vxs_move_result *result);
/* Whether it shares more than 1e-7 m on all three axes with a block's box. */
vxs_status vxs_overlaps_blocks(const vxs_world *world, vxs_box box, bool *result);
/* Whether it reaches more than 1 mm into a climbable cell. */
vxs_status vxs_touches_climbable(const vxs_world *world, vxs_box box, bool *result);
/* Whether a wall climber with this box has a block within cling_reach. */
vxs_status vxs_clings_to_wall(const vxs_world *world, vxs_box box, bool *result);
/* The smallest slowdown, from 0 to 1, of the cells that it reaches more than 1 mm into. */
vxs_status vxs_slowdown_inside(const vxs_world *world, vxs_box box, double *result);
/* Of the cell 0.01 m below the feet. */
vxs_status vxs_surface_under(const vxs_world *world, vxs_vec3 feet, vxs_surface *result);
/* Whether the cell 0.1 m above the feet is a liquid. */
vxs_status vxs_feet_in_liquid(const vxs_world *world, vxs_vec3 feet, bool *result);
/* Whether the cell has a box. One in a missing chunk has. */
vxs_status vxs_is_solid_at(const vxs_world *world, vxs_cell cell, bool *result);
/* Whether the cell holds any liquid. */
vxs_status vxs_is_liquid_at(const vxs_world *world, vxs_cell cell, bool *result);
/* Whether it holds a liquid that does not ignite. */
vxs_status vxs_is_water_at(const vxs_world *world, vxs_cell cell, bool *result);
/* The cell's liquid_factor, and 1 where it holds no liquid. */
vxs_status vxs_liquid_factor_at(const vxs_world *world, vxs_cell cell, double *result);
/* In world coordinates. boxes needs room for VXS_MAX_BLOCK_BOXES. */
vxs_status vxs_collision_boxes_at(const vxs_world *world, vxs_cell cell, vxs_box *boxes, uint32_t *count);

/* Solids only. */
vxs_ray_filter vxs_default_ray_filter(void);
/* The first thing that a ray meets. Of two bodies at one distance it is the lower id. filter may be NULL. */
vxs_status vxs_raycast(vxs_world *world, const vxs_ray *ray, const vxs_ray_filter *filter, vxs_hit *hit);
/*
 * The bodies of these groups that overlap a box, by id. The array is good until the next call on this world.
 */
vxs_status vxs_bodies_in(vxs_world *world, vxs_box box, uint32_t groups, const vxs_body_id **ids,
                         uint32_t *count);
/* Likewise, those whose box comes within `radius` metres of a point. */
vxs_status vxs_bodies_near(vxs_world *world, vxs_vec3 point, double radius, uint32_t groups,
                           const vxs_body_id **ids, uint32_t *count);
/* Whether this type of block, put into this cell, would overlap none of the bodies that a ray could meet. */
vxs_status vxs_can_place(vxs_world *world, vxs_cell cell, uint32_t block, uint32_t groups, bool *result);

/* ---- Functions without a world. Where rules is NULL, the defaults apply. ---- */

/* The cell that holds a point. */
vxs_status vxs_block_containing(vxs_vec3 point, vxs_cell *result);
/* The box of an upright body of this width and height, in metres. */
vxs_status vxs_box_at(vxs_vec3 feet, double width, double height, vxs_box *result);
/* The box of the same body when it lies along the axis nearest to its yaw, in degrees. */
vxs_status vxs_lying_box_at(vxs_vec3 feet, double yaw, double width, double height, const vxs_rules *rules,
                            vxs_box *result);
/* A player's eyes, in metres above the feet. */
vxs_status vxs_eye_height(bool crouches, const vxs_rules *rules, double *result);
/* The share of its horizontal velocity, from 0 to 1, that a body keeps over dt seconds. */
vxs_status vxs_slide_keep(double slipperiness, double drag, double dt, const vxs_rules *rules,
                          double *result);
/* Exact at multiples of 90, and the same bits everywhere. */
vxs_status vxs_sin_cos_degrees(double degrees, double *sine, double *cosine);

typedef struct vxs_push_body {
    vxs_vec3 feet;
    double half_width, height;
} vxs_push_body;

/* The push of other on self. parting (NULL: +x) is its direction when both are on the same spot. */
vxs_status vxs_push_between(const vxs_push_body *self, const vxs_push_body *other, const vxs_vec3 *parting,
                            vxs_vec3 *result);
/* A push that works against a wish, turned so that the walker goes around. */
vxs_status vxs_push_passing(vxs_vec3 push, vxs_vec3 wish, vxs_vec3 *result);
/* The velocity, in m/s, that a sum of pushes gives. */
vxs_status vxs_push_player_velocity(vxs_vec3 sum, const vxs_rules *rules, vxs_vec3 *result);
/* A player as pushing sees it. */
vxs_status vxs_push_player(vxs_vec3 feet, const vxs_rules *rules, vxs_push_body *result);
/* A creature of this width and height, in metres, as pushing sees it. */
vxs_status vxs_push_creature(double width, double height, vxs_vec3 feet, vxs_push_body *result);
/* Whether a creature with this locomotion and pose takes part in pushing. */
vxs_status vxs_pushes_players(uint32_t locomotion, uint32_t pose, bool *result);

/* ---- State ---- */

/* Over the rules, blocks, chunks, bodies, their input and the tick. */
vxs_status vxs_hash(vxs_world *world, uint64_t *hash);

/*
 * Writes the bodies, their input and the tick. Sets size to the bytes that takes, and gives
 * VXS_BUFFER_TOO_SMALL when that is more than capacity: pass NULL and 0 to ask.
 */
vxs_status vxs_snapshot(vxs_world *world, void *buffer, size_t capacity, size_t *size);
/* Likewise, and writes the rules, the block types and the chunks too. */
vxs_status vxs_save(vxs_world *world, void *buffer, size_t capacity, size_t *size);
/* Replaces all bodies and the tick by those of a snapshot, from this release or an earlier one. */
vxs_status vxs_restore(vxs_world *world, const void *snapshot, size_t size);
/* A new world from a save. Of def (NULL for the defaults) only the memory limit and the allocator count. */
vxs_status vxs_load(const void *save, size_t size, const vxs_world_def *def, vxs_world **world);
/* After VXS_INVALID_DATA from vxs_restore: the status that names what is wrong. It changes nothing. */
vxs_status vxs_check_snapshot(vxs_world *world, const void *snapshot, size_t size);
/* The same after vxs_load. */
vxs_status vxs_check_save(const void *save, size_t size, const vxs_world_def *def);

#ifdef __cplusplus
}
#endif

#endif
