#include "collider.h"
#include "line.h"
#include "neighbours.h"
#include "sweep.h"

/* A slide along a turned wall may meet a second one, and then a third. */
#define MOST_SLIDES 3

NEVER_INLINE void vxsi_watch_platforms(struct collider *collider, const struct platforms *platforms,
                                       const vxs_vec3 *feet, vxs_body_id self, vxs_body_id aboard) {
    collider->platforms = platforms;
    collider->frame = collider->carrier = NULL;
    collider->has_kept_up = false;
    collider->self = self;
    collider->aboard = aboard;
    collider->place = 0;
    collider->start = collider->carried = collider_box(collider, feet);
    collider->watched = box_grown(collider->start, PLATFORM_WATCH);
    collider->near_platform = aboard || vxsi_any_platform_near(platforms, &collider->watched);
}

bool vxsi_meets_platform(const struct collider *collider, const vxs_box *region) {
    if (!collider->platforms || (!collider->near_platform && box_holds(&collider->watched, region)))
        return false;
    struct neighbours neighbours;
    vxsi_find_neighbours(&neighbours, collider, region);
    return vxsi_next_neighbour(&neighbours);
}

NEVER_INLINE bool vxsi_may_meet_platform(const struct collider *collider, const vxs_vec3 *from,
                                         const vxs_vec3 *delta) {
    vxs_box way = box_swept(collider_box(collider, from), *delta);
    return vxsi_meets_platform(collider, &way);
}

/* A straight move, as far as it has been shortened. */
struct probe {
    struct meeting meeting;
    struct line line; /* in the coordinates of the neighbour */
    int axis;         /* of the line, or -1 when it is askew */
    double distance;  /* along that axis */
    double share;     /* of a line that is askew */
    vxs_vec3 normal;  /* of the face that shortened that, in the collider's axes */
};

static void try_piece(void *context, const struct piece *piece) {
    struct probe *probe = context;
    vxs_box box = vxsi_as_met(&probe->meeting, piece->box);
    struct crossing crossing;
    if (probe->axis >= 0) {
        faces mover = mover_from(&probe->line.box);
        faces core = core_of_mover(&mover);
        faces obstacle = obstacle_from(&box);
        pair nearest = nearer(pair_splat(DBL_MAX), &obstacle, &core, probe->axis);
        probe->distance =
            pair_first(clipped(parts_of(probe->distance), gaps_to(nearest, mover.on[probe->axis])));
    } else if (vxsi_crosses(&probe->line, &box, &crossing) && crossing.axis >= 0 &&
               crossing.enter < probe->share) {
        probe->share = crossing.enter;
        probe->normal = NO_VECTOR;
        *axis_of(&probe->normal, crossing.axis) = along(&probe->line.delta, crossing.axis) > 0 ? -1 : 1;
        vxsi_turn_vector(probe->meeting.pose.turn, &probe->normal);
    }
}

static NEVER_INLINE void try_neighbour(struct probe *probe, const struct collider *collider,
                                       const struct platform *neighbour, const vxs_box *box, vxs_vec3 delta,
                                       int axis) {
    vxsi_meet(&probe->meeting, collider, neighbour);
    probe->line = (struct line){vxsi_box_into(&probe->meeting.pose, box), delta};
    vxsi_turn_vector(turn_back(probe->meeting.pose.turn), &probe->line.delta);
    probe->axis = axis == Y || is_straight(probe->meeting.pose.turn) ? axis : -1;
    vxs_box region = box_swept(box_swept(probe->line.box, probe->line.delta), probe->meeting.went);
    vxsi_each_piece(collider->platforms, neighbour, &region, false, try_piece, probe);
}

/* Against its neighbours. With an axis of -1 the move is askew, and against its home too. */
static NEVER_INLINE void try_line(struct probe *probe, const struct collider *collider,
                                  const struct platform *ignored, const vxs_vec3 *at, vxs_vec3 delta,
                                  int axis) {
    vxs_box box = collider_box(collider, at);
    vxs_box region = box_swept(box, delta);
    probe->share = 1;
    if (axis < 0)
        try_neighbour(probe, collider, home_of_collider(collider), &box, delta, axis);
    EACH_NEIGHBOUR(neighbour, collider, &region) {
        if (neighbour != ignored)
            try_neighbour(probe, collider, neighbour, &box, delta, axis);
    }
}

