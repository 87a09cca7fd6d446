#include "checks.h"
#include "../move/limits.h"
#include "shape.h"

#define ALL_FLAGS (2U * VXS_FLAG_BLOCKED_Z - 1)
#define ALL_BUTTONS (2U * VXS_BUTTON_USING_ITEM - 1)

static const struct range {
    double min, max, fallback;
    vxs_status status;
} ranges[] = {
    [COLUMN_position] = {MIN_FEET, MAX_FEET, 0, VXS_BAD_POSITION},
    [COLUMN_velocity] = {-VXS_MAX_SPEED, VXS_MAX_SPEED, 0, VXS_BAD_VELOCITY},
    [COLUMN_last_move] = {-MAX_LAST_MOVE, MAX_LAST_MOVE, 0, VXS_BAD_LAST_MOVE},
    [COLUMN_wish] = {-VXS_MAX_MAGNITUDE, VXS_MAX_MAGNITUDE, 0, VXS_BAD_WISH},
    [COLUMN_landing_speed] = {0, VXS_MAX_SPEED, 0, VXS_BAD_LANDING_SPEED},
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
    if (traits == VXS_TRAIT_PLATFORM || (traits & ~(uint32_t)VXS_TRAIT_UNPUSHABLE) == VXS_TRAIT_PROJECTILE)
        return true;
    uint32_t choice = traits & VXS_TRAIT_PLAYER
                          ? traits ^ VXS_TRAIT_PLAYER
                          : traits & ~(uint32_t)(VXS_TRAIT_LYING | VXS_TRAIT_UNPUSHABLE | VXS_TRAIT_SOLID);
    uint32_t choices = traits & VXS_TRAIT_PLAYER
                           ? VXS_TRAIT_MAY_FLY | VXS_TRAIT_NO_CLIP
                           : VXS_TRAIT_SWIMMER | VXS_TRAIT_HOVERER | VXS_TRAIT_FLYER | VXS_TRAIT_CART;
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
    double lowest = void_floor(&world->terrain);
    for (size_t i = 0; column == COLUMN_position && i < count; i++) {
        double y;
        LOAD(y, values, 3 * i + Y);
        REQUIRE(y >= lowest, VXS_BAD_POSITION);
    }
    return vxsi_check_values(column, values, count);
}

vxs_status vxsi_check_bodies_column(const vxs_world *world, uint32_t column, const void *values,
                                    const void *traits, uint32_t count) {
    vxs_status status = vxsi_check_column(world, column, values, count);
    if (status == VXS_OK || (column != COLUMN_width && column != COLUMN_height))
        return status;
    for (size_t i = 0; i < count; i++) {
        double side;
        uint16_t kind;
        LOAD(side, values, i);
        LOAD(kind, traits, i);
        REQUIRE(within(side, VXS_MIN_BODY_SIZE,
                       kind == VXS_TRAIT_PLATFORM ? VXS_MAX_HULL_SIZE : VXS_MAX_BODY_SIZE),
                status);
    }
    return VXS_OK;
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
        numbers[Y] = greater(numbers[Y], void_floor(&world->terrain));
}

/* Resets what is out of range in some bodies, and remembers the last such value for vxs_close_arrays. */
static void audit(vxs_world *world, uint32_t first, uint32_t count) {
    for (uint32_t column = 0; column < PUBLIC_COLUMN_COUNT; column++) {
        size_t size = vxsi_column_sizes[column];
        uint8_t *values = vxsi_column(&world->bodies, column) + first * size;
        const uint16_t *traits = world->bodies.traits + first;
        if (vxsi_check_bodies_column(world, column, values, traits, count) == VXS_OK)
            continue;
        for (uint32_t i = 0; i < count; i++) {
            vxs_status status = vxsi_check_bodies_column(world, column, values + i * size, traits + i, 1);
            if (status == VXS_OK)
                continue;
            reset(world, column, values + i * size);
            world->bodies.repeat_digest[first + i] = 0;
            world->loan.fault = status;
            world->loan.culprit = world->bodies.id[first + i];
        }
        vxsi_size_players(world);
    }
}

void vxsi_audit_open_arrays(vxs_world *world) {
    if (!world->loan.open)
        return;
    audit(world, 0, world->bodies.count);
    forget_indexes(world);
    for (uint32_t place = 0; place < world->bodies.count; place++)
        distrust_digest(&world->bodies, place);
}

vxs_status vxsi_find_body(vxs_world *world, vxs_body_id id, uint32_t *place) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    *place = vxsi_place_of(&world->bodies, id);
    REQUIRE(*place != NO_BODY, VXS_UNKNOWN_BODY);
    distrust_digest(&world->bodies, *place);
    if (world->loan.open)
        audit(world, *place, 1);
    return VXS_OK;
}

vxs_status vxsi_find_among_platforms(vxs_world *world, vxs_body_id id, uint32_t *place) {
    TRY(vxsi_find_body(world, id, place));
    if (world->platform_count > 0)
        vxsi_audit_open_arrays(world);
    return VXS_OK;
}

vxs_status vxsi_find_of_kind(vxs_world *world, vxs_body_id id, uint32_t kind, uint32_t *place) {
    TRY(vxsi_find_body(world, id, place));
    return (world->bodies.traits[*place] & (VXS_TRAIT_PLAYER | VXS_TRAIT_PLATFORM)) == kind ? VXS_OK
                                                                                            : VXS_WRONG_KIND;
}

vxs_status vxsi_check_region(vxs_box box) {
    REQUIRE(vec_within(box.min, VXS_MAX_MAGNITUDE) && vec_within(box.max, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    REQUIRE(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z, VXS_BAD_CORNERS);
    return VXS_OK;
}

/* A mode or a locomotion as its trait: no bit for the default, then one bit each from `first`. */
static uint32_t trait_of(uint32_t choice, uint32_t first) {
    return choice ? first << (choice - 1) : 0;
}

vxs_status vxsi_player_traits(uint32_t mode, uint32_t *traits) {
    REQUIRE(mode <= VXS_MODE_NO_CLIP, VXS_BAD_CHOICE);
    *traits = VXS_TRAIT_PLAYER | trait_of(mode, VXS_TRAIT_MAY_FLY);
    return VXS_OK;
}

vxs_status vxsi_creature_traits(uint32_t locomotion, uint32_t pose, uint32_t *traits) {
    static const uint16_t by_locomotion[] = {
        0, VXS_TRAIT_SWIMMER, VXS_TRAIT_HOVERER, VXS_TRAIT_FLYER, VXS_TRAIT_PROJECTILE, VXS_TRAIT_CART};
    REQUIRE(locomotion < COUNT_OF(by_locomotion) && pose <= VXS_LYING, VXS_BAD_CHOICE);
    *traits = by_locomotion[locomotion] | trait_of(pose, VXS_TRAIT_LYING);
    return are_traits(*traits) ? VXS_OK : VXS_BAD_CHOICE;
}

vxs_status vxs_open_arrays(vxs_world *world, vxs_body_arrays *arrays) {
    REQUIRE(world && arrays, VXS_NULL_ARGUMENT);
#define LEND(type, name) arrays->name = world->bodies.name;
    PUBLIC_COLUMNS(LEND)
    arrays->count = world->bodies.count;
    world->loan.open = true;
    return VXS_OK;
}

vxs_status vxs_close_arrays(vxs_world *world, vxs_body_id *culprit) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    world->loan.open = true;
    vxsi_audit_open_arrays(world);
    struct loan loan = world->loan;
    world->loan = (struct loan){.open = false};
    if (culprit && loan.fault != VXS_OK)
        *culprit = loan.culprit;
    return loan.fault;
}
