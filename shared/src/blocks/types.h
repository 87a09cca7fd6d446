/* The table of block types. */
#ifndef VXS_BLOCKS_TYPES_H
#define VXS_BLOCKS_TYPES_H

#include "../base/fields.h"
#include "../base/memory.h"

/*
 * A cell's kind is two bits. Without KIND_SPECIAL the cell is empty or a unit cube and has default
 * properties, so movement need not look up its block.
 */
enum { KIND_SOLID = 1, KIND_SPECIAL = 2 };

/* The ways in which a block is special. */
enum {
    BLOCK_SHAPED = 1,      /* it has boxes other than a unit cube */
    BLOCK_FELT_INSIDE = 2, /* it is climbable or slows */
    BLOCK_FLUID = 4,       /* it is a liquid, or has a flow and no box */
    BLOCK_SURFACE = 8,     /* walking, jumping or sliding on it differs */
    BLOCK_CARRIES = 16,    /* it is solid, and has a flow */
    BLOCK_BOUNCES = 32,
    BLOCK_TRIGGER = 64,
    BLOCK_UNUSUAL = 128, /* any property is not at its default, or it has hit boxes */
    BLOCK_TALL = 256     /* a box of it sticks up out of its cell */
};

/* Metres that a box may stick up out of its cell. */
#define MAX_OVERHEIGHT 0.5
#define DEFAULT_SLIPPERINESS 0.6

/* A box as (min, -max) on each axis. With the sign turned, both directions take the same comparison. */
struct obstacle {
    double faces[3][2];
};

struct block {
    vxs_block_def def; /* owns one allocation: boxes, hit boxes, obstacles, name */
    const struct obstacle *obstacles;
    uint16_t kind, features;
    bool is_partial; /* a box of it covers only a part of the cell's ground */
    uint8_t
        likeness; /* the same for special blocks that bodies cannot tell apart; 0 once there are too many */
};

struct blocks {
    struct block *types;
    uint32_t count, capacity;
    uint32_t features; /* of any of them */
    uint32_t likeness_count;
    uint16_t first_alike[UINT8_MAX + 1]; /* by likeness, the id of a block that has it */
    double least_path_cost;
    bool has_hazards;
};

/* What the cells of a missing chunk hold. */
extern const struct block vxsi_plain_cube;
extern const struct fields vxsi_block_properties;

vxs_status vxsi_add_block(struct blocks *blocks, struct memory *memory, const vxs_block_def *wanted);

static inline double usual_path_cost(const vxs_block_def *def) {
    return def->ignites ? VXS_IMPASSABLE : 1;
}

static inline double path_cost_of(const vxs_block_def *def) {
    return def->path_cost == 0 ? usual_path_cost(def) : def->path_cost;
}

static inline bool has_hit_boxes(const vxs_block_def *def) {
    return def->hit_box_count != VXS_DEFAULT_BOXES;
}

/* What rays and projectiles meet. */
static inline const vxs_box *hit_boxes_of(const vxs_block_def *def, int32_t *count) {
    *count = has_hit_boxes(def) ? def->hit_box_count : def->box_count;
    return has_hit_boxes(def) ? def->hit_boxes : def->boxes;
}

void vxsi_free_blocks(struct blocks *blocks, struct memory *memory);

#endif
