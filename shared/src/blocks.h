/* The table of block types. */
#ifndef VXS_BLOCKS_H
#define VXS_BLOCKS_H

#include "memory.h"
#include "patch.h"

/*
 * A cell's kind is two bits. Without KIND_SPECIAL the cell is empty or a unit cube and has default
 * properties, so movement need not look up its block.
 */
enum { KIND_SOLID = 1, KIND_SPECIAL = 2 };

#define DEFAULT_SLIPPERINESS 0.6

/* A box as (min, -max) on each axis. With the sign turned, both directions take the same comparison. */
struct obstacle {
    double faces[3][2];
};

struct block {
    vxs_block_def def; /* owns one allocation: boxes, obstacles, name */
    const struct obstacle *obstacles;
    uint16_t kind;
    uint16_t patch_state; /* what it adds to that of a patch */
};

struct blocks {
    struct block *types;
    uint32_t count, capacity;
};

/* What the cells of a missing chunk hold. */
extern const struct block vxsi_plain_cube;

vxs_status vxsi_add_block(struct blocks *blocks, struct memory *memory, const vxs_block_def *wanted);
void vxsi_free_blocks(struct blocks *blocks, struct memory *memory);

#endif
