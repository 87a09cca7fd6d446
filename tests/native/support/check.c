#include "check.h"

char check_context[128];

void check_failed(const char *file, int line, const char *what, const char *detail) {
    fflush(stdout);
    fprintf(stderr, "%s:%d: %s: %s\n    %s\n", file, line, what, detail, check_context);
    abort();
}

void check_status(const char *file, int line, const char *call, vxs_status actual, vxs_status expected) {
    if (actual == expected)
        return;
    char detail[320];
    snprintf(detail, sizeof detail, "gave \"%s\", not \"%s\"", vxs_status_message(actual),
             vxs_status_message(expected));
    check_failed(file, line, call, detail);
}

uint64_t hash_of(vxs_world *world) {
    uint64_t hash;
    OK(vxs_hash(world, &hash));
    return hash;
}

vxs_world_info info_of(const vxs_world *world) {
    vxs_world_info info;
    OK(vxs_get_info(world, &info));
    return info;
}

vxs_body_state state_of(vxs_world *world, vxs_body_id id) {
    vxs_body_state state;
    OK(vxs_body_get(world, id, &state));
    return state;
}

vxs_rules world_rules(const vxs_world *world) {
    vxs_rules rules;
    OK(vxs_get_rules(world, &rules));
    return rules;
}

vxs_rules own_rules(vxs_world *world, vxs_body_id id) {
    vxs_rules rules;
    OK(vxs_body_get_rules(world, id, &rules));
    return rules;
}

double *rule_in(vxs_rules *rules, size_t index) {
    return (double *)rules + index;
}

struct packed packed_of(vxs_world *world, vxs_body_id id) {
    struct packed packed;
    OK(vxs_body_pack(world, id, packed.numbers, COUNT_OF(packed.numbers), &packed.count));
    return packed;
}

void set_packed(vxs_world *world, vxs_body_id id, uint32_t tag, double value) {
    struct packed packed = packed_of(world, id);
    double *end = packed.numbers + packed.count;
    double *pair = packed.numbers;
    while (pair < end && *pair < tag)
        pair += 2;
    if (pair == end || *pair != tag) {
        memmove(pair + 2, pair, (size_t)(end - pair) * sizeof *pair);
        packed.count += 2;
    }
    pair[0] = tag;
    pair[1] = value;
    OK(vxs_body_unpack(world, id, packed.numbers, packed.count));
}

struct events events_of(const vxs_world *world) {
    static vxs_event lists[2][1 << 15];
    static const vxs_world *last;
    static size_t turn;
    turn ^= world != last;
    last = world;
    struct events events = {lists[turn], 0};
    for (vxs_event_cursor cursor = {0, 0}; vxs_next_event(world, &cursor, &lists[turn][events.count]);)
        CHECK(++events.count < COUNT_OF(lists[turn]));
    return events;
}

bool same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

bool same_event(const vxs_event *a, const vxs_event *b) {
    return a->type == b->type && a->tick == b->tick && a->body == b->body && a->other == b->other &&
           same_bits(&a->cell, &b->cell, sizeof a->cell) && a->block == b->block && a->speed == b->speed &&
           same_bits(&a->point, &b->point, sizeof a->point) &&
           same_bits(&a->normal, &b->normal, sizeof a->normal) &&
           same_bits(&a->velocity, &b->velocity, sizeof a->velocity);
}

void print_state(const char *title, const vxs_body_state *s) {
    fprintf(stderr, "%9s at %.17g %.17g %.17g  velocity %.17g %.17g %.17g\n", title, s->position.x,
            s->position.y, s->position.z, s->velocity.x, s->velocity.y, s->velocity.z);
    fprintf(stderr, "%9s moved %.17g %.17g %.17g  landing %.17g  flags %u  buttons %u\n", "", s->last_move.x,
            s->last_move.y, s->last_move.z, s->landing_speed, s->flags, s->buttons);
}

void print_body(const char *title, vxs_world *world, vxs_body_id id) {
    vxs_body_state state = state_of(world, id);
    print_state(title, &state);
    fprintf(stderr, "%9s body %u, %.17g x %.17g, traits %u, pack", "", id, state.width, state.height,
            state.traits);
    struct packed packed = packed_of(world, id);
    for (uint32_t i = 0; i < packed.count; i += 2)
        fprintf(stderr, " %.0f=%.17g", packed.numbers[i], packed.numbers[i + 1]);
    fprintf(stderr, "\n");
}
