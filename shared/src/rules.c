#include "rules.h"

#define DEFAULT(name, value, min, max) value,
static const vxs_rules defaults = {VXS_RULES(DEFAULT)};

#define RANGE(name, value, min, max) {min, max},
static const double ranges[][2] = {VXS_RULES(RANGE)};

vxs_rules vxs_default_rules(void) {
    return defaults;
}

int32_t vxs_first_bad_rule(const vxs_rules *rules) {
    double values[COUNT_OF(ranges)];
    memcpy(values, rules ? rules : &defaults, sizeof values);
    for (int32_t i = 0; i < (int32_t)COUNT_OF(ranges); i++)
        if (!within(values[i], ranges[i][0], ranges[i][1]))
            return i;
    return -1;
}

vxs_status vxsi_choose_rules(const vxs_rules **rules) {
    if (!*rules)
        *rules = &defaults;
    return vxs_first_bad_rule(*rules) < 0 ? VXS_OK : VXS_BAD_RULE;
}

vxs_status vxsi_change_rules(vxs_rules *rules, const vxs_rules *wanted) {
    TRY(vxsi_choose_rules(&wanted));
    double rate = wanted->tick_rate;
    double duration = wanted->tick_duration;
    if (fabs(rate * duration - 1) > 1e-9) {
        if (duration == rules->tick_duration)
            duration = 1 / rate;
        else if (rate == rules->tick_rate)
            rate = 1 / duration;
        else
            return VXS_BAD_TICK_RATE;
    }
    *rules = *wanted;
    rules->tick_rate = rate;
    rules->tick_duration = duration;
    return VXS_OK;
}

vxs_status vxs_eye_height(bool crouches, const vxs_rules *rules, double *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    TRY(vxsi_choose_rules(&rules));
    *result = crouches ? rules->sneak_eye_height : rules->player_eye_height;
    return VXS_OK;
}

vxs_status vxs_slide_keep(double slipperiness, double drag, double dt, const vxs_rules *rules,
                          double *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    REQUIRE(within(slipperiness, 0, 1), VXS_BAD_SLIPPERINESS);
    REQUIRE(within(drag, 0, 1), VXS_BAD_DRAG);
    REQUIRE(within(dt, 0, 1), VXS_BAD_DT);
    TRY(vxsi_choose_rules(&rules));
    *result = slide_keep(rules, slipperiness, drag, dt);
    return VXS_OK;
}
