/* A priority queue. Which of two equal keys comes first depends only on the order of the calls. */
#ifndef VXS_PATHS_QUEUE_H
#define VXS_PATHS_QUEUE_H

#include "../base/memory.h"

struct queued {
    double key;
    void *item;
};

vxs_status vxsi_enqueue(struct table *queue, struct memory *memory, double key, void *item);
/* The item with the least key. There must be one. */
void *vxsi_dequeue(struct table *queue);

static inline double least_key(const struct table *queue) {
    return queue->count > 0 ? ((const struct queued *)queue->rows)->key : DBL_MAX;
}

#endif
