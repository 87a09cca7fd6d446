#include "pack.h"
#include "../base/sort.h"
#include "../bodies/checks.h"
#include "../bodies/index.h"
#include "../bodies/riders.h"
#include "../bodies/rule_sets.h"
#include "../bodies/shape.h"
#include "runs.h"

#define OWNER struct weight
static const struct field weight_fields[] = {WEIGHT_FIELDS(DESCRIBE)};
#undef OWNER
#define OWNER struct marks
static const struct field mark_fields[] = {MARK_FIELDS(DESCRIBE)};
#undef OWNER
#define OWNER struct motion
static const struct field motion_fields[] = {MOTION_FIELDS(DESCRIBE)};
#undef OWNER
#define OWNER vxs_controls
static const struct field control_fields[] = {VXS_CONTROLS(DESCRIBE)};
#undef OWNER
#define OWNER struct seat
static const struct field seat_fields[] = {SEAT_FIELDS(DESCRIBE)};
#undef OWNER
#define OWNER struct flight
static const struct field flight_fields[] = {FLIGHT_FIELDS(DESCRIBE)};
#undef OWNER
#define OWNER struct deck
static const struct field deck_fields[] = {DECK_FIELDS(DESCRIBE)};
#undef OWNER
#define OWNER struct route
static const struct field route_fields[] = {ROUTE_FIELDS(DESCRIBE)};
#undef OWNER
#define OWNER struct journey
static const struct field journey_fields[] = {JOURNEY_FIELDS(DESCRIBE)};
#undef OWNER
#define OWNER struct journey_point
static const struct field journey_point_fields[] = {JOURNEY_POINT_FIELDS(DESCRIBE)};
#undef OWNER
#define OWNER struct zone
static const struct field zone_fields[] = {ZONE_FIELDS(DESCRIBE)};
#undef OWNER
static const struct field datum_fields[] = {DESCRIBE_double(0, 0, -DBL_MAX, DBL_MAX)};
static const struct field point_fields[] = {DESCRIBE_vxs_vec3(0, 0, MIN_FEET, MAX_FEET)};
static const struct field id_fields[] = {DESCRIBE_uint32_t(0, 0, 0, MAX_ID)};

/* A structure, which a list of items may follow. */
static const struct part { /* NOLINT(clang-analyzer-optin.performance.Padding): in the order of its lines */
    uint32_t first_tag;
    enum { IN_COLUMN, IN_TABLE, IN_RULE_SET, IN_HULL } home;
    uint32_t index; /* of that column or table */
    struct fields head;
    uint32_t head_size;
    struct fields item;
    uint32_t item_size, most_items;
} parts[] = {
    {WEIGHT_TAGS, IN_COLUMN, COLUMN_weight, FIELDS_OF(weight_fields), .head_size = sizeof(struct weight)},
    {MARK_TAGS, IN_COLUMN, COLUMN_marks, FIELDS_OF(mark_fields), .head_size = sizeof(struct marks)},
    {MOTION_TAGS, IN_COLUMN, COLUMN_motion, FIELDS_OF(motion_fields), .head_size = sizeof(struct motion)},
    {CONTROL_TAGS, IN_TABLE, CONTROLS, FIELDS_OF(control_fields), .head_size = sizeof(vxs_controls)},
    {SEAT_TAGS, IN_TABLE, SEATS, FIELDS_OF(seat_fields), .head_size = sizeof(struct seat)},
    {FLIGHT_TAGS, IN_TABLE, FLIGHTS, FIELDS_OF(flight_fields), .head_size = sizeof(struct flight)},
    {DECK_TAGS, IN_TABLE, DECKS, FIELDS_OF(deck_fields), .head_size = sizeof(struct deck)},
    {DATA_TAGS, IN_TABLE, DATA, .item = FIELDS_OF(datum_fields), sizeof(double), VXS_MAX_DATA},
    {RULE_TAGS, .home = IN_RULE_SET},
    {ROUTE_TAGS, IN_TABLE, ROUTES, FIELDS_OF(route_fields), sizeof(struct route), FIELDS_OF(point_fields),
     sizeof(vxs_vec3), VXS_MAX_ROUTE_POINTS},
    {JOURNEY_TAGS, IN_TABLE, JOURNEYS, FIELDS_OF(journey_fields), sizeof(struct journey),
     FIELDS_OF(journey_point_fields), sizeof(struct journey_point), JOURNEY_POINTS},
    {HULL_TAGS, IN_HULL, .index = HULLS},
    {ZONE_TAGS, IN_TABLE, ZONES, .item = FIELDS_OF(zone_fields), sizeof(struct zone), VXS_MAX_BLOCK_TYPES},
    {TOUCH_TAGS, IN_TABLE, TOUCHES, .item = FIELDS_OF(id_fields), sizeof(vxs_body_id), VXS_MAX_BODIES},
};

