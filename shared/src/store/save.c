/* Saves, as docs/formats.md describes them. Loading goes through the public calls and their checks. */
#include "settings.h"
#include "snapshot.h"

#define SAVE_MAGIC "VXSW"

enum { LIQUID = 1, IGNITES = 2, CLIMBABLE = 4 };

/* The numbers that a definition starts with. */
#define PROPERTY_BYTES (FIXED_NUMBERS * sizeof(double))

struct run {
    uint16_t length, id;
};

struct block_head {
    uint8_t switches, box_count, name_size;
};

static void write_block(struct writer *writer, const vxs_block_def *def) {
    struct block_head head = {
        (uint8_t)(def->liquid * LIQUID | def->ignites * IGNITES | def->climbable * CLIMBABLE),
        (uint8_t)def->box_count, (uint8_t)strlen(def->name)};
    WRITE(writer, head);
    vxsi_write(writer, def, PROPERTY_BYTES);
    vxsi_write(writer, def->boxes, head.box_count * sizeof *def->boxes);
    vxsi_write(writer, def->name, head.name_size);
}

static vxs_status read_block(struct reader *reader, struct reader *section, vxs_world *world) {
    struct block_head head;
    READ(reader, head);
    REQUIRE(head.switches < 2 * CLIMBABLE, VXS_BAD_CHOICE);
    REQUIRE(head.box_count <= VXS_MAX_BLOCK_BOXES, VXS_BAD_BLOCK_BOXES);
    vxs_box boxes[VXS_MAX_BLOCK_BOXES];
    char name[VXS_MAX_NAME_BYTES + 1];
    vxs_block_def def = vxs_default_block_def();
    def.name = name;
    def.boxes = boxes;
    def.box_count = head.box_count;
    def.liquid = head.switches & LIQUID;
    def.ignites = head.switches & IGNITES;
    def.climbable = head.switches & CLIMBABLE;
    vxsi_read(reader, &def, PROPERTY_BYTES);
    vxsi_read(reader, boxes, head.box_count * sizeof *boxes);
    vxsi_read(reader, name, head.name_size);
    name[head.name_size] = '\0';
    REQUIRE(!reader->overrun, VXS_BAD_STORED_LAYOUT);

    vxs_box hit_boxes[VXS_MAX_BLOCK_BOXES];
    TRY(vxsi_unpack_block(&def, hit_boxes, vxsi_read_pack(section, world->blocks.count)));
    return vxsi_add_block(&world->blocks, &world->memory, &def);
}

static void write_chunk(struct writer *writer, const vxs_chunk_info *chunk) {
    WRITE(writer, chunk->chunk);
    struct run run = {VXS_CHUNK_CELLS, (uint16_t)chunk->uniform};
    for (uint32_t first = 0; first < VXS_CHUNK_CELLS; first += run.length) {
        if (chunk->cells) {
            run = (struct run){1, chunk->cells[first]};
            while (first + run.length < VXS_CHUNK_CELLS && chunk->cells[first + run.length] == run.id)
                run.length++;
        }
        WRITE(writer, run);
    }
}

static vxs_status read_chunk(struct reader *reader, vxs_world *world) {
    vxs_cell chunk;
    READ(reader, chunk);
    uint16_t ids[VXS_CHUNK_CELLS];
    for (uint32_t filled = 0; filled < VXS_CHUNK_CELLS;) {
        struct run run;
        READ(reader, run);
        REQUIRE(run.length > 0 && run.length <= VXS_CHUNK_CELLS - filled, VXS_BAD_STORED_LAYOUT);
        for (uint32_t end = filled + run.length; filled < end; filled++)
            ids[filled] = run.id;
    }
    return vxs_set_chunk(world, chunk, ids);
}

static vxs_status write_chunks(struct writer *writer, const vxs_world *world) {
    /* Outside the world's limit: a full world must still be able to save. */
    struct memory memory = world->memory;
    memory.limit = UINT64_MAX;
    uint32_t count = world->terrain.chunks.count;
    size_t size = (count + (size_t)1) * sizeof(vxs_chunk_info);
    vxs_chunk_info *chunks = vxsi_allocate(&memory, size);
    REQUIRE(chunks, memory.failure);
    vxs_loaded_chunks(world, chunks, count);
    WRITE(writer, count);
    for (uint32_t i = 0; i < count; i++)
        write_chunk(writer, &chunks[i]);
    vxsi_free(&memory, chunks, size);
    return VXS_OK;
}

