#ifndef VXS_RULES_H
#define VXS_RULES_H

#include "base.h"

/* Replaces NULL by the defaults, and checks anything else. */
vxs_status vxsi_choose_rules(const vxs_rules **rules);
/* Checks `wanted` and copies it over `rules`, with the tick's rate and duration in agreement. */
vxs_status vxsi_change_rules(vxs_rules *rules, const vxs_rules *wanted);

ALWAYS_INLINE bool grips(const vxs_rules *rules, double slipperiness, double drag) {
    return slipperiness <= rules->gripping_slipperiness && drag < rules->coast_drag;
}

ALWAYS_INLINE double slide_keep(const vxs_rules *rules, double slipperiness, double drag, double dt) {
    return grips(rules, slipperiness, drag) ? 0 : vxsi_power(slipperiness * drag, 20 * dt);
}

#endif
