#include "doors.h"

/* A longer row of doors is not searched for its start. */
#define LONGEST_ROW 64

static vxs_cell cell_along(vxs_cell cell, int axis, int32_t by) {
    return (vxs_cell){cell.x + by * (axis == X), cell.y + by * (axis == Y), cell.z + by * (axis == Z)};
}

static vxs_box bounds_of(const vxs_block_def *def) {
    vxs_box bounds = def->boxes[0];
    for (int32_t i = 1; i < def->box_count; i++)
        bounds = box_around(bounds, def->boxes[i]);
    return bounds;
}

static bool spans(const struct block *block, int axis) {
    if (block->def.box_count == 0)
        return false;
    vxs_box bounds = bounds_of(&block->def);
    return along(&bounds.min, axis) == 0 && along(&bounds.max, axis) == 1;
}

/* A door or a gate is, open and shut. A trapdoor is not. */
static bool is_upright(const struct block *block) {
    return block->def.box_count == 0 ||
           (bounds_of(&block->def).min.y == 0 && bounds_of(&block->def).max.y >= 1);
}

const struct block *vxsi_other_side_of_door(const struct blocks *blocks, const struct block *block) {
    const struct block *other = toggled_block(blocks, block);
    return other && is_upright(block) && is_upright(other) ? other : NULL;
}

static bool is_one_panel(const struct block *a, const struct block *b, int axis) {
    if (!spans(a, axis) || !spans(b, axis))
        return false;
    vxs_box first = bounds_of(&a->def);
    vxs_box second = bounds_of(&b->def);
    return is_zero(vec_sub(first.min, second.min)) && is_zero(vec_sub(first.max, second.max));
}

/* Whether a cell and the next along an axis make one upright panel, now or once both have toggled. */
static bool joins_next(const struct terrain *terrain, vxs_cell cell, int axis) {
    const struct block *a = block_at(terrain, cell);
    const struct block *b = block_at(terrain, cell_along(cell, axis, 1));
    const struct block *other_a = vxsi_other_side_of_door(terrain->blocks, a);
    const struct block *other_b = vxsi_other_side_of_door(terrain->blocks, b);
    return other_a && other_b && (is_one_panel(a, b, axis) || is_one_panel(other_a, other_b, axis));
}

/* The step to its partner, or 0. A row of them is paired from its lower end. */
static int32_t partner_along(const struct terrain *terrain, vxs_cell cell, int axis) {
    int32_t before = 0;
    while (before < LONGEST_ROW && joins_next(terrain, cell_along(cell, axis, -before - 1), axis))
        before++;
    return before % 2 ? -1 : joins_next(terrain, cell, axis);
}

static uint32_t list_halves(const struct terrain *terrain, vxs_cell cell, vxs_cell *cells) {
    int32_t step = partner_along(terrain, cell, Y);
    cells[0] = cell;
    cells[1] = cell_along(cell, Y, step);
    return step ? 2 : 1;
}

uint32_t vxsi_door_cells(const struct terrain *terrain, vxs_cell cell, vxs_cell *cells) {
    if (!toggled_block(terrain->blocks, block_at(terrain, cell)))
        return 0;
    uint32_t count = list_halves(terrain, cell, cells);
    for (int axis = X; axis <= Z; axis += Z) {
        int32_t step = partner_along(terrain, cell, axis);
        if (step)
            return count + list_halves(terrain, cell_along(cell, axis, step), cells + count);
    }
    return count;
}
