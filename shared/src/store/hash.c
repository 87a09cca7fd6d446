/* The hash of a world. Chunks and bodies are added up, so that their order in memory plays no part. */
#include "../bodies/checks.h"
#include "settings.h"

static void stir_in(void *context, uint32_t tag, double value) {
    uint64_t *hash = context;
    *hash = mix(mix(*hash + tag) + bits_of(value));
}

static uint64_t hash_of_block(uint64_t seed, const vxs_block_def *def) {
    double properties[FIXED_PROPERTIES];
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        properties[i] = vxsi_get_field(&vxsi_block_properties.list[i], def);
    seed = vxsi_digest(seed, properties, sizeof properties);
    seed = vxsi_digest(seed, def->boxes, (size_t)def->box_count * sizeof *def->boxes);
    vxsi_pack_block(def, stir_in, &seed);
    return vxsi_digest(seed, def->name, strlen(def->name));
}

static uint64_t hash_of_chunk(const struct chunk *chunk) {
    struct cells *cells = cells_of(chunk);
    if (cells && !cells->hash)
        cells->hash = vxsi_digest(0, cells->ids, sizeof cells->ids);
    return mix(mix(chunk->key) + (cells ? cells->hash : chunk->uniform));
}

static uint64_t hash_of_terrain(const vxs_world *world) {
    const int32_t heights[] = {world->terrain.chunks.min_y, world->terrain.chunks.rows};
    uint64_t hash = vxsi_digest(0, heights, sizeof heights);
    for (uint32_t id = 0; id < world->blocks.count; id++)
        hash = hash_of_block(hash, &world->blocks.types[id].def);
    for (uint32_t slot = 0; slot < world->terrain.chunks.capacity; slot++)
        if (world->terrain.chunks.table[slot].key)
            hash += hash_of_chunk(&world->terrain.chunks.table[slot]);
    return hash;
}

static uint64_t hash_of_body(const vxs_world *world, uint32_t place, bool has_pack) {
    const struct bodies *bodies = &world->bodies;
#define FIELD(type, name) type name;
    uint8_t bytes[sizeof(struct {PUBLIC_COLUMNS(FIELD)})];
    size_t size = 0;
#define APPEND(type, name)                                                                                   \
    memcpy(bytes + size, &bodies->name[place], sizeof(type));                                                \
    size += sizeof(type);
    PUBLIC_COLUMNS(APPEND)
    uint64_t hash = vxsi_digest(0, bytes, size);
    if (has_pack)
        vxsi_pack_body(world, place, true, stir_in, &hash);
    return hash;
}

static uint64_t hash_of_rules(const vxs_rules *rules) {
    uint64_t hash = vxsi_digest(0, rules, FIXED_RULES * sizeof(double));
    vxsi_pack_rules(rules, stir_in, &hash);
    return hash;
}

vxs_status vxs_hash(vxs_world *world, uint64_t *hash) {
    REQUIRE(world && hash, VXS_NULL_ARGUMENT);
    vxsi_audit_open_arrays(world);
    if (!world->terrain_hash)
        world->terrain_hash = hash_of_terrain(world);
    uint64_t parts[] = {world->terrain_hash, world->tick, world->bodies.next_id, 0};
    for (uint32_t place = 0, packed = 0; place < world->bodies.count; place++) {
        if (packed <= place)
            packed = vxsi_next_to_pack(&world->bodies, place);
        parts[3] += hash_of_body(world, place, place == packed);
    }
    *hash = vxsi_digest(hash_of_rules(&world->rules), parts, sizeof parts);
    return VXS_OK;
}
