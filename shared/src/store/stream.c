#include "stream.h"

#define TAG_BYTES 4
#define END_TAG "END "

static const char tags[SECTION_COUNT][TAG_BYTES + 1] = {"RULE", "BLCK", "BODY", "GONE", "STRM"};

struct header {
    char magic[TAG_BYTES];
    uint32_t version;
    uint64_t size;     /* with the header */
    uint64_t checksum; /* of what follows */
};

ALWAYS_INLINE uint64_t stir(uint64_t state, const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    state = (state ^ word) * 0x9E3779B97F4A7C15U;
    return state << 29 | state >> 35;
}

/* Finds damage, not forgery. Four lanes keep the multiplier busy. */
NEVER_INLINE uint64_t vxsi_digest(uint64_t seed, const void *bytes, size_t size) {
    uint64_t lanes[] = {seed, seed + 1, seed + 2, seed + 3};
    const uint8_t *next = bytes;
    size_t left = size;
    /* Written out, since the wasm build unrolls no loops, and the lanes would stay in memory. */
    for (; left >= sizeof lanes; left -= sizeof lanes, next += sizeof lanes) {
        lanes[0] = stir(lanes[0], next);
        lanes[1] = stir(lanes[1], next + 8);
        lanes[2] = stir(lanes[2], next + 16);
        lanes[3] = stir(lanes[3], next + 24);
    }
    uint8_t tail[sizeof lanes] = {0};
    memcpy(tail, next, left);
    uint64_t digest = size;
    for (size_t lane = 0; lane < COUNT_OF(lanes); lane++)
        digest = mix(digest + stir(lanes[lane], tail + 8 * lane));
    return digest;
}

struct writer vxsi_begin_writing(void *buffer, size_t capacity) {
    return (struct writer){
        .buffer = buffer, .capacity = buffer ? capacity : 0, .size = sizeof(struct header)};
}

void vxsi_write(struct writer *writer, const void *bytes, size_t size) {
    if (writer->size + size <= writer->capacity)
        memcpy(writer->buffer + writer->size, bytes, size);
    writer->size += size;
}

static void overwrite(const struct writer *writer, uint64_t at, const void *bytes, size_t size) {
    if (at + size <= writer->capacity)
        memcpy(writer->buffer + at, bytes, size);
}

void vxsi_begin_section(struct writer *writer, enum section section) {
    vxsi_write(writer, tags[section], TAG_BYTES);
    writer->section_at = writer->size;
    writer->size += sizeof(uint64_t);
}

void vxsi_begin_pack(struct writer *writer, uint32_t owner) {
    writer->owner = owner;
    writer->pair_count = 0;
}

void vxsi_write_pair(void *context, uint32_t tag, double value) {
    struct writer *writer = context;
    if (writer->pair_count++ == 0) {
        WRITE(writer, writer->owner);
        writer->pack_at = writer->size;
        writer->size += sizeof writer->pair_count;
    }
    overwrite(writer, writer->pack_at, &writer->pair_count, sizeof writer->pair_count);
    struct tagged tagged = {tag, value};
    WRITE(writer, tagged);
}

void vxsi_end_section(struct writer *writer) {
    uint64_t length = writer->size - writer->section_at - sizeof length;
    overwrite(writer, writer->section_at, &length, sizeof length);
}

void vxsi_end_sections(struct writer *writer) {
    vxsi_write(writer, END_TAG, TAG_BYTES);
}

struct pack vxsi_read_pack(struct reader *section, uint32_t owner) {
    uint32_t head[2]; /* the owner and the count */
    if (section->left < sizeof head)
        return (struct pack){NULL, 0};
    memcpy(head, section->next, sizeof head);
    if (head[0] != owner || head[1] > (section->left - sizeof head) / sizeof(struct tagged))
        return (struct pack){NULL, 0};
    struct pack pack = {section->next + sizeof head, head[1]};
    section->next += sizeof head + pack.count * sizeof(struct tagged);
    section->left -= sizeof head + pack.count * sizeof(struct tagged);
    return pack;
}

/* A tag that is not known comes from a later release, and holds something that this one would get wrong. */
static vxs_status read_sections(struct reader *reader, struct sections *sections) {
    for (;;) {
        char tag[TAG_BYTES];
        READ(reader, tag);
        if (memcmp(tag, END_TAG, TAG_BYTES) == 0)
            return VXS_OK;
        uint64_t length;
        READ(reader, length);
        REQUIRE(!reader->overrun && length <= reader->left, VXS_BAD_STORED_LAYOUT);
        size_t section = 0;
        while (section < SECTION_COUNT && memcmp(tag, tags[section], TAG_BYTES) != 0)
            section++;
        REQUIRE(section < SECTION_COUNT, VXS_NEWER_DATA);
        REQUIRE(!sections->of[section].next, VXS_BAD_STORED_LAYOUT);
        sections->of[section] = (struct reader){reader->next, (size_t)length, false};
        reader->next += length;
        reader->left -= (size_t)length;
    }
}

vxs_status vxsi_public_status(vxs_status status) {
    switch (status) {
    case VXS_OK:
    case VXS_NULL_ARGUMENT:
    case VXS_OUT_OF_MEMORY:
    case VXS_MEMORY_LIMIT:
    case VXS_UNSAFE_BUILD:
    case VXS_FOREIGN_DATA:
    case VXS_NEWER_DATA:
    case VXS_TRUNCATED_DATA:
    case VXS_DAMAGED_DATA:
        return status;
    default:
        return VXS_INVALID_DATA;
    }
}

vxs_status vxsi_end_writing(struct writer *writer, const char *magic, size_t *size) {
    *size = (size_t)writer->size;
    REQUIRE(*size == writer->size, VXS_OUT_OF_MEMORY);
    REQUIRE(*size <= writer->capacity, VXS_BUFFER_TOO_SMALL);
    struct header header = {.version = FORMAT_VERSION, .size = writer->size};
    memcpy(header.magic, magic, TAG_BYTES);
    header.checksum = vxsi_digest(0, writer->buffer + sizeof header, *size - sizeof header);
    memcpy(writer->buffer, &header, sizeof header);
    return VXS_OK;
}

vxs_status vxsi_begin_reading(struct reader *reader, struct sections *sections, const char *magic,
                              const void *bytes, size_t size) {
    REQUIRE(bytes, VXS_NULL_ARGUMENT);
    REQUIRE(memcmp(bytes, magic, size < TAG_BYTES ? size : TAG_BYTES) == 0, VXS_FOREIGN_DATA);
    *reader = (struct reader){bytes, size, false};
    struct header header;
    READ(reader, header);
    REQUIRE(!reader->overrun, VXS_TRUNCATED_DATA);
    REQUIRE(header.version <= FORMAT_VERSION, VXS_NEWER_DATA);
    REQUIRE(header.size <= size, VXS_TRUNCATED_DATA);
    REQUIRE(header.version > 0 && header.size == size &&
                header.checksum == vxsi_digest(0, reader->next, reader->left),
            VXS_DAMAGED_DATA);
    *sections = (struct sections){.version = header.version};
    return header.version > 1 ? read_sections(reader, sections) : VXS_OK;
}

void vxsi_read(struct reader *reader, void *target, size_t size) {
    if (size > reader->left) {
        reader->overrun = true;
        memset(target, 0, size);
        return;
    }
    memcpy(target, reader->next, size);
    reader->next += size;
    reader->left -= size;
}
