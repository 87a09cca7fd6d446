/* The chunk table against a dense array, and rays and unsticking against plain searches. */
#include "reference/reference.h"
#include "tests.h"

enum { SIDE = 4, ROWS = 3, MISSING = UINT16_MAX, BLOCKS = 4 };

/* Chunks from -2 to 1 across and from -1 to 1 up, at [x][z][y]. */
static uint16_t model[SIDE][SIDE][ROWS][VXS_CHUNK_CELLS];

static uint16_t *chunk_in_model(vxs_cell chunk) {
    return model[chunk.x + 2][chunk.z + 2][chunk.y + 1];
}

static void write_in_model(vxs_cell cell, uint32_t id) {
    uint16_t(*column)[VXS_CHUNK_CELLS] = model[(cell.x >> 4) + 2][(cell.z >> 4) + 2];
    uint16_t *cells = column[(cell.y >> 4) + 1];
    if (column[0][0] == MISSING && column[1][0] == MISSING && column[2][0] == MISSING)
        memset(column, 0, ROWS * sizeof *column);
    if (cells[0] == MISSING)
        memset(cells, 0, sizeof *column);
    cells[(cell.x & 15) + 16 * (cell.z & 15) + 256 * (cell.y & 15)] = (uint16_t)id;
}

static void any_range(int32_t first, int32_t *min, int32_t *max) {
    bool aligned = one_in(2);
    *min = whole(first, 31) & (aligned ? ~15 : ~0);
    *max = whole(*min, *min > 15 ? 31 : *min + 16) | (aligned ? 15 : 0);
}

static void edit_both(vxs_world *world, bool *streams) {
    vxs_cell chunk = {whole(-2, 1), whole(-1, 1), whole(-2, 1)};
    uint16_t *cells = chunk_in_model(chunk);
    uint32_t id = below(BLOCKS);
    if (!one_in(3)) {
        OK(vxs_unload_chunk(world, chunk));
        *streams = true;
        memset(cells, 0xFF, VXS_CHUNK_CELLS * sizeof *cells);
    } else if (one_in(2)) {
        for (size_t i = 0, odd = below(VXS_CHUNK_CELLS * 2); i < VXS_CHUNK_CELLS; i++)
            cells[i] = (uint16_t)(i == odd ? below(BLOCKS) : id);
        OK(vxs_set_chunk(world, chunk, cells));
        *streams = true;
    } else {
        vxs_cell min;
        vxs_cell max;
        vxs_cell cell;
        any_range(-32, &min.x, &max.x);
        any_range(-16, &min.y, &max.y);
        any_range(-32, &min.z, &max.z);
        bool guesses = false;
        EACH_CELL(cell, min, max) {
            guesses |= chunk_in_model((vxs_cell){cell.x >> 4, cell.y >> 4, cell.z >> 4})[0] == MISSING &&
                       ((cell.x & ~15) < min.x || (cell.z & ~15) < min.z || (cell.x | 15) > max.x ||
                        (cell.z | 15) > max.z);
        }
        GIVES(vxs_fill(world, min, max, id), guesses && *streams ? VXS_EDIT_IN_MISSING_CHUNK : VXS_OK);
        if (guesses && *streams)
            return;
        EACH_CELL(cell, min, max) {
            write_in_model(cell, id);
        }
    }
}

/* Also loads what the model holds into `copy`, in the order of the list. */
static void compare_chunks(const vxs_world *world, vxs_world *copy) {
    vxs_chunk_info listed[SIDE * SIDE * ROWS];
    OK(vxs_loaded_chunks(world, listed, COUNT_OF(listed)));
    uint32_t count = 0;
    for (int32_t i = 0; i < (int32_t)COUNT_OF(listed); i++) {
        vxs_cell chunk = {i / ROWS / SIDE - 2, i % ROWS - 1, i / ROWS % SIDE - 2};
        const uint16_t *expected = chunk_in_model(chunk);
        uint16_t cells[VXS_CHUNK_CELLS];
        GIVES(vxs_get_chunk(world, chunk, cells), expected[0] == MISSING ? VXS_CHUNK_MISSING : VXS_OK);
        if (expected[0] == MISSING)
            continue;
        CHECK(memcmp(cells, expected, sizeof cells) == 0);
        CHECK(memcmp(&listed[count].chunk, &chunk, sizeof chunk) == 0);
        bool alike = memcmp(cells, cells + 1, sizeof cells - sizeof *cells) == 0;
        CHECK(alike == (listed[count++].cells == NULL));
        OK(vxs_set_chunk(copy, chunk, expected));
    }
    CHECK(count == info_of(world).chunk_count);
}