static void write_sections(struct writer *writer, vxs_world *world) {
    vxsi_begin_section(writer, RULE_SECTION);
    vxsi_begin_pack(writer, 0);
    vxsi_pack_rules(&world->rules, vxsi_write_pair, writer);
    vxsi_end_section(writer);
    vxsi_begin_section(writer, BLOCK_SECTION);
    for (uint32_t id = 1; id < world->blocks.count; id++) {
        vxsi_begin_pack(writer, id);
        vxsi_pack_block(&world->blocks.types[id].def, vxsi_write_pair, writer);
    }
    vxsi_end_section(writer);
    if (world->terrain.is_streamed) {
        vxsi_begin_section(writer, STREAM_SECTION);
        vxsi_end_section(writer);
    }
    vxsi_write_body_sections(writer, world);
}

vxs_status vxs_save(vxs_world *world, void *buffer, size_t capacity, size_t *size) {
    REQUIRE(world && size, VXS_NULL_ARGUMENT);
    struct writer writer = vxsi_begin_writing(buffer, capacity);
    write_sections(&writer, world);
    const int32_t heights[] = {16 * world->terrain.chunks.min_y, 16 * world->terrain.chunks.rows};
    WRITE(&writer, heights);
    vxsi_write(&writer, &world->rules, FIXED_RULES * sizeof(double));
    uint32_t defined = world->blocks.count - 1;
    WRITE(&writer, defined);
    for (uint32_t id = 1; id <= defined; id++)
        write_block(&writer, &world->blocks.types[id].def);
    TRY(write_chunks(&writer, world));
    vxsi_write_bodies(&writer, world, SAVE_COLUMNS);
    return vxsi_end_writing(&writer, SAVE_MAGIC, size);
}

static vxs_status read_contents(struct stored *stored, vxs_world *world) {
    struct reader *reader = &stored->rest;
    struct reader *block_packs = &stored->sections.of[BLOCK_SECTION];
    uint32_t count;
    for (READ(reader, count); count > 0; count--)
        TRY(read_block(reader, block_packs, world));
    REQUIRE(block_packs->left == 0, VXS_UNKNOWN_BLOCK);
    for (READ(reader, count); count > 0; count--)
        TRY(read_chunk(reader, world));
    /* That section is empty, and says it by being there. */
    REQUIRE(stored->sections.of[STREAM_SECTION].left == 0, VXS_BAD_STORED_LAYOUT);
    world->terrain.is_streamed = stored->sections.version > 2 && stored->sections.of[STREAM_SECTION].next;
    struct stored_bodies bodies;
    TRY(vxsi_check_bodies(stored, world, SAVE_COLUMNS, &bodies));
    return vxsi_adopt_bodies(world, &bodies);
}

static vxs_status read_world(struct stored *stored, vxs_world_def def, vxs_world **world) {
    struct reader *rule_packs = &stored->sections.of[RULE_SECTION];
    def.rules = vxs_classic_rules();
    READ(&stored->rest, def.min_y);
    READ(&stored->rest, def.height);
    vxsi_read(&stored->rest, &def.rules, FIXED_RULES * sizeof(double));
    TRY(vxsi_unpack_rules(&def.rules, vxsi_read_pack(rule_packs, 0)));
    REQUIRE(!stored->rest.overrun && rule_packs->left == 0, VXS_BAD_STORED_LAYOUT);
    TRY(vxs_world_create(&def, world));
    return read_contents(stored, *world);
}

/* Gives the status that names the cause, and a world only with VXS_OK. */
static vxs_status load(const void *save, size_t size, const vxs_world_def *def, vxs_world **world) {
    vxs_world_def chosen = def ? *def : vxs_default_world_def();
    struct stored stored;
    vxs_world *loaded = NULL;
    vxs_status status = vxsi_open_stored(&stored, vxsi_memory_from(&chosen), SAVE_MAGIC, save, size);
    if (status == VXS_OK)
        status = read_world(&stored, chosen, &loaded);
    vxsi_close_stored(&stored);
    if (status == VXS_OK)
        *world = loaded;
    else
        vxs_world_dispose(loaded);
    return status;
}

vxs_status vxs_load(const void *save, size_t size, const vxs_world_def *def, vxs_world **world) {
    REQUIRE(world, VXS_NULL_ARGUMENT);
    return vxsi_public_status(load(save, size, def, world));
}

vxs_status vxs_check_save(const void *save, size_t size, const vxs_world_def *def) {
    vxs_world *world = NULL;
    vxs_status status = load(save, size, def, &world);
    vxs_world_dispose(world);
    return status;
}
