/*
 * The bodies: parallel arrays in one allocation, with an index by id. A body's place is its position in
 * them.
 */
#ifndef VXS_BODIES_TABLE_H
#define VXS_BODIES_TABLE_H

#include "../collide/cubes.h"
#include "../move/body.h"
#include "cold.h"
#include "parts.h"

/* COLUMN(type, name). These are the public arrays. */
#define PUBLIC_COLUMNS(COLUMN)                                                                               \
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

#define BODY_COLUMNS(COLUMN)                                                                                 \
    PUBLIC_COLUMNS(COLUMN)                                                                                   \
    COLUMN(uint32_t, generation)                                                                             \
    COLUMN(struct weight, weight)                                                                            \
    COLUMN(struct marks, marks)                                                                              \
    COLUMN(struct motion, motion)                                                                            \
    COLUMN(uint32_t, rule_set)       /* 0 for the world's constants; see rule_sets.h */                      \
    COLUMN(vxs_body_id, first_rider) /* see riders.h */                                                      \
    COLUMN(uint64_t, repeat_digest)  /* or 0; see repeats.h */                                               \
    COLUMN(double, room_ahead)       /* within a tick; see push.c */                                         \
    COLUMN(struct patch, patch)

#define COLUMN_INDEX(type, name) COLUMN_##name,
enum { BODY_COLUMNS(COLUMN_INDEX) COLUMN_COUNT };
#undef COLUMN_INDEX

enum { PUBLIC_COLUMN_COUNT = COLUMN_generation };

struct bodies {
#define COLUMN_POINTER(type, name) type *name; /* NOLINT(bugprone-macro-parentheses): a type */
    BODY_COLUMNS(COLUMN_POINTER)
#undef COLUMN_POINTER
    uint32_t *by_id; /* open addressing: a body's place, or NO_BODY */
    void *scratch;   /* for the grid of grid.h */
    struct cold_table cold[COLD_COUNT];
    uint32_t by_id_shift;
    uint32_t count, capacity;
    uint32_t next_id;
    uint32_t next_generation; /* goes up whenever an id may come round again */
};

#define COLUMN_BIT(name) (1U << COLUMN_##name)

extern const uint8_t vxsi_column_sizes[COLUMN_COUNT];

uint8_t *vxsi_column(const struct bodies *bodies, uint32_t column);
/* The places from `first` up to `end`, in the columns with these bits. */
void vxsi_prefetch_columns(const struct bodies *bodies, uint32_t columns, uint32_t first, uint32_t end);
vxs_status vxsi_reserve_bodies(struct bodies *bodies, struct memory *memory, uint32_t count);
void vxsi_free_bodies(struct bodies *bodies, struct memory *memory);
/* NO_BODY when no body has this id. */
uint32_t vxsi_place_of(const struct bodies *bodies, vxs_body_id id);
/* A body with this id and all else at its default, at the end. The memory must be reserved. */
uint32_t vxsi_append_body(struct bodies *bodies, vxs_body_id id);
/* The last body takes its place. */
void vxsi_delete_body(struct bodies *bodies, uint32_t place);
/* Builds the index for `count` ids, which need not be aligned. False when one occurs twice. */
bool vxsi_index_ids(struct bodies *bodies, const void *ids, uint32_t count);

/* In a repeat_digest: nothing has written the body's public columns since it was made or compared. */
#define IS_TRUSTED 0x40000U
/* Nor has its patch changed, in which it found that any way within its present cells is clear. */
#define KNOWS_CELLS 0x80000U

/* Goes with any write to those between two moves, unless that clears the digest. */
ALWAYS_INLINE void distrust_digest(const struct bodies *bodies, uint32_t place) {
    bodies->repeat_digest[place] &= ~(uint64_t)(IS_TRUSTED | KNOWS_CELLS);
}

#endif
