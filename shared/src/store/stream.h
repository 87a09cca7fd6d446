/*
 * The bytes of snapshots and saves: a header with a checksum, sections of packs, and then little-endian
 * values. docs/formats.md has the layout.
 */
#ifndef VXS_STORE_STREAM_H
#define VXS_STORE_STREAM_H

#include "../base/base.h"

enum { FORMAT_VERSION = 3 };
enum section { RULE_SECTION, BLOCK_SECTION, BODY_SECTION, FAREWELL_SECTION, STREAM_SECTION, SECTION_COUNT };

/* Pairs of doubles, a tag and a value, by rising tag. They need not be aligned. */
struct pack {
    const uint8_t *pairs;
    uint32_t count;
};

struct tagged {
    double tag, value;
};

typedef void pair_visitor(void *context, uint32_t tag, double value);

ALWAYS_INLINE struct tagged tagged_in(struct pack pack, uint32_t i) {
    struct tagged found;
    memcpy(&found, pack.pairs + i * sizeof found, sizeof found);
    return found;
}

/* Counts every byte, and stores those that fit. */
struct writer {
    uint8_t *buffer;
    size_t capacity;
    uint64_t size;
    uint64_t section_at; /* where the length of the open section goes */
    uint64_t pack_at;    /* likewise for the count of the open pack */
    uint32_t owner, pair_count;
};

/* Past the end it reads zeros and remembers so. */
struct reader {
    const uint8_t *next;
    size_t left;
    bool overrun;
};

/* One that the bytes do not have is empty. */
struct sections {
    uint32_t version;
    struct reader of[SECTION_COUNT];
};

uint64_t vxsi_digest(uint64_t seed, const void *bytes, size_t size);

struct writer vxsi_begin_writing(void *buffer, size_t capacity);
void vxsi_begin_section(struct writer *writer, enum section section);
/* Pairs go to this owner from now on: a block's id, or a body's place. Without any it has no pack. */
void vxsi_begin_pack(struct writer *writer, uint32_t owner);
/* It takes the writer as a pair_visitor does. */
void vxsi_write_pair(void *context, uint32_t tag, double value);
void vxsi_end_section(struct writer *writer);
/* After the last section. */
void vxsi_end_sections(struct writer *writer);
void vxsi_write(struct writer *writer, const void *bytes, size_t size);
vxs_status vxsi_end_writing(struct writer *writer, const char *magic, size_t *size);

vxs_status vxsi_begin_reading(struct reader *reader, struct sections *sections, const char *magic,
                              const void *bytes, size_t size);
/* The section's next pack if it has this owner, and else an empty one. One that is cut short stays unread. */
struct pack vxsi_read_pack(struct reader *section, uint32_t owner);
void vxsi_read(struct reader *reader, void *target, size_t size);
/* vxs_load and vxs_restore give VXS_INVALID_DATA for every status that names a bad value. */
vxs_status vxsi_public_status(vxs_status status);

#define WRITE(writer, value) vxsi_write(writer, &(value), sizeof(value))
#define READ(reader, value) vxsi_read(reader, &(value), sizeof(value))

#endif
