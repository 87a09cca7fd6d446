/* A flat world, and short ways to set a scene in it. */
#ifndef STAGE_H
#define STAGE_H

#include "check.h"

#define FLOOR 64
enum { STONE = 1, WATER, SLAB };

#define VEC(x, y, z) ((vxs_vec3){x, y, z})
#define CELL(x, y, z) ((vxs_cell){x, y, z})
#define SET_RULE(name, value) set_rule(RULE_INDEX(name), value)
#define SET_OWN_RULE(id, name, value) set_own_rule(id, RULE_INDEX(name), value)
/* A block type with the shape of STONE, WATER, SLAB or VXS_AIR, and any of bounce, flow and trigger. */
#define DEFINE_LIKE(like, ...) define_like(like, &(vxs_block_def){__VA_ARGS__})
#define STEER(player, ...) OK(vxs_player_steer(stage, player, &(vxs_controls){__VA_ARGS__}))
/* A player's controls for walking towards +x. */
#define EAST .forward = 1, .yaw = 90
#define NEAR(actual, expected, tolerance) check_near(__FILE__, __LINE__, #actual, actual, expected, tolerance)

extern vxs_world *stage;

/* Replaces the stage by one with stone up to FLOOR, from -32 to 47 on x and z. */
void set_stage(void);
void set_rule(size_t index, double value);
void set_own_rule(vxs_body_id id, size_t index, double value);
uint32_t define_like(uint32_t like, const vxs_block_def *effects);
void fill(vxs_cell min, vxs_cell max, uint32_t block);

/* These bodies report events. The first two are on the ground, unless they are above FLOOR. */
vxs_body_id add_player(vxs_vec3 feet);
vxs_body_id add_walker(vxs_vec3 feet, double width, double height);
vxs_body_id add_arrow(vxs_vec3 feet, vxs_vec3 velocity);
vxs_body_id add_platform(vxs_vec3 position, vxs_vec3 sides, vxs_vec3 velocity);
void walk(vxs_body_id creature, vxs_vec3 wish, double speed);
void step(uint32_t ticks);

vxs_vec3 feet_of(vxs_body_id id);
vxs_vec3 velocity_of(vxs_body_id id);
bool is_on_ground(vxs_body_id id);
vxs_ground ground_of(vxs_body_id id);
/* In the last step. */
uint32_t count_events(vxs_body_id body, uint32_t type);
/* Fails unless the last step has exactly one. */
vxs_event only_event(vxs_body_id body, uint32_t type);

void check_near(const char *file, int line, const char *what, double actual, double expected,
                double tolerance);

#endif
