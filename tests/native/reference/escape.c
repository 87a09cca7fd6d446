/* A body that is in a block ducks, or goes to a free place nearby. */
#include "tick.h"

struct escape {
    const struct tick *t;
    vxs_box outline;
    vxs_vec3 from, best;
    double best_squared;
};

static bool try_place(struct escape *e, vxs_vec3 at) {
    vxs_vec3 way = minus(at, e->from);
    double squared = way.x * way.x + way.y * way.y + way.z * way.z;
    if (squared >= e->best_squared || overlaps_solid(e->t->world, placed(e->outline, at)) ||
        !is_nothing(minus(within_bounds(e->t->world, at), at)))
        return false;
    e->best = at;
    e->best_squared = squared;
    return true;
}

static bool try_line(struct escape *e, int axis, int direction, double reach) {
    double trailing = on_axis(direction > 0 ? e->outline.min : e->outline.max, axis);
    double first = floor((on_axis(e->from, axis) + trailing) * 16) + (direction > 0);
    for (int step = 0; step < reach * 16; step++)
        if (try_place(e, with_axis(e->from, axis, (first + direction * step) / 16 - trailing)))
            return true;
    return false;
}

static int stops_on(const struct escape *e, int axis, double reach, double *stops) {
    int count = 0;
    stops[count++] = on_axis(e->from, axis);
    for (int side = 0; side < 2; side++) {
        double offset = on_axis(side ? e->outline.max : e->outline.min, axis);
        double face = stops[0] + offset;
        for (int32_t border = (int32_t)floor(face - reach) + 1; border <= face + reach; border++)
            stops[count++] = border - offset;
    }
    return count;
}

static bool search(struct escape *e, double reach) {
    if (try_line(e, 1, 1, reach))
        return true;
    const int lines[][2] = {{0, 1}, {2, 1}, {0, -1}, {2, -1}, {1, -1}};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        try_line(e, lines[i][0], lines[i][1], reach);
    double stops[3][32];
    int counts[3];
    for (int axis = 0; axis < 3; axis++)
        counts[axis] = stops_on(e, axis, reach, stops[axis]);
    for (int y = counts[1] - 1; y >= 0; y--)
        for (int z = 0; z < counts[2]; z++)
            for (int x = 0; x < counts[0]; x++)
                try_place(e, (vxs_vec3){stops[0][x], stops[1][y], stops[2][z]});
    return isfinite(e->best_squared);
}

static bool ducks(struct tick *t, uint32_t stance) {
    vxs_box box = box_of(t->self);
    box.max.y = box.min.y + stance_height(t->rules, stance);
    if (!t->player || overlaps_solid(t->world, box))
        return false;
    take_stance(t, stance);
    t->self->met |= DUCKED;
    return true;
}

void make_room(struct tick *t) {
    double reach = t->rules->escape_reach;
    struct escape e = {t, outline_of(t->self), t->body->position, .best_squared = INFINITY};
    if (reach == 0 || !plain_overlaps(t->world->terrain, box_of(t->self)) ||
        plain_in_missing_chunk(t->world->terrain, box_of(t->self)))
        return;
    if (!try_line(&e, 1, 1, fmin(reach, t->rules->step_height)) &&
        (ducks(t, VXS_STANCE_CROUCHING) || ducks(t, VXS_STANCE_CRAWLING) ||
         !(search(&e, fmin(reach, 1.5)) || (reach > 1.5 && search(&e, reach)))))
        return;
    try_place(&e, move_on(t, (struct travel){.at = e.best}, clamped(minus(e.from, e.best), 1.0 / 16)).at);
    t->lift = plus(t->lift, minus(e.best, e.from));
    t->body->position = e.best;
    t->self->met |= ESCAPED;
}
