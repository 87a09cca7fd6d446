#include "line.h"

#define STRETCH 4.0

bool vxsi_crosses(const struct line *line, const vxs_box *obstacle, struct crossing *crossing) {
    /*
     * Whether they meet is decided with TOUCH taken off, and where they meet without. On the way in it is
     * half of that, so that rounding cannot carry a box that missed into the other.
     */
    double deep_enter = 0;
    *crossing = (struct crossing){0, 1, -1};
    double latest = -DBL_MAX;
    for (int axis = X; axis <= Z; axis++) {
        double delta = along(&line->delta, axis);
        if (delta == 0) {
            if (!overlap_on(axis, &line->box, obstacle))
                return false;
            continue;
        }
        double up = along(&obstacle->min, axis) - along(&line->box.max, axis);
        double down = along(&line->box.min, axis) - along(&obstacle->max, axis);
        double gap = delta > 0 ? up : down;
        double through = delta > 0 ? -down : -up;
        deep_enter = greater(deep_enter, (gap + TOUCH / 2) / fabs(delta));
        crossing->leave = lesser(crossing->leave, (through - TOUCH) / fabs(delta));
        if (gap >= -TOUCH && gap / fabs(delta) > latest) {
            latest = gap / fabs(delta);
            crossing->axis = axis;
        }
    }
    crossing->enter = greater(0, latest);
    return deep_enter < crossing->leave;
}

uint32_t vxsi_stretches_of(const struct line *line) {
    double longest = greater(fabs(line->delta.x), greater(fabs(line->delta.y), fabs(line->delta.z)));
    return (uint32_t)(longest / STRETCH) + 1;
}

vxs_box vxsi_stretch_box(const struct line *line, uint32_t stretch, uint32_t stretches) {
    return box_around(box_moved(line->box, vec_scaled(line->delta, (double)stretch / stretches)),
                      box_moved(line->box, vec_scaled(line->delta, (double)(stretch + 1) / stretches)));
}
