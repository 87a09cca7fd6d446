#include "lines.h"
#include "../collide/cubes.h"

/* A step is no longer than this share of the body's width, so that its two boxes overlap. */
#define STEP_SHARE 0.85
#define SHORTEST_STEP 0.125
/* Drops add up unless so many steps lie between them. At speed they may not come to more than this. */
#define STEPS_TO_LAND 3
#define DROP_AT_SPEED 1.25
#define ROOM_TO_FALL 0.01
#define RUN_UP 0.95 /* of its width */

struct march {
    const struct build *build;
    struct cursor cursor;
    vxs_vec3 at;
    int32_t row;      /* of the floor there */
    uint32_t rows;    /* the bits of a strip from that up to the head, or 0 if they are too many */
    uint32_t on_cube; /* those bits for air above a plain cube, if it stands on the top of a cell */
    double deepest;   /* drop */
    double fallen;
    uint32_t steps_to_land;
    bool rough;
    double cost;
};

/* It gets up to a level if it can rise that far where it stands, and is then not too high to go in. */
static enum obstruction rise(struct march *march, const vxs_box *way, uint32_t seen, struct room *room) {
    const struct build *build = march->build;
    double y = march->at.y;
    if (room->floor - y <= build->jump)
        *room = vxsi_room_at(build, &march->cursor, way, y, 0, build->jump);
    if (room->unsafe)
        return DANGER;
    if (room->floor - y > build->jump)
        return WALL;
    vxs_box here = body_box(build, march->at);
    double ceiling = vxsi_room_at(build, &march->cursor, &here, y, 0, build->jump).ceiling;
    if (ceiling < room->floor + build->height - TOUCH)
        return seen & SEEN_SHAPE ? UNSURE : WALL;
    /* A low body may get under the ledge before anything makes it jump. */
    if (seen & SEEN_SHAPE && room->floor - y > build->height)
        return UNSURE;
    march->rough |= room->floor - y > build->rules->step_height;
    double head = y + build->height;
    return fits_over_ledge(build, room->floor - y, ceiling - head, room->ceiling - head) ? NOTHING : UNSURE;
}

static int32_t row_under(double y) {
    return -floor_to_int(-y) - 1;
}

/* Of the lowest cell of the strip that was just read; OPEN unless it is one plain box that covers its ground.
 */
ALWAYS_INLINE double top_of(const struct march *march, uint32_t strip, vxs_cell cell) {
    if (!(strip & KIND_SPECIAL))
        return strip & KIND_SOLID ? cell.y + 1 : -OPEN;
    const struct block *block = special_block(&march->cursor, cell.x, cell.y, cell.z);
    bool is_plain = !block->is_partial && !(block->features & BLOCK_UNUSUAL) && block->def.box_count == 1;
    return is_plain ? cell.y + block->def.boxes->max.y : OPEN;
}

/* Whether a plain floor is right under a point. */
static bool holds_up(struct march *march, double x, double y, double z) {
    vxs_cell cell = {floor_to_int(x), row_under(y), floor_to_int(z)};
    return top_of(march, strip_from(&march->cursor, cell.x, cell.y, cell.z), cell) == y;
}

/* Under an area in which the body has room at `level`. */
static struct room room_below(struct march *march, const vxs_box *area, double level) {
    if (holds_up(march, (area->min.x + area->max.x) * 0.5, level, (area->min.z + area->max.z) * 0.5))
        return (struct room){level, OPEN, false};
    struct room room = vxsi_room_at(march->build, &march->cursor, area, level, lesser(march->deepest, 1), 0);
    bool looks_deeper = room.floor < level - 1 && march->deepest > 1;
    return looks_deeper ? vxsi_room_at(march->build, &march->cursor, area, level, march->deepest, 0) : room;
}

