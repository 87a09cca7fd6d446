#ifndef FUZZ_H
#define FUZZ_H

#include "../native/support/heap.h"
#include "../native/support/stored.h"

/* Small, so that runs are quick and the limit itself is met. */
#define FUZZ_MEMORY (1U << 18)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Tries the input as it is, and sealed, which gets it past the checksum. */
static inline int try_plain_and_sealed(const uint8_t *data, size_t size,
                                       void (*try_bytes)(const uint8_t *, size_t)) {
    try_bytes(data, size);
    if (size >= HEADER_BYTES) {
        struct bytes forged = sealed(data, size);
        try_bytes(forged.data, forged.size);
        free(forged.data);
    }
    return 0;
}

#endif
