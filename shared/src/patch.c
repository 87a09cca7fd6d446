#include "movement.h"
#include "patch_move.h"

static void add_special(const vxs_world *world, struct patch *patch, uint32_t rank, uint32_t id) {
    if (rank < PATCH_IDS)
        patch->ids[rank] = (uint16_t)id;
    else if (id != patch->ids[PATCH_IDS - 1])
        patch->state &= (uint16_t)~PATCH_COMPLETE;
    patch->state |= world->blocks.types[id].patch_state;
}

/* The kinds of a patch whose four columns lie in the cursor's two chunks. */
ALWAYS_INLINE uint64_t kinds_within_chunk(const struct cursor *cursor, vxs_cell corner) {
    uint32_t first = strip_index(corner.x, corner.z);
    uint64_t kinds = 0;
    for (uint32_t column = 0; column < 4; column++)
        kinds |= (uint64_t)(uint16_t)strip_at(cursor, first + column % 2 + column / 2 * 16, corner.y)
                 << 16 * column;
    return kinds;
}

static NEVER_INLINE uint64_t kinds_across_chunks(struct cursor *cursor, const struct patch *patch) {
    uint64_t kinds = 0;
    for (int32_t bit = 0; bit < 64; bit += 16) {
        vxs_cell bottom = patch_cell(patch, bit);
        kinds |= (uint64_t)(uint16_t)strip_from(cursor, bottom.x, bottom.y, bottom.z) << bit;
    }
    return kinds;
}

static NEVER_INLINE void read_ids(struct cursor *cursor, struct patch *patch) {
    uint32_t rank = 0;
    for (uint64_t left = patch_specials(patch); left; left &= left - 1) {
        vxs_cell cell = patch_cell(patch, lowest_bit(left));
        seek(cursor, cell.x >> 4, patch->y >> 4, cell.z >> 4);
        add_special(cursor->world, patch, rank++, special_id(cursor, cell.x, cell.y, cell.z));
    }
}

static const vxs_vec3 no_move;

/* Finds the patch its place, with the spare room ahead. */
ALWAYS_INLINE bool place_patch(const vxs_world *world, uint32_t place, const vxs_vec3 *delta, double step) {
    const vxs_vec3 *feet = &world->bodies.position[place];
    struct patch *patch = &world->bodies.patch[place];
    struct trip trip = trip_from(&world->bodies, place, feet, delta);
    faces reach = reach_of_trip(&trip, step);
    pair x = pair_ceil(reach.on[X]);
    pair y = pair_ceil(pair_add(reach.on[Y], pair_of(PATCH_HEADROOM, 0)));
    pair z = pair_ceil(reach.on[Z]);
    uint32_t columns_x = (uint32_t)pair_first_int(x) + (uint32_t)pair_second_int(x);
    uint32_t columns_z = (uint32_t)pair_first_int(z) + (uint32_t)pair_second_int(z);
    uint32_t rows = (uint32_t)pair_first_int(y) + (uint32_t)pair_second_int(y) + 1;
    /* Near the world's bounds there is none, so that a move in a patch never has to look at them. */
    pair farthest = pair_greater(pair_greater(x, z), y);
    if (((columns_x - 1) | (columns_z - 1)) > 1 || rows > PATCH_ROWS ||
        !mask_both(pair_below(farthest, pair_splat(-MIN_FEET - PATCH_ROWS))) ||
        feet->y < void_floor(world) + 2 * PATCH_ROWS) {
        patch->state = 0;
        return false;
    }
    patch->x = (int32_t)((columns_x - 1) | (uint32_t)(~bits_of(delta->x) >> 63)) - pair_second_int(x);
    patch->z = (int32_t)((columns_z - 1) | (uint32_t)(~bits_of(delta->z) >> 63)) - pair_second_int(z);
    patch->y = -pair_second_int(y) - 1 - (int32_t)(PATCH_ROWS - rows) / 2;
    patch->state = PATCH_FILLED | PATCH_COMPLETE;
    return true;
}

