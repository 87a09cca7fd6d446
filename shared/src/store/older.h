/*
 * Opens stored bytes of any release. Version 1 has no sections. Those of version 2 hold entries by key, which
 * are rewritten here as packs, so that nothing else knows of them.
 */
#ifndef VXS_STORE_OLDER_H
#define VXS_STORE_OLDER_H

#include "../base/memory.h"
#include "stream.h"

struct stored {
    struct reader rest; /* what follows the sections */
    struct sections sections;
    struct memory memory;
    uint8_t *rewritten;
    size_t rewritten_size;
};

/* It must be closed, also after a failure. What it takes of `memory` is outside the limit. */
vxs_status vxsi_open_stored(struct stored *stored, struct memory memory, const char *magic, const void *bytes,
                            size_t size);
void vxsi_close_stored(struct stored *stored);

#endif
