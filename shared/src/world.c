/* A world's life and its rules. */
#include "world.h"

#define MAX_MIN_Y 65536

vxs_world_def vxs_default_world_def(void) {
    return (vxs_world_def){.rules = vxs_default_rules(), .memory_limit = 1U << 30, .height = 256};
}

static vxs_status furnish(vxs_world *world) {
    vxs_block_def air = vxs_default_block_def();
    air.name = "air";
    air.box_count = 0;
    TRY(vxsi_add_block(&world->blocks, &world->memory, &air));
    TRY(vxsi_reserve_chunks(&world->chunks, &world->memory, 1));
    return vxsi_reserve_bodies(&world->bodies, &world->memory, 1);
}

vxs_status vxs_world_create(const vxs_world_def *def, vxs_world **world) {
    REQUIRE(def && world, VXS_NULL_ARGUMENT);
    REQUIRE(def->min_y % 16 == 0 && within(def->min_y, -MAX_MIN_Y, MAX_MIN_Y), VXS_BAD_MIN_Y);
    REQUIRE(def->height % 16 == 0 && within(def->height, 16, VXS_MAX_WORLD_HEIGHT), VXS_BAD_WORLD_HEIGHT);
    vxs_rules rules = vxs_default_rules();
    TRY(vxsi_change_rules(&rules, &def->rules));

    struct memory memory = vxsi_memory_from(def);
    vxs_world *created = vxsi_allocate(&memory, sizeof *created);
    REQUIRE(created, memory.failure);
    *created = (vxs_world){.rules = rules,
                           .memory = memory,
                           .chunks = {.min_y = def->min_y / 16, .rows = def->height / 16},
                           .bodies = {.next_id = 1}};
    vxs_status status = furnish(created);
    if (status == VXS_OK)
        *world = created;
    else
        vxs_world_dispose(created);
    return status;
}

void vxs_world_dispose(vxs_world *world) {
    if (!world)
        return;
    struct memory memory = world->memory;
    vxsi_free_bodies(&world->bodies, &memory);
    vxsi_free_chunks(&world->chunks, &memory);
    vxsi_free_blocks(&world->blocks, &memory);
    vxsi_free(&memory, world, sizeof *world);
}

vxs_status vxs_get_info(const vxs_world *world, vxs_world_info *info) {
    REQUIRE(world && info, VXS_NULL_ARGUMENT);
    *info = (vxs_world_info){.tick = world->tick,
                             .memory_used = world->memory.used,
                             .memory_limit = world->memory.limit,
                             .min_y = 16 * world->chunks.min_y,
                             .height = 16 * world->chunks.rows,
                             .body_count = world->bodies.count,
                             .block_count = world->blocks.count,
                             .chunk_count = world->chunks.count,
                             .block_revision = world->block_revision};
    return VXS_OK;
}

vxs_status vxs_get_rules(const vxs_world *world, vxs_rules *rules) {
    REQUIRE(world && rules, VXS_NULL_ARGUMENT);
    *rules = world->rules;
    return VXS_OK;
}

void vxsi_size_players(vxs_world *world) {
    struct bodies *bodies = &world->bodies;
    for (uint32_t i = 0; i < bodies->count; i++) {
        if (bodies->traits[i] & VXS_TRAIT_PLAYER) {
            bodies->width[i] = world->rules.player_width;
            bodies->height[i] = world->rules.player_height;
        }
    }
    bodies->grid_width = 0;
    world->bodies_displaced = true;
}

vxs_status vxs_set_rules(vxs_world *world, const vxs_rules *rules) {
    REQUIRE(world && rules, VXS_NULL_ARGUMENT);
    TRY(vxsi_change_rules(&world->rules, rules));
    vxsi_size_players(world);
    memset(world->bodies.rest_mark, 0, world->bodies.count * sizeof *world->bodies.rest_mark);
    return VXS_OK;
}
