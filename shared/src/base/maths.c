#include "maths.h"
#include "pair.h"

#define RADIANS_PER_DEGREE 0.017453292519943295
#define LN_2 0.6931471805599453
#define SQRT_HALF 0.7071067811865476

NEVER_INLINE void vxsi_sin_cos(double degrees, double *sine, double *cosine) {
    /* Reducing in degrees is exact, so right angles give exactly 0 and 1. */
    int32_t quarter = floor_to_int(degrees / 90 + 0.5);
    double angle = (degrees - 90.0 * quarter) * RADIANS_PER_DEGREE;
    double square = angle * angle;

    /* Taylor's series, nested; within 45 degrees eight terms reach the last bit. */
    static const double divisors[][2] = {{16 * 17, 16 * 15}, {14 * 15, 14 * 13}, {12 * 13, 12 * 11},
                                         {10 * 11, 10 * 9},  {8 * 9, 8 * 7},     {6 * 7, 6 * 5},
                                         {4 * 5, 4 * 3},     {2 * 3, 2 * 1}};
    pair series = pair_splat(1);
    for (size_t i = 0; i < COUNT_OF(divisors); i++)
        series =
            pair_sub(pair_splat(1), pair_mul(pair_div(pair_splat(square), pair_load(divisors[i])), series));
    double s = pair_first(series) * angle;
    double c = pair_second(series);

    const double turned[] = {s + 0.0, c, 0.0 - s, -c};
    *sine = turned[(uint32_t)quarter & 3U];
    *cosine = turned[((uint32_t)quarter + 1) & 3U];
}

static double logarithm(double value) {
    int halvings = 0;
    for (; value < SQRT_HALF; halvings++)
        value *= 2;
    double ratio = (value - 1) / (value + 1);
    double series = 0;
    for (int n = 23; n > 0; n -= 2)
        series = 1.0 / n + ratio * ratio * series;
    return 2 * ratio * series - halvings * LN_2;
}

static double exponential(double value) {
    if (value < -700)
        return 0;
    int32_t halvings = floor_to_int(0.5 - value / LN_2);
    double rest = value + halvings * LN_2;
    double series = 1;
    for (int n = 14; n > 0; n--)
        series = 1 + rest / n * series;
    for (; halvings > 0; halvings--)
        series *= 0.5;
    return series;
}

double vxsi_power(double base, double exponent) {
    if (exponent == 0)
        return 1;
    if (exponent == 1 || base == 0)
        return base;
    return exponential(exponent * logarithm(base));
}

vxs_status vxs_sin_cos_degrees(double degrees, double *sine, double *cosine) {
    REQUIRE(sine && cosine, VXS_NULL_ARGUMENT);
    REQUIRE(fabs(degrees) <= VXS_MAX_MAGNITUDE, VXS_BAD_YAW);
    vxsi_sin_cos(degrees, sine, cosine);
    return VXS_OK;
}

bool vxsi_arithmetic_is_exact(void) {
    /* Volatile, so that the compiler treats them as it treats a body's numbers. */
    volatile double inputs[] = {0.75, 1 + 0x1p-30, 49, -0.0, NAN};
    double fraction = inputs[0];
    double near_one = inputs[1];
    double not_a_number = inputs[4];
    return fraction + ROUNDER - ROUNDER == 1 &&  /* sums are not regrouped */
           near_one * near_one - 1 == 0x1p-29 && /* products are rounded before they are added */
           inputs[2] / 49 == 1 &&                /* a division is not made a multiplication */
           not_a_number != not_a_number &&       /* NaN is known, so that checks refuse it */
           bits_of(inputs[3] + 0.0) == 0;        /* zero keeps its sign */
}
