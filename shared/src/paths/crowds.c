#include "crowds.h"

#define AREA_STEPS 256.0

uint64_t vxsi_key_of_goal(const struct journey *journey) {
    vxs_vec3 goal = journey->goal;
    return 1 | (journey->target ? mix(journey->target)
                                : mix(bits_of(goal.x) + mix(bits_of(goal.y) + mix(bits_of(goal.z)))));
}

static struct crowd *crowd_of(const struct table *crowds, const struct journey *journey) {
    uint64_t goal = vxsi_key_of_goal(journey);
    struct crowd *list = crowds->rows;
    uint32_t slot = (uint32_t)(goal >> 32) % crowds->count;
    while (list[slot].goal && list[slot].goal != goal)
        slot = (slot + 1) % crowds->count;
    return &list[slot];
}

void vxsi_add_to_crowd(struct table *crowds, const struct journey *journey, double width) {
    struct crowd *crowd = crowd_of(crowds, journey);
    *crowd =
        (struct crowd){vxsi_key_of_goal(journey), crowd->area + 1 + (uint64_t)(width * width * AREA_STEPS)};
}

double vxsi_radius_of_crowd(const struct table *crowds, const struct journey *journey, double width) {
    uint64_t area = crowd_of(crowds, journey)->area;
    return area ? sqrt((double)area / (3 * AREA_STEPS)) + width * 0.5 : 0;
}
