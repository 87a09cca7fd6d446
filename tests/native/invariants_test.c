/*
 * What must hold in any world, whatever the formulas are. A twin gets the same calls, but before each step it
 * loses all that a world keeps for speed, and its bodies come in another order.
 */
#include "reference/reference.h"
#include "tests.h"

struct copy {
    vxs_body_id id;
    vxs_body_state state;
    struct packed packed;
    uint16_t cells[MAX_ARENA_CELLS];
};

static void add_copy(vxs_world *world, const struct copy *copy) {
    const vxs_body_state *s = &copy->state;
    vxs_body_id id = copy->id;
    if (s->traits & VXS_TRAIT_PLATFORM)
        OK(vxs_add_platform(world, &(vxs_platform_def){s->position, .size = {1, 1, 1}, .id = id}, &id));
    else
        OK(vxs_add_creature(
            world,
            &(vxs_creature_def){s->position, .id = id, .width = 1, .height = 1,
                                .locomotion = s->traits & VXS_TRAIT_PROJECTILE ? VXS_PROJECTILE : 0,
                                .solid = s->traits & VXS_TRAIT_SOLID},
            &id));
    vxs_body_arrays a;
    OK(vxs_open_arrays(world, &a));
    uint32_t i = a.count - 1;
    a.velocity[i] = s->velocity;
    a.last_move[i] = s->last_move;
    a.wish[i] = s->wish;
    a.landing_speed[i] = s->landing_speed;
    a.speed[i] = s->speed;
    a.slide_drag[i] = s->slide_drag;
    a.yaw[i] = s->yaw;
    a.width[i] = s->width;
    a.height[i] = s->height;
    a.flags[i] = (uint16_t)s->flags;
    a.buttons[i] = (uint16_t)s->buttons;
    a.traits[i] = (uint16_t)s->traits;
    OK(vxs_body_unpack(world, id, copy->packed.numbers, copy->packed.count));
    if (s->cells_version)
        OK(vxs_platform_set_cells(world, id, copy->cells, (uint32_t)(s->width * s->height * s->depth)));
}

/* Removes every body, and adds a copy of each in a random order. */
static void shuffle(vxs_world *world) {
    uint32_t count;
    const vxs_body_id *ids = all_ids(world, &count);
    struct copy *copies = malloc((count + 1) * sizeof *copies);
    CHECK(copies);
    static uint32_t order[MAX_ARENA_BODIES];
    for (uint32_t i = 0; i < count; i++) {
        copies[i].id = ids[i];
        copies[i].state = state_of(world, ids[i]);
        copies[i].packed = packed_of(world, ids[i]);
        if (copies[i].state.cells_version)
            OK(vxs_platform_get_cells(world, ids[i], copies[i].cells, MAX_ARENA_CELLS));
        uint32_t swapped = below(i + 1);
        order[i] = order[swapped];
        order[swapped] = i;
    }
    for (uint32_t i = 0; i < count; i++) {
        OK(vxs_body_unpack(world, ids[i], NULL, 0)); /* or it would report its partings */
        OK(vxs_remove(world, ids[i]));
    }
    for (uint32_t i = 0; i < count; i++)
        add_copy(world, &copies[order[i]]);
    OK(vxs_close_arrays(world, NULL));
    free(copies);
}

static void unsettle(struct arena *twin, vxs_world *world) {
    bool reloads = one_in(60);
    struct bytes bytes = stored(world, reloads ? vxs_save : vxs_snapshot);
    OK(reloads ? VXS_OK : vxs_check_snapshot(twin->world, bytes.data, bytes.size));
    if (reloads) {
        vxs_world_dispose(twin->world);
        OK(vxs_load(bytes.data, bytes.size, NULL, &twin->world));
    } else if (one_in(4)) {
        OK(vxs_step(twin->world, 2));
        OK(vxs_restore(twin->world, bytes.data, bytes.size));
    } else {
        shuffle(twin->world);
    }
    free(bytes.data);
}

static void check_twins(vxs_world *world, vxs_world *twin) {
    if (hash_of(world) == hash_of(twin))
        return;
    uint32_t count;
    const vxs_body_id *ids = all_ids(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        vxs_body_state states[] = {state_of(world, ids[i]), state_of(twin, ids[i])};
        bool same = same_bits(&states[0], &states[1], offsetof(vxs_body_state, generation));
        struct packed packs[] = {packed_of(world, ids[i]), packed_of(twin, ids[i])};
        if (!same || packs[0].count != packs[1].count ||
            !same_bits(&packs[0], &packs[1], packs[0].count * sizeof(double))) {
            print_body("world", world, ids[i]);
            print_body("twin", twin, ids[i]);
        }
    }
    check_failed(__FILE__, __LINE__, "the twins", "differ");
}

static void check_events(const vxs_world *world, const vxs_world *twin) {
    struct events events = events_of(world);
    struct events others = events_of(twin);
    CHECK(events.count == others.count);
    for (uint32_t i = 0; i < events.count; i++) {
        const vxs_event *event = &events.list[i];
        CHECK(same_event(event, &others.list[i]));
        CHECK(i == 0 || event[-1].tick < event->tick ||
              (event[-1].tick == event->tick && event[-1].body <= event->body));
    }
}

