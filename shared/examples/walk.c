/* A player walks east for a second and shoves a cow out of the way. */
#include <stdio.h>
#include <stdlib.h>
#include <voxstep.h>

static void check(vxs_status status) {
    if (status != VXS_OK) {
        fprintf(stderr, "%s\n", vxs_status_message(status));
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    vxs_world *world;
    vxs_world_def world_def = vxs_default_world_def();
    check(vxs_world_create(&world_def, &world));

    uint32_t stone;
    vxs_block_def block = vxs_default_block_def();
    block.name = "stone";
    check(vxs_define_block(world, &block, &stone));
    check(vxs_fill(world, (vxs_cell){-8, 63, -8}, (vxs_cell){8, 63, 8}, stone));

    vxs_body_id player;
    vxs_body_id cow;
    check(vxs_add_player(world, &(vxs_player_def){.position = {0.5, 64, 0.5}}, &player));
    check(vxs_add_creature(world, &(vxs_creature_def){.position = {3, 64, 0.6}, .width = 0.9, .height = 1.4},
                           &cow));
    check(vxs_player_steer(world, player, &(vxs_controls){.forward = 1, .yaw = 90}));
    check(vxs_step(world, 20));

    vxs_body_state state;
    check(vxs_body_get(world, player, &state));
    printf("player %.3f %.3f %.3f\n", state.position.x, state.position.y, state.position.z);
    check(vxs_body_get(world, cow, &state));
    printf("cow %.3f %.3f %.3f\n", state.position.x, state.position.y, state.position.z);

    vxs_world_dispose(world);
    return EXIT_SUCCESS;
}
