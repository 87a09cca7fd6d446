/* Bodies' parts without memory, and without any need for more. */
#include "support/heap.h"
#include "support/sampler.h"
#include "support/stage.h"
#include "tests.h"

enum { PLAYER = 1, CREATURE, LIFT, CALLS = 12 };

static struct bytes save, snapshot; /* of the sampler */

/* Each needs a table that the world does not have yet, or a longer one. */
static vxs_status make_call(vxs_world **world, const vxs_world_def *def, int call) {
    vxs_rules rules = vxs_inherited_rules();
    rules.gravity = 1;
    vxs_vec3 one = {1, 1, 1};
    vxs_own_values own = {.rules = &rules, &one.x, 1};
    vxs_route route = {&one, 1, .speed = 1};
    const double pack[] = {VEHICLE_TAG, LIFT, FIRST_RULE_TAG + RULE_INDEX(gravity), 1};
    vxs_block_def block = vxs_default_block_def();
    vxs_world *before = *world;
    uint32_t id;
    switch (call) {
    case 0:
        return vxs_define_block(*world, &block, &id);
    case 1:
        return vxs_add_player(*world, &(vxs_player_def){.own = own}, &id);
    case 2:
        return vxs_add_creature(
            *world, &(vxs_creature_def){.locomotion = VXS_PROJECTILE, .width = 1, .height = 1}, &id);
    case 3:
        return vxs_add_platform(*world, &(vxs_platform_def){.size = one, own, .route = &route}, &id);
    case 4:
        return vxs_platform_set_route(*world, LIFT, &route);
    case 5:
        return vxs_body_resize(*world, PLAYER, 0.5, 0.5, &(bool){false});
    case 6:
        return vxs_body_unpack(*world, CREATURE, pack, COUNT_OF(pack));
    case 7:
        return vxs_body_set_rules(*world, PLAYER, &rules);
    case 8:
        return vxs_body_set_data(*world, PLAYER, &one.x, 1);
    case 9:
        return vxs_body_mount(*world, PLAYER, CREATURE, one, true);
    case 10:
        return vxs_restore(*world, snapshot.data, snapshot.size);
    default: {
        vxs_status status = vxs_load(save.data, save.size, def, world);
        vxs_world_dispose(status == VXS_OK ? before : NULL);
        return status;
    }
    }
}

/* Its bodies fill their table. */
static vxs_world *open_full_world(const vxs_world_def *def) {
    vxs_world *world;
    vxs_body_id id;
    OK(vxs_world_create(def, &world));
    OK(vxs_add_player(world, &(vxs_player_def){.position = {0, 300, 0}}, &id));
    OK(vxs_add_creature(world, &(vxs_creature_def){{5, 300, 0}, .width = 1, .height = 1}, &id));
    for (int i = 0; i < 2; i++)
        OK(vxs_add_platform(world, &(vxs_platform_def){.size = {1, 1, 2}}, &id));
    while (info_of(world).body_count < 8)
        OK(vxs_add_player(world, &(vxs_player_def){.id = 0}, &id));
    return world;
}

/* Gives the hash after the call has worked, which may take a second try. */
static uint64_t try_call(int call, uint64_t failing, bool *failed) {
    struct heap heap = {0};
    vxs_world_def def = def_on(&heap);
    vxs_world *world = open_full_world(&def);
    uint64_t hash = hash_of(world);
    heap.failing = heap.allocations + failing;
    vxs_status status = make_call(&world, &def, call);
    heap.failing = 0;
    *failed = status != VXS_OK;
    if (*failed) {
        GIVES(status, VXS_OUT_OF_MEMORY);
        CHECK(hash_of(world) == hash);
        OK(make_call(&world, &def, call));
    }
    CHECK(info_of(world).memory_used == heap.bytes);
    check_sound(world);
    hash = hash_of(world);
    vxs_world_dispose(world);
    CHECK(heap.bytes == 0);
    return hash;
}