ALWAYS_INLINE vxs_box area_under_both(const vxs_box *a, const vxs_box *b) {
    return (vxs_box){{greater(a->min.x, b->min.x), 0, greater(a->min.z, b->min.z)},
                     {lesser(a->max.x, b->max.x), 0, lesser(a->max.z, b->max.z)}};
}

/* A body jumps only once the ledge has stopped it. If it just brushes that, it must not be at the brink by
 * then. */
static bool has_run_up(struct march *march, vxs_vec3 next) {
    vxs_vec3 step = {next.x - march->at.x, 0, next.z - march->at.z};
    vxs_box here = body_box(march->build, march->at);
    vxs_box ahead =
        box_moved(here, vec_scaled(step, RUN_UP * march->build->width / greater(fabs(step.x), fabs(step.z))));
    vxs_box toes = area_under_both(&here, &ahead);
    struct room below = room_below(march, &toes, march->at.y);
    return !below.unsafe && march->at.y - below.floor <= march->deepest + TOUCH;
}

/* From the level at which it passes, to the floor at the end of the step. */
static enum obstruction come_down(struct march *march, vxs_vec3 *next) {
    const struct build *build = march->build;
    vxs_box here = body_box(build, march->at);
    vxs_box there = body_box(build, *next);
    struct room end = room_below(march, &there, next->y);
    double drop = next->y - end.floor;
    if (end.unsafe || drop > march->deepest + TOUCH)
        return DANGER;

    /* Only what is under both boxes holds it up all the way. */
    vxs_box shared = area_under_both(&here, &there);
    struct room dip = room_below(march, &shared, next->y);
    double lowest = lesser(march->at.y, end.floor);
    if (dip.floor < lowest - TOUCH || dip.unsafe) {
        if (dip.unsafe || !is_short_drop(build->rules, greater(march->at.y, end.floor) - dip.floor))
            return UNSURE;
        march->rough |= build->rules->steps_any_height == 0;
    }

    next->y = end.floor;
    if (march->steps_to_land > 0 && --march->steps_to_land == 0)
        march->fallen = 0;
    if (is_short_drop(build->rules, drop) && march->steps_to_land == 0)
        return NOTHING;
    march->rough = true;
    march->fallen += drop;
    march->steps_to_land = drop > 0 ? STEPS_TO_LAND : march->steps_to_land;
    return march->fallen > march->deepest + TOUCH ? UNSURE : NOTHING;
}

/* Most steps are through nothing but air, on a plain floor that both of their boxes rest on. */
ALWAYS_INLINE bool is_plain_step(struct march *march, vxs_vec3 next) {
    vxs_vec3 at = march->at;
    double half = march->build->width * 0.5 - TOUCH;
    int32_t row = march->row;
    if (!march->rows)
        return false;
    struct extent xs =
        extent_of(pair_add(pair_greater(both_ways(at.x), both_ways(next.x)), pair_splat(half)), 0);
    struct extent zs =
        extent_of(pair_add(pair_greater(both_ways(at.z), both_ways(next.z)), pair_splat(half)), 0);
    bool is_even = true;
    for (int32_t z = zs.first; z < zs.end; z++) {
        for (int32_t x = xs.first; x < xs.end; x++) {
            uint32_t strip = strip_from(&march->cursor, x, row, z) & march->rows;
            if (strip == march->on_cube)
                continue;
            double top =
                strip > (KIND_SOLID | KIND_SPECIAL) ? OPEN : top_of(march, strip, (vxs_cell){x, row, z});
            /* A fence may stick through a carpet. */
            if (top > at.y || (at.y < row + 0.5 && strip_from(&march->cursor, x, row - 1, z) & KIND_SPECIAL))
                return false;
            is_even &= top == at.y;
        }
    }
    return is_even ||
           (half > SHORTEST_STEP && holds_up(march, (at.x + next.x) * 0.5, at.y, (at.z + next.z) * 0.5));
}