#define EACH_PART(part) for (const struct part *(part) = parts; (part) < parts + COUNT_OF(parts); (part)++)

/* Until the pack is used up, unless the body has rows that no pair names. */
#define EACH_PART_OF(part, pack, traits)                                                                     \
    for (const struct part *(part) = parts;                                                                  \
         (part) < parts + COUNT_OF(parts) && ((pack).count > 0 || (traits)&TRAITS_WITH_ROWS); (part)++)

/* NULL when the body has no such row. */
static uint8_t *bytes_of(const vxs_world *world, const struct part *part, uint32_t place) {
    if (part->home != IN_COLUMN)
        return part->home == IN_TABLE ? row_of(world, part->index, place) : NULL;
    return vxsi_column(&world->bodies, part->index) + (size_t)place * part->head_size;
}

/* ---- Packing ---- */

void vxsi_pack_fields(struct fields fields, const void *owner, const void *usual, uint32_t first_tag,
                      pair_visitor *visit, void *context) {
    for (uint32_t i = 0; i < fields.count; i++) {
        const struct field *field = &fields.list[i];
        double value = vxsi_get_field(field, owner);
        if (value != (usual ? vxsi_get_field(field, usual) : field->fallback))
            visit(context, first_tag + i, value);
    }
}

static void pack_part(const struct part *part, const uint8_t *bytes, pair_visitor *visit, void *context) {
    uint32_t items = part->item_size ? (size_of_row(bytes) - part->head_size) / part->item_size : 0;
    if (items > 0)
        visit(context, part->first_tag, items);
    vxsi_pack_fields(part->head, bytes, NULL, part->first_tag + 1, visit, context);
    for (uint32_t i = 0; i < items; i++)
        vxsi_pack_fields(part->item, bytes + part->head_size + (size_t)i * part->item_size, NULL,
                         part->first_tag + FIRST_ITEM + i * part->item.count, visit, context);
}

static void pack_rules(const vxs_world *world, uint32_t set, pair_visitor *visit, void *context) {
    const struct rule_set *own = set ? (const struct rule_set *)world->rule_sets.rows + set - 1 : NULL;
    for (uint32_t i = 0; own && i < RULE_COUNT; i++)
        if (own->is_own[i])
            visit(context, RULE_TAGS + i, rule_at(&own->rules, i));
}

/* Most bodies have nothing, and this finds that out ten times as fast as going through the fields. */
ALWAYS_INLINE bool is_bare(const struct bodies *bodies, uint32_t place, uint32_t tables) {
    struct weight weight = bodies->weight[place];
    bool bare = weight.mass == DEFAULT_WEIGHT.mass && weight.groups == DEFAULT_WEIGHT.groups &&
                weight.pushed_by == DEFAULT_WEIGHT.pushed_by && !bodies->rule_set[place] &&
                is_same_motion(&bodies->motion[place], &(struct motion){.grace_left = 0});
#define AND_ZERO(type, name, ...) &&!bodies->marks[place].name
    bare = bare MARK_FIELDS(AND_ZERO);
    for (int table = 0; bare && tables; table++, tables >>= 1)
        bare = !(tables & 1) || !cold_row(&bodies->cold[table], place);
    return bare;
}

uint32_t vxsi_next_to_pack(const struct bodies *bodies, uint32_t place) {
    uint32_t tables = 0;
    for (int table = 0; table < COLD_COUNT; table++)
        tables |= (uint32_t)(bodies->cold[table].row_count > 0) << table;
    while (place < bodies->count && is_bare(bodies, place, tables))
        place++;
    return place;
}

void vxsi_pack_body(const vxs_world *world, uint32_t place, bool with_cells, pair_visitor *visit,
                    void *context) {
    EACH_PART(part) {
        const uint8_t *bytes = bytes_of(world, part, place);
        if (bytes)
            pack_part(part, bytes, visit, context);
        else if (part->home == IN_RULE_SET)
            pack_rules(world, world->bodies.rule_set[place], visit, context);
        else if (part->home == IN_HULL)
            vxsi_pack_hull(row_of(world, HULLS, place), with_cells, visit, context);
    }
}

/* ---- Unpacking ---- */

