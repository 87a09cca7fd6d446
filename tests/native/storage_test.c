/* Stored bytes that are truncated, damaged, newer or forged. */
#include "support/sampler.h"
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
        /* The two lowest bits would turn one version into another that exists. */
        uint8_t bit = (uint8_t)(1U << (2 + below(6)));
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

void storage_refuses_spoilt_sections(void) {
    target = open_sampler(vxs_default_world_def());
    spoil(stored(target, vxs_save), try_load);
    spoil(stored(target, vxs_snapshot), try_restore);
    vxs_world_dispose(target);
}

/* The first pack follows a section's tag and length. It is its owner, its length, and tags and values. */
enum { FIRST_PACK = HEADER_BYTES + 12, TAG_AT = FIRST_PACK + 8, VALUE_AT = TAG_AT + 8 };

void storage_names_the_fault_in_a_forged_section(void) {
    static const struct {
        size_t at;
        uint8_t byte;
        vxs_status of_save, of_snapshot;
    } forgeries[] = {{HEADER_BYTES, 'X', VXS_NEWER_DATA, VXS_NEWER_DATA},
                     {HEADER_BYTES + 11, 1, VXS_BAD_STORED_LAYOUT, VXS_BAD_STORED_LAYOUT},
                     {TAG_AT + 6, 0x59, VXS_NEWER_DATA, VXS_NEWER_DATA},
                     {VALUE_AT + 7, 0xFF, VXS_BAD_RULE, VXS_BAD_VALUE}};
    target = open_sampler(vxs_default_world_def());
    for (size_t i = 0; i < 2 * COUNT_OF(forgeries); i++) {
        struct bytes good = stored(target, i % 2 ? vxs_save : vxs_snapshot);
        good.data[forgeries[i / 2].at] = forgeries[i / 2].byte;
        struct bytes forged = sealed(good.data, good.size);
        if (i % 2)
            GIVES(vxs_check_save(forged.data, forged.size, NULL), forgeries[i / 2].of_save);
        else
            GIVES(vxs_check_snapshot(target, forged.data, forged.size), forgeries[i / 2].of_snapshot);
        bool is_newer = forgeries[i / 2].of_save == VXS_NEWER_DATA;
        GIVES((i % 2 ? try_load : try_restore)(forged.data, forged.size),
              is_newer ? VXS_NEWER_DATA : VXS_INVALID_DATA);
        free(good.data);
        free(forged.data);
    }
    vxs_world_dispose(target);
}

void storage_is_not_changed_by_a_value_at_its_default(void) {
    vxs_world *plain = two_players();
    target = two_players();
    vxs_rules rules = vxs_inherited_rules();
    rules.gravity = 1;
    OK(vxs_body_set_rules(target, 1, &rules));
    OK(vxs_body_set_mass(target, 2, 2));
    CHECK(hash_of(target) != hash_of(plain));
    rules = world_rules(target);
    rules.air_jumps = -0.0;
    OK(vxs_set_rules(target, &rules));
    OK(vxs_body_set_rules(target, 1, NULL));
    OK(vxs_body_set_mass(target, 2, 1));
    OK(vxs_step(plain, 9));
    OK(vxs_step(target, 9));
    struct bytes saves[] = {stored(plain, vxs_save), stored(target, vxs_save)};
    CHECK(hash_of(target) == hash_of(plain));
    CHECK(saves[0].size == saves[1].size && same_bits(saves[0].data, saves[1].data, saves[0].size));
    free(saves[0].data);
    free(saves[1].data);
    vxs_world_dispose(plain);
    vxs_world_dispose(target);
}

static struct bytes fixture(const char *name, uint8_t version) {
    static uint8_t data[4096];
    char path[64];
    snprintf(path, sizeof path, "tests/fixtures/core/%s-v%u.bin", name, version);
    FILE *file = fopen(path, "rb");
    CHECK(file);
    size_t size = fread(data, 1, sizeof data, file);
    fclose(file);
    CHECK(data[VERSION_AT] == version);
    return (struct bytes){data, size};
}

/* The hash covers every value, so each fixture must give the very world that it was stored from. */
void storage_opens_versions_2_and_3(void) {
    vxs_world *source = open_sampler(vxs_default_world_def());
    for (uint8_t version = 2; version <= 3; version++) {
        struct bytes bytes = fixture("save", version);
        OK(vxs_load(bytes.data, bytes.size, NULL, &target));
        CHECK(hash_of(target) == hash_of(source));
        OK(vxs_remove(target, SAMPLE_HORSE));
        bytes = fixture("snapshot", version);
        OK(vxs_restore(target, bytes.data, bytes.size));
        CHECK(hash_of(target) == hash_of(source));
        CHECK(state_of(target, SAMPLE_RIDER).vehicle == SAMPLE_HORSE &&
              own_rules(target, SAMPLE_RIDER).gravity == 9);
        vxs_world_dispose(target);
    }
    vxs_world_dispose(source);
}