/* ---- One tick of one body ---- */

static bool has_event(const vxs_world *world, uint32_t type, vxs_body_id body, vxs_body_id other) {
    struct events events = events_of(world);
    for (const vxs_event *event = events.list; events.count-- > 0; event++)
        if (event->type == type && event->body == body && event->other == other)
            return true;
    return false;
}

struct before {
    vxs_body_id id;
    vxs_body_state state;
};

static const char *fault_between(vxs_world *world, const struct before *body, const struct before *other) {
    if (plain_boxes_overlap(body->state.box, other->state.box) || !body->state.reports_events ||
        !plain_boxes_overlap(state_of(world, body->id).box, state_of(world, other->id).box))
        return NULL;
    bool yields = !body->state.vehicle && !(body->state.traits & (VXS_TRAIT_NO_CLIP | VXS_TRAIT_PLATFORM |
                                                                  VXS_TRAIT_PROJECTILE | VXS_TRAIT_LYING));
    bool is_its_box = !other->state.cells_version && other->state.yaw == 0 && other->state.turn_rate == 0;
    if (yields && is_its_box && !has_event(world, VXS_EVENT_CRUSH, body->id, other->id))
        return "came into a platform without a crush";
    return NULL;
}

static void check_tick(vxs_world *world, const struct before *bodies, uint32_t count) {
    for (const struct before *body = bodies; body < bodies + count; body++) {
        const char *fault = NULL;
        if (!(body->state.traits & (VXS_TRAIT_NO_CLIP | VXS_TRAIT_PLATFORM | VXS_TRAIT_PROJECTILE)) &&
            plain_overlaps(world, state_of(world, body->id).box) && !plain_overlaps(world, body->state.box))
            fault = "was free and moved into a block";
        for (uint32_t i = 0; i < count && !fault; i++)
            fault =
                bodies[i].state.traits & VXS_TRAIT_PLATFORM ? fault_between(world, body, &bodies[i]) : NULL;
        if (fault) {
            print_state("before", &body->state);
            print_body("after", world, body->id);
            check_failed(__FILE__, __LINE__, "the body", fault);
        }
    }
}

static void step_twins(vxs_world *world, vxs_world *twin) {
    static struct before bodies[MAX_ARENA_BODIES];
    uint32_t count;
    const vxs_body_id *ids = all_ids(world, &count);
    for (uint32_t i = 0; i < count; i++)
        bodies[i] = (struct before){ids[i], state_of(world, ids[i])};
    uint32_t ticks = one_in(10) ? 3 : 1;
    OK(vxs_step(world, ticks));
    OK(vxs_step(twin, ticks));
    check_twins(world, twin);
    check_events(world, twin);
    if (ticks == 1)
        check_tick(world, bodies, count);
}

/* ---- The runs ---- */

/* Both get the same dice. */
static void do_to_both(struct arena *arenas, void (*act)(struct arena *)) {
    uint64_t dice = dice_state;
    act(&arenas[0]);
    dice_state = dice;
    act(&arenas[1]);
    check_twins(arenas[0].world, arenas[1].world);
}

static void play_twins(void (*set_up)(struct arena *), uint32_t steps) {
    struct arena arenas[2];
    do_to_both(arenas, set_up);
    while (steps-- > 0) {
        do_to_both(arenas, disturb);
        unsettle(&arenas[1], arenas[0].world);
        check_twins(arenas[0].world, arenas[1].world);
        step_twins(arenas[0].world, arenas[1].world);
    }
    close_arena(&arenas[0]);
    close_arena(&arenas[1]);
}

static void populate(struct arena *arena) {
    for (int32_t bodies = whole(2, 4 * arena->reach + 4); bodies > 0; bodies--)
        add_any_body(arena);
}

static void set_up_any(struct arena *arena) {
    *arena = open_arena_with_additions();
    populate(arena);
}

static void set_up_harbour(struct arena *arena) {
    *arena = open_arena_with_additions();
    arena->has_ships = true;
    populate(arena);
}

void invariants_hold_among_ships(void) {
    play_twins(set_up_harbour, 50);
}

void invariants_hold_in_random_worlds(void) {
    play_twins(set_up_any, 50);
}

/* Up to piles, whose pushes are estimates. */
static void set_up_crowd(struct arena *arena) {
    set_up_any(arena);
    vxs_vec3 corner = any_place(arena, 0.6, 1.8);
    double side = ONE_OF(0, 0.3, 2, 5);
    for (int32_t bodies = whole(20, 150); bodies > 0; bodies--) {
        vxs_creature_def def = {.position = {fmin(corner.x + between(0, side), VXS_MAX_CELL), corner.y,
                                             fmin(corner.z + between(0, side), VXS_MAX_CELL)},
                                .width = 0.6,
                                .height = 1.8};
        OK(vxs_add_creature(arena->world, &def, &def.id));
        if (one_in(3))
            equip(arena, def.id);
        steer_anyhow(arena, def.id);
    }
}

void invariants_hold_in_crowds(void) {
    play_twins(set_up_crowd, 8);
}
