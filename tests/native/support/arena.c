#include "arena.h"

uint64_t dice_state;

#define SHAPE(...)                                                                                           \
    .boxes = (const vxs_box[]){__VA_ARGS__}, .box_count = COUNT_OF(((const vxs_box[]){__VA_ARGS__}))
#define TOOTH(n)                                                                                             \
    {                                                                                                        \
        {(n) / 9.0, 0, 0}, {                                                                                 \
            ((n) + 0.5) / 9, 0.1 + (n) / 8.0, 1                                                              \
        }                                                                                                    \
    }
#define CUBE .box_count = VXS_DEFAULT_BOXES
#define USUAL 1, 1, 1, 1, 0.6
#define HIT_BOX(...) .hit_boxes = (const vxs_box[]){__VA_ARGS__}, .hit_box_count = 1

enum { STONE = 1, LAST_PLAIN = 3, WATER, SLAB = 6 };

/* The numbers are liquid_factor, slowdown, surface_speed, surface_jump and
 * slipperiness. */
static const vxs_block_def palette[] = {
    {USUAL, .name = "stone", CUBE},
    {USUAL, .name = "dirt", SHAPE({{0, 0, 0}, {1, 1, 1}})},
    {USUAL, .name = "grass"},
    {USUAL, .name = "water", .liquid = true},
    {0.45, 1, 1, 1, 0.6, .name = "lava", .liquid = true, .ignites = true},
    {USUAL, .name = "slab", SHAPE({{0, 0, 0}, {1, 0.5, 1}})},
    {USUAL, .name = "top slab", SHAPE({{0, 0.5, 0}, {1, 1, 1}})},
    {USUAL, .name = "stairs", SHAPE({{0, 0, 0}, {1, 0.5, 1}}, {{0.5, 0.5, 0}, {1, 1, 1}})},
    {USUAL, .name = "post", SHAPE({{0.375, 0, 0.375}, {0.625, 1.5, 0.625}})},
    {USUAL, .name = "wall", SHAPE({{0, 0, 0}, {1, 1.5, 1}})},
    {USUAL, .name = "path", SHAPE({{0, 0, 0}, {1, 0.9375, 1}})},
    {USUAL, .name = "carpet", SHAPE({{0, 0, 0}, {1, 0.0625, 1}})},
    {USUAL, .name = "rubble", SHAPE({{0.1, 0, 0.3}, {0.7, 0.1, 0.9}}, {{0.8, 1.1, 0}, {0.9, 1.3, 0.2}})},
    {USUAL, .name = "comb",
     SHAPE(TOOTH(0), TOOTH(1), TOOTH(2), TOOTH(3), TOOTH(4), TOOTH(5), TOOTH(6), TOOTH(7), TOOTH(8))},
    {USUAL, .name = "vine", .climbable = true},
    {USUAL, .name = "ladder", SHAPE({{0.8125, 0, 0}, {1, 1, 1}}), .climbable = true},
    {USUAL, .name = "scaffold", CUBE, .climbable = true},
    {1, 1, 1, 1, 0.98, .name = "ice", CUBE},
    {1, 1, 1, 1, 0.989, .name = "ice slab", SHAPE({{0, 0, 0}, {1, 0.5, 1}})},
    {1, 1, 0.4, 0.5, 0.6, .name = "mud", CUBE},
    {1, 1, 1, 1.7, 0.3, .name = "spring", CUBE},
    {1, 0.25, 1, 1, 0.6, .name = "cobweb"},
    {0.8, 0.5, 1.2, 1, 0.7, .name = "wet slab", SHAPE({{0, 0, 0}, {1, 0.5, 1}}), .liquid = true,
     .climbable = true},
};

