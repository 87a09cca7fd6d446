#include "snapshot.h"
#include "../bodies/checks.h"
#include "../bodies/events.h"
#include "../bodies/riders.h"
#include "../bodies/rule_sets.h"
#include "../bodies/shape.h"

#define SNAPSHOT_MAGIC "VXSS"

#define OWNER struct farewell
static const struct field farewell_list[] = {FAREWELL_FIELDS(DESCRIBE)};
static const struct fields farewell_fields = FIELDS_OF(farewell_list);

void vxsi_write_body_sections(struct writer *writer, vxs_world *world) {
    vxsi_audit_open_arrays(world);
    vxsi_begin_section(writer, BODY_SECTION);
    const struct bodies *bodies = &world->bodies;
    for (uint32_t place = 0; (place = vxsi_next_to_pack(bodies, place)) < bodies->count; place++) {
        vxsi_begin_pack(writer, place);
        vxsi_pack_body(world, place, true, vxsi_write_pair, writer);
    }
    vxsi_end_section(writer);
    vxsi_begin_section(writer, FAREWELL_SECTION);
    for (uint32_t i = 0; i < world->events.farewells.count; i++) {
        vxsi_begin_pack(writer, i);
        vxsi_pack_fields(farewell_fields, (struct farewell *)world->events.farewells.rows + i, NULL, 0,
                         vxsi_write_pair, writer);
    }
    vxsi_end_section(writer);
    vxsi_end_sections(writer);
}

void vxsi_write_bodies(struct writer *writer, const vxs_world *world, uint32_t columns) {
    const struct bodies *bodies = &world->bodies;
    WRITE(writer, world->tick);
    WRITE(writer, bodies->count);
    WRITE(writer, bodies->next_id);
    for (uint32_t column = 0; column < columns; column++)
        vxsi_write(writer, vxsi_column(bodies, column), (size_t)vxsi_column_sizes[column] * bodies->count);
}

/* ---- Checking ---- */

static bool ids_below(const uint8_t *ids, uint32_t count, uint32_t next_id) {
    bool good = next_id > 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t id;
        memcpy(&id, ids + i * sizeof id, sizeof id);
        good &= id - 1 < next_id - 1;
    }
    return good;
}

ALWAYS_INLINE uint32_t stored_traits(const struct stored_bodies *stored, uint32_t place) {
    uint16_t traits;
    memcpy(&traits, stored->columns[COLUMN_traits] + place * sizeof traits, sizeof traits);
    return traits;
}

/* Goes on to the next body that has a pack, or rows without one. Most have neither, and cost little here. */
static bool next_pack(const struct stored_bodies *stored, struct reader *packs, uint32_t *place,
                      struct pack *pack) {
    uint32_t owner = stored->count;
    if (packs->left >= sizeof owner)
        memcpy(&owner, packs->next, sizeof owner);
    while (++*place < stored->count)
        if (*place == owner || stored_traits(stored, *place) & TRAITS_WITH_ROWS) {
            *pack = vxsi_read_pack(packs, *place);
            return true;
        }
    return false;
}

/* Also counts what they will need. */
static vxs_status check_packs(const vxs_world *world, struct stored_bodies *stored) {
    struct reader packs = stored->packs;
    struct pack pack;
    for (uint32_t place = NO_BODY; next_pack(stored, &packs, &place, &pack);) {
        uint32_t traits = stored_traits(stored, place);
        TRY(vxsi_check_pack(world, pack, traits, stored->words));
        stored->platforms += (traits & SOLID_TRAITS) != 0;
    }
    REQUIRE(packs.left == 0, VXS_BAD_STORED_LAYOUT);
    for (packs = stored->farewell_packs; packs.left > 0; stored->farewells++) {
        pack = vxsi_read_pack(&packs, stored->farewells);
        REQUIRE(pack.count > 0, VXS_BAD_STORED_LAYOUT);
        TRY(vxsi_unpack_fields(farewell_fields, &(struct farewell){.body = 0}, &pack));
        REQUIRE(pack.count == 0, VXS_NEWER_DATA);
    }
    return stored->platforms <= VXS_MAX_PLATFORMS ? VXS_OK : VXS_TOO_MANY_PLATFORMS;
}

