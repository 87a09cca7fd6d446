/* Any bytes are refused and change nothing, or give a sound world. */
#include "fuzz.h"

enum { BODIES = 3 };

static vxs_world *small_world(void) {
    vxs_world_def def = vxs_default_world_def();
    def.height = 16;
    def.memory_limit = FUZZ_MEMORY;
    vxs_world *world;
    OK(vxs_world_create(&def, &world));
    vxs_block_def block = vxs_default_block_def();
    uint32_t id;
    block.trigger = true;
    block.bounce = 0.5;
    OK(vxs_define_block(world, &block, &id));
    OK(vxs_fill(world, (vxs_cell){0, 0, 0}, (vxs_cell){15, 3, 15}, id));
    for (int i = 0; i < BODIES; i++)
        OK(vxs_add_player(world, &(vxs_player_def){.position = {2 + i, 4, 2}}, &id));
    OK(vxs_body_mount(world, 1, 2, (vxs_vec3){-1, 0, 0}, true));
    return world;
}

static void try_restore(const uint8_t *data, size_t size) {
    vxs_world *world = small_world();
    uint64_t before = hash_of(world);
    if (vxs_restore(world, data, size) == VXS_OK) {
        check_sound(world);
    } else {
        CHECK(hash_of(world) == before);
        for (vxs_body_id id = 1; id <= BODIES; id++)
            CHECK(state_of(world, id).position.x == 1 + id);
    }
    vxs_world_dispose(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return try_plain_and_sealed(data, size, try_restore);
}
