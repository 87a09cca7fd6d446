#include "table.h"
#include "grid.h"

#define COLUMN_SIZE(type, name) sizeof(type),
const uint8_t vxsi_column_sizes[COLUMN_COUNT] = {BODY_COLUMNS(COLUMN_SIZE)};

static size_t column_offset(uint32_t column, uint32_t capacity) {
    size_t offset = 0;
    for (uint32_t before = 0; before < column; before++)
        offset += vxsi_column_sizes[before];
    return offset * capacity;
}

uint8_t *vxsi_column(const struct bodies *bodies, uint32_t column) {
    switch (column) {
#define COLUMN_CASE(type, name)                                                                              \
    case COLUMN_##name:                                                                                      \
        return (uint8_t *)bodies->name;
        BODY_COLUMNS(COLUMN_CASE)
    default:
        return NULL;
    }
}

void vxsi_prefetch_columns(const struct bodies *bodies, uint32_t columns, uint32_t first, uint32_t end) {
    for (; columns && first < end; columns &= columns - 1) {
        size_t size = vxsi_column_sizes[lowest_bit(columns)];
        prefetch(vxsi_column(bodies, (uint32_t)lowest_bit(columns)) + first * size, (end - first) * size);
    }
}

/* Keeps the index at most seven eighths full. */
static uint32_t index_bits(uint32_t capacity) {
    uint32_t bits = 1;
    while (7U << bits < 8 * capacity)
        bits++;
    return bits;
}

static uint32_t index_mask(const struct bodies *bodies) {
    return UINT32_MAX >> bodies->by_id_shift;
}

static size_t storage_size(uint32_t capacity) {
    if (capacity == 0)
        return 0;
    return column_offset(COLUMN_COUNT, capacity) + (sizeof(uint32_t) << index_bits(capacity)) +
           vxsi_grid_size(capacity);
}

ALWAYS_INLINE uint32_t id_at(const void *ids, uint32_t place) {
    uint32_t id;
    memcpy(&id, (const uint8_t *)ids + place * sizeof id, sizeof id);
    return id;
}

ALWAYS_INLINE uint32_t home_of_id(const struct bodies *bodies, vxs_body_id id) {
    return id * 0x9E3779B9U >> bodies->by_id_shift;
}

/* The slot that holds this id's place, or the free one where it would go. */
static uint32_t *index_slot(const struct bodies *bodies, const void *ids, vxs_body_id id) {
    uint32_t slot = home_of_id(bodies, id);
    while (bodies->by_id[slot] != NO_BODY && id_at(ids, bodies->by_id[slot]) != id)
        slot = (slot + 1) & index_mask(bodies);
    return &bodies->by_id[slot];
}

bool vxsi_index_ids(struct bodies *bodies, const void *ids, uint32_t count) {
    memset(bodies->by_id, 0xFF, (index_mask(bodies) + 1) * sizeof *bodies->by_id);
    for (uint32_t place = 0; place < count; place++) {
        uint32_t *slot = index_slot(bodies, ids, id_at(ids, place));
        if (*slot != NO_BODY)
            return false;
        *slot = place;
    }
    return true;
}

vxs_status vxsi_reserve_bodies(struct bodies *bodies, struct memory *memory, uint32_t count) {
    REQUIRE(count <= VXS_MAX_BODIES, VXS_TOO_MANY_BODIES);
    if (count <= bodies->capacity)
        return VXS_OK;

    /* Small steps keep the waste small. A multiple of 8 keeps every column aligned. */
    uint32_t capacity = (count + count / 48 + 7) & ~7U;
    uint8_t *storage =
        vxsi_resize(memory, bodies->position, storage_size(bodies->capacity), storage_size(capacity));
    REQUIRE(storage, memory->failure);
    for (uint32_t column = COLUMN_COUNT; column-- > 1;)
        memmove(storage + column_offset(column, capacity), storage + column_offset(column, bodies->capacity),
                (size_t)vxsi_column_sizes[column] * bodies->count);

#define POINT_AT_COLUMN(type, name)                                                                          \
    bodies->name = (void *)storage;                                                                          \
    storage += sizeof(type) * capacity;
    BODY_COLUMNS(POINT_AT_COLUMN)
    bodies->capacity = capacity;
    bodies->by_id = (void *)storage;
    bodies->by_id_shift = 32 - index_bits(capacity);
    bodies->scratch = bodies->by_id + index_mask(bodies) + 1;
    vxsi_index_ids(bodies, bodies->id, bodies->count);
    return VXS_OK;
}

void vxsi_free_bodies(struct bodies *bodies, struct memory *memory) {
    for (int table = 0; table < COLD_COUNT; table++)
        vxsi_free_cold(&bodies->cold[table], memory);
    vxsi_free(memory, bodies->position, storage_size(bodies->capacity));
}

uint32_t vxsi_place_of(const struct bodies *bodies, vxs_body_id id) {
    uint32_t place = *index_slot(bodies, bodies->id, id);
    return place < bodies->count ? place : NO_BODY;
}

uint32_t vxsi_append_body(struct bodies *bodies, vxs_body_id id) {
    uint32_t place = bodies->count++;
#define CLEAR(type, name) memset(&bodies->name[place], 0, sizeof(type));
    BODY_COLUMNS(CLEAR)
    bodies->id[place] = id;
    bodies->weight[place] = DEFAULT_WEIGHT;
    *index_slot(bodies, bodies->id, id) = place;
    return place;
}

static void drop_from_index(struct bodies *bodies, vxs_body_id id) {
    uint32_t *index = bodies->by_id;
    uint32_t mask = index_mask(bodies);
    uint32_t gap = (uint32_t)(index_slot(bodies, bodies->id, id) - index);
    for (uint32_t slot = (gap + 1) & mask; index[slot] != NO_BODY; slot = (slot + 1) & mask) {
        if (((slot - home_of_id(bodies, bodies->id[index[slot]])) & mask) >= ((slot - gap) & mask)) {
            index[gap] = index[slot];
            gap = slot;
        }
    }
    index[gap] = NO_BODY;
}

void vxsi_delete_body(struct bodies *bodies, uint32_t place) {
    uint32_t last = --bodies->count;
    drop_from_index(bodies, bodies->id[place]);
    for (int table = 0; table < COLD_COUNT; table++) {
        vxsi_put_cold_row(&bodies->cold[table], place, 0);
        vxsi_move_cold_row(&bodies->cold[table], last, place);
    }
    if (place == last)
        return;
    uint32_t *slot = index_slot(bodies, bodies->id, bodies->id[last]);
#define MOVE(type, name) bodies->name[place] = bodies->name[last];
    BODY_COLUMNS(MOVE)
    /* An id that was overwritten in the open arrays is not found, and its slot must not stay taken. */
    if (*slot == last)
        *slot = place;
    else
        vxsi_index_ids(bodies, bodies->id, last);
}