/* Axis by axis, a turned wall would hold a body that leans on it. So it goes straight, and along the wall. */
static NEVER_INLINE void slide(const struct collider *collider, const struct platform *ignored, vxs_vec3 left,
                               struct sweep *move) {
    for (int slides = 0; slides < MOST_SLIDES && !is_zero(left); slides++) {
        struct probe probe;
        try_line(&probe, collider, ignored, &move->at, left, -1);
        vxs_vec3 at = vec_add(move->at, vec_scaled(left, probe.share));
        if (!within(at.x, MIN_FEET, MAX_FEET) || !within(at.z, MIN_FEET, MAX_FEET))
            return;
        move->at = at;
        move->applied = vec_add(move->applied, vec_scaled(left, probe.share));
        if (probe.share == 1)
            return;
        move->blocked |= blocked_on(main_axis(probe.normal));
        left = vec_scaled(left, 1 - probe.share);
        left = vec_sub(left, vec_scaled(probe.normal, dot(left, probe.normal)));
    }
}

NEVER_INLINE void vxsi_move_past(const struct collider *collider, const struct platform *ignored,
                                 const vxs_vec3 *from, const vxs_vec3 *delta, struct sweep *move) {
    static const uint8_t order[] = {Y, X, Z};
    struct cursor cursor = cursor_in(collider->terrain);
    struct sweep made = {.at = *from, .may_be_buried = true};
    struct sweep risen = made;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        int axis = order[i];
        faces mover = mover_at(&collider->outline, &made.at);
        struct probe probe;
        probe.distance = vxsi_sweep(&cursor, &mover, axis, along(delta, axis));
        if (collider->platforms && probe.distance != 0) {
            vxs_vec3 part = NO_VECTOR;
            *axis_of(&part, axis) = probe.distance;
            try_line(&probe, collider, ignored, &made.at, part, axis);
            if (probe.share < 1) {
                slide(collider, ignored, (vxs_vec3){delta->x, 0, delta->z}, &risen);
                *move = risen;
                return;
            }
        }
        *axis_of(&made.applied, axis) = probe.distance;
        *axis_of(&made.at, axis) += probe.distance;
        made.blocked |= bit_if(probe.distance != along(delta, axis), blocked_on(axis));
        if (axis == Y)
            risen = made;
    }
    *move = made;
}

NEVER_INLINE void vxsi_move_near_platforms(const struct collider *collider, const vxs_vec3 *from,
                                           const vxs_vec3 *delta, struct sweep *move) {
    if (vxsi_may_meet_platform(collider, from, delta) ||
        !vxsi_move_in_patch(collider->terrain, collider->patch, &collider->outline, from, delta, move))
        vxsi_move_past(collider, NULL, from, delta, move);
}

NEVER_INLINE bool vxsi_overlaps_solid(const struct collider *collider, const vxs_box *box) {
    struct band band;
    bool overlaps = vxsi_read_band(collider->terrain, collider->patch, box, &band)
                        ? band.cubes | band.box_count
                        : vxsi_overlaps_blocks(collider->terrain, box);
    return overlaps || (collider->platforms && vxsi_meets_platform(collider, box) &&
                        vxsi_overlapped_neighbour(collider, box));
}

bool vxsi_has_room(const struct collider *collider, vxs_vec3 feet) {
    vxs_box box = collider_box(collider, &feet);
    return !vxsi_overlaps_solid(collider, &box);
}

struct ledge_search {
    vxs_box region;
    double level, lowest;
    double lift; /* from the coordinates of the pieces to those of the collider */
};

static void try_ledge(void *context, const struct piece *piece) {
    struct ledge_search *search = context;
    double top = piece->box.max.y + search->lift;
    if (top > search->level && boxes_overlap(&search->region, &piece->box))
        search->lowest = lesser(search->lowest, top);
}

double vxsi_next_ledge(const struct collider *collider, const vxs_box *region, double level) {
    struct ledge_search search = {*region, level, DBL_MAX, 0};
    vxsi_each_piece_of(collider->terrain, region, try_ledge, &search);
    EACH_NEIGHBOUR(neighbour, collider, region) {
        struct pose pose = vxsi_pose_of_neighbour(collider, neighbour);
        search.region = vxsi_box_into(&pose, region);
        search.lift = pose.origin.y;
        vxsi_each_piece(collider->platforms, neighbour, &search.region, false, try_ledge, &search);
    }
    return search.lowest;
}