vxs_status vxsi_check_bodies(struct stored *bytes, const vxs_world *world, uint32_t columns,
                             struct stored_bodies *stored) {
    struct reader *reader = &bytes->rest;
    *stored = (struct stored_bodies){.column_count = columns,
                                     .packs = bytes->sections.of[BODY_SECTION],
                                     .farewell_packs = bytes->sections.of[FAREWELL_SECTION]};
    READ(reader, stored->tick);
    READ(reader, stored->count);
    READ(reader, stored->next_id);
    REQUIRE(!reader->overrun, VXS_BAD_STORED_LAYOUT);
    REQUIRE(stored->tick <= MAX_TICK, VXS_BAD_TICK);
    REQUIRE(stored->count <= VXS_MAX_BODIES, VXS_TOO_MANY_BODIES);

    size_t offset = 0;
    for (uint32_t column = 0; column < columns && offset <= reader->left; column++) {
        stored->columns[column] = reader->next + offset;
        offset += (size_t)vxsi_column_sizes[column] * stored->count;
    }
    REQUIRE(offset == reader->left, VXS_BAD_STORED_LAYOUT);
    for (uint32_t column = 0; column < PUBLIC_COLUMN_COUNT; column++)
        TRY(vxsi_check_bodies_column(world, column, stored->columns[column], stored->columns[COLUMN_traits],
                                     stored->count));
    REQUIRE(ids_below(stored->columns[COLUMN_id], stored->count, stored->next_id), VXS_BAD_STORED_IDS);
    return check_packs(world, stored);
}

/* ---- Adopting ---- */

/* Indexes the stored ids if they differ from each other, and else the world's own again. */
static vxs_status index_ids(vxs_world *world, const struct stored_bodies *stored) {
    struct bodies *bodies = &world->bodies;
    const uint8_t *ids = stored->columns[COLUMN_id];
    if (stored->count == bodies->count && memcmp(ids, bodies->id, stored->count * sizeof *bodies->id) == 0)
        return VXS_OK;
    forget_indexes(world);
    TRY(vxsi_reserve_bodies(bodies, &world->memory, stored->count));
    if (vxsi_index_ids(bodies, ids, stored->count))
        return VXS_OK;
    vxsi_index_ids(bodies, bodies->id, bodies->count);
    return VXS_BAD_STORED_IDS;
}

/* A table keeps its rows until nothing can fail any more, and then all of its room is free. */
static vxs_status make_room(vxs_world *world, const struct stored_bodies *stored) {
    struct memory *memory = &world->memory;
    for (int i = 0; i < COLD_COUNT; i++)
        TRY(vxsi_reserve_cold_anew(&world->bodies.cold[i], memory, stored->count, stored->words[i]));
    TRY(vxsi_reserve_platforms(&world->platforms, memory, stored->platforms));
    TRY(vxsi_reserve_rows(&world->events.farewells, memory, sizeof(struct farewell), stored->farewells));
    struct reader packs = stored->packs;
    struct pack pack;
    for (uint32_t place = NO_BODY, set; next_pack(stored, &packs, &place, &pack);)
        TRY(vxsi_hold_packed_rules(world, pack, &set));
    /* The last check, and the first change. */
    return index_ids(world, stored);
}