void memory_fails_in_each_call_on_parts(void) {
    vxs_world *sampler = open_sampler(vxs_default_world_def());
    save = stored(sampler, vxs_save);
    snapshot = stored(sampler, vxs_snapshot);
    for (int call = 0; call < CALLS; call++) {
        bool failed;
        uint64_t hash = try_call(call, 0, &failed);
        uint64_t failing = 0;
        do
            CHECK(try_call(call, ++failing, &failed) == hash);
        while (failed);
        CHECK(failing > 1);
    }
    free(save.data);
    free(snapshot.data);
    vxs_world_dispose(sampler);
}

/* Players that fall onto a platform, a few in a tick. Their ids are in reverse order. */
static vxs_world *open_falling(struct heap *heap) {
    vxs_world_def def = def_on(heap);
    vxs_world *world;
    vxs_body_id id;
    OK(vxs_world_create(&def, &world));
    OK(vxs_add_platform(world, &(vxs_platform_def){{0, 299, 0}, {1, 0, 0}, .size = {16, 1, 16}}, &id));
    for (int i = 0; i < 14; i++)
        OK(vxs_add_player(
            world,
            &(vxs_player_def){{i - 6, 301 + i % 4, 0}, .id = 100 - (uint32_t)i, .own.reports_events = true},
            &id));
    return world;
}

void memory_fails_in_a_step_only_for_events(void) {
    struct heap plenty = {0};
    vxs_world *world = open_falling(&plenty);
    uint64_t before = plenty.allocations;
    OK(vxs_step(world, 20));
    uint64_t hash = hash_of(world);
    uint32_t all_events = events_of(world).count;
    uint32_t losses = 0;
    vxs_world_dispose(world);
    CHECK(plenty.allocations > before);
    for (uint64_t failing = before + 1; failing <= plenty.allocations; failing++) {
        struct heap heap = {.failing = failing};
        world = open_falling(&heap);
        /* Some of the memory only makes the search for touches faster. */
        vxs_status status = vxs_step(world, 20);
        CHECK(status == (events_of(world).count < all_events ? VXS_EVENTS_LOST : VXS_OK));
        CHECK(hash_of(world) == hash);
        struct events events = events_of(world);
        for (const vxs_event *event = events.list + 1; event < events.list + events.count; event++)
            CHECK(event[-1].tick < event->tick || event[-1].body <= event->body);
        losses += status == VXS_EVENTS_LOST;
        vxs_world_dispose(world);
    }
    CHECK(losses > 0);
}

void memory_of_a_body_with_values_is_at_most_400_bytes(void) {
    enum { BODIES = 16384 };
    set_stage();
    uint64_t before = info_of(stage).memory_used;
    vxs_creature_def def = vxs_default_creature_def();
    def.own = (vxs_own_values){2, 2, 3, .data = (const double[]){20, 1}, 2};
    for (int i = 0; i < BODIES; i++)
        OK(vxs_add_creature(stage, &def, &(vxs_body_id){0}));
    CHECK(info_of(stage).memory_used - before <= (uint64_t)400 * BODIES);
}

void memory_is_not_taken_by_a_replay_with_parts(void) {
    struct heap heap = {0};
    vxs_world *world = open_sampler(def_on(&heap));
    struct bytes start = stored(world, vxs_snapshot);
    OK(vxs_restore(world, start.data, start.size));
    OK(vxs_step(world, 200));
    CHECK(events_of(world).count > 0);
    uint64_t before = heap.allocations;
    OK(vxs_restore(world, start.data, start.size));
    OK(vxs_step(world, 200));
    OK(vxs_bodies_near(world, VEC(8, 4, 8), 9, VXS_ALL_GROUPS, &(const vxs_body_id *){NULL}, &(uint32_t){0}));
    CHECK(heap.allocations == before);
    free(start.data);
    vxs_world_dispose(world);
}