static void stand_at(struct march *march, vxs_vec3 feet) {
    march->at = feet;
    march->row = row_under(feet.y);
    int32_t rows = 1 + floor_to_int(feet.y + march->build->height - TOUCH) - march->row;
    march->rows = rows > 16 ? 0 : first_cells(rows);
    march->on_cube = feet.y == march->row + 1 ? KIND_SOLID : UINT32_MAX;
}

static NEVER_INLINE enum obstruction take_step(struct march *march, vxs_vec3 next) {
    const struct build *build = march->build;
    double y = next.y;
    vxs_box way = box_around(body_box(build, march->at), body_box(build, next));
    struct layers layers;
    vxsi_survey(build, &march->cursor, &way, floor_to_int(y) - 1, floor_to_int(way.max.y), &layers);
    struct room room = vxsi_room_from(build, &layers, y);
    if (room.unsafe && room.floor >= y - TOUCH)
        return DANGER;
    enum obstruction obstruction = NOTHING;
    if (room.floor > y + TOUCH) {
        obstruction = rise(march, &way, layers.seen, &room);
        if (!obstruction && room.floor - y > build->rules->step_height && !has_run_up(march, next))
            obstruction = UNSURE;
        next.y = room.floor;
    }
    double level = next.y;
    obstruction = obstruction ? obstruction : come_down(march, &next);
    if (obstruction)
        return obstruction;

    struct feel feel = {0, 1};
    bool is_level = level == y && next.y == y;
    bool is_surveyed =
        next.y - SKIN > floor_to_int(y) - 1 && level + build->height <= floor_to_int(way.max.y) + 1;
    if (layers.seen & ~(uint32_t)SEEN_SHAPE || !is_surveyed) {
        way.min.y = lesser(y, next.y);
        way.max.y = level + build->height;
        feel = vxsi_feel(build, &way);
    }
    if (feel.seen & (SEEN_LIQUID | SEEN_FLOW) || (feel.seen & (SEEN_LADDER | SEEN_ODD_JUMP) && !is_level))
        return UNSURE;
    march->cost += feel.cost;
    stand_at(march, next);
    return NOTHING;
}

/* A body stops only nearly where it is sent, so it needs some room around it to come down there. */
static bool is_caught_by_rim(const struct build *build, vxs_vec3 feet) {
    vxs_box box = box_grown(body_box(build, feet), ROOM_TO_FALL);
    return vxsi_room_around(build, &box, feet.y, 0, 0).floor > feet.y + TOUCH;
}

struct stretch vxsi_march(const struct build *build, vxs_vec3 from, vxs_vec3 to, bool at_speed) {
    struct march march = {build, cursor_in(build->terrain), from,
                          .deepest = at_speed ? lesser(build->max_drop, DROP_AT_SPEED) : build->max_drop};
    uint32_t steps = steps_along((vxs_vec3){to.x - from.x, 0, to.z - from.z},
                                 clamp(build->width * STEP_SHARE, SHORTEST_STEP, LONGEST_STEP));
    struct stretch stretch = {from, .steps = 0};
    stand_at(&march, from);
    while (stretch.steps < steps && !stretch.obstruction) {
        vxs_vec3 next = point_along(from, to, ++stretch.steps, steps);
        next.y = march.at.y;
        if (march.steps_to_land == 0 && is_plain_step(&march, next)) {
            march.cost++;
            march.at = next;
        } else {
            stretch.obstruction = take_step(&march, next);
        }
        /* It ends nowhere that it might not come down to. */
        if (march.at.y >= stretch.end.y || !is_caught_by_rim(build, march.at))
            stretch.end = march.at;
    }
    if (!stretch.obstruction && !is_zero(vec_sub(stretch.end, march.at)))
        stretch.obstruction = UNSURE;
    uint32_t made = stretch.steps - (stretch.obstruction != NOTHING);
    stretch.cost = made ? march.cost / made : 1;
    stretch.leg = march.rough ? LEG_ROUGH : LEG_WALK;
    return stretch;
}
