#include "rule_sets.h"

static struct rule_set *set_at(const vxs_world *world, uint32_t set) {
    return (struct rule_set *)world->rule_sets.rows + set - 1;
}

/* There are as many buckets as rows. */
static uint32_t *bucket_of(const vxs_world *world, uint64_t digest) {
    return &set_at(world, (uint32_t)(digest % world->rule_sets.count) + 1)->first;
}

static bool is_own(const vxs_rules *own, uint32_t rule) {
    return !isnan(rule_at(own, rule));
}

vxs_status vxsi_check_own_rules(const vxs_rules *own) {
    if (!own)
        return VXS_OK;
    REQUIRE(isnan(own->tick_rate) && isnan(own->tick_duration), VXS_WORLD_RULE);
    for (uint32_t i = 0; i < RULE_COUNT; i++)
        REQUIRE(!is_own(own, i) || vxsi_fits_field(&vxsi_rule_fields.list[i], rule_at(own, i)), VXS_BAD_RULE);
    return VXS_OK;
}

/* 0 only when none is its own. */
static uint64_t digest_of(const vxs_rules *own) {
    uint64_t digest = 0;
    for (uint32_t i = 0; own && i < RULE_COUNT; i++)
        if (is_own(own, i))
            digest = mix(mix(digest + i) + bits_of(rule_at(own, i) + 0.0)) | (uint64_t)1 << 63;
    return digest;
}

static bool matches(const struct rule_set *set, const vxs_rules *own) {
    for (uint32_t i = 0; i < RULE_COUNT; i++)
        if (set->is_own[i] ? rule_at(&set->rules, i) != rule_at(own, i) : is_own(own, i))
            return false;
    return true;
}

static void file_set(vxs_world *world, uint32_t number) {
    struct rule_set *set = set_at(world, number);
    uint32_t *list = set->users > 0 ? bucket_of(world, set->digest) : &world->unused_rule_set;
    set->next = *list;
    *list = number;
}

static void file_all(vxs_world *world) {
    world->unused_rule_set = 0;
    for (uint32_t set = 1; set <= world->rule_sets.count; set++)
        set_at(world, set)->first = 0;
    for (uint32_t set = 1; set <= world->rule_sets.count; set++)
        file_set(world, set);
}

static vxs_status add_unused_sets(vxs_world *world) {
    struct table *sets = &world->rule_sets;
    TRY(vxsi_reserve_rows(sets, &world->memory, sizeof(struct rule_set), sets->count + 1));
    while (sets->count < sets->capacity)
        *set_at(world, ++sets->count) = (struct rule_set){.users = 0};
    file_all(world);
    return VXS_OK;
}

vxs_status vxsi_hold_rule_set(vxs_world *world, const vxs_rules *own, uint32_t *set) {
    uint64_t digest = digest_of(own);
    *set = digest && world->rule_sets.count > 0 ? *bucket_of(world, digest) : 0;
    while (*set && !(set_at(world, *set)->digest == digest && matches(set_at(world, *set), own)))
        *set = set_at(world, *set)->next;
    if (*set)
        set_at(world, *set)->users++;
    if (*set || !digest)
        return VXS_OK;

    if (!world->unused_rule_set)
        TRY(add_unused_sets(world));
    *set = world->unused_rule_set;
    struct rule_set *added = set_at(world, *set);
    world->unused_rule_set = added->next;
    for (uint32_t i = 0; i < RULE_COUNT; i++) {
        added->is_own[i] = is_own(own, i);
        set_rule_at(&added->rules, i, is_own(own, i) ? rule_at(own, i) + 0.0 : rule_at(&world->rules, i));
    }
    added->digest = digest;
    added->users = 1;
    file_set(world, *set);
    return VXS_OK;
}

void vxsi_release_rule_set(vxs_world *world, uint32_t set) {
    if (!set || --set_at(world, set)->users > 0)
        return;
    uint32_t *link = bucket_of(world, set_at(world, set)->digest);
    while (*link != set)
        link = &set_at(world, *link)->next;
    *link = set_at(world, set)->next;
    file_set(world, set);
}

void vxsi_count_rule_users(vxs_world *world) {
    for (uint32_t set = 1; set <= world->rule_sets.count; set++)
        set_at(world, set)->users = 0;
    for (uint32_t place = 0; world->rule_sets.count > 0 && place < world->bodies.count; place++)
        if (world->bodies.rule_set[place])
            set_at(world, world->bodies.rule_set[place])->users++;
    file_all(world);
}

vxs_rules vxsi_own_rules(const vxs_world *world, uint32_t set) {
    vxs_rules own = vxs_inherited_rules();
    for (uint32_t i = 0; set && i < RULE_COUNT; i++)
        if (set_at(world, set)->is_own[i])
            set_rule_at(&own, i, rule_at(&set_at(world, set)->rules, i));
    return own;
}

void vxsi_follow_world_rules(vxs_world *world) {
    for (uint32_t set = 1; set <= world->rule_sets.count; set++)
        for (uint32_t i = 0; i < RULE_COUNT; i++)
            if (!set_at(world, set)->is_own[i])
                set_rule_at(&set_at(world, set)->rules, i, rule_at(&world->rules, i));
}
