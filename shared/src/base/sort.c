#include "sort.h"

#define MAX_ITEM_SIZE 256

/* Shell's sort: it is short, and quick on the nearly sorted lists that are usual here. */
ALWAYS_INLINE void shell_sort(uint8_t *first, uint32_t count, size_t size, comes_before_fn *comes_before) {
    _Alignas(double) uint8_t held[MAX_ITEM_SIZE];
    for (uint32_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : (gap / 11 * 4 + 1) | 1U;
        size_t apart = gap * size;
        for (size_t next = apart; next < count * size; next += size) {
            if (!comes_before(first + next, first + next - apart))
                continue;
            memcpy(held, first + next, size);
            size_t at = next;
            for (; at >= apart && comes_before(held, first + at - apart); at -= apart)
                memcpy(first + at, first + at - apart, size);
            memcpy(first + at, held, size);
        }
    }
}

void vxsi_sort(void *items, uint32_t count, size_t size, comes_before_fn *comes_before) {
    shell_sort(items, count, size, comes_before);
}

bool vxsi_has_lower_id(const void *a, const void *b) {
    vxs_body_id ids[2];
    memcpy(&ids[0], a, sizeof *ids);
    memcpy(&ids[1], b, sizeof *ids);
    return ids[0] < ids[1];
}

void vxsi_sort_ids(vxs_body_id *ids, uint32_t count) {
    shell_sort((uint8_t *)ids, count, sizeof *ids, vxsi_has_lower_id);
}
