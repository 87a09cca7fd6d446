/* The questions about blocks. */
#include "reference.h"

static vxs_cell cell_of(double x, double y, double z) {
    return (vxs_cell){(int32_t)floor(x), (int32_t)floor(y), (int32_t)floor(z)};
}

const struct plain_block plain_cube = {.def = {1, 1, 1, 1, 0.6,
                                               .boxes = &(const vxs_box){{0, 0, 0}, {1, 1, 1}},
                                               .box_count = 1, .hit_box_count = VXS_DEFAULT_BOXES}};

static vxs_block_def def_in(const vxs_world *world, vxs_cell cell) {
    vxs_block_def def = plain_cube.def;
    uint32_t id;
    if (vxs_get_block(world, cell, &id) != VXS_CHUNK_MISSING)
        OK(vxs_get_block_def(world, id, &def));
    return def;
}

struct plain_block block_with_id(const vxs_world *world, uint32_t id) {
    struct plain_block block = {.id = id};
    OK(vxs_get_block_def(world, id, &block.def));
    return block;
}

struct plain_block block_in(const vxs_world *world, vxs_cell cell) {
    uint32_t id;
    return vxs_get_block(world, cell, &id) == VXS_CHUNK_MISSING ? plain_cube : block_with_id(world, id);
}

struct plain_block block_holding(const vxs_world *world, vxs_vec3 feet, double height) {
    return block_in(world, cell_of(feet.x, feet.y + height, feet.z));
}

static void *with_room(void *list, size_t *capacity, size_t count, size_t size) {
    if (count <= *capacity)
        return list;
    *capacity = 2 * count;
    void *longer = realloc(list, *capacity * size);
    CHECK(longer);
    return longer;
}

/* In stretches of under 4 m, and within one by layers of 16, then by z, x and y. Some cells come twice. */
struct cells cells_along(vxs_box box, vxs_vec3 delta, double margin) {
    static vxs_cell *cells;
    static size_t capacity;
    size_t count = 0;
    int stretches = (int)(fmax(fabs(delta.x), fmax(fabs(delta.y), fabs(delta.z))) / 4) + 1;
    for (int i = 0; i < stretches; i++) {
        vxs_box region = grown(around(placed(box, times(delta, (double)i / stretches)),
                                      placed(box, times(delta, (double)(i + 1) / stretches))),
                               margin);
        vxs_cell first = cell_of(region.min.x, region.min.y, region.min.z);
        vxs_cell last = cell_of(region.max.x, region.max.y, region.max.z);
        for (int32_t layer = first.y - (margin > 0); layer <= last.y; layer += 16)
            for (int32_t z = first.z; z <= last.z; z++)
                for (int32_t x = first.x; x <= last.x; x++)
                    for (int32_t y = layer; y <= last.y && y < layer + 16; y++) {
                        cells = with_room(cells, &capacity, count + 1, sizeof *cells);
                        cells[count++] = (vxs_cell){x, y, z};
                    }
    }
    return (struct cells){cells, count};
}

/* The boxes of all blocks in and well around a region. They are good until the
 * next call. */
static const vxs_box *boxes_near(const vxs_world *world, vxs_box region, size_t *count) {
    static vxs_box *boxes;
    static size_t capacity;
    vxs_cell first = cell_of(region.min.x - 0.05, region.min.y - 1.05, region.min.z - 0.05);
    vxs_cell last = cell_of(region.max.x + 0.05, region.max.y + 0.05, region.max.z + 0.05);
    vxs_cell cell;
    *count = 0;
    EACH_CELL(cell, first, last) {
        vxs_block_def block = def_in(world, cell);
        boxes = with_room(boxes, &capacity, *count + VXS_MAX_BLOCK_BOXES, sizeof *boxes);
        for (int32_t i = 0; i < block.box_count; i++)
            boxes[(*count)++] = in_cell(block.boxes[i], cell);
    }
    return boxes;
}

bool plain_overlaps(const vxs_world *world, vxs_box box) {
    size_t count;
    const vxs_box *boxes = boxes_near(world, box, &count);
    for (size_t i = 0; i < count; i++)
        if (plain_boxes_overlap(box, boxes[i]))
            return true;
    return false;
}

