/* A world's life and its constants. */
#include "../bodies/contacts.h"
#include "../bodies/events.h"
#include "../bodies/rule_sets.h"
#include "../bodies/shape.h"
#include "../paths/atlas.h"

#define MAX_MIN_Y 65536

vxs_world_def vxs_default_world_def(void) {
    return (vxs_world_def){.rules = vxs_default_rules(), .memory_limit = 1U << 30, .height = 256};
}

static vxs_status furnish(vxs_world *world) {
    vxs_block_def air = vxs_default_block_def();
    air.name = "air";
    air.box_count = 0;
    TRY(vxsi_add_block(&world->blocks, &world->memory, &air));
    TRY(vxsi_reserve_chunks(&world->terrain.chunks, &world->memory, 1));
    return vxsi_reserve_bodies(&world->bodies, &world->memory, 1);
}

vxs_status vxs_world_create(const vxs_world_def *def, vxs_world **world) {
    REQUIRE(def && world, VXS_NULL_ARGUMENT);
    REQUIRE(def->min_y % 16 == 0 && within(def->min_y, -MAX_MIN_Y, MAX_MIN_Y), VXS_BAD_MIN_Y);
    REQUIRE(def->height % 16 == 0 && within(def->height, 16, VXS_MAX_WORLD_HEIGHT), VXS_BAD_WORLD_HEIGHT);
    REQUIRE(vxsi_arithmetic_is_exact(), VXS_UNSAFE_BUILD);
    REQUIRE(vxs_first_bad_rule(&def->rules) < 0, VXS_BAD_RULE);
    vxs_rules rules = def->rules;
    TRY(vxsi_match_tick(&rules, &vxsi_default_rules));

    struct memory memory = vxsi_memory_from(def);
    vxs_world *created = vxsi_allocate(&memory, sizeof *created);
    REQUIRE(created, memory.failure);
    *created = (vxs_world){.rules = rules,
                           .memory = memory,
                           .terrain = {.blocks = &created->blocks,
                                       .chunks = {.min_y = def->min_y / 16, .rows = def->height / 16}},
                           .bodies = {.next_id = 1}};
    created->platforms.land = (struct platform){
        .grid = &created->terrain, .is_in_world_axes = true, .was = NO_POSE, .now = NO_POSE};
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
    vxsi_free_events(world);
    vxsi_free_contacts(world);
    vxsi_free_atlas(world->atlas);
    struct memory memory = world->memory;
    vxsi_free_platforms(&world->platforms, &memory);
    vxsi_free_rows(&world->rule_sets, &memory, sizeof(struct rule_set));
    vxsi_free_bodies(&world->bodies, &memory);
    vxsi_free_chunks(&world->terrain.chunks, &memory);
    vxsi_free_blocks(&world->blocks, &memory);
    vxsi_free(&memory, world, sizeof *world);
}

vxs_status vxs_get_info(const vxs_world *world, vxs_world_info *info) {
    REQUIRE(world && info, VXS_NULL_ARGUMENT);
    *info = (vxs_world_info){.tick = world->tick,
                             .memory_used = world->memory.used,
                             .memory_limit = world->memory.limit,
                             .min_y = 16 * world->terrain.chunks.min_y,
                             .height = 16 * world->terrain.chunks.rows,
                             .body_count = world->bodies.count,
                             .block_count = world->blocks.count,
                             .chunk_count = world->terrain.chunks.count,
                             .block_revision = world->block_revision};
    return VXS_OK;
}

vxs_status vxs_set_tick(vxs_world *world, double tick) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    REQUIRE(within(tick, 0, (double)MAX_TICK), VXS_BAD_TICK);
    world->tick = (uint64_t)tick;
    return VXS_OK;
}

vxs_status vxs_get_rules(const vxs_world *world, vxs_rules *rules) {
    REQUIRE(world && rules, VXS_NULL_ARGUMENT);
    *rules = world->rules;
    return VXS_OK;
}

vxs_status vxs_set_rules(vxs_world *world, const vxs_rules *rules) {
    REQUIRE(world && rules, VXS_NULL_ARGUMENT);
    REQUIRE(vxs_first_bad_rule(rules) < 0, VXS_BAD_RULE);
    vxs_rules changed = *rules;
    TRY(vxsi_match_tick(&changed, &world->rules));
    world->rules = changed;
    vxsi_follow_world_rules(world);
    vxsi_size_players(world);
    memset(world->bodies.repeat_digest, 0, world->bodies.count * sizeof *world->bodies.repeat_digest);
    return VXS_OK;
}