static void adopt_packs(vxs_world *world, const struct stored_bodies *stored) {
    struct bodies *bodies = &world->bodies;
    for (int i = 0; i < COLD_COUNT; i++)
        vxsi_clear_cold(&bodies->cold[i]);
    struct reader packs = stored->packs;
    struct pack pack;
    for (uint32_t place = 0; place < stored->count; place++)
        bodies->weight[place] = DEFAULT_WEIGHT;
    for (uint32_t place = NO_BODY; next_pack(stored, &packs, &place, &pack);) {
        vxsi_unpack_body(world, place, pack);
        vxsi_hold_packed_rules(world, pack, &bodies->rule_set[place]);
    }
    packs = stored->farewell_packs;
    world->events.farewells.count = stored->farewells;
    for (uint32_t i = 0; i < stored->farewells; i++) {
        pack = vxsi_read_pack(&packs, i);
        struct farewell *farewell = (struct farewell *)world->events.farewells.rows + i;
        *farewell = (struct farewell){.body = 0};
        vxsi_unpack_fields(farewell_fields, farewell, &pack);
    }
}

static void adopt(vxs_world *world, const struct stored_bodies *stored) {
    struct bodies *bodies = &world->bodies;
    for (uint32_t column = 0; column < COLUMN_patch; column++) {
        size_t size = (size_t)vxsi_column_sizes[column] * stored->count;
        if (column < stored->column_count)
            memcpy(vxsi_column(bodies, column), stored->columns[column], size);
        else
            memset(vxsi_column(bodies, column), 0, size);
    }
    /* Patches describe places, not bodies, so those that are there stay. */
    for (uint32_t place = bodies->count; place < stored->count; place++)
        bodies->patch[place] = (struct patch){0};
    bodies->next_generation += stored->next_id < bodies->next_id;
    bodies->next_id = stored->next_id;
    bodies->count = stored->count;
    world->tick = stored->tick;
    world->platform_count = stored->platforms;
    adopt_packs(world, stored);
    distrust_riders(world);
    vxsi_size_players(world);
}

vxs_status vxsi_adopt_bodies(vxs_world *world, const struct stored_bodies *stored) {
    vxs_status status = make_room(world, stored);
    if (status == VXS_OK)
        adopt(world, stored);
    vxsi_count_rule_users(world);
    return status;
}

/* ---- The public calls ---- */

vxs_status vxs_snapshot(vxs_world *world, void *buffer, size_t capacity, size_t *size) {
    REQUIRE(world && size, VXS_NULL_ARGUMENT);
    struct writer writer = vxsi_begin_writing(buffer, capacity);
    vxsi_write_body_sections(&writer, world);
    vxsi_write_bodies(&writer, world, SNAPSHOT_COLUMNS);
    return vxsi_end_writing(&writer, SNAPSHOT_MAGIC, size);
}

static vxs_status use_snapshot(vxs_world *world, struct stored *bytes, bool restores) {
    const struct reader *sections = bytes->sections.of;
    REQUIRE(sections[RULE_SECTION].left == 0 && sections[BLOCK_SECTION].left == 0, VXS_BAD_STORED_LAYOUT);
    struct stored_bodies stored;
    TRY(vxsi_check_bodies(bytes, world, SNAPSHOT_COLUMNS, &stored));
    if (restores)
        return vxsi_adopt_bodies(world, &stored);
    TRY(index_ids(world, &stored));
    vxsi_index_ids(&world->bodies, world->bodies.id, world->bodies.count);
    return VXS_OK;
}

/* Gives the status that names the cause. */
static vxs_status open_snapshot(vxs_world *world, const void *snapshot, size_t size, bool restores) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    struct stored bytes;
    vxs_status status = vxsi_open_stored(&bytes, world->memory, SNAPSHOT_MAGIC, snapshot, size);
    if (status == VXS_OK)
        status = use_snapshot(world, &bytes, restores);
    vxsi_close_stored(&bytes);
    return status;
}

vxs_status vxs_restore(vxs_world *world, const void *snapshot, size_t size) {
    return vxsi_public_status(open_snapshot(world, snapshot, size, true));
}

vxs_status vxs_check_snapshot(vxs_world *world, const void *snapshot, size_t size) {
    return open_snapshot(world, snapshot, size, false);
}