/* In short loops, so that the processor waits for many chunks at once: in a large world they are not cached.
 */
NEVER_INLINE void vxsi_lay_patches(const vxs_world *world, const uint32_t *places, uint32_t count,
                                   bool over_moves) {
    double step = highest_step(&world->rules);
    struct patch *patches[BATCH];
    struct cursor cursors[BATCH];
    uint32_t placed = 0;
    for (uint32_t i = 0; i < count; i++)
        if (place_patch(world, places[i], over_moves ? &world->bodies.last_move[places[i]] : &no_move, step))
            patches[placed++] = &world->bodies.patch[places[i]];
    for (uint32_t i = 0; i < placed; i++) {
        vxs_cell corner = patch_cell(patches[i], 0);
        cursors[i].world = world;
        vxsi_seek(&cursors[i], corner.x >> 4, corner.y >> 4, corner.z >> 4);
    }
    for (uint32_t i = 0; i < placed; i++)
        patches[i]->kinds = kinds_within_chunk(&cursors[i], patch_cell(patches[i], 0));
    for (uint32_t i = 0; i < placed; i++) {
        if (patches[i]->x % 16 == 0 || patches[i]->z % 16 == 0)
            patches[i]->kinds = kinds_across_chunks(&cursors[i], patches[i]);
        if (patch_specials(patches[i]))
            read_ids(&cursors[i], patches[i]);
    }
}

bool vxsi_overlaps_patch_cube(const struct patch *patch, const vxs_box *box) {
    faces mover = mover_from(box);
    if (!patch_covers(patch, mover))
        return false;
    struct rows rows = rows_of(patch, pair_ceil(core_of(mover.on[Y])));
    return patch->kinds & PATCH_SOLID & ~patch_specials(patch) & patch_rows(rows.low, rows.high) &
           columns_of(both_ways_of_int(patch->x), X, core_of(mover.on[X])) &
           columns_of(both_ways_of_int(patch->z), Z, core_of(mover.on[Z]));
}

void vxsi_check_patch(const struct bodies *bodies, uint32_t place) {
    struct trip trip = trip_from(bodies, place, &bodies->position[place], &no_move);
    if (!patch_covers(&bodies->patch[place], reach_of_trip(&trip, 0)))
        bodies->patch[place].state = 0;
}

const struct patch *vxsi_patch_around(const vxs_world *world, uint32_t place) {
    const struct patch *patch = &world->bodies.patch[place];
    if (!patch->state)
        vxsi_lay_patches(world, &place, 1, false);
    return patch->state & PATCH_COMPLETE ? patch : NULL;
}

static NEVER_INLINE void move_through_chunks(const vxs_world *world, uint32_t place, const vxs_vec3 *feet,
                                             const vxs_vec3 *delta, struct move *move) {
    struct cursor cursor = cursor_in(world);
    vxs_box outline = standing_outline(world->bodies.width[place], world->bodies.height[place]);
    *move = vxsi_move(&cursor, &outline, *feet, *delta);
}

double vxsi_move_from(const vxs_world *world, uint32_t place, const vxs_vec3 *feet, const vxs_vec3 *delta,
                      double step, struct move *move) {
    const struct bodies *bodies = &world->bodies;
    const struct patch *patch = &bodies->patch[place];
    struct trip trip = trip_from(bodies, place, feet, delta);
    faces reach = reach_of_trip(&trip, step);
    struct shapes shapes;
    if (!patch_covers(patch, reach) || !(patch->state & PATCH_COMPLETE) || fabs(delta->y) > MAX_PATCH_RISE ||
        !list_shapes(world, patch, reach, &shapes)) {
        move_through_chunks(world, place, feet, delta, move);
        return 0;
    }
    struct move made;
    uint64_t cubes = patch->kinds & PATCH_SOLID & ~patch_specials(patch);
    move_sideways(patch, move_upright(patch, cubes, &shapes, &trip, &made), &shapes, &trip, &made);
    *move = made;
    return lowest_ledge(&shapes, feet->y);
}
