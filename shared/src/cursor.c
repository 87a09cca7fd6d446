#include "cursor.h"

NEVER_INLINE void vxsi_seek(struct cursor *cursor, int32_t x, int32_t y, int32_t z) {
    const struct chunks *chunks = &cursor->world->chunks;
    *cursor =
        (struct cursor){cursor->world, x, y, z, chunk_at(chunks, x, y, z), chunk_at(chunks, x, y + 1, z)};
}
