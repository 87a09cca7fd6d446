/* Snapshots: the bodies' columns as they lie in memory. */
#include "stream.h"

static const struct format snapshot_format = {{'V', 'X', 'S', 'S'}, 1};

/* Beyond this a tick is no longer exact as a JavaScript number. */
#define MAX_TICK ((uint64_t)1 << 53)

void vxsi_write_bodies(struct writer *writer, vxs_world *world, uint32_t columns) {
    const struct bodies *bodies = &world->bodies;
    vxsi_audit_open_arrays(world);
    WRITE(writer, world->tick);
    WRITE(writer, bodies->count);
    WRITE(writer, bodies->next_id);
    for (uint32_t column = 0; column < columns; column++)
        vxsi_write(writer, vxsi_column(bodies, column), (size_t)vxsi_column_sizes[column] * bodies->count);
}

static bool ids_below(const uint8_t *ids, uint32_t count, uint32_t next_id) {
    bool good = next_id > 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t id;
        memcpy(&id, ids + i * sizeof id, sizeof id);
        good &= id - 1 < next_id - 1;
    }
    return good;
}

/* The last check, and the first change: after this nothing may fail. */
static vxs_status adopt_ids(vxs_world *world, const uint8_t *ids, uint32_t count) {
    struct bodies *bodies = &world->bodies;
    if (count == bodies->count && memcmp(ids, bodies->id, count * sizeof *bodies->id) == 0)
        return VXS_OK;
    TRY(vxsi_reserve_bodies(bodies, &world->memory, count));
    if (vxsi_index_ids(bodies, ids, count))
        return VXS_OK;
    vxsi_index_ids(bodies, bodies->id, bodies->count);
    return VXS_INVALID_DATA;
}

vxs_status vxsi_read_bodies(struct reader *reader, vxs_world *world, uint32_t columns) {
    struct bodies *bodies = &world->bodies;
    uint64_t tick;
    uint32_t count;
    uint32_t next_id;
    READ(reader, tick);
    READ(reader, count);
    READ(reader, next_id);
    REQUIRE(!reader->overrun && tick <= MAX_TICK && count <= VXS_MAX_BODIES, VXS_INVALID_DATA);

    size_t offsets[COLUMN_COUNT + 1] = {0};
    for (uint32_t column = 0; column < columns; column++)
        offsets[column + 1] = offsets[column] + (size_t)vxsi_column_sizes[column] * count;
    REQUIRE(offsets[columns] == reader->left, VXS_INVALID_DATA);
    for (uint32_t column = 0; column < SIMULATED_COLUMN_COUNT; column++)
        REQUIRE(vxsi_check_column(world, column, reader->next + offsets[column], count) == VXS_OK,
                VXS_INVALID_DATA);
    REQUIRE(ids_below(reader->next + offsets[COLUMN_id], count, next_id), VXS_INVALID_DATA);
    TRY(adopt_ids(world, reader->next + offsets[COLUMN_id], count));

    for (uint32_t column = 0; column < COLUMN_patch; column++) {
        size_t size = (size_t)vxsi_column_sizes[column] * count;
        if (column < columns)
            vxsi_read(reader, vxsi_column(bodies, column), size);
        else
            memset(vxsi_column(bodies, column), 0, size);
    }
    /* Patches describe places, not bodies, so those that are there stay. */
    for (uint32_t place = bodies->count; place < count; place++)
        bodies->patch[place] = (struct patch){0};
    bodies->next_generation += next_id < bodies->next_id;
    bodies->next_id = next_id;
    bodies->count = count;
    world->tick = tick;
    vxsi_size_players(world);
    return VXS_OK;
}

vxs_status vxs_snapshot(vxs_world *world, void *buffer, size_t capacity, size_t *size) {
    REQUIRE(world && size, VXS_NULL_ARGUMENT);
    struct writer writer = vxsi_begin_writing(buffer, capacity);
    vxsi_write_bodies(&writer, world, SNAPSHOT_COLUMN_COUNT);
    return vxsi_end_writing(&writer, snapshot_format, size);
}

vxs_status vxs_restore(vxs_world *world, const void *snapshot, size_t size) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    struct reader reader;
    TRY(vxsi_begin_reading(&reader, snapshot_format, snapshot, size));
    return vxsi_read_bodies(&reader, world, SNAPSHOT_COLUMN_COUNT);
}
