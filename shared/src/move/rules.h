/* The constants of movement, and the formulas that need nothing else. */
#ifndef VXS_MOVE_RULES_H
#define VXS_MOVE_RULES_H

#include "../base/fields.h"
#include "../base/maths.h"

enum { RULE_COUNT = sizeof(vxs_rules) / sizeof(double) };

extern const vxs_rules vxsi_default_rules;
extern const struct fields vxsi_rule_fields;

/* Makes the tick's rate and duration agree: the one that differs from `before` leads. */
vxs_status vxsi_match_tick(vxs_rules *rules, const vxs_rules *before);
double vxsi_eye_height(const vxs_rules *rules, bool crouches);
double vxsi_stance_height(const vxs_rules *rules, uint32_t stance);

/* By its place in VXS_RULES. */
ALWAYS_INLINE double rule_at(const vxs_rules *rules, uint32_t place) {
    return *(const double *)((const uint8_t *)rules + place * sizeof(double));
}

ALWAYS_INLINE void set_rule_at(vxs_rules *rules, uint32_t place, double value) {
    *(double *)((uint8_t *)rules + place * sizeof(double)) = value;
}

/* The share of its horizontal velocity that a body holds on to for dt seconds. */
ALWAYS_INLINE double slide_keep(const vxs_rules *rules, double slipperiness, double drag, double dt) {
    bool grips = slipperiness <= rules->gripping_slipperiness && drag < rules->coast_drag;
    return grips ? 0 : vxsi_power(slipperiness * drag, 20 * dt);
}

/* The share of a gap that an acceleration closes in one tick. */
ALWAYS_INLINE double share_of(const vxs_rules *rules, double acceleration) {
    return lesser(1, acceleration * rules->tick_duration);
}

#endif
