/* Every allocation fails once, and the memory limit is met at every size. */
#include "support/heap.h"
#include "tests.h"

enum { STEPS = 80 };

struct job {
    vxs_world_def def;
    vxs_world *world;
    struct bytes crowd; /* a snapshot with more bodies than the job adds */
    uint8_t save[1 << 16];
    size_t save_size;
};

static vxs_status reload(struct job *job) {
    vxs_world *loaded = NULL;
    vxs_status status = vxs_load(job->save, job->save_size, &job->def, &loaded);
    CHECK((status == VXS_OK) == (loaded != NULL));
    if (loaded) {
        vxs_world_dispose(job->world);
        job->world = loaded;
    }
    return status;
}

/* Between them, the steps make every call that allocates, and grow every table. */
static vxs_status take_step(struct job *job, int step) {
    vxs_world *world = job->world;
    vxs_block_def block = vxs_default_block_def();
    uint16_t ids[VXS_CHUNK_CELLS] = {(uint16_t)(step % 2)};
    uint32_t id;
    if (step == 0)
        return vxs_world_create(&job->def, &job->world);
    if (step < 12)
        return vxs_define_block(world, &block, &id);
    if (step < 16)
        return vxs_fill(world, (vxs_cell){-20, step + 24, 0},
                        (vxs_cell){16 * (step - 11), step + 24, step + 24}, 1);
    if (step == 16)
        return vxs_set_block(world, (vxs_cell){99, 99, 99}, 2);
    if (step <= 40)
        return vxs_set_chunk(world, (vxs_cell){step, 0, -5}, ids);
    if (step < 60)
        return vxs_add_player(world, &(vxs_player_def){.position = {0.1 * step, 41, 3}}, &id);
    if (step < STEPS - 3)
        return vxs_add_creature(world, &(vxs_creature_def){{step % 8, 41, 3}, .width = 1, .height = 1}, &id);
    if (step == STEPS - 3)
        return vxs_restore(world, job->crowd.data, job->crowd.size);
    return step == STEPS - 2 ? vxs_save(world, job->save, sizeof job->save, &job->save_size) : reload(job);
}

static vxs_world *crowd_in(const vxs_world_def *def, int count) {
    vxs_world *world;
    OK(vxs_world_create(def, &world));
    uint32_t id;
    for (int i = 0; i < count; i++)
        OK(vxs_add_player(world, &(vxs_player_def){.position = {0.001 * i, 300, 0}}, &id));
    return world;
}

/* A step that fails must have changed nothing, and must work when it is tried again. */
static uint64_t run_job(struct heap *heap, uint64_t *failures) {
    static struct job job;
    job.def = vxs_default_world_def();
    vxs_world *crowd = crowd_in(&job.def, 60);
    job = (struct job){.def = def_on(heap), .crowd = stored(crowd, vxs_snapshot)};
    for (int step = 0; step < STEPS; step++) {
        uint64_t before = job.world ? hash_of(job.world) : 0;
        vxs_status status = take_step(&job, step);
        if (status != VXS_OK) {
            GIVES(status, VXS_OUT_OF_MEMORY);
            CHECK((job.world ? hash_of(job.world) : heap->bytes) == before);
            OK(take_step(&job, step));
            ++*failures;
        }
        CHECK(info_of(job.world).memory_used == heap->bytes);
        OK(vxs_step(job.world, step % 10 == 0));
    }
    uint64_t hash = hash_of(job.world);
    vxs_world_dispose(job.world);
    vxs_world_dispose(crowd);
    free(job.crowd.data);
    CHECK(heap->bytes == 0);
    return hash;
}

void memory_fails_at_every_allocation(void) {
    struct heap whole_job = {0};
    uint64_t failures = 0;
    uint64_t hash = run_job(&whole_job, &failures);
    for (uint64_t failing = 1; failing <= whole_job.allocations; failing++)
        CHECK(run_job(&(struct heap){.failing = failing}, &failures) == hash && failures == failing);
    CHECK(failures > 50);
}

void memory_stays_under_its_limit(void) {
    struct heap heap = {0};
    vxs_world_def def = def_on(&heap);
    def.memory_limit = (uint64_t)whole(0, one_in(4) ? 6000 : 100000);
    vxs_world *world = NULL;
    vxs_status status = vxs_world_create(&def, &world);
    vxs_block_def block = vxs_default_block_def();
    uint32_t id;
    if (status == VXS_OK)
        status = vxs_define_block(world, &block, &id);
    for (int32_t step = 0; status == VXS_OK; step++) {
        uint64_t before = hash_of(world);
        if (one_in(30))
            status = vxs_set_block(world, (vxs_cell){16 * step, 0, 0}, below(2));
        else if (one_in(2))
            status = vxs_define_block(world, &block, &id);
        else
            status = vxs_add_player(world, &(vxs_player_def){.position = {step, 0, 0}}, &id);
        CHECK(heap.bytes <= def.memory_limit && (status == VXS_OK) == (hash_of(world) != before));
    }
    GIVES(status, VXS_MEMORY_LIMIT);
    if (world)
        check_sound(world);
    vxs_world_dispose(world);
    CHECK(heap.bytes == 0);
}

void memory_is_not_taken_by_a_tick_or_a_rollback(void) {
    struct heap heap = {0};
    vxs_world_def def = def_on(&heap);
    vxs_world *world = crowd_in(&def, 500);
    uint64_t before = heap.allocations;
    struct bytes snapshot = stored(world, vxs_snapshot);
    OK(vxs_step(world, 5));
    OK(vxs_restore(world, snapshot.data, snapshot.size));
    CHECK(heap.allocations == before);
    free(snapshot.data);
    vxs_world_dispose(world);
}
