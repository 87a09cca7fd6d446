/* The hash of a world. Chunks and bodies are added up, so that their order in memory plays no part. */
#include "stream.h"

static uint64_t hash_of_block(uint64_t seed, const vxs_block_def *def) {
    const double properties[] = {def->liquid_factor, def->slowdown, def->surface_speed, def->surface_jump,
                                 def->slipperiness,  def->liquid,   def->ignites,       def->climbable};
    seed = vxsi_digest(seed, properties, sizeof properties);
    seed = vxsi_digest(seed, def->boxes, (size_t)def->box_count * sizeof *def->boxes);
    return vxsi_digest(seed, def->name, strlen(def->name));
}

static uint64_t hash_of_chunk(const struct chunk *chunk) {
    struct cells *cells = cells_of(chunk);
    if (cells && !cells->hash)
        cells->hash = vxsi_digest(0, cells->ids, sizeof cells->ids);
    return mix(mix(chunk->key) + (cells ? cells->hash : chunk->uniform));
}

static uint64_t hash_of_terrain(const vxs_world *world) {
    const int32_t heights[] = {world->chunks.min_y, world->chunks.rows};
    uint64_t hash = vxsi_digest(0, heights, sizeof heights);
    for (uint32_t id = 0; id < world->blocks.count; id++)
        hash = hash_of_block(hash, &world->blocks.types[id].def);
    for (uint32_t slot = 0; slot < world->chunks.capacity; slot++)
        if (world->chunks.table[slot].key)
            hash += hash_of_chunk(&world->chunks.table[slot]);
    return hash;
}

static uint64_t hash_of_body(const struct bodies *bodies, uint32_t place) {
#define FIELD(type, name) type name;
    uint8_t bytes[sizeof(struct {SIMULATED_COLUMNS(FIELD)})];
    size_t size = 0;
#define APPEND(type, name)                                                                                   \
    memcpy(bytes + size, &bodies->name[place], sizeof(type));                                                \
    size += sizeof(type);
    SIMULATED_COLUMNS(APPEND)
    return vxsi_digest(0, bytes, size);
}

vxs_status vxs_hash(vxs_world *world, uint64_t *hash) {
    REQUIRE(world && hash, VXS_NULL_ARGUMENT);
    vxsi_audit_open_arrays(world);
    if (!world->terrain_hash)
        world->terrain_hash = hash_of_terrain(world);
    uint64_t parts[] = {world->terrain_hash, world->tick, world->bodies.next_id, 0};
    for (uint32_t place = 0; place < world->bodies.count; place++)
        parts[3] += hash_of_body(&world->bodies, place);
    *hash = vxsi_digest(vxsi_digest(0, &world->rules, sizeof world->rules), parts, sizeof parts);
    return VXS_OK;
}
