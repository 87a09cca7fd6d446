#include "stored.h"

#include "../../../shared/src/store/stream.h"

struct bytes stored(vxs_world *world, vxs_status (*store)(vxs_world *, void *, size_t, size_t *)) {
    struct bytes bytes;
    GIVES(store(world, NULL, 0, &bytes.size), VXS_BUFFER_TOO_SMALL);
    bytes.data = malloc(bytes.size);
    OK(store(world, bytes.data, bytes.size, &bytes.size));
    return bytes;
}

struct bytes sealed(const uint8_t *data, size_t size) {
    CHECK(size >= HEADER_BYTES);
    struct bytes copy = {memcpy(malloc(size), data, size), size};
    uint64_t seal[] = {size, vxsi_digest(0, data + HEADER_BYTES, size - HEADER_BYTES)};
    memcpy(copy.data + SIZE_AT, seal, sizeof seal);
    return copy;
}

static bool is_finite(vxs_vec3 v) {
    return isfinite(v.x + v.y + v.z);
}

void check_sound(vxs_world *world) {
    vxs_body_arrays arrays;
    OK(vxs_open_arrays(world, &arrays));
    for (uint32_t i = 0; i < arrays.count; i++)
        CHECK(is_finite(arrays.position[i]) && is_finite(arrays.velocity[i]) &&
              is_finite(arrays.last_move[i]) && isfinite(arrays.landing_speed[i]));
    OK(vxs_close_arrays(world, NULL));

    struct bytes save = stored(world, vxs_save);
    struct bytes snapshot = stored(world, vxs_snapshot);
    vxs_world *copy;
    OK(vxs_load(save.data, save.size, NULL, &copy));
    CHECK(hash_of(copy) == hash_of(world));
    OK(vxs_step(copy, 1));
    uint64_t next = hash_of(copy);
    /* Only the copy is sure to have memory to spare. */
    vxs_status status = vxs_step(world, 1);
    CHECK(status == VXS_MEMORY_LIMIT || hash_of(world) == next);
    OK(vxs_restore(copy, snapshot.data, snapshot.size));
    OK(vxs_step(copy, 1));
    CHECK(hash_of(copy) == next);
    vxs_world_dispose(copy);
    free(save.data);
    free(snapshot.data);
}
