/* The library against the plain reference mover, bit for bit, and the
 * invariants along the way. */
#include "reference/reference.h"
#include "tests.h"

#define MAX_EXACT_PUSHES 64

static struct plain_body expected[MAX_ARENA_BODIES];
static vxs_event expected_events[MAX_PLAIN_EVENTS];
static unsigned long compared, estimated, pushed, resting, rules_met, flags_met, events_met;

static struct plain_world read_world(vxs_world *world) {
    struct plain_world plain = {world, expected, .tick = info_of(world).tick, expected_events};
    const vxs_body_id *ids = all_ids(world, &plain.count);
    for (uint32_t i = 0; i < plain.count; i++)
        expected[i] = read_body(world, ids[i]);
    return plain;
}

static _Noreturn void fail(vxs_world *world, const struct plain_body *body, const vxs_body_state *before,
                           const char *fault) {
    fprintf(stderr, "Tick %lu: overlaps %u, met rules %#x\n", (unsigned long)info_of(world).tick,
            body->overlaps, body->met);
    fprintf(stderr, "%9s %.17g %.17g %.17g  speed %.17g  drag %g  yaw %.17g  push %.17g %.17g\n", "wish",
            before->wish.x, before->wish.y, before->wish.z, before->speed, before->slide_drag, before->yaw,
            body->push.x, body->push.z);
    print_state("before", before);
    print_state("reference", &body->state);
    print_body("library", world, body->id);
    check_failed(__FILE__, __LINE__, "the body", fault);
}

static bool same_state(const vxs_body_state *a, const vxs_body_state *b) {
    return same_bits(a, b, offsetof(vxs_body_state, box)) && a->flags == b->flags &&
           a->buttons == b->buttons && a->traits == b->traits && a->stance == b->stance;
}

static bool remembers_the_same(const struct plain_body *a, const struct plain_body *b) {
    return same_bits(&a->hidden, &b->hidden, sizeof a->hidden) && a->state.vehicle == b->state.vehicle &&
           a->state.stuck_in == b->state.stuck_in && a->route.next == b->route.next &&
           a->route.delay == b->route.delay;
}

