#include "rules.h"

#define DEFAULT(type, name, value, ...) value,
const vxs_rules vxsi_default_rules = {VXS_RULES(DEFAULT)};

#define OWNER vxs_rules
static const struct field fields[] = {VXS_RULES(DESCRIBE)};
const struct fields vxsi_rule_fields = FIELDS_OF(fields);

vxs_rules vxs_default_rules(void) {
    return vxsi_default_rules;
}

vxs_rules vxs_classic_rules(void) {
    vxs_rules rules = vxsi_default_rules;
#define SET(name, value) rules.name = value;
    VXS_CLASSIC_RULES(SET)
    return rules;
}

vxs_rules vxs_inherited_rules(void) {
    vxs_rules rules;
    for (uint32_t i = 0; i < RULE_COUNT; i++)
        set_rule_at(&rules, i, NAN);
    return rules;
}

int32_t vxs_first_bad_rule(const vxs_rules *rules) {
    return rules ? vxsi_first_bad_field(vxsi_rule_fields, rules) : -1;
}

vxs_status vxsi_match_tick(vxs_rules *rules, const vxs_rules *before) {
    if (fabs(rules->tick_rate * rules->tick_duration - 1) <= 1e-9)
        return VXS_OK;
    if (rules->tick_duration == before->tick_duration)
        rules->tick_duration = 1 / rules->tick_rate;
    else if (rules->tick_rate == before->tick_rate)
        rules->tick_rate = 1 / rules->tick_duration;
    else
        return VXS_BAD_TICK_RATE;
    return VXS_OK;
}

double vxsi_stance_height(const vxs_rules *rules, uint32_t stance) {
    if (stance == VXS_STANCE_CRAWLING)
        return lesser(rules->player_height, rules->crawl_height);
    if (stance == VXS_STANCE_CROUCHING && rules->sneak_height > 0)
        return clamp(rules->sneak_height, VXS_MIN_BODY_SIZE, rules->player_height);
    return rules->player_height;
}

/* Eyes that are left at their default stay in the head of a player of any height. */
double vxsi_eye_height(const vxs_rules *rules, bool crouches) {
    const vxs_rules *usual = &vxsi_default_rules;
    double eyes = crouches ? rules->sneak_eye_height : rules->player_eye_height;
    bool is_usual = eyes == (crouches ? usual->sneak_eye_height : usual->player_eye_height);
    return is_usual ? eyes * (rules->player_height / usual->player_height) : eyes;
}
