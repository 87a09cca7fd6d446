/* Random worlds, bodies and edits, weighted towards the places where rounding
 * decides. */
#ifndef ARENA_H
#define ARENA_H

#include "dice.h"
#include "stored.h"

#define MAX_ARENA_BODIES 3000
#define MAX_ARENA_CELLS (5 * 3 * 5) /* of a platform */

struct arena {
    vxs_world *world;
    vxs_cell middle; /* at the height of the ground */
    int32_t reach;   /* cells from the middle to each side */
    bool plain;      /* only air and cubes with default properties */
    bool calm;       /* most bodies stand still */
    bool additions;  /* it also has the constants after player_speed, own values, platforms, riders and
                        projectiles */
    bool has_ships;  /* and what the reference mover lacks: hulls, turns and solid creatures */
    struct bytes snapshot;
};

/* arena.c */
struct arena open_arena(bool plain);
struct arena open_arena_with_additions(void);
void close_arena(struct arena *arena);
uint32_t any_block(const struct arena *arena);
vxs_cell any_cell(const struct arena *arena);
vxs_rules any_rules(void);
/* Fills as much of the range as lies in the world. */
void fill_inside(const struct arena *arena, vxs_cell min, vxs_cell max, uint32_t id);
/* A place where the faces of such a body often lie on, or a hair from, the
 * borders of cells. */
vxs_vec3 any_place(const struct arena *arena, double width, double height);

/* mischief.c */
vxs_vec3 any_velocity(void);
double any_size(double usual);
/* The ids of all bodies, rising, and without opening the arrays. They are good until the next call. */
const vxs_body_id *all_ids(vxs_world *world, uint32_t *count);
/* The world must have one. */
vxs_body_id any_body(const struct arena *arena);
vxs_body_id add_any_body(const struct arena *arena);
void steer_anyhow(const struct arena *arena, vxs_body_id id);
/* One change between ticks, of any kind that the API has. It may replace the
 * world by a loaded copy. */
void meddle(struct arena *arena);
/* What happens between two steps: some bodies get new input, and there may be any changes. */
void disturb(struct arena *arena);

/* yard.c */
/* A calm arena that is mostly level, with a wall around it and things in it. */
struct arena open_yard(void);
/* One that walks or hops straight on. */
vxs_body_id add_steady_body(const struct arena *arena);

/* additions.c */
void vary_later_rules(const struct arena *arena);
uint32_t any_groups(void);
/* Gives a body that was just added some values, and may put it on a platform or a vehicle. */
void equip(const struct arena *arena, vxs_body_id id);
vxs_body_id add_any_platform(const struct arena *arena);
vxs_body_id add_any_projectile(const struct arena *arena);
/* One change to a body, by a call of the additions. */
void change_additions(const struct arena *arena, vxs_body_id id);

#endif
