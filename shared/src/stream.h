/* The bytes of snapshots and saves: a header with a checksum, then little-endian values. */
#ifndef VXS_STREAM_H
#define VXS_STREAM_H

#include "world.h"

struct format {
    char magic[4];
    uint32_t version;
};

/* Counts every byte, and stores those that fit. */
struct writer {
    uint8_t *buffer;
    size_t capacity;
    uint64_t size;
};

/* Past the end it reads zeros and remembers so. */
struct reader {
    const uint8_t *next;
    size_t left;
    bool overrun;
};

uint64_t vxsi_digest(uint64_t seed, const void *bytes, size_t size);

struct writer vxsi_begin_writing(void *buffer, size_t capacity);
void vxsi_write(struct writer *writer, const void *bytes, size_t size);
vxs_status vxsi_end_writing(struct writer *writer, struct format format, size_t *size);

vxs_status vxsi_begin_reading(struct reader *reader, struct format format, const void *bytes, size_t size);
void vxsi_read(struct reader *reader, void *target, size_t size);

#define WRITE(writer, value) vxsi_write(writer, &(value), sizeof(value))
#define READ(reader, value) vxsi_read(reader, &(value), sizeof(value))

/* snapshot.c: the tick and the first `columns` of the bodies. They are the last thing in both formats. */
void vxsi_write_bodies(struct writer *writer, vxs_world *world, uint32_t columns);
vxs_status vxsi_read_bodies(struct reader *reader, vxs_world *world, uint32_t columns);

#endif