static double length_of(vxs_vec3 v) {
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

static const char *broken_invariant(const struct plain_world *plain, const struct plain_body *body,
                                    const vxs_body_state *before, const vxs_body_state *after) {
    if (!isfinite(length_of(after->position) + length_of(after->velocity) + length_of(after->last_move) +
                  after->landing_speed))
        return "is not finite";
    if (length_of(body->push) > body->rules.player_speed * (1 + 1e-15))
        return "is pushed faster than playerSpeed";
    /* A projectile meets hit boxes, which may be smaller. */
    if (is(body, VXS_TRAIT_NO_CLIP | VXS_TRAIT_PLATFORM | VXS_TRAIT_PROJECTILE) ||
        plain_overlaps(plain->terrain, before->box))
        return NULL;
    if (plain_overlaps(plain->terrain, after->box))
        return "was free and moved into a block";
    if ((body->met & (GUARDED | CARRIED | SHOVED)) == GUARDED && !overlaps_solid(plain, before->box) &&
        plain_supported(plain, body, before->position) && !plain_supported(plain, body, after->position))
        return "was guarded and left its support";
    return NULL;
}

static void print_event(const char *title, const vxs_event *event) {
    if (event)
        fprintf(stderr, "%9s tick %lu, body %u, type %u, other %u, block %u\n", title,
                (unsigned long)event->tick, event->body, event->type, event->other, event->block);
}

static void compare_events(const vxs_world *world, const struct plain_world *plain) {
    struct events events = events_of(world);
    for (uint32_t i = 0; i < events.count || i < plain->event_count; i++) {
        if (i == events.count || i == plain->event_count || !same_event(&events.list[i], &plain->events[i])) {
            print_event("library", i < events.count ? &events.list[i] : NULL);
            print_event("reference", i < plain->event_count ? &plain->events[i] : NULL);
            check_failed(__FILE__, __LINE__, "the events", "differ from the reference");
        }
        events_met |= 1U << events.list[i].type;
    }
}

static void step_both(vxs_world *world, uint32_t ticks) {
    static vxs_body_state before[MAX_ARENA_BODIES];
    struct plain_world plain = read_world(world);
    for (uint32_t i = 0; i < plain.count; i++)
        before[i] = expected[i].state;

    /* An estimated push spreads to other bodies, so such a tick must be the last of the call. */
    uint32_t done = 0;
    bool all_exact = true;
    for (; all_exact && done < ticks; done++) {
        plain_tick(&plain);
        for (uint32_t i = 0; i < plain.count; i++)
            all_exact &= expected[i].overlaps <= MAX_EXACT_PUSHES;
    }
    OK(vxs_step(world, done));

    for (uint32_t i = 0; i < plain.count; i++) {
        struct plain_body *body = &expected[i];
        struct plain_body after = read_body(world, body->id);
        bool exact = body->overlaps <= MAX_EXACT_PUSHES;
        if (exact && !same_state(&after.state, &body->state))
            fail(world, body, &before[i], "differs from the reference");
        if (all_exact && !remembers_the_same(&after, body))
            fail(world, body, &before[i], "remembers something else than the reference");
        const char *fault = done == 1 ? broken_invariant(&plain, body, &before[i], &after.state) : NULL;
        if (fault)
            fail(world, body, &before[i], fault);
        compared += exact ? done : 0;
        estimated += !exact;
        pushed += body->overlaps > 0;
        resting += same_state(&after.state, &before[i]);
        rules_met |= body->met;
        flags_met |= after.state.flags;
    }
    if (all_exact)
        compare_events(world, &plain);
}

static void play(struct arena *arena, uint32_t steps) {
    for (uint32_t step = 0; step < steps; step++) {
        disturb(arena);
        step_both(arena->world, one_in(10) ? 3 : 1);
    }
    close_arena(arena);
}

static void play_arena(bool plain) {
    struct arena arena = open_arena(plain);
    for (int32_t bodies = whole(1, arena.reach * (arena.calm ? 2 : 4)); bodies > 0; bodies--)
        add_any_body(&arena);
    play(&arena, 60);
}

void reference_on_cubes(void) {
    play_arena(true);
}

void reference_on_all_blocks(void) {
    play_arena(false);
}

void reference_with_additions(void) {
    struct arena arena = open_arena_with_additions();
    for (int32_t bodies = whole(2, 4 * arena.reach + 4); bodies > 0; bodies--)
        add_any_body(&arena);
    play(&arena, 60);
}

static uint32_t define_box(const struct arena *arena, vxs_box box) {
    vxs_block_def def = vxs_default_block_def();
    def.boxes = &box;
    def.box_count = 1;
    uint32_t id;
    OK(vxs_define_block(arena->world, &def, &id));
    return id;
}

/* Under the default constants: doorways with sills, beams at head height, and a pond with swimmers. */
void reference_in_a_village(void) {
    struct arena arena = open_arena(false);
    vxs_rules rules = vxs_default_rules();
    OK(vxs_set_rules(arena.world, &rules));
    uint32_t stone = define_box(&arena, (vxs_box){{0, 0, 0}, {1, 1, 1}});
    uint32_t sill = define_box(&arena, (vxs_box){{0, 0, 0}, {1, 0.1875, 1}});
    uint32_t beam = define_box(&arena, (vxs_box){{0, 0.7, 0}, {1, 1, 1}});
    vxs_block_def liquid = vxs_default_block_def();
    liquid.liquid = true;
    uint32_t water;
    OK(vxs_define_block(arena.world, &liquid, &water));
    vxs_cell at = arena.middle;
    fill_inside(&arena, (vxs_cell){at.x - 3, at.y, at.z - 3}, (vxs_cell){at.x + 3, at.y + 3, at.z + 3},
                VXS_AIR);
    fill_inside(&arena, (vxs_cell){at.x, at.y, at.z - 3}, (vxs_cell){at.x, at.y, at.z + 3}, sill);
    fill_inside(&arena, (vxs_cell){at.x, at.y + 2, at.z - 3}, (vxs_cell){at.x, at.y + 2, at.z + 3}, stone);
    fill_inside(&arena, (vxs_cell){at.x + 2, at.y + 1, at.z - 3}, (vxs_cell){at.x + 3, at.y + 1, at.z + 3},
                beam);
    fill_inside(&arena, (vxs_cell){at.x - 3, at.y - 2, at.z - 3}, (vxs_cell){at.x - 2, at.y - 1, at.z + 3},
                water);
    for (int i = 0; i < 12; i++) {
        vxs_creature_def def = {.position = any_place(&arena, 0.6, 1.8), .width = 0.6, .height = 1.8};
        def.locomotion = i % 3 ? VXS_WALKER : VXS_SWIMMER;
        vxs_body_id id;
        if (i % 3 == 1)
            OK(vxs_add_player(arena.world, &(vxs_player_def){.position = def.position}, &id));
        else
            OK(vxs_add_creature(arena.world, &def, &id));
        steer_anyhow(&arena, id);
    }
    play(&arena, 60);
}

/* Steady bodies, whose ticks the library repeats: along walls, up to holes and things, and pushing each
 * other. */
void reference_in_a_yard(void) {
    struct arena arena = open_yard();
    for (int i = 0; i < 16; i++)
        add_steady_body(&arena);
    play(&arena, 100);
}

/* Enough reporters for the pass over pairs, at every speed, and a few too wide for it. */
void reference_among_reporters(void) {
    struct arena arena = open_arena(true);
    double width = ONE_OF(0.1, 0.6, 1.5, 3.3);
    for (int32_t bodies = whole(20, 60); bodies > 0; bodies--) {
        vxs_creature_def def = vxs_default_creature_def();
        def.width = one_in(15) ? between(2, 6) : width * between(0.3, 1);
        def.height = between(0.1, 3);
        def.position = any_place(&arena, def.width, def.height);
        def.position.x += ONE_OF(0, 0, 0, 16, 32) * (def.position.x > 0 ? -1 : 1);
        def.own.reports_events = !one_in(4);
        vxs_body_id id;
        OK(vxs_add_creature(arena.world, &def, &id));
        vxs_steering steering = {
            {between(-1, 1), 0, between(-1, 1)}, between(0, ONE_OF(25, 100)), VXS_FOOT_DRAG, one_in(3)};
        OK(vxs_creature_steer(arena.world, id, &steering));
    }
    arena.calm = true;
    play(&arena, 25);
}

/* Up to so many steps from the start towards 0, and perhaps a hair more. */
static double in_row(double start, double step, int32_t steps) {
    double way = step * whole(0, steps);
    way += ONE_OF(0, 0, 5e-8, 1e-7, 2e-7, 1e-6, 2e-6);
    return start > 0 ? start - way : start + way;
}

/*
 * Flyers whose boxes are flush, or a hair from that, at first. They stand in rows of every density, and their
 * ids are out of order. Some lie or are shot, and only one in a few may report.
 */
void reference_among_close_reporters(void) {
    struct arena arena = open_arena(true);
    double size = ONE_OF(0.25, 0.5, 1.5);
    uint32_t reporting = (uint32_t)ONE_OF(1, 1, 2, 12);
    uint32_t lying = (uint32_t)ONE_OF(2, 20);
    int32_t length = whole(2, 24);
    vxs_vec3 corner = any_place(&arena, size, size);
    for (uint32_t i = 0, count = (uint32_t)whole(20, 100); i < count; i++) {
        vxs_creature_def def = vxs_default_creature_def();
        def.id = 1 + i * 37 % 101;
        def.width = def.height = size;
        def.locomotion = i > 0 && one_in(10) ? VXS_PROJECTILE : VXS_FLYER;
        def.owner = def.locomotion == VXS_PROJECTILE ? 1 + (i - 1) * 37 % 101 : 0;
        def.pose = def.locomotion == VXS_FLYER && one_in(lying) ? VXS_LYING : VXS_STANDING;
        def.position.x = in_row(corner.x, size, length);
        def.position.y = in_row(corner.y, size, 2);
        def.position.z = in_row(corner.z, size, 26 - length);
        def.own.reports_events = one_in(reporting);
        vxs_body_id id;
        OK(vxs_add_creature(arena.world, &def, &id));
        vxs_steering steering = {{ONE_OF(0, 1, -1), ONE_OF(0, 0, 1, -1), ONE_OF(0, 1, -1)},
                                 ONE_OF(0, 0, 5, between(0, 40)),
                                 .slide_drag = VXS_FOOT_DRAG};
        OK(vxs_creature_steer(arena.world, id, &steering));
    }
    arena.calm = true;
    play(&arena, 12);
}

/* Bodies that rest just short of another chunk, where an edit can still reach their feelers. */
void reference_at_chunk_borders(void) {
    struct arena arena = open_arena(one_in(2));
    arena.calm = true;
    for (int bodies = 0; bodies < 6; bodies++) {
        vxs_creature_def def = {.width = ONE_OF(0.1, 0.6, 2), .height = 1};
        def.position = any_place(&arena, def.width, def.height);
        double *across = one_in(2) ? &def.position.x : &def.position.z;
        double border = 16 * trunc(*across / 16);
        *across = fmax(border + ONE_OF(-1, 1) * (def.width / 2 + ONE_OF(0, 0.1, 0.2)), VXS_MIN_CELL + 1);
        vxs_body_id id;
        OK(vxs_add_creature(arena.world, &def, &id));
        OK(vxs_creature_steer(arena.world, id, &(vxs_steering){.hold = true, .climbs_walls = true}));
    }
    play(&arena, 60);
}

/* Clumps of every density, on one spot too, in towers and lines, and far enough
 * apart to share buckets. */
static void add_clump(const struct arena *arena, uint32_t count) {
    double width = ONE_OF(0.6, 0.6, 0.6, 0.05, 0.5, 1, 1.4, between(0.1, 2));
    double side = width * sqrt(count) * ONE_OF(0, 1e-5, 0.1, 0.2, 0.3, 0.6, 1, 2);
    double stretch = ONE_OF(1, 1, 1, 0.1, 10);
    double tower = ONE_OF(0, 0, 2, 40);
    vxs_vec3 corner = any_place(arena, width, 1.8);
    if (one_in(4))
        corner.x += ONE_OF(64, 512, 1024, 65536) * width * 64 / 62;
    bool lattice = one_in(4);
    while (count-- > 0) {
        vxs_vec3 offset = {between(0, side * stretch), between(0, tower), between(0, side / stretch)};
        if (lattice)
            offset = (vxs_vec3){floor(offset.x / width * 2) * width / 2, floor(offset.y / 1.8) * 1.8,
                                floor(offset.z / width * 2) * width / 2};
        vxs_creature_def def = {.position = {fmin(corner.x + offset.x, VXS_MAX_CELL), corner.y + offset.y,
                                             fmin(corner.z + offset.z, VXS_MAX_CELL)},
                                .width = one_in(100) ? between(2, 16) : width,
                                .height = 1.8};
        vxs_body_id id;
        OK(vxs_add_creature(arena->world, &def, &id));
        if (one_in(2))
            steer_anyhow(arena, id);
    }
}

void reference_in_crowds(void) {
    struct arena arena = open_arena(!one_in(4));
    for (int32_t clumps = whole(1, 3); clumps > 0; clumps--)
        add_clump(&arena, (uint32_t)(one_in(20) ? 900 : ONE_OF(2, 24, 25, 26, 65, 66, 100, 200)));
    for (int32_t bodies = whole(0, 40); bodies > 0; bodies--)
        add_any_body(&arena);
    play(&arena, 6);
}

/* So many on floors above each other that the grid of pushes gets layers. */
void reference_on_many_floors(void) {
    struct arena arena = open_arena(true);
    vxs_vec3 corner = any_place(&arena, 0.6, 1.8);
    double side = ONE_OF(0.5, 1.5, 3, 6);
    double storey = ONE_OF(1.7, 1.8, 1.8005, 1.801, 3);
    double jitter = ONE_OF(0, 0, 0.002, storey);
    uint32_t floors = (uint32_t)ONE_OF(12, 40, 150);
    uint32_t wide = (uint32_t)ONE_OF(0, 0, 1, 5);
    for (uint32_t count = (uint32_t)whole(512, 800); count > 0; count--) {
        vxs_creature_def def = {.position = {fmin(corner.x + between(0, side), VXS_MAX_CELL),
                                             corner.y + storey * below(floors) + between(0, jitter),
                                             fmin(corner.z + between(0, side), VXS_MAX_CELL)},
                                .width = count <= wide ? between(1, 5) : 0.6,
                                .height = one_in(5) ? between(0.1, 1.8) : 1.8};
        OK(vxs_add_creature(arena.world, &def, &def.id));
    }
    play(&arena, 2);
}

static void compare_queries(const struct arena *arena, vxs_box box, vxs_vec3 delta) {
    const vxs_world *world = arena->world;
    vxs_move_result move;
    OK(vxs_move_box(world, box, delta, &move));
    struct travel travel =
        plain_move(world, (struct boxes){NULL, 0}, box, (struct travel){.blocked = 0}, delta);
    CHECK(same_bits(&move.applied, &travel.applied, sizeof move.applied));
    CHECK((move.blocked_x + 2U * move.blocked_y + 4U * move.blocked_z) * VXS_FLAG_BLOCKED_X ==
          travel.blocked);

    vxs_rules rules;
    bool answer;
    double slowdown;
    OK(vxs_get_rules(world, &rules));
    OK(vxs_overlaps_blocks(world, box, &answer));
    CHECK(answer == plain_overlaps(world, box));
    OK(vxs_clings_to_wall(world, box, &answer));
    CHECK(answer == plain_overlaps(world, clinging_box(&rules, box)));
    OK(vxs_touches_climbable(world, box, &answer));
    CHECK(answer == plain_touches_climbable(world, box));
    OK(vxs_slowdown_inside(world, box, &slowdown));
    CHECK(slowdown == plain_slowdown(world, box));

    vxs_surface surface;
    OK(vxs_surface_under(world, box.min, &surface));
    vxs_block_def ground = block_holding(world, box.min, -0.01).def;
    CHECK(surface.speed == ground.surface_speed && surface.jump == ground.surface_jump &&
          surface.slipperiness == ground.slipperiness);
    OK(vxs_feet_in_liquid(world, box.min, &answer));
    CHECK(answer == block_holding(world, box.min, 0.1).def.liquid);
}

void reference_queries(void) {
    struct arena arena = open_arena(one_in(3));
    for (int i = 0; i < 200; i++) {
        double width = one_in(100) ? 18 : ONE_OF(0.6, 1, 0.01, between(0.01, 3));
        double height = one_in(30) ? 35 : ONE_OF(1.8, 1, 0.01, between(0.01, 3));
        double far = one_in(100) && width < 3 ? VXS_MAX_DISTANCE : ONE_OF(1e-7, 0.3, 1, 1, 3, 8, 20);
        vxs_box outline = {{-width / 2, 0, -width / 2}, {width / 2, height, width / 2}};
        compare_queries(&arena, placed(outline, any_place(&arena, width, height)),
                        (vxs_vec3){far * ONE_OF(0, 1, -1, between(-1, 1)),
                                   far * ONE_OF(0, 1, -1, between(-1, 1)),
                                   far * ONE_OF(0, 1, -1, between(-1, 1))});
    }
    close_arena(&arena);
}

void report_reference(void) {
    printf("%lu ticks of a body equal the reference (%lu pushed, %lu at rest); "
           "%lu more were in a pile\n",
           compared, pushed, resting, estimated);
    if (rules_met != EVERY_RULE)
        fprintf(stderr, "No body met the rules %#lx\n", EVERY_RULE & ~rules_met);
    CHECK(rules_met == EVERY_RULE);
    CHECK(events_met == (2U << VXS_EVENT_VOID) - 1 && flags_met == 2 * VXS_FLAG_BLOCKED_Z - 1);
    CHECK(pushed > 1000 && resting > 1000 && estimated > 0);
}
