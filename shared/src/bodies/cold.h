/*
 * A table of what only some bodies have. Its rows differ in size and lie one behind the other, so a row costs
 * only its bytes, and going through them costs nothing for the bodies without one. Their order depends on
 * history, so no result may depend on it.
 */
#ifndef VXS_BODIES_COLD_H
#define VXS_BODIES_COLD_H

#include "../base/memory.h"

#define NO_BODY UINT32_MAX

/* The word before each row. */
struct cold_head {
    uint32_t place; /* of its body, or NO_BODY once it was dropped */
    uint32_t size;  /* in bytes */
};

struct cold_table {
    struct table starts; /* by place: the word at which its row starts, or 0 */
    struct table words;
    uint32_t dropped_words, row_count;
};

/* 0 when the body has no row. */
ALWAYS_INLINE uint32_t cold_start(const struct cold_table *table, uint32_t place) {
    return place < table->starts.count ? ((const uint32_t *)table->starts.rows)[place] : 0;
}

/* NULL when the body has none. It is good until room is next made in this table. */
ALWAYS_INLINE void *cold_row(const struct cold_table *table, uint32_t place) {
    uint32_t start = cold_start(table, place);
    return start ? (struct cold_head *)table->words.rows + start : NULL;
}

ALWAYS_INLINE uint32_t place_of_row(const void *row) {
    return ((const struct cold_head *)row)[-1].place;
}

/* 0 for NULL. */
ALWAYS_INLINE uint32_t size_of_row(const void *row) {
    return row ? ((const struct cold_head *)row)[-1].size : 0;
}

/* With its head. */
ALWAYS_INLINE uint32_t words_for_row(size_t size) {
    return 1 + (uint32_t)((size + sizeof(struct cold_head) - 1) / sizeof(struct cold_head));
}

/* The first row for NULL, and NULL after the last. The one that it is given may have been dropped since. */
void *vxsi_next_cold_row(const struct cold_table *table, const void *row);

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a name */
#define EACH_ROW(type, row, table) for (type *row = NULL; (row = vxsi_next_cold_row(table, row));)

/* Makes room for so many more words, for bodies whose place is below `places`. Rows may move. */
vxs_status vxsi_reserve_cold(struct cold_table *table, struct memory *memory, uint32_t places,
                             uint64_t words);
/* Likewise, for so many words in all once the table is cleared. */
vxs_status vxsi_reserve_cold_anew(struct cold_table *table, struct memory *memory, uint32_t places,
                                  uint64_t words);
/* Likewise, for a row of this size in this place. */
vxs_status vxsi_reserve_cold_row(struct cold_table *table, struct memory *memory, uint32_t place,
                                 size_t size);
/* Replaces a body's row by one of zeros, for which there must be room. A size of 0 drops it, and gives NULL.
 */
void *vxsi_put_cold_row(struct cold_table *table, uint32_t place, size_t size);
/* Makes room and puts a copy of bytes that lie outside the table. */
vxs_status vxsi_copy_cold_row(struct cold_table *table, struct memory *memory, uint32_t place,
                              const void *bytes, size_t size);
/* After a body went to a place that has no row. It is a lower one, so this takes no memory. */
void vxsi_move_cold_row(struct cold_table *table, uint32_t from, uint32_t to);
/* Closes the gaps that dropped rows left, if they are many. Rows may move. */
void vxsi_tidy_cold(struct cold_table *table);
void vxsi_clear_cold(struct cold_table *table);
void vxsi_free_cold(struct cold_table *table, struct memory *memory);

#endif
