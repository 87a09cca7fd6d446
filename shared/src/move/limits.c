#include "limits.h"

double vxsi_cut_at_bound(double min, double from, double distance, double *velocity) {
    double end = from + distance;
    if (!(end <= min && distance < 0) && !(end >= MAX_FEET && distance > 0))
        return distance;
    *velocity = 0;
    return clamp(end, min, MAX_FEET) - from;
}
