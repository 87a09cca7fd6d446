#include "world.h"

#define MAX_FACTOR 16
#define DEFAULT_PROPERTIES                                                                                   \
    .liquid_factor = 1, .slowdown = 1, .surface_speed = 1, .surface_jump = 1,                                \
    .slipperiness = DEFAULT_SLIPPERINESS

static const vxs_box unit_box = {{0, 0, 0}, {1, 1, 1}};
static const struct obstacle unit_obstacle = {{{0, -1}, {0, -1}, {0, -1}}};

const struct block vxsi_plain_cube = {
    .def = {DEFAULT_PROPERTIES, .boxes = &unit_box, .box_count = 1},
    .obstacles = &unit_obstacle,
    .kind = KIND_SOLID,
};

vxs_block_def vxs_default_block_def(void) {
    return (vxs_block_def){DEFAULT_PROPERTIES, .box_count = VXS_DEFAULT_BOXES};
}

static bool is_span(double min, double max, double limit) {
    return min >= 0 && min < max && max <= limit;
}

static vxs_status check(const vxs_block_def *def) {
    REQUIRE(within(def->liquid_factor, 0, MAX_FACTOR), VXS_BAD_LIQUID_FACTOR);
    REQUIRE(within(def->slowdown, 0, 1), VXS_BAD_SLOWDOWN);
    REQUIRE(within(def->surface_speed, 0, MAX_FACTOR), VXS_BAD_SURFACE_SPEED);
    REQUIRE(within(def->surface_jump, 0, MAX_FACTOR), VXS_BAD_SURFACE_JUMP);
    REQUIRE(within(def->slipperiness, 0, 1), VXS_BAD_SLIPPERINESS);
    REQUIRE(strlen(def->name) <= VXS_MAX_NAME_BYTES, VXS_BAD_NAME);
    REQUIRE(def->box_count >= 0 && def->box_count <= VXS_MAX_BLOCK_BOXES, VXS_BAD_BLOCK_BOXES);
    REQUIRE(def->boxes || def->box_count == 0, VXS_NULL_ARGUMENT);
    for (int32_t i = 0; i < def->box_count; i++) {
        const vxs_box *box = &def->boxes[i];
        REQUIRE(is_span(box->min.x, box->max.x, 1) && is_span(box->min.y, box->max.y, 1.5) &&
                    is_span(box->min.z, box->max.z, 1),
                VXS_BAD_BLOCK_BOXES);
    }
    return VXS_OK;
}

static bool is_unit_cube(const vxs_box *box) {
    return box->min.x == 0 && box->min.y == 0 && box->min.z == 0 && box->max.x == 1 && box->max.y == 1 &&
           box->max.z == 1;
}

static struct block classify(const vxs_block_def *def, const struct obstacle *obstacles) {
    const vxs_block_def *plain = &vxsi_plain_cube.def;
    bool shaped = def->box_count > 1 || (def->box_count == 1 && !is_unit_cube(def->boxes));
    bool felt_inside = def->climbable || def->slowdown != plain->slowdown;
    bool sensed = felt_inside || def->liquid || def->surface_speed != plain->surface_speed ||
                  def->surface_jump != plain->surface_jump || def->slipperiness != plain->slipperiness;
    return (struct block){
        *def, obstacles, (uint16_t)((def->box_count > 0) * KIND_SOLID | (shaped || sensed) * KIND_SPECIAL),
        (uint16_t)(sensed * PATCH_SENSED | felt_inside * PATCH_FELT_INSIDE | shaped * PATCH_SHAPED)};
}

static size_t storage_size(const vxs_block_def *def) {
    return (size_t)def->box_count * (sizeof(vxs_box) + sizeof(struct obstacle)) + strlen(def->name) + 1;
}

static vxs_status make_room(struct blocks *blocks, struct memory *memory) {
    if (blocks->count < blocks->capacity)
        return VXS_OK;
    uint32_t capacity = blocks->capacity ? 2 * blocks->capacity : 8;
    struct block *types =
        vxsi_resize(memory, blocks->types, blocks->capacity * sizeof *types, capacity * sizeof *types);
    REQUIRE(types, memory->failure);
    blocks->types = types;
    blocks->capacity = capacity;
    return VXS_OK;
}

vxs_status vxsi_add_block(struct blocks *blocks, struct memory *memory, const vxs_block_def *wanted) {
    vxs_block_def def = *wanted;
    if (!def.name)
        def.name = "";
    if (def.box_count == VXS_DEFAULT_BOXES) {
        def.boxes = &unit_box;
        def.box_count = def.liquid ? 0 : 1;
    }
    TRY(check(&def));
    REQUIRE(blocks->count <= VXS_MAX_BLOCK_TYPES, VXS_TOO_MANY_BLOCK_TYPES);
    TRY(make_room(blocks, memory));

    vxs_box *boxes = vxsi_allocate(memory, storage_size(&def));
    REQUIRE(boxes, memory->failure);
    struct obstacle *obstacles = (struct obstacle *)(boxes + def.box_count);
    for (int32_t i = 0; i < def.box_count; i++) {
        vxs_box box = boxes[i] = def.boxes[i];
        obstacles[i] =
            (struct obstacle){{{box.min.x, -box.max.x}, {box.min.y, -box.max.y}, {box.min.z, -box.max.z}}};
    }
    def.boxes = boxes;
    def.name = memcpy(obstacles + def.box_count, def.name, strlen(def.name) + 1);
    blocks->types[blocks->count++] = classify(&def, obstacles);
    return VXS_OK;
}

void vxsi_free_blocks(struct blocks *blocks, struct memory *memory) {
    for (uint32_t id = 0; id < blocks->count; id++) {
        const vxs_block_def *def = &blocks->types[id].def;
        vxsi_free(memory, (void *)def->boxes, storage_size(def));
    }
    vxsi_free(memory, blocks->types, blocks->capacity * sizeof *blocks->types);
}

vxs_status vxs_define_block(vxs_world *world, const vxs_block_def *def, uint32_t *id) {
    REQUIRE(world && def && id, VXS_NULL_ARGUMENT);
    TRY(vxsi_add_block(&world->blocks, &world->memory, def));
    world->terrain_hash = 0;
    *id = world->blocks.count - 1;
    return VXS_OK;
}

vxs_status vxs_get_block_def(const vxs_world *world, uint32_t id, vxs_block_def *def) {
    REQUIRE(world && def, VXS_NULL_ARGUMENT);
    REQUIRE(id < world->blocks.count, VXS_UNKNOWN_BLOCK);
    *def = world->blocks.types[id].def;
    return VXS_OK;
}