static bool is_whole(double number, double end) {
    return number >= 0 && number < end && number == (uint32_t)number;
}

vxs_status vxsi_unpack_fields(struct fields fields, void *owner, struct pack *pack) {
    for (; pack->count > 0 && is_whole(tagged_in(*pack, 0).tag, fields.count);
         pack->count--, pack->pairs += sizeof(struct tagged)) {
        struct tagged number = tagged_in(*pack, 0);
        const struct field *field = &fields.list[(uint32_t)number.tag];
        REQUIRE(vxsi_fits_field(field, number.value), VXS_BAD_VALUE);
        vxsi_set_field(field, owner, number.value);
    }
    return VXS_OK;
}

/* Takes the pairs of one part off the front of a pack. */
static struct pack split_off(struct pack *pack, const struct part *part) {
    double end = part + 1 < parts + COUNT_OF(parts) ? part[1].first_tag : DBL_MAX;
    struct pack own = {pack->pairs, 0};
    while (own.count < pack->count && tagged_in(*pack, own.count).tag < end)
        own.count++;
    if (own.count > 0)
        *pack = (struct pack){pack->pairs + own.count * sizeof(struct tagged), pack->count - own.count};
    return own;
}

static bool has_count(const struct part *part, struct pack own) {
    return own.count > 0 && tagged_in(own, 0).tag == part->first_tag;
}

/* 0 when it gets no row. */
static size_t row_size(const struct part *part, struct pack own, uint32_t traits) {
    uint32_t items = has_count(part, own) ? (uint32_t)tagged_in(own, 0).value : 0;
    return own.count > 0 ? part->head_size + (size_t)items * part->item_size
                         : size_required(part->index, traits);
}

/* The field that a tag names, and how far into the part its structure lies. NULL for an unknown tag. */
static const struct field *field_of(const struct part *part, uint32_t tag, size_t *offset) {
    uint32_t index = tag - part->first_tag;
    *offset = 0;
    if (part->home == IN_RULE_SET)
        return index < RULE_COUNT ? &vxsi_rule_fields.list[index] : NULL;
    if (index < FIRST_ITEM || part->item.count == 0)
        return index - 1 < part->head.count ? &part->head.list[index - 1] : NULL;
    index -= FIRST_ITEM;
    *offset = part->head_size + (size_t)(index / part->item.count) * part->item_size;
    return index / part->item.count < part->most_items ? &part->item.list[index % part->item.count] : NULL;
}

static vxs_status check_part(const struct part *part, struct pack own) {
    bool is_list = part->item_size > 0 && has_count(part, own);
    REQUIRE(!is_list || is_whole(tagged_in(own, 0).value, part->most_items + 1.0), VXS_BAD_VALUE);
    for (uint32_t i = is_list; i < own.count; i++) {
        struct tagged number = tagged_in(own, i);
        size_t offset;
        const struct field *field = field_of(part, (uint32_t)number.tag, &offset);
        REQUIRE(field, VXS_NEWER_DATA);
        if (part->home == IN_RULE_SET) {
            REQUIRE(field->offset > offsetof(vxs_rules, tick_duration), VXS_WORLD_RULE);
            REQUIRE(vxsi_fits_field(field, number.value), VXS_BAD_RULE);
        } else {
            REQUIRE(vxsi_fits_field(field, number.value) && offset + field->offset < row_size(part, own, 0),
                    VXS_BAD_VALUE);
        }
    }
    return VXS_OK;
}

vxs_status vxsi_check_pack(const vxs_world *world, struct pack pack, uint32_t traits, uint64_t *words) {
    for (uint32_t i = 0; i < pack.count; i++)
        REQUIRE(is_whole(tagged_in(pack, i).tag, UINT32_MAX) &&
                    (i == 0 || tagged_in(pack, i - 1).tag < tagged_in(pack, i).tag),
                VXS_BAD_STORED_LAYOUT);
    EACH_PART_OF(part, pack, traits) {
        struct pack own = split_off(&pack, part);
        TRY(part->home == IN_HULL ? vxsi_check_hull(world, own, traits, &words[HULLS])
                                  : check_part(part, own));
        size_t size = part->home == IN_TABLE ? row_size(part, own, traits) : 0;
        if (size > 0)
            words[part->index] += words_for_row(size);
    }
    return VXS_OK;
}