void terrain_equals_a_dense_array(void) {
    vxs_world_def def = vxs_default_world_def();
    def.min_y = -16;
    def.height = 16 * ROWS;
    vxs_block_def block = vxs_default_block_def();
    vxs_world *worlds[2];
    bool streams = false;
    for (int i = 0; i < 2; i++) {
        OK(vxs_world_create(&def, &worlds[i]));
        for (uint32_t id = 0; id < BLOCKS - 1;)
            OK(vxs_define_block(worlds[i], &block, &id));
    }
    memset(model, 0xFF, sizeof model);
    for (int edits = whole(1, 200); edits > 0; edits--) {
        edit_both(worlds[0], &streams);
        hash_of(worlds[0]); /* so that a hash that is remembered for too long shows */
    }
    compare_chunks(worlds[0], worlds[1]);
    CHECK(hash_of(worlds[0]) == hash_of(worlds[1]));
    vxs_world_dispose(worlds[0]);
    vxs_world_dispose(worlds[1]);
}

static double distance_to_blocks(const vxs_world *world, const vxs_ray *ray) {
    int32_t reach = (int32_t)ray->max_distance + 2;
    vxs_cell middle;
    OK(vxs_block_containing(ray->origin, &middle));
    vxs_cell first = {middle.x - reach, middle.y - reach, middle.z - reach};
    vxs_cell last = {middle.x + reach, middle.y + reach, middle.z + reach};
    vxs_cell cell;
    double nearest = INFINITY;
    EACH_CELL(cell, first, last) {
        vxs_box boxes[VXS_MAX_BLOCK_BOXES];
        uint32_t count;
        OK(vxs_collision_boxes_at(world, cell, boxes, &count));
        for (uint32_t i = 0; i < count; i++)
            nearest = fmin(nearest, plain_ray_distance(boxes[i], ray));
    }
    return nearest;
}

static void check_hit(const vxs_hit *hit, double distance) {
    CHECK(hit->found == isfinite(distance) && (!hit->found || fabs(hit->distance - distance) < 1e-9));
}

void rays_equal_a_search_of_every_box(void) {
    struct arena arena = open_arena(false);
    vxs_body_id last = 0;
    while (last < 20)
        last = add_any_body(&arena);
    for (int rays = 0; rays < 40; rays++) {
        vxs_vec3 at = any_place(&arena, 1, 1);
        vxs_vec3 d = {between(-1, 1), one_in(4) ? 0 : between(-1, 1), one_in(4) ? 0 : between(-1, 1)};
        double length = sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
        vxs_ray ray = {{at.x + between(0, 1), at.y + between(0, 1), at.z + between(0, 1)},
                       {d.x / length, d.y / length, d.z / length},
                       between(0, 5)};
        double to_block = distance_to_blocks(arena.world, &ray);
        double to_body = INFINITY;
        for (vxs_body_id id = 2; id <= last; id++)
            if (!(state_of(arena.world, id).traits & VXS_TRAIT_NO_CLIP))
                to_body = fmin(to_body, plain_ray_distance(state_of(arena.world, id).box, &ray));

        vxs_hit hit;
        OK(vxs_raycast(arena.world, &ray, NULL, &hit));
        check_hit(&hit, to_block);
        vxs_ray_filter filter = {VXS_RAY_BODIES, VXS_ALL_GROUPS, .ignore = 1};
        OK(vxs_raycast(arena.world, &ray, &filter, &hit));
        check_hit(&hit, to_body);
        filter.targets |= VXS_RAY_SOLIDS;
        OK(vxs_raycast(arena.world, &ray, &filter, &hit));
        check_hit(&hit, fmin(to_body, to_block));
        CHECK(fabs(to_body - to_block) <= 1e-9 || hit.is_target == (to_body < to_block));
    }
    close_arena(&arena);
}

void unstick_ends_free_or_in_place(void) {
    struct arena arena = open_arena(one_in(2));
    for (int bodies = 0; bodies < 20; bodies++) {
        vxs_body_id id = add_any_body(&arena);
        OK(vxs_body_set_position(arena.world, id, any_place(&arena, 1, 1)));
        vxs_body_state before = state_of(arena.world, id);
        bool was_free = !plain_overlaps(arena.world, before.box);
        bool found;
        OK(vxs_body_unstick(arena.world, id, &found));
        vxs_body_state after = state_of(arena.world, id);
        CHECK(found == !plain_overlaps(arena.world, after.box));
        CHECK((was_free || !found) == (memcmp(&before.position, &after.position, sizeof(vxs_vec3)) == 0));
        for (int lift = 1; lift < 15 && !found; lift++)
            CHECK(plain_overlaps(arena.world, placed(before.box, (vxs_vec3){0, lift, 0})));
    }
    close_arena(&arena);
}
