/* The fuzzer's bytes as arguments: mostly plausible ones, so that calls get past their checks. */
#ifndef INPUT_H
#define INPUT_H

#include "fuzz.h"

static struct { const uint8_t *next, *end; } input;

static inline uint8_t byte(void) {
    return input.next < input.end ? *input.next++ : 0;
}

static inline void raw(void *target, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)target)[i] = byte();
}

static inline bool flag(void) {
    return byte() & 1U;
}

static inline double number(void) {
    static const double edges[] = {-0.0, 1e-7, 0.01,     16,          1000,       -1000, 1024,  1e9,
                                   -1e9, -256, INFINITY, -29999999.5, 30000015.5, NAN,   5e-324};
    uint8_t choice = byte();
    if (choice < 240)
        return (choice < 160 ? choice : 159 - choice) / 16.0;
    double value;
    if (choice < 255)
        return edges[choice - 240];
    raw(&value, sizeof value);
    return value;
}

static inline int32_t integer(void) {
    static const int32_t edges[] = {VXS_MIN_CELL, VXS_MAX_CELL, 65535, 1000000000, INT32_MIN, INT32_MAX, -2};
    uint8_t choice = byte();
    if (choice < 248)
        return choice < 200 ? choice % 40 : 199 - choice;
    int32_t value;
    if (choice < 255)
        return edges[choice - 248];
    raw(&value, sizeof value);
    return value;
}

/* An id or a choice, of which only the first few exist. */
static inline uint32_t word(void) {
    uint8_t choice = byte();
    return choice < 160 ? choice % 2U : choice < 224 ? 2 + choice % 4U : (uint32_t)integer();
}

static inline vxs_vec3 vec(void) {
    return (vxs_vec3){number(), number(), number()};
}

static inline vxs_cell cell(void) {
    return (vxs_cell){integer(), integer(), integer()};
}

static inline vxs_box box(void) {
    return (vxs_box){vec(), vec()};
}

#endif
