#include "room.h"
#include "../collide/escape.h"
#include "../collide/sweep.h"

static void take_stance(struct tick *tick, uint32_t stance) {
    tick->body->stance = stance;
    tick->body->height = vxsi_stance_height(tick->rules, stance);
    set_collider_height(tick->collider, tick->body->height);
}

/* Only the space that it would gain must be free. */
static bool try_stance(struct tick *tick, uint32_t stance) {
    const struct body *body = tick->body;
    double height = vxsi_stance_height(tick->rules, stance);
    vxs_box added = box_moved(standing_outline(body->width, height), body->feet);
    added.min.y += body->height - 2 * TOUCH;
    if (height > body->height + TOUCH && !is(tick, VXS_TRAIT_NO_CLIP) &&
        vxsi_overlaps_solid(tick->collider, &added))
        return false;
    take_stance(tick, stance);
    return true;
}

void vxsi_change_stance(struct tick *tick) {
    const struct intent *intent = tick->intent;
    bool may_crouch = tick->rules->sneak_height > 0;
    uint32_t wanted = VXS_STANCE_UPRIGHT;
    if (intent->controls && intent->controls->crawl)
        wanted = VXS_STANCE_CRAWLING;
    else if (may_crouch && holds(tick, VXS_BUTTON_HOLD) &&
             !flies_freely(tick->body->traits, intent->buttons, false))
        wanted = VXS_STANCE_CROUCHING;
    if (wanted != tick->body->stance && !try_stance(tick, wanted) && may_crouch)
        try_stance(tick, VXS_STANCE_CROUCHING);
}

static bool duck(struct tick *tick, uint32_t stance) {
    const struct body *body = tick->body;
    vxs_box box =
        box_moved(standing_outline(body->width, vxsi_stance_height(tick->rules, stance)), body->feet);
    if (!is(tick, VXS_TRAIT_PLAYER) || vxsi_overlaps_solid(tick->collider, &box))
        return false;
    take_stance(tick, stance);
    return true;
}

bool vxsi_make_room(struct tick *tick) {
    const struct collider *collider = tick->collider;
    double reach = tick->rules->escape_reach;
    vxs_vec3 feet = tick->body->feet;
    vxs_box box = collider_box(collider, &feet);
    /* What a missing chunk holds is not known yet, so nobody is thrown out of one. */
    if (reach == 0 || !vxsi_overlaps_blocks(collider->terrain, &box) ||
        vxsi_is_in_missing_chunk(collider->terrain, &box))
        return false;
    if (!vxsi_escape_upwards(collider, &feet, lesser(reach, tick->rules->step_height)) &&
        !duck(tick, VXS_STANCE_CROUCHING) && !duck(tick, VXS_STANCE_CRAWLING) &&
        !vxsi_escape(collider, &feet, reach))
        return false;
    tick->carried = vec_add(tick->carried, vec_sub(feet, tick->body->feet));
    tick->body->feet = feet;
    tick->far_from_edges = false;
    return true;
}
