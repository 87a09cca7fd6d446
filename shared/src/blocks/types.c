#include "types.h"
#include "../base/geometry.h"

#define OWNER vxs_block_def
static const struct field properties[] = {VXS_BLOCK_PROPERTIES(DESCRIBE)};
const struct fields vxsi_block_properties = FIELDS_OF(properties);

static const vxs_box unit_box = {{0, 0, 0}, {1, 1, 1}};
static const struct obstacle unit_obstacle = {{{0, -1}, {0, -1}, {0, -1}}};

#define DEFAULT(type, name, value, ...) DEFAULT_##type(name, value)
#define DEFAULT_double(name, value) .name = (value),
#define DEFAULT_bool DEFAULT_double
#define DEFAULT_vxs_whole DEFAULT_double
#define DEFAULT_uint32_t DEFAULT_double
#define DEFAULT_vxs_vec3(name, value) .name = {value, value, value},

const struct block vxsi_plain_cube = {
    .def = {VXS_BLOCK_PROPERTIES(DEFAULT).boxes = &unit_box, .box_count = 1,
            .hit_box_count = VXS_DEFAULT_BOXES},
    .obstacles = &unit_obstacle,
    .kind = KIND_SOLID,
};

vxs_block_def vxs_default_block_def(void) {
    vxs_block_def def = vxsi_plain_cube.def;
    def.boxes = NULL;
    def.box_count = VXS_DEFAULT_BOXES;
    return def;
}

static bool is_span(double min, double max, double limit) {
    return min >= 0 && min < max && max <= limit;
}

static vxs_status check_boxes(const vxs_box *boxes, int32_t count) {
    REQUIRE(count >= 0 && count <= VXS_MAX_BLOCK_BOXES, VXS_BAD_BLOCK_BOXES);
    REQUIRE(boxes || count == 0, VXS_NULL_ARGUMENT);
    for (int32_t i = 0; i < count; i++)
        REQUIRE(is_span(boxes[i].min.x, boxes[i].max.x, 1) &&
                    is_span(boxes[i].min.y, boxes[i].max.y, 1 + MAX_OVERHEIGHT) &&
                    is_span(boxes[i].min.z, boxes[i].max.z, 1),
                VXS_BAD_BLOCK_BOXES);
    return VXS_OK;
}

static vxs_status check(const vxs_block_def *def) {
    REQUIRE(vxsi_first_bad_field(vxsi_block_properties, def) < 0, VXS_BAD_BLOCK_PROPERTY);
    REQUIRE(strlen(def->name) <= VXS_MAX_NAME_BYTES, VXS_BAD_NAME);
    TRY(check_boxes(def->boxes, def->box_count));
    return has_hit_boxes(def) ? check_boxes(def->hit_boxes, def->hit_box_count) : VXS_OK;
}

static bool is_unit_cube(const vxs_box *box) {
    return box->min.x == 0 && box->min.y == 0 && box->min.z == 0 && box->max.x == 1 && box->max.y == 1 &&
           box->max.z == 1;
}

static bool is_partial(const vxs_block_def *def) {
    for (const vxs_box *box = def->boxes; box < def->boxes + def->box_count; box++)
        if (box->min.x > 0 || box->min.z > 0 || box->max.x < 1 || box->max.z < 1)
            return true;
    return false;
}

static uint32_t features_of(const vxs_block_def *def) {
    const vxs_block_def *plain = &vxsi_plain_cube.def;
    bool unusual = has_hit_boxes(def);
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        unusual |= vxsi_get_field(&properties[i], def) != properties[i].fallback;
    bool is_tall = false;
    for (int32_t i = 0; i < def->box_count; i++)
        is_tall |= def->boxes[i].max.y > 1;
    bool is_solid = def->box_count > 0;
    bool flows = !is_zero(def->flow);
    return bit_if(unusual, BLOCK_UNUSUAL) | bit_if(is_tall, BLOCK_TALL) |
           bit_if(def->box_count > 1 || (is_solid && !is_unit_cube(def->boxes)), BLOCK_SHAPED) |
           bit_if(def->climbable || def->slowdown != plain->slowdown, BLOCK_FELT_INSIDE) |
           bit_if(def->liquid || (flows && !is_solid), BLOCK_FLUID) |
           bit_if(def->surface_speed != plain->surface_speed || def->surface_jump != plain->surface_jump ||
                      def->slipperiness != plain->slipperiness,
                  BLOCK_SURFACE) |
           bit_if(flows && is_solid, BLOCK_CARRIES) | bit_if(def->bounce > 0, BLOCK_BOUNCES) |
           bit_if(def->trigger, BLOCK_TRIGGER);
}

