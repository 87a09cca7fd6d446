#include "stream.h"

struct header {
    struct format format;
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
    for (; left >= sizeof lanes; left -= sizeof lanes, next += sizeof lanes)
        for (size_t lane = 0; lane < COUNT_OF(lanes); lane++)
            lanes[lane] = stir(lanes[lane], next + 8 * lane);
    uint8_t tail[sizeof lanes] = {0};
    memcpy(tail, next, left);
    uint64_t digest = size;
    for (size_t lane = 0; lane < COUNT_OF(lanes); lane++)
        digest = mix(digest + stir(lanes[lane], tail + 8 * lane));
    return digest;
}

struct writer vxsi_begin_writing(void *buffer, size_t capacity) {
    return (struct writer){buffer, buffer ? capacity : 0, sizeof(struct header)};
}

SELDOM void vxsi_write(struct writer *writer, const void *bytes, size_t size) {
    if (writer->size + size <= writer->capacity)
        memcpy(writer->buffer + writer->size, bytes, size);
    writer->size += size;
}

SELDOM vxs_status vxsi_end_writing(struct writer *writer, struct format format, size_t *size) {
    *size = (size_t)writer->size;
    REQUIRE(*size == writer->size, VXS_OUT_OF_MEMORY);
    REQUIRE(*size <= writer->capacity, VXS_BUFFER_TOO_SMALL);
    struct header header = {format, writer->size, 0};
    header.checksum = vxsi_digest(0, writer->buffer + sizeof header, *size - sizeof header);
    memcpy(writer->buffer, &header, sizeof header);
    return VXS_OK;
}

SELDOM vxs_status vxsi_begin_reading(struct reader *reader, struct format format, const void *bytes,
                                     size_t size) {
    REQUIRE(bytes, VXS_NULL_ARGUMENT);
    REQUIRE(memcmp(bytes, format.magic, size < sizeof format.magic ? size : sizeof format.magic) == 0,
            VXS_FOREIGN_DATA);
    *reader = (struct reader){bytes, size, false};
    struct header header;
    READ(reader, header);
    REQUIRE(!reader->overrun, VXS_TRUNCATED_DATA);
    REQUIRE(header.format.version <= format.version, VXS_NEWER_DATA);
    REQUIRE(header.size <= size, VXS_TRUNCATED_DATA);
    REQUIRE(header.format.version > 0 && header.size == size &&
                header.checksum == vxsi_digest(0, reader->next, reader->left),
            VXS_DAMAGED_DATA);
    return VXS_OK;
}

SELDOM void vxsi_read(struct reader *reader, void *target, size_t size) {
    if (size > reader->left) {
        reader->overrun = true;
        memset(target, 0, size);
        return;
    }
    memcpy(target, reader->next, size);
    reader->next += size;
    reader->left -= size;
}