static const vxs_block_def additions_palette[] = {
    {USUAL, .name = "river", .liquid = true, .flow = {2, 0, -0.5}},
    {USUAL, .name = "bubbles", .liquid = true, .flow = {0, 6, 0}, .trigger = true},
    {USUAL, .name = "downdraught", .flow = {1, -3, 0}, .trigger = true},
    {USUAL, .name = "belt", CUBE, .flow = {0, 0, 3}},
    {1, 1, 1, 1, 0.98, .name = "icy belt", SHAPE({{0, 0, 0}, {1, 0.5, 1}}), .flow = {-25, 0, 0},
     .trigger = true},
    {USUAL, .name = "slime", CUBE, .bounce = 1},
    {1, 1, 1, 0.5, 0.8, .name = "bed", SHAPE({{0, 0, 0}, {1, 0.5625, 1}}), .bounce = 0.66},
    {USUAL, .name = "plate", SHAPE({{0, 0, 0}, {1, 0.0625, 1}}), .trigger = true},
    {USUAL, .name = "portal", .trigger = true},
    {USUAL, .name = "checkpoint", .trigger = true},
    {USUAL, .name = "fence", SHAPE({{0, 0, 0.375}, {1, 1.5, 0.625}}),
     HIT_BOX({{0, 0, 0.375}, {1, 1, 0.625}})},
    {USUAL, .name = "target", HIT_BOX({{0.25, 0.25, 0.25}, {0.75, 0.75, 0.75}})},
};

static void define_all(vxs_world *world, const vxs_block_def *defs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        vxs_block_def def = defs[i];
        def.hit_box_count = def.hit_boxes ? def.hit_box_count : VXS_DEFAULT_BOXES;
        /* With any property off its default, no block would be a plain cube. */
        def.toggles_to = vxs_default_block_def().toggles_to;
        OK(vxs_define_block(world, &def, &(uint32_t){0}));
    }
}

uint32_t any_block(const struct arena *arena) {
    if (arena->additions && one_in(3))
        return COUNT_OF(palette) + 1 + below(COUNT_OF(additions_palette));
    return below((arena->plain ? LAST_PLAIN : COUNT_OF(palette)) + 1);
}

vxs_rules any_rules(void) {
    vxs_rules rules = vxs_classic_rules();
    if (one_in(2))
        return rules;
    rules.tick_rate = ONE_OF(20, 20, 60, 60, 8, 128);
    rules.tick_duration = 1 / rules.tick_rate;
    if (one_in(2))
        return rules;
#define VARY(type, name, value, min, max)                                                                    \
    if (RULE_INDEX(name) > RULE_INDEX(tick_duration) && RULE_INDEX(name) <= RULE_INDEX(player_speed) &&      \
        one_in(5))                                                                                           \
        rules.name = fmin(fmax((value)*ONE_OF(0, -1, 0.3, 0.5, 2, 2.2, 4, between(0.5, 1.5)), min), max);
    VXS_RULES(VARY)
    if (one_in(3))
        *(one_in(2) ? &rules.step_height : &rules.low_step_height) = ONE_OF(0.99, 1, 1.5, 3, 5, 16);
    if (one_in(4))
        rules.player_height = ONE_OF(0.05, 1, 4, 6);
    return rules;
}

static int32_t limit(int32_t value, int32_t min, int32_t max) {
    return value < min ? min : value > max ? max : value;
}

static vxs_cell nearest_inside(const struct arena *arena, vxs_cell cell) {
    vxs_world_info info = info_of(arena->world);
    return (vxs_cell){limit(cell.x, VXS_MIN_CELL, VXS_MAX_CELL),
                      limit(cell.y, info.min_y, info.min_y + info.height - 1),
                      limit(cell.z, VXS_MIN_CELL, VXS_MAX_CELL)};
}

void fill_inside(const struct arena *arena, vxs_cell min, vxs_cell max, uint32_t id) {
    vxs_status status = vxs_fill(arena->world, nearest_inside(arena, min), nearest_inside(arena, max), id);
    CHECK(status == VXS_OK || status == VXS_EDIT_IN_MISSING_CHUNK);
}

vxs_cell any_cell(const struct arena *arena) {
    return nearest_inside(arena, (vxs_cell){arena->middle.x + whole(-arena->reach, arena->reach),
                                            arena->middle.y + whole(-2, 3),
                                            arena->middle.z + whole(-arena->reach, arena->reach)});
}

/* With lips on the bottom, and a step that takes them. */
static void flood(const struct arena *arena) {
    vxs_cell middle = arena->middle;
    int32_t reach = arena->reach;
    fill_inside(arena, (vxs_cell){middle.x - reach, middle.y, middle.z - reach},
                (vxs_cell){middle.x + reach, middle.y + 1, middle.z + reach}, WATER);
    for (int32_t x = middle.x - reach; x <= middle.x + reach; x += 3)
        fill_inside(arena, (vxs_cell){x, middle.y, middle.z - reach},
                    (vxs_cell){x, middle.y, middle.z + reach}, SLAB);
    vxs_rules rules = world_rules(arena->world);
    rules.water_step_height = 0.5;
    OK(vxs_set_rules(arena->world, &rules));
}

