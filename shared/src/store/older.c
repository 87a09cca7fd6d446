#include "older.h"
#include "pack.h"

/* An entry is a u32 owner, a u16 key and a double. */
#define ENTRY_BYTES 14

/* The keys of a body that need more than a new number. */
enum {
    STOPPED = 20,
    ROUTE_COUNT = 24,
    DATA_COUNT = 29,
    FIRST_DATUM = 30,
    FIRST_TOUCH = 46,
    FIRST_TRIGGER = 54,
    FIRST_TRIGGER_CELL = 58,
    VALUE_COUNT = 71,
    FIRST_RULE = 1024,
    RULES_KNOWN = 51,
    FIRST_POINT = 2048,
    ZONE_NUMBERS = 5, /* today */
    POINT_NUMBERS = 3 * VXS_MAX_ROUTE_POINTS
};

/* By rising tag. */
static const struct {
    uint8_t key, tag;
} renumbered[] = {
    {0, WEIGHT_TAGS + 1},  {1, WEIGHT_TAGS + 2},       {2, WEIGHT_TAGS + 3},   {19, MARK_TAGS + 1},
    {13, MARK_TAGS + 2},   {3, MARK_TAGS + 3},         {14, MOTION_TAGS + 1},  {15, MOTION_TAGS + 3},
    {18, MOTION_TAGS + 4}, {16, MOTION_TAGS + 5},      {17, MOTION_TAGS + 7},  {70, MOTION_TAGS + 8},
    {4, CONTROL_TAGS + 9}, {5, CONTROL_TAGS + 10},     {6, CONTROL_TAGS + 11}, {10, SEAT_TAGS + 1},
    {11, SEAT_TAGS + 2},   {12, SEAT_TAGS + 3},        {8, SEAT_TAGS + 4},     {9, SEAT_TAGS + 5},
    {7, FLIGHT_TAGS + 1},  {STOPPED, FLIGHT_TAGS + 2}, {21, FLIGHT_TAGS + 3},  {22, DECK_TAGS + 1},
    {23, DECK_TAGS + 2}};

/* A NaN is a number that it does not have. */
struct old_body {
    double values[VALUE_COUNT], rules[RULES_KNOWN], points[POINT_NUMBERS];
};

struct entry {
    uint32_t owner;
    uint16_t key;
    double value;
};

static struct entry peek(struct reader section) {
    struct entry entry;
    READ(&section, entry.owner);
    READ(&section, entry.key);
    READ(&section, entry.value);
    return entry;
}

/* False when the next one is another's. */
static bool take_entry(struct reader *section, uint32_t owner, struct entry *entry) {
    *entry = peek(*section);
    if (section->left == 0 || entry->owner != owner)
        return false;
    section->next += ENTRY_BYTES;
    section->left -= ENTRY_BYTES;
    return true;
}

static vxs_status read_body(struct reader *section, uint32_t owner, struct old_body *body) {
    memset(body, 0xFF, sizeof *body);
    for (struct entry entry; take_entry(section, owner, &entry);) {
        REQUIRE(!isnan(entry.value), VXS_BAD_VALUE);
        if (entry.key < VALUE_COUNT)
            body->values[entry.key] = entry.key == STOPPED ? entry.value != 0 : entry.value;
        else if (entry.key >= FIRST_RULE && entry.key < FIRST_RULE + RULES_KNOWN)
            body->rules[entry.key - FIRST_RULE] = entry.value;
        else if (entry.key >= FIRST_POINT && entry.key < FIRST_POINT + POINT_NUMBERS)
            body->points[entry.key - FIRST_POINT] = entry.value;
        else
            return VXS_NEWER_DATA;
    }
    return VXS_OK;
}

static void write_numbers(struct writer *writer, uint32_t tag, const double *numbers, double count) {
    for (uint32_t i = 0; i < count; i++)
        if (!isnan(numbers[i]))
            vxsi_write_pair(writer, tag + i, numbers[i]);
}

/* Writes and gives the length of a list that ends at its first gap. */
static uint32_t write_length(struct writer *writer, uint32_t tag, const double *list, uint32_t most) {
    uint32_t length = 0;
    while (length < most && list[length] > 0)
        length++;
    if (length > 0)
        vxsi_write_pair(writer, tag, length);
    return length;
}

