#include "course.h"
#include "glide.h"
#include "legs.h"

/* What flies keeps so far from floors and ceilings, where there is room. */
#define CLEARANCE 0.25
/* Metres beyond what stopped a line, up to which points are still tried. */
#define BEYOND 2.0
#define LONGEST_RUN 96U
/* Metres, for vxsi_lay_lead. */
#define SHORTEST_LEAD 10.0
#define LONGEST_LEAD 24.0

bool vxsi_lay_line(struct workspace *room, const struct build *build, const struct start *start,
                   const struct goal *goal, double range, double least_cost, struct course *course) {
    struct waypoint *end = &room->line[1];
    room->line[0].at = start->feet;
    if (course->is_careful || !(start->on_ground || moves_freely(build)) ||
        distance_between(start->feet, goal->at) > range ||
        !vxsi_approach(build, start->feet, goal, true, end, &room->work) || end->cost > least_cost + SKIN)
        return false;
    *course = (struct course){room->line, 2, true, true, .last = end->at};
    return true;
}

bool vxsi_lay_lead(struct workspace *room, const struct build *build, const struct start *start,
                   const struct goal *goal, struct course *course) {
    if (course->is_careful || !start->on_ground)
        return false;
    /* The last fifth is left for a plan that arrives. */
    double share = lesser(0.8, LONGEST_LEAD / flat_distance(start->feet, goal->at));
    vxs_vec3 to = vec_add(start->feet, vec_scaled(vec_sub(goal->at, start->feet), share));
    struct stretch stretch = vxsi_march(build, start->feet, to, true);
    room->work += stretch.steps;
    if (flat_distance(start->feet, stretch.end) < SHORTEST_LEAD ||
        stretch.cost > build->terrain->blocks->least_path_cost + SKIN)
        return false;
    room->line[0].at = start->feet;
    room->line[1] = (struct waypoint){stretch.end, stretch.cost, stretch.leg};
    *course = (struct course){room->line, 2, .reaches_goal = true, .last = stretch.end};
    return true;
}

static vxs_status add(struct workspace *room, struct waypoint point) {
    struct waypoint *added = vxsi_append_row(&room->waypoints, room->memory, sizeof point);
    REQUIRE(added, room->memory->failure);
    *added = point;
    return VXS_OK;
}

static struct waypoint *last_point(const struct workspace *room) {
    return (struct waypoint *)room->waypoints.rows + room->waypoints.count - 1;
}

vxs_status vxsi_begin_course(struct workspace *room, const struct build *build, const struct start *start) {
    double cost = start->spot->cost;
    room->waypoints.count = 0;
    TRY(add(room, (struct waypoint){start->feet, cost, LEG_WALK}));
    return add(room, (struct waypoint){point_in(build, start->spot, start->feet.y), cost, start->leg});
}

/* What moves freely keeps its height, and changes it within a column where the way on needs that. */
static vxs_status add_passage(struct workspace *room, const struct build *build, const struct spot *from,
                              const struct spot *to) {
    double low;
    double high;
    vxsi_find_passage(build, from, to, &low, &high);
    double clearance = lesser(CLEARANCE, (high - low) * 0.5);
    vxs_vec3 at = last_point(room)->at;
    double y = clamp(at.y, low + clearance, high - clearance);
    if (y != at.y)
        TRY(add(room, (struct waypoint){{at.x, y, at.z}, from->cost, LEG_GLIDE}));
    return add(room, (struct waypoint){{feet_at(to).x, y, feet_at(to).z}, to->cost, LEG_GLIDE});
}

vxs_status vxsi_add_spots(struct workspace *room, const struct build *build, const struct spot *first,
                          const struct spot *last) {
    for (const struct spot *spot = first, *next; spot != last; spot = next) {
        next = spot->visit.next;
        if (moves_freely(build)) {
            TRY(add_passage(room, build, spot, next));
            continue;
        }
        /* A diver comes up where it is, since the next column may have a roof lower down. */
        vxs_vec3 risen = {feet_at(spot).x, next->y, feet_at(spot).z};
        if (spot->visit.leg == LEG_GLIDE && next->y > spot->y + 1 &&
            block_at(build->terrain, cell_holding(risen))->def.liquid)
            TRY(add(room, (struct waypoint){risen, spot->cost, LEG_GLIDE}));
        TRY(add(room, (struct waypoint){feet_at(next), next->cost, spot->visit.leg}));
    }
    return VXS_OK;
}

