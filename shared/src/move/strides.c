#include "strides.h"

/* Whether it has come into something that it did not sense when the tick began. */
static bool senses_more(const struct tick *tick, vxs_vec3 feet) {
    const struct senses *before = &tick->senses;
    struct senses now = vxsi_senses_at(tick->collider, tick->rules, feet, tick->body->height);
    return (now.in_water && !before->in_water) || now.slowdown < before->slowdown ||
           (now.climbing && !before->climbing && !tick->flies) ||
           (!is_zero(now.flow) && is_zero(before->flow));
}

/* An escape or the rounding of strides may have brought it nearer to the bounds than its move was cut for. */
static void move_piece(const struct tick *tick, vxs_vec3 from, vxs_vec3 piece, struct sweep *move) {
    double unused;
    if (!is_far_from_bounds(&from)) {
        piece.x = vxsi_cut_at_bound(MIN_FEET, from.x, piece.x, &unused);
        piece.z = vxsi_cut_at_bound(MIN_FEET, from.z, piece.z, &unused);
    }
    move_collider(tick->collider, &from, &piece, move);
}

int32_t vxsi_strides_in(const vxs_rules *rules, double width, vxs_vec3 delta) {
    if (is_one_stride(rules, width, delta))
        return 1;
    double longest = longest_stride_of(rules);
    double sideways = greater(fabs(delta.x), fabs(delta.z));
    return -floor_to_int(
        -greater(sideways / clamp(width, SHORTEST_STRIDE, longest), fabs(delta.y) / longest));
}

/* It ends early where there is something new to sense, which the next tick then does. */
static struct sweep stride(const struct tick *tick, vxs_vec3 from, vxs_vec3 delta) {
    int32_t count = vxsi_strides_in(tick->rules, tick->body->width, delta);
    vxs_vec3 piece = count > 1 ? (vxs_vec3){delta.x / count, delta.y / count, delta.z / count} : delta;
    struct sweep whole;
    move_piece(tick, from, piece, &whole);
    for (int32_t made = 1; made < count; made++) {
        for (int axis = X; axis <= Z; axis++)
            if (whole.blocked & blocked_on(axis))
                *axis_of(&piece, axis) = 0;
        if (is_zero(piece) || senses_more(tick, whole.at))
            break;
        struct sweep next;
        move_piece(tick, whole.at, piece, &next);
        whole = (struct sweep){next.at, vec_add(whole.applied, next.applied), whole.blocked | next.blocked,
                               .may_be_buried = whole.may_be_buried};
    }
    if (count > 1)
        whole.lowest_ledge = 0;
    return whole;
}

void vxsi_move_by(struct tick *tick, vxs_vec3 delta) {
    bool held_up = tick->senses.in_missing_chunk && !tick->flies && delta.y < 0;
    if (held_up)
        delta.y = 0;
    tick->move = stride(tick, tick->body->feet, delta);
    tick->move.blocked |= bit_if(held_up, VXS_FLAG_BLOCKED_Y);
}

static double sideways_squared(const struct sweep *move) {
    return move->applied.x * move->applied.x + move->applied.z * move->applied.z;
}

static bool try_lift(struct tick *tick, double lift) {
    if (lift + MARGIN < tick->move.lowest_ledge)
        return false;
    struct sweep up;
    move_collider(tick->collider, &tick->body->feet, &(vxs_vec3){0, lift, 0}, &up);
    struct sweep step = stride(tick, up.at, (vxs_vec3){tick->allowed.x, 0, tick->allowed.z});
    if (sideways_squared(&step) <= sideways_squared(&tick->move))
        return false;
    struct sweep drop;
    move_collider(tick->collider, &step.at, &(vxs_vec3){0, -up.applied.y, 0}, &drop);
    step.at.y = drop.at.y;
    step.applied.y = up.applied.y + drop.applied.y;
    step.blocked |= VXS_FLAG_BLOCKED_Y;
    if (step.applied.y <= TOUCH)
        return false;
    tick->move = step;
    return true;
}

/* The space in which the top of anything that it could step onto lies. */
static vxs_box way_of_step(const struct tick *tick, double high) {
    vxs_vec3 feet = tick->body->feet;
    vxs_box way =
        box_swept(collider_box(tick->collider, &feet), (vxs_vec3){tick->allowed.x, 0, tick->allowed.z});
    way.max.y = feet.y + high;
    return way;
}

/* Under a lintel the full lift is too much, so it tries the top of each thing in its way, the lowest first.
 */
static void try_ledges(struct tick *tick, double high) {
    vxs_vec3 feet = tick->body->feet;
    vxs_box way = way_of_step(tick, high);
    double top = feet.y + TOUCH;
    do
        top = vxsi_next_ledge(tick->collider, &way, top);
    while (top - feet.y < high && !try_lift(tick, top - feet.y));
}

static double lowest_ledge(const struct tick *tick, double high) {
    const struct collider *collider = tick->collider;
    double feet = tick->body->feet.y;
    vxs_box way = box_grown(way_of_step(tick, high), MARGIN);
    faces reach = mover_from(&way);
    reach.on[Y] = pair_greater(reach.on[Y], pair_of(feet + tick->body->height, -feet));
    if (cover_with_patch(collider->terrain, collider->patch, &reach, &tick->allowed) &&
        !(collider->patch->state & BLOCK_SHAPED))
        return height_of_next_cube(feet);
    return vxsi_next_ledge(tick->collider, &way, feet + TOUCH / 2) - feet;
}

void vxsi_take_step(struct tick *tick, double high) {
    double low =
        tick->senses.in_water ? lesser(high, tick->rules->low_step_height) : tick->rules->low_step_height;
    /* After several strides it is not known, and one look costs less than two lifts. */
    if (tick->move.lowest_ledge == 0 && !tick->collider->platforms)
        tick->move.lowest_ledge = lowest_ledge(tick, greater(high, low));
    if (!try_lift(tick, high) && !try_lift(tick, low) && tick->rules->steps_any_height != 0 &&
        high > tick->move.lowest_ledge)
        try_ledges(tick, high);
}