static size_t own_hit_box_count(const vxs_block_def *def) {
    return has_hit_boxes(def) ? (size_t)def->hit_box_count : 0;
}

static size_t storage_size(const vxs_block_def *def) {
    return (size_t)def->box_count * (sizeof(vxs_box) + sizeof(struct obstacle)) +
           own_hit_box_count(def) * sizeof(vxs_box) + strlen(def->name) + 1;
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

static bool feel_alike(const vxs_block_def *a, vxs_block_def b) {
    b.toggles_to = a->toggles_to;
    bool alike =
        a->box_count == b.box_count && memcmp(a->boxes, b.boxes, (size_t)b.box_count * sizeof(vxs_box)) == 0;
    for (size_t i = 0; alike && i < COUNT_OF(properties); i++)
        alike = vxsi_get_field(&properties[i], a) == vxsi_get_field(&properties[i], &b);
    return alike;
}

/* For the block that is about to be added. */
static uint8_t likeness_of(struct blocks *blocks, const vxs_block_def *def) {
    for (uint32_t likeness = 1; likeness <= blocks->likeness_count; likeness++)
        if (feel_alike(&blocks->types[blocks->first_alike[likeness]].def, *def))
            return (uint8_t)likeness;
    if (blocks->likeness_count == UINT8_MAX)
        return 0;
    blocks->first_alike[++blocks->likeness_count] = (uint16_t)blocks->count;
    return (uint8_t)blocks->likeness_count;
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
    if (def.path_cost == usual_path_cost(&def))
        def.path_cost = 0;
    REQUIRE(blocks->count <= VXS_MAX_BLOCK_TYPES, VXS_TOO_MANY_BLOCK_TYPES);
    TRY(make_room(blocks, memory));

    vxs_box *boxes = vxsi_allocate(memory, storage_size(&def));
    REQUIRE(boxes, memory->failure);
    vxs_box *hit_boxes = boxes + def.box_count;
    for (size_t i = 0; i < own_hit_box_count(&def); i++)
        hit_boxes[i] = def.hit_boxes[i];
    struct obstacle *obstacles = (struct obstacle *)(hit_boxes + own_hit_box_count(&def));
    for (int32_t i = 0; i < def.box_count; i++) {
        vxs_box box = boxes[i] = def.boxes[i];
        obstacles[i] =
            (struct obstacle){{{box.min.x, -box.max.x}, {box.min.y, -box.max.y}, {box.min.z, -box.max.z}}};
    }
    def.boxes = boxes;
    def.hit_boxes = hit_boxes;
    def.name = memcpy(obstacles + def.box_count, def.name, strlen(def.name) + 1);
    uint32_t features = features_of(&def);
    uint32_t kind = bit_if(def.box_count > 0, KIND_SOLID) | bit_if(features, KIND_SPECIAL);
    uint8_t likeness = features ? likeness_of(blocks, &def) : 0;
    blocks->types[blocks->count++] =
        (struct block){def, obstacles, (uint16_t)kind, (uint16_t)features, is_partial(&def), likeness};
    blocks->features |= features;
    blocks->least_path_cost = lesser(blocks->count > 1 ? blocks->least_path_cost : 1, path_cost_of(&def));
    blocks->has_hazards |= path_cost_of(&def) >= VXS_IMPASSABLE;
    return VXS_OK;
}

void vxsi_free_blocks(struct blocks *blocks, struct memory *memory) {
    for (uint32_t id = 0; id < blocks->count; id++) {
        const vxs_block_def *def = &blocks->types[id].def;
        vxsi_free(memory, (void *)def->boxes, storage_size(def));
    }
    vxsi_free(memory, blocks->types, blocks->capacity * sizeof *blocks->types);
}
