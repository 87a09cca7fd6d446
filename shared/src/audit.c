/* Which values a body may hold: checked in calls, in stored bytes, and after writes to the open arrays. */
#include "pair.h"
#include "world.h"

#define ALL_FLAGS (2U * VXS_FLAG_BLOCKED_Z - 1)
#define ALL_BUTTONS (2U * VXS_BUTTON_USING_ITEM - 1)

static const struct range {
    double min, max, fallback;
    vxs_status status;
} ranges[] = {
    [COLUMN_position] = {MIN_FEET, MAX_FEET, 0, VXS_BAD_POSITION},
    [COLUMN_velocity] = {-VXS_MAX_SPEED, VXS_MAX_SPEED, 0, VXS_BAD_VELOCITY},
    [COLUMN_last_move] = {-2 * VXS_MAX_DISTANCE, 2 * VXS_MAX_DISTANCE, 0, VXS_INVALID_DATA},
    [COLUMN_wish] = {-VXS_MAX_MAGNITUDE, VXS_MAX_MAGNITUDE, 0, VXS_BAD_WISH},
    [COLUMN_landing_speed] = {0, VXS_MAX_SPEED, 0, VXS_INVALID_DATA},
    [COLUMN_speed] = {0, VXS_MAX_SPEED, 0, VXS_BAD_SPEED},
    [COLUMN_slide_drag] = {VXS_FOOT_DRAG, 1, VXS_FOOT_DRAG, VXS_BAD_DRAG},
    [COLUMN_yaw] = {-VXS_MAX_MAGNITUDE, VXS_MAX_MAGNITUDE, 0, VXS_BAD_YAW},
    [COLUMN_width] = {VXS_MIN_BODY_SIZE, VXS_MAX_BODY_SIZE, 1, VXS_BAD_WIDTH},
    [COLUMN_height] = {VXS_MIN_BODY_SIZE, VXS_MAX_BODY_SIZE, 1, VXS_BAD_HEIGHT},
};

/* Stored bytes need not be aligned. */
#define LOAD(value, values, i)                                                                               \
    memcpy(&(value), (const uint8_t *)(values) + (i) * sizeof(value), sizeof(value))

static bool all_within(const void *values, size_t count, const struct range *range) {
    pair min = pair_splat(range->min);
    pair max = pair_splat(range->max);
    pair_mask good = pair_at_most(min, max);
    for (size_t i = 0; i + 1 < count; i += 2) {
        pair two = pair_load((const uint8_t *)values + i * sizeof(double));
        good = mask_and(good, mask_and(pair_at_most(min, two), pair_at_most(two, max)));
    }
    double last = range->min;
    if (count % 2)
        LOAD(last, values, count - 1);
    return mask_both(good) && within(last, range->min, range->max);
}

static bool are_traits(uint32_t traits) {
    uint32_t choice = traits & VXS_TRAIT_PLAYER
                          ? traits ^ VXS_TRAIT_PLAYER
                          : traits & ~(uint32_t)(VXS_TRAIT_LYING | VXS_TRAIT_UNPUSHABLE);
    uint32_t choices = traits & VXS_TRAIT_PLAYER ? VXS_TRAIT_MAY_FLY | VXS_TRAIT_NO_CLIP
                                                 : VXS_TRAIT_SWIMMER | VXS_TRAIT_HOVERER | VXS_TRAIT_FLYER;
    return (choice & ~choices) == 0 && (choice & (choice - 1)) == 0;
}

static bool are_bits(uint32_t column, const void *values, uint32_t count) {
    uint32_t largest = column == COLUMN_flags ? ALL_FLAGS : ALL_BUTTONS;
    for (size_t i = 0; i < count; i++) {
        uint16_t bits;
        LOAD(bits, values, i);
        if (column == COLUMN_traits ? bits && !are_traits(bits) : bits > largest)
            return false;
    }
    return true;
}

/* For the columns of numbers, as far as no world is needed. */
vxs_status vxsi_check_values(uint32_t column, const void *values, uint32_t count) {
    const struct range *range = &ranges[column];
    REQUIRE(all_within(values, count * (vxsi_column_sizes[column] / sizeof(double)), range), range->status);
    for (size_t i = 0; column == COLUMN_slide_drag && i < count; i++) {
        double drag;
        LOAD(drag, values, i);
        REQUIRE(drag == VXS_FOOT_DRAG || drag >= 0, range->status);
    }
    return VXS_OK;
}

vxs_status vxsi_check_column(const vxs_world *world, uint32_t column, const void *values, uint32_t count) {
    if (column == COLUMN_id)
        return VXS_OK;
    if (column > COLUMN_id)
        return are_bits(column, values, count) ? VXS_OK : VXS_BAD_CHOICE;
    double lowest = void_floor(world);
    for (size_t i = 0; column == COLUMN_position && i < count; i++) {
        double y;
        LOAD(y, values, 3 * i + Y);
        REQUIRE(y >= lowest, VXS_BAD_POSITION);
    }
    return vxsi_check_values(column, values, count);
}

static void reset(const vxs_world *world, uint32_t column, void *value) {
    if (column > COLUMN_id) {
        memset(value, 0, vxsi_column_sizes[column]);
        return;
    }
    const struct range *range = &ranges[column];
    double *numbers = value;
    for (size_t i = 0; i < vxsi_column_sizes[column] / sizeof(double); i++)
        if (column == COLUMN_slide_drag || !within(numbers[i], range->min, range->max))
            numbers[i] = range->fallback;
    if (column == COLUMN_position)
        numbers[Y] = greater(numbers[Y], void_floor(world));
}

/* Resets what is out of range in some bodies, and reports the last such value. */
static vxs_status audit(vxs_world *world, uint32_t first, uint32_t count, vxs_body_id *culprit) {
    vxs_status fault = VXS_OK;
    for (uint32_t column = 0; column < SIMULATED_COLUMN_COUNT; column++) {
        size_t size = vxsi_column_sizes[column];
        uint8_t *values = vxsi_column(&world->bodies, column) + first * size;
        if (vxsi_check_column(world, column, values, count) == VXS_OK)
            continue;
        for (uint32_t i = 0; i < count; i++) {
            vxs_status status = vxsi_check_column(world, column, values + i * size, 1);
            if (status == VXS_OK)
                continue;
            reset(world, column, values + i * size);
            world->bodies.rest_mark[first + i] = 0;
            fault = status;
            if (culprit)
                *culprit = world->bodies.id[first + i];
        }
    }
    if (fault != VXS_OK)
        vxsi_size_players(world);
    return fault;
}

void vxsi_audit_open_arrays(vxs_world *world) {
    if (world->arrays_open)
        audit(world, 0, world->bodies.count, NULL);
}

vxs_status vxsi_find_body(vxs_world *world, vxs_body_id id, uint32_t *place) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    *place = vxsi_place_of(&world->bodies, id);
    REQUIRE(*place != NO_BODY, VXS_UNKNOWN_BODY);
    if (world->arrays_open)
        audit(world, *place, 1, NULL);
    return VXS_OK;
}

vxs_status vxs_open_arrays(vxs_world *world, vxs_body_arrays *arrays) {
    REQUIRE(world && arrays, VXS_NULL_ARGUMENT);
#define LEND(type, name) arrays->name = world->bodies.name;
    SIMULATED_COLUMNS(LEND)
    arrays->count = world->bodies.count;
    world->arrays_open = true;
    return VXS_OK;
}

vxs_status vxs_close_arrays(vxs_world *world, vxs_body_id *culprit) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    world->arrays_open = false;
    world->bodies_displaced = true;
    return audit(world, 0, world->bodies.count, culprit);
}
