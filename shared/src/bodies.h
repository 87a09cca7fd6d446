/* The bodies: parallel arrays in one allocation, with an index by id and the room a tick works in. */
#ifndef VXS_BODIES_H
#define VXS_BODIES_H

#include "memory.h"
#include "patch.h"

/* COLUMN(type, name), in the order of memory and of the stored formats. */
#define SIMULATED_COLUMNS(COLUMN)                                                                            \
    COLUMN(vxs_vec3, position)                                                                               \
    COLUMN(vxs_vec3, velocity)                                                                               \
    COLUMN(vxs_vec3, last_move)                                                                              \
    COLUMN(vxs_vec3, wish)                                                                                   \
    COLUMN(double, landing_speed)                                                                            \
    COLUMN(double, speed)                                                                                    \
    COLUMN(double, slide_drag)                                                                               \
    COLUMN(double, yaw)                                                                                      \
    COLUMN(double, width)                                                                                    \
    COLUMN(double, height)                                                                                   \
    COLUMN(uint32_t, id)                                                                                     \
    COLUMN(uint16_t, flags)                                                                                  \
    COLUMN(uint16_t, buttons)                                                                                \
    COLUMN(uint16_t, traits)

/* A rest mark is 0 while a body is awake; see step.c. */
#define BODY_COLUMNS(COLUMN)                                                                                 \
    SIMULATED_COLUMNS(COLUMN)                                                                                \
    COLUMN(uint32_t, generation)                                                                             \
    COLUMN(uint32_t, rest_mark)                                                                              \
    COLUMN(struct patch, patch)

#define COLUMN_INDEX(type, name) COLUMN_##name,
enum { BODY_COLUMNS(COLUMN_INDEX) COLUMN_COUNT };
#undef COLUMN_INDEX

enum { SIMULATED_COLUMN_COUNT = COLUMN_generation, SNAPSHOT_COLUMN_COUNT = COLUMN_rest_mark };

#define NO_BODY UINT32_MAX

struct bodies {
#define COLUMN_POINTER(type, name) type *name; /* NOLINT(bugprone-macro-parentheses): a type */
    BODY_COLUMNS(COLUMN_POINTER)
#undef COLUMN_POINTER
    uint32_t *index; /* open addressing by id: a body's place, or NO_BODY */
    void *push_room;
    uint32_t index_shift;
    uint32_t count, capacity;
    uint32_t next_id;
    uint32_t next_generation; /* goes up whenever an id may come round again */
    double grid_width;        /* of the widest body that the push grid takes; 0 until it is needed */
};

extern const uint8_t vxsi_column_sizes[COLUMN_COUNT];

uint8_t *vxsi_column(const struct bodies *bodies, uint32_t column);
vxs_status vxsi_reserve_bodies(struct bodies *bodies, struct memory *memory, uint32_t count);
void vxsi_free_bodies(struct bodies *bodies, struct memory *memory);
uint32_t vxsi_place_of(const struct bodies *bodies, vxs_body_id id);
/* A body with this id and all else zero, at the end. The room must be reserved. */
uint32_t vxsi_append_body(struct bodies *bodies, vxs_body_id id);
void vxsi_delete_body(struct bodies *bodies, uint32_t place);
/* Builds the index for `count` ids, which need not be aligned. False when one occurs twice. */
bool vxsi_index_ids(struct bodies *bodies, const void *ids, uint32_t count);

/* body_access.c */
vxs_status vxsi_creature_traits(uint32_t locomotion, uint32_t pose, uint32_t *traits);

/* audit.c: the one statement of which values a body may hold. */
vxs_status vxsi_check_values(uint32_t column, const void *values, uint32_t count);
vxs_status vxsi_check_column(const vxs_world *world, uint32_t column, const void *values, uint32_t count);
void vxsi_audit_open_arrays(vxs_world *world);
/* A body's place, with its values fit for use. */
vxs_status vxsi_find_body(vxs_world *world, vxs_body_id id, uint32_t *place);

#endif
