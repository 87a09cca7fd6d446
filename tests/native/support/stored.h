/* Saves and snapshots as bytes. */
#ifndef STORED_H
#define STORED_H

#include "check.h"

/* A header is the format's name and version, the size and the checksum. */
enum { VERSION_AT = 4, SIZE_AT = 8, CHECKSUM_AT = 16, HEADER_BYTES = 24 };

struct bytes {
    uint8_t *data; /* the caller frees it */
    size_t size;
};

/* `store` is vxs_save or vxs_snapshot. */
struct bytes stored(vxs_world *world, vxs_status (*store)(vxs_world *, void *, size_t, size_t *));
/* A copy with the right size and checksum in its header, as a forger would make it. */
struct bytes sealed(const uint8_t *data, size_t size);
/* Fails unless all bodies are finite, and a save and a snapshot both bring back the same world. */
void check_sound(vxs_world *world);

#endif
