#include "queue.h"

vxs_status vxsi_enqueue(struct table *queue, struct memory *memory, double key, void *item) {
    if (queue->count == queue->capacity)
        TRY(vxsi_reserve_rows(queue, memory, sizeof(struct queued), 2 * queue->count + 64));
    struct queued *heap = queue->rows;
    uint32_t at = queue->count++;
    for (; at > 0 && key <= heap[(at - 1) / 2].key; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = (struct queued){key, item};
    return VXS_OK;
}

void *vxsi_dequeue(struct table *queue) {
    struct queued *heap = queue->rows;
    void *least = heap->item;
    struct queued last = heap[--queue->count];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < queue->count; at = child) {
        child += heap[child + 1].key < heap[child].key;
        if (last.key <= heap[child].key)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return least;
}
