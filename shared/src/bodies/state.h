/* All that a world holds. */
#ifndef VXS_BODIES_STATE_H
#define VXS_BODIES_STATE_H

#include "../blocks/changes.h"
#include "../blocks/terrain.h"
#include "../collide/platforms.h"
#include "../move/rules.h"
#include "grid.h"
#include "table.h"

/* Beyond this a tick is no longer exact as a JavaScript number. */
#define MAX_TICK ((uint64_t)1 << 53)

/* See rule_sets.h. */
struct rule_set {
    vxs_rules rules; /* those that are not its own are copies of the world's */
    bool is_own[RULE_COUNT];
    uint64_t digest;
    uint32_t users;
    uint32_t next;  /* in its bucket, or among the unused; these count from 1 */
    uint32_t first; /* of the bucket that has this row's number */
};

/* See index.h. */
struct body_index {
    struct grid grid;
    double reach, tallest; /* no member's box goes further from its feet, sideways and up */
    uint32_t known;        /* places that have an entry */
    uint32_t stray_count;  /* bodies that are looked at one by one */
    bool built;
};

/* See events.h. */
struct events {
    struct table runs, details, ids;
    struct table farewells;                       /* for the next tick */
    struct table zones;                           /* scratch for contacts.c */
    struct table sketches, neighbourhoods, links; /* and for neighbourhood.c */
    bool lost;
};

/* The state of vxs_open_arrays. */
struct loan {
    bool open;
    vxs_status fault; /* of a value that was reset since */
    vxs_body_id culprit;
};

struct vxs_world {
    vxs_rules rules;
    struct blocks blocks;
    struct terrain terrain;
    struct bodies bodies;
    struct table rule_sets;
    uint32_t unused_rule_set;
    uint32_t platform_count;
    uint64_t tick;

    struct events events;
    struct memory memory;
    struct loan loan;
    uint32_t block_revision;

    /* What follows from the above, and is kept for speed. */
    uint64_t terrain_hash;  /* 0 until it is needed */
    double push_grid_width; /* of the widest body that the grid of pushes takes; 0 until it is needed */
    double index_reach;     /* for the next build of the index; likewise */
    double furthest_roll;   /* metres that a cart on rails may go in the tick under way; 0 with none */
    uint32_t flat_ticks;    /* for which the grid of pushes will not try layers, having met a pile */
    struct body_index index;
    struct platforms platforms;
    struct changes changes;
    struct atlas *atlas;                     /* NULL until a path is asked for; see paths/atlas.h */
    struct table listed_hulls;               /* where their rows were when the platforms were listed */
    bool platforms_listed, platforms_moving; /* while they are, the list stays as it is */
    bool riders_linked, riders_checked;      /* see riders.h */
};

ALWAYS_INLINE const vxs_rules *rules_of(const vxs_world *world, uint32_t place) {
    uint32_t set = world->bodies.rule_set[place];
    return set ? &((const struct rule_set *)world->rule_sets.rows)[set - 1].rules : &world->rules;
}

/* NULL when it has none. */
ALWAYS_INLINE void *row_of(const vxs_world *world, enum cold table, uint32_t place) {
    return cold_row(&world->bodies.cold[table], place);
}

ALWAYS_INLINE bool is_in_groups(const vxs_world *world, uint32_t place, uint32_t groups) {
    return groups == VXS_ALL_GROUPS || world->bodies.weight[place].groups & groups;
}

/* After a body's size changed, or one came or went. */
ALWAYS_INLINE void forget_widths(vxs_world *world) {
    world->push_grid_width = 0;
    world->index_reach = 0;
}

/* After any body may have changed in any way. */
ALWAYS_INLINE void forget_indexes(vxs_world *world) {
    world->index.built = false;
    world->platforms_listed = false;
}

#endif
