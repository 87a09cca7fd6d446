/* The bodies and the tick, as both snapshots and saves hold them. */
#ifndef VXS_STORE_SNAPSHOT_H
#define VXS_STORE_SNAPSHOT_H

#include "older.h"
#include "pack.h"

/* A save has the public arrays, and a snapshot also the generations, which follow them. */
enum { SAVE_COLUMNS = PUBLIC_COLUMN_COUNT, SNAPSHOT_COLUMNS = COLUMN_generation + 1 };

/* Bytes that were checked. */
struct stored_bodies {
    uint64_t tick;
    uint32_t count, next_id, platforms, farewells;
    uint32_t column_count;
    const uint8_t *columns[SNAPSHOT_COLUMNS];
    struct reader packs, farewell_packs;
    uint64_t words[COLD_COUNT];
};

/* These are the last sections in both formats. */
void vxsi_write_body_sections(struct writer *writer, vxs_world *world);
/* The first `columns` of them. They are the last thing in both formats. */
void vxsi_write_bodies(struct writer *writer, const vxs_world *world, uint32_t columns);
/* Checks all but that the ids differ. */
vxs_status vxsi_check_bodies(struct stored *bytes, const vxs_world *world, uint32_t columns,
                             struct stored_bodies *stored);
vxs_status vxsi_adopt_bodies(vxs_world *world, const struct stored_bodies *stored);

#endif