static void build_ground(const struct arena *arena) {
    vxs_cell middle = arena->middle;
    int32_t reach = arena->reach;
    fill_inside(arena, (vxs_cell){middle.x - reach, middle.y - (one_in(4) ? 40 : 3), middle.z - reach},
                (vxs_cell){middle.x + reach, middle.y - 1, middle.z + reach}, STONE);
    if (arena->additions && !arena->plain && one_in(3))
        flood(arena);
    int32_t area = 4 * reach * reach;
    for (int32_t patches = (int32_t)(area * ONE_OF(0, 0.03, 0.1)); patches > 0; patches--) {
        vxs_cell min = any_cell(arena);
        uint32_t id = !arena->plain && one_in(4) ? WATER : any_block(arena);
        min.y = middle.y + whole(-2, 0);
        fill_inside(arena, min, (vxs_cell){min.x + whole(0, 5), min.y + whole(0, 2), min.z + whole(0, 5)},
                    id);
    }
    for (int32_t cells = (int32_t)(area * ONE_OF(0, 0.05, 0.3, 1)); cells > 0; cells--)
        OK(vxs_set_block(arena->world, any_cell(arena), any_block(arena)));
    for (int32_t holes = whole(-3, 2); holes > 0; holes--) {
        vxs_cell cell = any_cell(arena);
        OK(vxs_unload_chunk(arena->world, (vxs_cell){cell.x >> 4, cell.y >> 4, cell.z >> 4}));
    }
}

static int32_t any_middle(void) {
    return (int32_t)ONE_OF(0, 0, 0, 0, 8, -16, 1024, -65536, 16777216, 29000000, -29999000, VXS_MIN_CELL,
                           VXS_MAX_CELL);
}

static struct arena open_any(bool plain, bool additions) {
    vxs_world_def def = vxs_default_world_def();
    def.rules = any_rules();
    def.min_y = (int32_t)ONE_OF(0, 0, 0, -64, -16, 65536, -65536);
    def.height = (int32_t)ONE_OF(256, 256, 32, 16, 384);
    struct arena arena = {.reach = (int32_t)ONE_OF(3, 6, 10, 20), .plain = plain, .calm = one_in(4)};
    arena.additions = additions;
    if (additions)
        arena.reach = (int32_t)ONE_OF(2, 3, 6, 10);
    OK(vxs_world_create(&def, &arena.world));
    define_all(arena.world, palette, COUNT_OF(palette));
    if (additions)
        define_all(arena.world, additions_palette, COUNT_OF(additions_palette));
    if (additions && !one_in(3))
        vary_later_rules(&arena);
    int32_t border = 16 * whole(0, def.height / 16);
    arena.middle =
        (vxs_cell){any_middle(), def.min_y + border + (one_in(4) ? 8 : whole(-3, 2)), any_middle()};
    build_ground(&arena);
    arena.snapshot = stored(arena.world, vxs_snapshot);
    return arena;
}

struct arena open_arena(bool plain) {
    return open_any(plain, false);
}

struct arena open_arena_with_additions(void) {
    return open_any(one_in(4), true);
}

void close_arena(struct arena *arena) {
    vxs_world_dispose(arena->world);
    free(arena->snapshot.data);
}

static double any_hair(void) {
    if (one_in(3))
        return 0;
    return ONE_OF(-1, 1) *
           ONE_OF(1e-15, 1e-9, 5e-8, 0.99e-7, 1e-7, 1.01e-7, 2e-7, 1e-6, 0.001, 0.0010001, 0.01);
}

static double any_across(int32_t cell, double width) {
    double offset = one_in(3) ? between(0, 1) : ONE_OF(width / 2, -width / 2, 0, 0.5) + any_hair();
    return fmin(fmax(cell + offset, VXS_MIN_CELL + 0.5), VXS_MAX_CELL + 0.5);
}

vxs_vec3 any_place(const struct arena *arena, double width, double height) {
    vxs_cell cell = any_cell(arena);
    double lift = ONE_OF(0, 0, 0, 0.5, -0.4, -0.1, 2 - height, between(0, 1)) + any_hair();
    double y = one_in(200) ? info_of(arena->world).min_y - ONE_OF(255.5, 240, 239) : cell.y + lift;
    return (vxs_vec3){any_across(cell.x, width), y, any_across(cell.z, width)};
}
