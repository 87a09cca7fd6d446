#include "cold.h"

static uint32_t *start_of(const struct cold_table *table, uint32_t place) {
    return (uint32_t *)table->starts.rows + place;
}

static struct cold_head *word_at(const struct cold_table *table, uint32_t word) {
    return (struct cold_head *)table->words.rows + word;
}

void *vxsi_next_cold_row(const struct cold_table *table, const void *row) {
    uint32_t word = 0;
    if (row)
        word =
            (uint32_t)((const struct cold_head *)row - word_at(table, 1)) + words_for_row(size_of_row(row));
    while (word < table->words.count && word_at(table, word)->place == NO_BODY)
        word += words_for_row(word_at(table, word)->size);
    return word < table->words.count ? word_at(table, word + 1) : NULL;
}

void vxsi_tidy_cold(struct cold_table *table) {
    if (table->dropped_words <= table->words.count / 4)
        return;
    struct cold_head *const words = table->words.rows;
    uint32_t kept = 0;
    for (uint32_t word = 0; word < table->words.count;) {
        struct cold_head head = words[word];
        uint32_t end = word + words_for_row(head.size);
        if (head.place != NO_BODY) {
            *start_of(table, head.place) = kept + 1;
            /* Most rows are too short to be worth a call of memmove. */
            while (word < end)
                memmove(&words[kept++], &words[word++], sizeof head);
        }
        word = end;
    }
    table->words.count = kept;
    table->dropped_words = 0;
}

vxs_status vxsi_reserve_cold_anew(struct cold_table *table, struct memory *memory, uint32_t places,
                                  uint64_t words) {
    if (words == 0)
        return VXS_OK;
    TRY(vxsi_reserve_rows(&table->starts, memory, sizeof(uint32_t), places));
    while (table->starts.count < places)
        *start_of(table, table->starts.count++) = 0;
    REQUIRE(words <= INT32_MAX, VXS_OUT_OF_MEMORY);
    return vxsi_reserve_rows(&table->words, memory, sizeof(struct cold_head), (uint32_t)words);
}

vxs_status vxsi_reserve_cold(struct cold_table *table, struct memory *memory, uint32_t places,
                             uint64_t words) {
    if (table->words.count + words > table->words.capacity)
        vxsi_tidy_cold(table);
    else if (places <= table->starts.count)
        return VXS_OK;
    return words == 0 ? VXS_OK : vxsi_reserve_cold_anew(table, memory, places, table->words.count + words);
}

static bool fits_in_place(const void *row, size_t size) {
    return row && words_for_row(size_of_row(row)) == words_for_row(size);
}

vxs_status vxsi_reserve_cold_row(struct cold_table *table, struct memory *memory, uint32_t place,
                                 size_t size) {
    if (size == 0 || fits_in_place(cold_row(table, place), size))
        return VXS_OK;
    return vxsi_reserve_cold(table, memory, place + 1, words_for_row(size));
}

/* As vxsi_put_cold_row, but it leaves the bytes as they come. */
static void *make_row(struct cold_table *table, uint32_t place, size_t size) {
    struct cold_head *row = cold_row(table, place);
    if (row && !fits_in_place(row, size)) {
        row[-1].place = NO_BODY;
        table->dropped_words += words_for_row(row[-1].size);
        table->row_count--;
        *start_of(table, place) = 0;
        row = NULL;
    }
    if (size == 0)
        return NULL;
    if (!row) {
        *start_of(table, place) = table->words.count + 1;
        row = word_at(table, table->words.count + 1);
        table->words.count += words_for_row(size);
        table->row_count++;
    }
    row[-1] = (struct cold_head){place, (uint32_t)size};
    return row;
}

void *vxsi_put_cold_row(struct cold_table *table, uint32_t place, size_t size) {
    void *row = make_row(table, place, size);
    return row ? memset(row, 0, size) : NULL;
}

vxs_status vxsi_copy_cold_row(struct cold_table *table, struct memory *memory, uint32_t place,
                              const void *bytes, size_t size) {
    TRY(vxsi_reserve_cold_row(table, memory, place, size));
    void *row = make_row(table, place, size);
    if (row)
        memcpy(row, bytes, size);
    return VXS_OK;
}

void vxsi_move_cold_row(struct cold_table *table, uint32_t from, uint32_t to) {
    struct cold_head *row = cold_row(table, from);
    if (!row)
        return;
    row[-1].place = to;
    *start_of(table, to) = *start_of(table, from);
    *start_of(table, from) = 0;
}

void vxsi_clear_cold(struct cold_table *table) {
    if (table->row_count > 0)
        memset(table->starts.rows, 0, table->starts.count * sizeof(uint32_t));
    table->words.count = table->dropped_words = table->row_count = 0;
}

void vxsi_free_cold(struct cold_table *table, struct memory *memory) {
    vxsi_free_rows(&table->starts, memory, sizeof(uint32_t));
    vxsi_free_rows(&table->words, memory, sizeof(struct cold_head));
}
