/* Seeded chance. */
#ifndef DICE_H
#define DICE_H

#include "check.h"

extern uint64_t dice_state;

static inline uint32_t roll(void) {
    dice_state = dice_state * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (dice_state ^ dice_state >> 31) * 0x9E3779B97F4A7C15U;
    return (uint32_t)(mixed >> 32);
}

static inline uint32_t below(size_t count) {
    return roll() % (uint32_t)count;
}

static inline bool one_in(uint32_t count) {
    return below(count) == 0;
}

/* Both ends included. */
static inline int32_t whole(int32_t min, int32_t max) {
    return min + (int32_t)below((uint32_t)(max - min) + 1);
}

static inline double between(double min, double max) {
    return min + (max - min) * (roll() / 4294967296.0);
}

#define ONE_OF(...) ((const double[]){__VA_ARGS__}[below(COUNT_OF(((const double[]){__VA_ARGS__})))])

#endif