static bool is_in_missing_chunk(const vxs_world *world, vxs_box box, double top) {
    vxs_cell first = cell_of(box.min.x, box.min.y, box.min.z);
    vxs_cell last = cell_of(box.max.x, top, box.max.z);
    vxs_cell cell;
    uint32_t id;
    EACH_CELL(cell, first, last) {
        vxs_box cube = in_cell(*plain_cube.def.boxes, cell);
        if (vxs_get_block(world, cell, &id) == VXS_CHUNK_MISSING && plain_boxes_overlap(box, cube))
            return true;
    }
    return false;
}

bool plain_in_missing_chunk(const vxs_world *world, vxs_box box) {
    return is_in_missing_chunk(world, box, box.max.y);
}

bool soles_in_missing_chunk(const vxs_world *world, vxs_box box) {
    return is_in_missing_chunk(world, box, box.min.y + TOUCH);
}

struct boxes hit_boxes_in(const vxs_block_def *def) {
    return def->hit_box_count < 0 ? (struct boxes){def->boxes, (size_t)def->box_count}
                                  : (struct boxes){def->hit_boxes, (size_t)def->hit_box_count};
}

vxs_box clinging_box(const vxs_rules *rules, vxs_box box) {
    double reach = rules->cling_reach;
    double top = fmax(box.max.y, box.min.y + 1) + rules->cling_above;
    return (vxs_box){{box.min.x - reach, box.min.y + 0.01, box.min.z - reach},
                     {box.max.x + reach, top, box.max.z + reach}};
}

/* The smallest slowdown of the cells that a box reaches, and whether one is
 * climbable. */
static vxs_block_def felt_inside(const vxs_world *world, vxs_box box) {
    vxs_cell first = cell_of(box.min.x + SKIN, box.min.y + SKIN, box.min.z + SKIN);
    vxs_cell last = cell_of(box.max.x - SKIN, box.max.y - SKIN, box.max.z - SKIN);
    vxs_block_def felt = {.slowdown = 1};
    vxs_cell cell;
    EACH_CELL(cell, first, last) {
        vxs_block_def block = def_in(world, cell);
        felt.slowdown = fmin(felt.slowdown, block.slowdown);
        felt.climbable |= block.climbable;
    }
    return felt;
}

bool plain_touches_climbable(const vxs_world *world, vxs_box box) {
    return felt_inside(world, box).climbable;
}

double plain_slowdown(const vxs_world *world, vxs_box box) {
    return felt_inside(world, box).slowdown;
}

static double free_distance(struct boxes boxes, vxs_box mover, int axis, double delta) {
    double min = on_axis(mover.min, axis);
    double max = on_axis(mover.max, axis);
    double distance = fabs(delta);
    for (const vxs_box *box = boxes.list; boxes.count-- > 0; box++) {
        if (!overlap_on(mover, *box, (axis + 1) % 3) || !overlap_on(mover, *box, (axis + 2) % 3))
            continue;
        if (delta > 0 && on_axis(box->min, axis) >= max - TOUCH)
            distance = fmin(distance, on_axis(box->min, axis) - max);
        if (delta < 0 && on_axis(box->max, axis) <= min + TOUCH)
            distance = fmin(distance, min - on_axis(box->max, axis));
    }
    return distance > 0 ? copysign(distance, delta) : 0;
}

struct travel plain_move(const vxs_world *world, struct boxes others, vxs_box outline, struct travel start,
                         vxs_vec3 delta) {
    static const int order[] = {1, 0, 2};
    struct travel travel = start;
    for (int i = 0; i < 3; i++) {
        int axis = order[i];
        double asked = on_axis(delta, axis);
        vxs_box mover = placed(outline, travel.at);
        struct boxes blocks = {NULL, 0};
        if (asked != 0)
            blocks.list = boxes_near(world, around(mover, placed(mover, with_axis(NOTHING, axis, asked))),
                                     &blocks.count);
        double applied = free_distance(others, mover, axis, free_distance(blocks, mover, axis, asked));
        travel.at = with_axis(travel.at, axis, on_axis(travel.at, axis) + applied);
        travel.applied = with_axis(travel.applied, axis, on_axis(travel.applied, axis) + applied);
        if (applied != asked)
            travel.blocked |= (uint32_t)VXS_FLAG_BLOCKED_X << axis;
    }
    return travel;
}