static void write_body(struct writer *writer, const struct old_body *body) {
    const double *values = body->values;
    for (size_t i = 0; i < COUNT_OF(renumbered); i++)
        write_numbers(writer, renumbered[i].tag, &values[renumbered[i].key], 1);
    write_numbers(writer, DATA_TAGS, &values[DATA_COUNT], 1);
    write_numbers(writer, DATA_TAGS + FIRST_ITEM, &values[FIRST_DATUM],
                  lesser(values[DATA_COUNT], VXS_MAX_DATA));
    write_numbers(writer, RULE_TAGS, body->rules, RULES_KNOWN);
    if (values[ROUTE_COUNT] > 0) {
        write_numbers(writer, ROUTE_TAGS, &values[ROUTE_COUNT], DATA_COUNT - ROUTE_COUNT);
        write_numbers(writer, ROUTE_TAGS + FIRST_ITEM, body->points,
                      lesser(3 * values[ROUTE_COUNT], POINT_NUMBERS));
    }
    uint32_t zones =
        write_length(writer, ZONE_TAGS, &values[FIRST_TRIGGER], FIRST_TRIGGER_CELL - FIRST_TRIGGER);
    for (uint32_t i = 0; i < zones; i++) {
        write_numbers(writer, ZONE_TAGS + FIRST_ITEM + ZONE_NUMBERS * i, &values[FIRST_TRIGGER + i], 1);
        write_numbers(writer, ZONE_TAGS + FIRST_ITEM + ZONE_NUMBERS * i + 1,
                      &values[FIRST_TRIGGER_CELL + 3 * i], 3);
    }
    uint32_t touches = write_length(writer, TOUCH_TAGS, &values[FIRST_TOUCH], FIRST_TRIGGER - FIRST_TOUCH);
    write_numbers(writer, TOUCH_TAGS + FIRST_ITEM, &values[FIRST_TOUCH], touches);
}

/* Constants and block properties have kept their keys as tags. */
static vxs_status rewrite_section(struct writer *writer, struct reader section, bool has_bodies) {
    REQUIRE(section.left % ENTRY_BYTES == 0, VXS_BAD_STORED_LAYOUT);
    while (section.left > 0) {
        uint32_t owner = peek(section).owner;
        vxsi_begin_pack(writer, owner);
        if (has_bodies) {
            struct old_body body;
            TRY(read_body(&section, owner, &body));
            write_body(writer, &body);
        }
        for (struct entry entry; take_entry(&section, owner, &entry);)
            vxsi_write_pair(writer, entry.key, entry.value);
    }
    return VXS_OK;
}

/* With no room in the writer, it only counts. */
static vxs_status rewrite(struct writer *writer, struct sections *sections) {
    for (int i = 0; i < SECTION_COUNT; i++) {
        size_t start = (size_t)writer->size;
        TRY(rewrite_section(writer, sections->of[i], i == BODY_SECTION));
        if (writer->buffer)
            sections->of[i] = (struct reader){writer->buffer + start, (size_t)writer->size - start, false};
    }
    return VXS_OK;
}

vxs_status vxsi_open_stored(struct stored *stored, struct memory memory, const char *magic, const void *bytes,
                            size_t size) {
    *stored = (struct stored){.memory = memory};
    stored->memory.limit = UINT64_MAX;
    TRY(vxsi_begin_reading(&stored->rest, &stored->sections, magic, bytes, size));
    if (stored->sections.version != 2)
        return VXS_OK;
    struct writer writer = {.size = 0};
    TRY(rewrite(&writer, &stored->sections));
    REQUIRE(writer.size < INT32_MAX, VXS_OUT_OF_MEMORY);
    stored->rewritten_size = (size_t)writer.size + 1;
    stored->rewritten = vxsi_allocate(&stored->memory, stored->rewritten_size);
    REQUIRE(stored->rewritten, stored->memory.failure);
    return rewrite(&(struct writer){stored->rewritten, .capacity = stored->rewritten_size},
                   &stored->sections);
}

void vxsi_close_stored(struct stored *stored) {
    vxsi_free(&stored->memory, stored->rewritten, stored->rewritten_size);
}
