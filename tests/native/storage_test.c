/* Stored bytes that are truncated, damaged, newer or forged. */
#include "tests.h"

static vxs_world *target;

static vxs_status try_restore(const uint8_t *data, size_t size) {
    uint64_t before = hash_of(target);
    vxs_status status = vxs_restore(target, data, size);
    CHECK(status == VXS_OK || hash_of(target) == before);
    return status;
}

static vxs_status try_load(const uint8_t *data, size_t size) {
    vxs_world *world = NULL;
    vxs_status status = vxs_load(data, size, NULL, &world);
    CHECK((status == VXS_OK) == (world != NULL));
    vxs_world_dispose(world);
    return status;
}

static void spoil(struct bytes good, vxs_status (*try_bytes)(const uint8_t *, size_t)) {
    for (size_t at = 0; at < good.size; at++) {
        GIVES(try_bytes(good.data, at), VXS_TRUNCATED_DATA);
        uint8_t bit = (uint8_t)(1U << (1 + below(7)));
        good.data[at] ^= bit;
        vxs_status status = try_bytes(good.data, good.size);
        good.data[at] ^= bit;
        if (at >= SIZE_AT && at < CHECKSUM_AT)
            CHECK(status == VXS_TRUNCATED_DATA || status == VXS_DAMAGED_DATA);
        else
            GIVES(status, at < VERSION_AT ? VXS_FOREIGN_DATA
                          : at < SIZE_AT  ? VXS_NEWER_DATA
                                          : VXS_DAMAGED_DATA);
    }
    for (size_t size = HEADER_BYTES; size < good.size; size++) {
        struct bytes forged = sealed(good.data, size);
        GIVES(try_bytes(forged.data, size), VXS_INVALID_DATA);
        free(forged.data);
    }
    OK(try_bytes(good.data, good.size));
    free(good.data);
}

static vxs_world *two_players(void) {
    vxs_world_def def = vxs_default_world_def();
    def.height = 32;
    vxs_world *world;
    OK(vxs_world_create(&def, &world));
    vxs_block_def stone = vxs_default_block_def();
    uint32_t id;
    OK(vxs_define_block(world, &stone, &id));
    OK(vxs_set_block(world, (vxs_cell){1, 2, 3}, id));
    OK(vxs_add_player(world, &(vxs_player_def){.position = {1, 3, 3}}, &id));
    OK(vxs_add_player(world, &(vxs_player_def){.position = {2, 3, 3}}, &id));
    return world;
}

void storage_refuses_spoilt_bytes(void) {
    target = two_players();
    spoil(stored(target, vxs_save), try_load);
    struct bytes snapshot = stored(target, vxs_snapshot);
    GIVES(try_load(snapshot.data, snapshot.size), VXS_FOREIGN_DATA);
    OK(vxs_step(target, 1));
    spoil(snapshot, try_restore);
    vxs_world_dispose(target);
}

void storage_refuses_an_id_that_occurs_twice(void) {
    target = two_players();
    vxs_world *source = two_players();
    vxs_body_arrays arrays;
    OK(vxs_open_arrays(source, &arrays));
    arrays.id[1] = arrays.id[0];
    struct bytes snapshot = stored(source, vxs_snapshot);
    GIVES(try_restore(snapshot.data, snapshot.size), VXS_INVALID_DATA);
    CHECK(state_of(target, 1).position.x == 1 && state_of(target, 2).position.x == 2);
    free(snapshot.data);
    vxs_world_dispose(source);
    vxs_world_dispose(target);
}
