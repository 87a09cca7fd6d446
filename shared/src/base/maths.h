/* Sine, cosine and power from + - * / alone, because C libraries disagree in the last bit. */
#ifndef VXS_MATHS_H
#define VXS_MATHS_H

#include "base.h"

void vxsi_sin_cos(double degrees, double *sine, double *cosine);
/* For a base from 0 to 1 and an exponent that is not negative. */
double vxsi_power(double base, double exponent);
/* False when the compiler was allowed to change results. */
bool vxsi_arithmetic_is_exact(void);

#endif