vxs_status vxsi_hold_packed_rules(vxs_world *world, struct pack pack, uint32_t *set) {
    vxs_rules own;
    bool has_any = false;
    for (uint32_t i = 0; i < pack.count; i++) {
        uint32_t rule = (uint32_t)tagged_in(pack, i).tag - RULE_TAGS;
        if (rule >= RULE_COUNT)
            continue;
        if (!has_any)
            own = vxs_inherited_rules();
        has_any = true;
        set_rule_at(&own, rule, tagged_in(pack, i).value);
    }
    *set = 0;
    return has_any ? vxsi_hold_rule_set(world, &own, set) : VXS_OK;
}

void vxsi_unpack_body(vxs_world *world, uint32_t place, struct pack pack) {
    struct bodies *bodies = &world->bodies;
    bodies->weight[place] = DEFAULT_WEIGHT;
    bodies->marks[place] = (struct marks){.teleports = 0};
    bodies->motion[place] = (struct motion){.grace_left = 0};
    EACH_PART_OF(part, pack, bodies->traits[place]) {
        struct pack own = split_off(&pack, part);
        if (part->home == IN_HULL)
            vxsi_unpack_hull(world, place, own);
        if (part->home == IN_TABLE)
            vxsi_put_cold_row(&bodies->cold[part->index], place, row_size(part, own, bodies->traits[place]));
        uint8_t *bytes = own.count > 0 || part->home == IN_TABLE ? bytes_of(world, part, place) : NULL;
        if (bytes && part->home == IN_TABLE)
            vxsi_reset_fields(part->head, bytes);
        for (uint32_t i = has_count(part, own); bytes && i < own.count; i++) {
            size_t offset;
            const struct field *field = field_of(part, (uint32_t)tagged_in(own, i).tag, &offset);
            vxsi_set_field(field, bytes + offset, tagged_in(own, i).value + 0.0);
        }
    }
}

/* ---- The public calls ---- */

struct numbers {
    double *list;
    uint32_t count, capacity;
};

static void list_pair(void *context, uint32_t tag, double value) {
    struct numbers *numbers = context;
    numbers->count += 2;
    if (numbers->count <= numbers->capacity)
        memcpy(&numbers->list[numbers->count - 2], &(struct tagged){tag, value}, sizeof(struct tagged));
}

vxs_status vxs_body_pack(vxs_world *world, vxs_body_id id, double *numbers, uint32_t capacity,
                         uint32_t *count) {
    REQUIRE(count && (numbers || capacity == 0), VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    struct numbers packed = {.capacity = capacity};
    packed.list = numbers;
    vxsi_pack_body(world, place, false, list_pair, &packed);
    *count = packed.count;
    return *count <= capacity ? VXS_OK : VXS_BUFFER_TOO_SMALL;
}

vxs_status vxs_body_unpack(vxs_world *world, vxs_body_id id, const double *numbers, uint32_t count) {
    REQUIRE(numbers || count == 0, VXS_NULL_ARGUMENT);
    REQUIRE(count % 2 == 0, VXS_BAD_STORED_LAYOUT);
    uint32_t place;
    uint32_t rule_set;
    TRY(vxsi_find_body(world, id, &place));
    struct bodies *bodies = &world->bodies;
    struct pack pack = {(const uint8_t *)numbers, count / 2};
    uint64_t words[COLD_COUNT] = {0};
    TRY(vxsi_check_pack(world, pack, bodies->traits[place], words));
    for (int table = 0; table < COLD_COUNT; table++)
        TRY(vxsi_reserve_cold(&bodies->cold[table], &world->memory, place + 1, words[table]));
    TRY(vxsi_hold_packed_rules(world, pack, &rule_set));

    if (words[SEATS] > 0 || row_of(world, SEATS, place))
        distrust_riders(world);
    for (int table = 0; table < COLD_COUNT; table++)
        if (table != HULLS)
            vxsi_put_cold_row(&bodies->cold[table], place, 0);
    vxsi_release_rule_set(world, bodies->rule_set[place]);
    bodies->rule_set[place] = rule_set;
    vxsi_unpack_body(world, place, pack);
    vxsi_size_player(world, place);
    vxsi_note_changed_body(world, place);
    return VXS_OK;
}

vxs_status vxs_bodies_to_pack(vxs_world *world, const vxs_body_id **ids, uint32_t *count) {
    REQUIRE(world && ids && count, VXS_NULL_ARGUMENT);
    vxs_body_id *found = vxsi_room_for_ids(world);
    *count = 0;
    for (uint32_t place = 0; (place = vxsi_next_to_pack(&world->bodies, place)) < world->bodies.count;
         place++)
        found[(*count)++] = world->bodies.id[place];
    vxsi_sort_ids(found, *count);
    *ids = found;
    return VXS_OK;
}
