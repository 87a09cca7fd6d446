#include "build.h"
#include "../move/move.h"

#define LONGEST_FLIGHT 4.0 /* seconds */
#define HIGHEST_JUMP 32.0
/* A jump that only just reaches a ledge has no tick in which to move onto it. */
#define JUMP_SPARE 0.01

void vxsi_measure_jump(struct build *build) {
    const vxs_rules *rules = build->rules;
    const struct terrain nothing = {.blocks = build->terrain->blocks};
    struct patch patch = {.state = 0};
    struct collider collider;
    begin_collider(&collider, &nothing, &patch, standing_outline(build->width, build->height));
    struct body body = {.velocity.x = rules->walk_speed,
                        .width = build->width,
                        .height = build->height,
                        .flags = VXS_FLAG_ON_GROUND};
    struct intent intent = {.wish.x = 1,
                            .speed = rules->walk_speed,
                            .slide_drag = build->slide_drag,
                            .buttons = VXS_BUTTON_JUMP,
                            .room_ahead = DBL_MAX};
    double apex = 0;
    memset(build->leaps, 0, sizeof build->leaps);
    for (uint32_t tick = 0;
         tick < LONGEST_FLIGHT * rules->tick_rate && body.feet.y > apex - LEAP_LEVELS * 0.5; tick++) {
        double before = body.feet.y;
        vxsi_move(&body, &intent, rules, &collider);
        intent.buttons = 0;
        apex = greater(apex, body.feet.y);
        for (int32_t level = 0; level < LEAP_LEVELS && apex > 0; level++)
            if (before >= apex - (level + 1) * 0.5)
                build->leaps[level] = body.feet.x;
    }
    build->jump = greater(rules->step_height, lesser(apex - JUMP_SPARE, HIGHEST_JUMP));
}

bool vxsi_is_same_build(const struct build *a, const struct build *b) {
    bool same = a->terrain == b->terrain && a->cells == b->cells && a->width == b->width &&
                a->height == b->height && a->slide_drag == b->slide_drag && a->max_drop == b->max_drop &&
                a->traits == b->traits && a->climbs_walls == b->climbs_walls &&
                a->opens_doors == b->opens_doors;
    for (uint32_t i = 0; same && a->rules != b->rules && i < RULE_COUNT; i++)
        same = rule_at(a->rules, i) == rule_at(b->rules, i);
    return same;
}
