#include "turned_types.h"
#include "../blocks/doors.h"

struct turned_def {
    vxs_block_def def;
    vxs_box boxes[2 * VXS_MAX_BLOCK_BOXES];
};

static const vxs_box *turn_boxes(const vxs_box *boxes, int32_t count, struct turn turn, vxs_box *result) {
    const vxs_vec3 middle = {0.5, 0, 0.5};
    struct pose pose = vxsi_pose_about(middle, middle, turn);
    for (int32_t i = 0; i < count; i++) {
        vxs_vec3 a = point_out_of(&pose, boxes[i].min);
        vxs_vec3 b = point_out_of(&pose, boxes[i].max);
        result[i] = box_around((vxs_box){a, a}, (vxs_box){b, b});
    }
    return result;
}

/* The straight shapes, the slopes and the bends are each listed clockwise. */
static double turned_rail(double rail, struct turn turn) {
    vxs_vec3 north = {0, 0, -1};
    vxsi_turn_vector(turn, &north);
    int32_t quarters = (int32_t)(north.x != 0 ? 2 - north.x : 1 + north.z);
    int32_t shape = (int32_t)rail;
    if (shape < VXS_RAIL_ASCENDING_NORTH)
        return shape && quarters % 2 ? VXS_RAIL_NORTH_SOUTH + VXS_RAIL_EAST_WEST - shape : shape;
    int32_t first = shape < VXS_RAIL_NORTH_EAST ? VXS_RAIL_ASCENDING_NORTH : VXS_RAIL_NORTH_EAST;
    return first + (shape - first + quarters) % 4;
}

static void turn_def(const vxs_block_def *def, struct turn turn, struct turned_def *result) {
    result->def = *def;
    result->def.boxes = turn_boxes(def->boxes, def->box_count, turn, result->boxes);
    result->def.hit_boxes =
        turn_boxes(def->hit_boxes, def->hit_box_count, turn, result->boxes + VXS_MAX_BLOCK_BOXES);
    vxsi_turn_vector(turn, &result->def.flow);
    result->def.rail = turned_rail(def->rail, turn);
}

static double shared_volume(const vxs_block_def *a, const vxs_block_def *b) {
    double sum = 0;
    for (int32_t i = 0; i < a->box_count * b->box_count; i++) {
        const vxs_box *one = &a->boxes[i % a->box_count];
        const vxs_box *other = &b->boxes[i / a->box_count];
        double volume = 1;
        for (int axis = X; axis <= Z; axis++)
            volume *= greater(0, lesser(along(&one->max, axis), along(&other->max, axis)) -
                                     greater(along(&one->min, axis), along(&other->min, axis)));
        sum += volume;
    }
    return sum;
}

/* However each is cut into boxes. */
static bool fill_the_same_space(const vxs_block_def *a, const vxs_block_def *b) {
    return fabs(shared_volume(a, a) + shared_volume(b, b) - 2 * shared_volume(a, b)) < TOUCH;
}

static bool is_turned(const struct block *candidate, const struct block *block, struct turn turn) {
    if (!candidate || !block)
        return candidate == block;
    struct turned_def wanted;
    turn_def(&block->def, turn, &wanted);
    wanted.def.toggles_to = candidate->def.toggles_to;
    for (uint32_t i = 0; i < vxsi_block_properties.count; i++)
        if (vxsi_get_field(&vxsi_block_properties.list[i], &wanted.def) !=
            vxsi_get_field(&vxsi_block_properties.list[i], &candidate->def))
            return false;
    return fill_the_same_space(&wanted.def, &candidate->def);
}

/* The length of a name without its state, as in oak_stairs[facing=east], or without its last word. */
static size_t stem_of(const char *name) {
    size_t stem = strlen(name);
    for (size_t i = 0; name[i]; i++) {
        if (name[i] == '[')
            return i + 1;
        stem = name[i] == ' ' || name[i] == '_' || name[i] == '-' ? i + 1 : stem;
    }
    return stem;
}

/* 0 for names of different stems, and otherwise more the longer they end alike. */
static size_t kinship(const char *a, const char *b) {
    size_t stem = stem_of(a);
    if (stem != stem_of(b) || memcmp(a, b, stem) != 0)
        return 0;
    size_t alike = 1;
    while (alike <= strlen(a) && alike <= strlen(b) && a[strlen(a) - alike] == b[strlen(b) - alike])
        alike++;
    return alike;
}

/* With the type that it toggles to, and back. */
static vxs_status define_twin(vxs_world *world, uint32_t id, struct turn turn, uint32_t *twin) {
    struct turned_def turned;
    const struct block *other = toggled_block(&world->blocks, &world->blocks.types[id]);
    uint32_t count = world->blocks.count;
    if (other) {
        turn_def(&other->def, turn, &turned);
        turned.def.toggles_to = other->def.toggles_to == id ? count + 1 : other->def.toggles_to;
        TRY(vxs_define_block(world, &turned.def, twin));
    }
    turn_def(&world->blocks.types[id].def, turn, &turned);
    turned.def.toggles_to = other ? count : turned.def.toggles_to;
    return vxs_define_block(world, &turned.def, twin);
}

vxs_status vxsi_turned_type(vxs_world *world, uint32_t id, struct turn turn, uint32_t *twin) {
    const struct blocks *blocks = &world->blocks;
    const struct block *block = &blocks->types[id];
    size_t closest = 0;
    /* Itself first, which most are. */
    for (uint32_t i = 0; i < blocks->count && !(closest > 0 && *twin == id); i++) {
        const struct block *candidate = &blocks->types[(id + i) % blocks->count];
        size_t kin = kinship(block->def.name, candidate->def.name);
        if (kin > closest && is_turned(candidate, block, turn) &&
            is_turned(toggled_block(blocks, candidate), toggled_block(blocks, block), turn)) {
            closest = kin;
            *twin = (id + i) % blocks->count;
        }
    }
    return closest > 0 ? VXS_OK : define_twin(world, id, turn, twin);
}