vxs_status vxsi_add_ending(struct workspace *room, const struct build *build, const struct spot *last,
                           const struct goal *goal, bool reaches_goal) {
    struct waypoint end = {point_in(build, last, goal->at.y), last->cost, LEG_GLIDE};
    if (moves_freely(build))
        TRY(add(room, end));
    bool goes_on = reaches_goal && vxsi_finish(build, last, goal, true, &end);
    return goes_on && !is_zero(vec_sub(end.at, last_point(room)->at)) ? add(room, end) : VXS_OK;
}

/* ---- Straightening ---- */

static bool is_on_foot(enum leg leg) {
    return leg == LEG_WALK || leg == LEG_ROUGH;
}

static bool is_in_line(const struct waypoint *a, const struct waypoint *b, const struct waypoint *c) {
    vxs_vec3 first = vec_sub(b->at, a->at);
    vxs_vec3 second = vec_sub(c->at, b->at);
    bool is_level = b->leg == LEG_WALK || (first.y == 0 && second.y == 0);
    bool is_upright =
        first.x == 0 && first.z == 0 && second.x == 0 && second.z == 0 && first.y * second.y > 0;
    return b->leg == c->leg && (b->leg == LEG_WALK || b->leg == LEG_GLIDE) &&
           (is_upright || (is_level && first.x * second.z == first.z * second.x &&
                           first.x * second.x + first.z * second.z > 0));
}

/* The leg of a straight line that can replace the points between two, at no more cost. Sets how far it is
 * free. */
static enum leg shortcut(struct workspace *room, const struct build *build, const struct waypoint *from,
                         const struct waypoint *to, double *free) {
    *free = DBL_MAX;
    if (!is_on_foot(to->leg) && !moves_freely(build) && from->at.y != to->at.y)
        return NO_LEG;
    struct stretch stretch =
        is_on_foot(to->leg) ? vxsi_march(build, from->at, to->at, true) : vxsi_glide(build, from->at, to->at);
    room->work += stretch.steps;
    *free = distance_between(from->at, stretch.end);
    if (stretch.obstruction || fabs(stretch.end.y - to->at.y) > SKIN)
        return NO_LEG;
    double cost = 0;
    for (const struct waypoint *point = from; point < to; point++)
        cost += greater(point[0].cost, point[1].cost);
    return stretch.cost <= cost / (double)(to - from) + SKIN ? stretch.leg : NO_LEG;
}

/* About the furthest point that one leg gets to. It sets that point's leg. */
static uint32_t furthest_from(struct workspace *room, const struct build *build, struct waypoint *points,
                              uint32_t from, uint32_t count, bool is_careful) {
    enum leg first = points[from + 1].leg;
    uint32_t good = from + 1;
    while (good + 1 < count && is_in_line(&points[from], &points[good], &points[good + 1]))
        good++;
    uint32_t end = good + 1;
    while (!is_careful && end < count && end - from < LONGEST_RUN && first < LEG_TRIED &&
           (points[end].leg == first || (is_on_foot(first) && is_on_foot(points[end].leg))))
        end++;
    enum leg best = points[good].leg;
    for (uint32_t tried = end - 1; tried > good;) {
        double free;
        enum leg leg = shortcut(room, build, &points[from], &points[tried], &free);
        if (leg != NO_LEG) {
            good = tried;
            best = leg;
            tried = (end - good) * 2 > good - from ? (good + end) / 2 : good;
            continue;
        }
        /* A path mostly turns beside what stopped the line. */
        end = tried;
        tried = good + (end - good) * 3 / 4;
        while (tried > good + 1 && distance_between(points[from].at, points[tried].at) > free + BEYOND)
            tried--;
    }
    points[good].leg = best;
    return good;
}

void vxsi_straighten(struct workspace *room, const struct build *build, struct course *course) {
    struct waypoint *points = course->points = room->waypoints.rows;
    uint32_t at = 0;
    for (course->count = 1; at + 1 < room->waypoints.count && course->count != course->most;
         course->count++) {
        at = furthest_from(room, build, points, at, room->waypoints.count, course->is_careful);
        points[course->count] = points[at];
    }
    course->is_whole &= at + 1 == room->waypoints.count;
}
