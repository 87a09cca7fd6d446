#include "scout.h"
#include "legs.h"
#include "queue.h"
#include "rehearsal.h"

/* It gives up at either of these. */
#define MOST_SPOTS 1024U
#define MOST_WORK 16384U
#define WORK_A_LEG 4U
#define WORK_A_REHEARSAL 64U
/* The estimate leads by this much, and a little more off the straight line. */
#define GREED 2.5
#define STRAYING 0.4
/* Metres that a drop adds which it could not climb back up, while the goal is far. */
#define NO_RETURN 1e3
/* Metres on each axis that are free along both diagonals, which no passage has room for. */
#define OPEN_GROUND 4.0
/* Metres nearer that it tries again, from a passage. */
#define FURTHER_ON 2.0
/* A spot is taken up again for a way that is so much cheaper. */
#define WORTH_AGAIN 4.0
/* Places. Those that are so far apart share a slot. */
#define SLOT_SIDE 32U

/* The moves after the four sides. Feats are leaps, and steps to the places between columns. */
enum { UPRIGHT = SIDES, REHEARSALS, STEEP_REHEARSALS, FEATS };

/* Metres that each is taken to cost, so that what is dear to look at waits until little else is left. */
static const double delays[SCOUT_MOVES] = {1, 1, 1, 1, 0, 16, NO_RETURN, 10 * NO_RETURN};

struct scout {
    struct workspace *room;
    const struct build *build;
    const struct start *start;
    const struct goal *goal;
    double bar, range;
    vxs_vec3 line;
    struct scouted *origin; /* stands for the start, and the others follow it */
    uint32_t count;
    struct scouted *end;
    bool tries_feats, is_there, gives_up;
    vxs_status status;
    uint16_t slots[SLOT_SIDE * SLOT_SIDE];
    uint32_t empty[SLOT_SIDE * SLOT_SIDE]; /* digests of scans that found nothing */
    struct scanner scanner;
};

static uint32_t slot_of(int32_t half_x, int32_t half_z) {
    return (uint32_t)half_x % SLOT_SIDE + (uint32_t)half_z % SLOT_SIDE * SLOT_SIDE;
}

static struct scouted *known_at(const struct scout *scout, int32_t half_x, int32_t half_z, double y) {
    for (uint32_t at = scout->slots[slot_of(half_x >> 1, half_z >> 1)]; at;
         at = scout->origin[at].next_in_slot) {
        const struct spot *spot = &scout->origin[at].spot;
        if (spot->half_x == half_x && spot->half_z == half_z && spot->y == y)
            return &scout->origin[at];
    }
    return NULL;
}

static bool is_worth(double spent, const struct scouted *known) {
    return !known || spent + WORTH_AGAIN < known->spot.visit.spent;
}

static void enqueue(struct scout *scout, struct scouted *from, uint8_t move) {
    if (from->queued >> move & 1)
        return;
    vxs_vec3 left = vec_sub(feet_at(&from->spot), scout->goal->at);
    if (move < SIDES)
        left = vec_add(left, (vxs_vec3){headings[move].x, 0, headings[move].z});
    double estimate =
        sqrt(length_squared(left)) * GREED + fabs(left.x * scout->line.z - left.z * scout->line.x);
    from->queued |= (uint8_t)(1U << move);
    from->moves[move] = move;
    if (scout->status == VXS_OK)
        scout->status = vxsi_enqueue(&scout->room->open, scout->room->memory,
                                     from->spot.visit.spent + estimate + delays[move], &from->moves[move]);
}

static bool is_by_ladder_or_water(const struct scouted *scouted) {
    return scouted->spot.seen & (SEEN_LADDER | SEEN_LIQUID);
}

/* To the plain floor that it has just walked from. */
static bool leads_back(const struct scout *scout, const struct spot *spot, struct heading side) {
    const struct spot *before = spot->visit.next;
    return before && before != &scout->origin->spot && before->half_x == spot->half_x + 2 * side.x &&
           before->half_z == spot->half_z + 2 * side.z && before->y == spot->y &&
           spot->visit.leg == LEG_WALK && !before->seen;
}

static void enqueue_steps(struct scout *scout, struct scouted *from) {
    from->queued = 0;
    for (uint32_t side = 0; side < SIDES; side++)
        if (!leads_back(scout, &from->spot, headings[side]))
            enqueue(scout, from, (uint8_t)side);
    if (from == scout->origin || is_by_ladder_or_water(from))
        enqueue(scout, from, UPRIGHT);
}

static bool is_near_goal(const struct scout *scout, const struct spot *spot) {
    return flat_distance(feet_at(spot), scout->goal->at) <= GOAL_COLUMNS + 1;
}

static void try_to_finish(struct scout *scout, struct scouted *from, bool asks_mover) {
    struct waypoint end;
    scout->room->work += asks_mover ? WORK_A_REHEARSAL : WORK_A_LEG;
    scout->is_there = vxsi_finish(scout->build, &from->spot, scout->goal, asks_mover, &end);
    if (scout->is_there)
        scout->end = from;
    else
        enqueue(scout, from, REHEARSALS);
}

static struct scouted *add(struct scout *scout, const struct spot *spot) {
    uint16_t *slot = &scout->slots[slot_of(spot->half_x >> 1, spot->half_z >> 1)];
    struct scouted *added = &scout->origin[scout->count];
    added->spot = *spot;
    added->next_in_slot = *slot;
    *slot = (uint16_t)scout->count++;
    return added;
}

static bool is_of_no_return(const struct build *build, const struct spot *from, const struct spot *to) {
    return from->y - to->y > build->jump && to->flags & (SPOT_STANDS | SPOT_WET) &&
           !(from->flags & SPOT_WET) && !build->climbs_walls;
}

static bool is_free_along(struct scout *scout, vxs_vec3 feet, struct heading heading) {
    vxs_vec3 way = {heading.x * OPEN_GROUND, 0, heading.z * OPEN_GROUND};
    struct stretch stretch = vxsi_march(scout->build, feet, vec_add(feet, way), false);
    scout->room->work += stretch.steps;
    return stretch.obstruction != WALL && stretch.obstruction != DANGER;
}

/* Only there is it worth anything to be nearer: a passage may be a dead end. */
static bool is_in_the_open(struct scout *scout, vxs_vec3 feet) {
    bool is_open = true;
    for (uint32_t i = SIDES; is_open && i < HEADINGS; i += 2)
        is_open = is_free_along(scout, feet, headings[i]) || is_free_along(scout, feet, headings[i + 1]);
    scout->bar = greater(flat_distance(feet, scout->goal->at) - FURTHER_ON, SKIN);
    return is_open;
}

static void reach(struct scout *scout, struct scouted *from, const struct spot *spot, struct scouted *known,
                  enum leg leg) {
    vxs_vec3 feet = feet_at(spot);
    double spent =
        from->spot.visit.spent + cost_of_leg(&from->spot, spot, vec_sub(feet, feet_at(&from->spot)), leg);
    if (scout->bar > 0 && is_of_no_return(scout->build, &from->spot, spot))
        spent += NO_RETURN;
    scout->gives_up |= scout->count == MOST_SPOTS || flat_distance(feet, scout->start->feet) > scout->range;
    if (scout->gives_up || scout->end || !is_worth(spent, known))
        return;
    struct scouted *to = known ? known : add(scout, spot);
    to->spot.visit = (struct visit){spent, from, .leg = (uint8_t)leg};
    enqueue_steps(scout, to);
    if (flat_distance(feet, scout->goal->at) < scout->bar && leg < LEG_TRIED && is_in_the_open(scout, feet))
        scout->end = to;
    else if (is_near_goal(scout, spot))
        try_to_finish(scout, to, false);
}

static bool rehearses(struct scout *scout, const struct scouted *from, const struct spot *to, enum leg leg) {
    vxs_vec3 feet = from == scout->origin ? scout->start->feet : feet_at(&from->spot);
    scout->room->work += WORK_A_REHEARSAL;
    return vxsi_rehearse(scout->build, vxsi_body_at(scout->build, feet, from->spot.flags & SPOT_STANDS),
                         feet_at(to), leg, 0);
}

/* The spots of a place so many half metres off, at the heights that a leg could lead to. */
static struct column scan_beside(struct scout *scout, const struct spot *from, int32_t x, int32_t z) {
    const struct build *build = scout->build;
    struct scanner *scanner = &scout->scanner;
    bool goes_far = build->climbs_walls || from->flags & SPOT_WET || from->seen & (SEEN_ODD_JUMP | SEEN_FLOW);
    scanner->bottom = floor_to_int(from->y - build->max_drop - (goes_far ? HIGHEST_WALL : 3));
    scanner->top = floor_to_int(from->y + 2 * build->jump + build->height + (goes_far ? HIGHEST_WALL : 2));
    scanner->lowest = goes_far ? -OPEN : from->y - build->max_drop - 1;
    scanner->highest =
        goes_far ? OPEN : from->y + greater(build->jump + build->rules->step_height, HIGHEST_BANK);
    scanner->count = 0;
    x += from->half_x;
    z += from->half_z;
    uint32_t digest =
        (uint32_t)mix(((uint64_t)(uint32_t)x << 32 | (uint32_t)z) + mix(bits_of(from->y) + goes_far));
    uint32_t *empty = &scout->empty[slot_of(x, z)];
    if (*empty != digest) {
        scout->room->work += 1 + (uint32_t)(scanner->top - scanner->bottom) / 16;
        vxsi_scan_place(scanner, x, z);
        *empty = scanner->count ? *empty : digest;
    }
    return (struct column){scanner->spots, scanner->count};
}

static enum leg leg_to(struct scout *scout, const struct scouted *from, const struct spot *to) {
    scout->room->work += to->seen || from->spot.seen ? WORK_A_LEG : 0;
    return from == scout->origin ? vxsi_leg_from_start(scout->build, scout->start, to)
                                 : vxsi_leg_between(scout->build, &from->spot, to);
}

static uint8_t move_that_rehearses(const struct build *build, const struct spot *from,
                                   const struct spot *to) {
    bool is_easy =
        fabs(to->y - from->y) <= HIGHEST_RUNG || build->climbs_walls || from->flags & to->flags & SPOT_WET;
    return is_easy ? REHEARSALS : STEEP_REHEARSALS;
}

/* To the place so many half metres off. Gives whether that led somewhere new. */
static bool try_step(struct scout *scout, struct scouted *from, int32_t x, int32_t z, uint8_t move) {
    double spent = from->spot.visit.spent;
    uint32_t count = scout->count;
    /* Where there is a floor to walk on to, there is no other spot to get to. */
    const struct scouted *level = known_at(scout, from->spot.half_x + x, from->spot.half_z + z, from->spot.y);
    bool is_plain =
        !is_worth(spent, level) && is_on_dry_ground(&level->spot) && !is_by_ladder_or_water(level);
    struct column column = is_plain ? (struct column){NULL, 0} : scan_beside(scout, &from->spot, x, z);
    EACH_IN_COLUMN(spot, column) {
        struct scouted *known = known_at(scout, spot->half_x, spot->half_z, spot->y);
        enum leg leg = is_worth(spent, known) ? leg_to(scout, from, spot) : NO_LEG;
        uint8_t due =
            leg == LEG_TRIED && move != FEATS ? move_that_rehearses(scout->build, &from->spot, spot) : move;
        if (due > move)
            enqueue(scout, from, due);
        else if (due == move && leg != NO_LEG && (leg != LEG_TRIED || rehearses(scout, from, spot, leg)))
            reach(scout, from, spot, known, leg);
        is_plain |= leg == LEG_WALK && spot->y == from->spot.y;
    }
    if (!is_plain && scout->tries_feats)
        enqueue(scout, from, FEATS);
    return scout->count > count;
}

static void try_leaps(struct scout *scout, struct scouted *from) {
    const struct build *build = scout->build;
    const struct spot *edge = &from->spot;
    /* Leaps end on a column's own place. */
    int32_t off_x = (edge->half_x ^ offset_of_spots(build)) & 1;
    int32_t off_z = (edge->half_z ^ offset_of_spots(build)) & 1;
    for (uint32_t gaps = vxsi_gaps_around(build, edge, ALL_SIDES, SKIN); gaps; gaps &= gaps - 1) {
        int32_t heading = lowest_bit(gaps);
        struct heading ahead = headings[heading];
        for (int32_t far = shortest_leap(ahead); vxsi_is_in_leaping_range(build, ahead, far); far++) {
            struct column column =
                scan_beside(scout, edge, 2 * far * ahead.x - off_x, 2 * far * ahead.z - off_z);
            EACH_IN_COLUMN(spot, column) {
                if (!known_at(scout, spot->half_x, spot->half_z, spot->y) &&
                    vxsi_may_leap(build, edge, spot, headings[heading ^ 1], far) &&
                    vxsi_gaps_around(build, spot, ALL_SIDES, build->jump) >> (heading ^ 1) & 1 &&
                    rehearses(scout, from, spot, LEG_LEAP))
                    reach(scout, from, spot, NULL, LEG_LEAP);
            }
        }
    }
}

static void try_move(struct scout *scout, struct scouted *from, uint8_t move) {
    if (move <= UPRIGHT) {
        struct heading side = move < SIDES ? headings[move] : (struct heading){0, 0};
        try_step(scout, from, 2 * side.x, 2 * side.z, move);
        return;
    }
    bool is_origin = from == scout->origin;
    for (int32_t i = 0; i < 25; i++) {
        int32_t x = (i + 2) % 5 - 2;
        int32_t z = (i / 5 + 2) % 5 - 2;
        /* The rest wait again, since the new spot may lead to them without a rehearsal. */
        if ((is_one_step(x, z) || is_origin) && ((x | z) & 1) == (move == FEATS) &&
            try_step(scout, from, x, z, move) && move != FEATS) {
            from->queued &= (uint8_t) ~(1U << move);
            enqueue(scout, from, move);
            return;
        }
    }
    if (move == FEATS && !is_origin)
        try_leaps(scout, from);
    if (move == REHEARSALS && !is_origin && is_near_goal(scout, &from->spot))
        try_to_finish(scout, from, true);
}

static double miss_of(const struct scout *scout, const struct scouted *scouted) {
    return distance_between(feet_at(&scouted->spot), scout->goal->at);
}

static vxs_status lay_course(const struct scout *scout, struct course *course) {
    struct scouted *last = scout->end ? scout->end : &scout->origin[1];
    for (uint32_t i = 2; !scout->end && i < scout->count; i++)
        last = miss_of(scout, &scout->origin[i]) < miss_of(scout, last) ? &scout->origin[i] : last;
    /* The visits are turned round. */
    struct visit ahead = {.next = NULL};
    for (struct spot *spot = &last->spot; spot != &scout->origin->spot;) {
        struct visit back = spot->visit;
        spot->visit = ahead;
        ahead = (struct visit){.next = spot, .leg = back.leg};
        spot = back.next;
    }
    struct start start = {scout->start->feet, scout->start->on_ground, ahead.next, ahead.leg};
    course->is_whole = !scout->end || scout->is_there;
    course->reaches_goal = scout->end || miss_of(scout, last) <= scout->goal->within;
    course->last = feet_at(&last->spot);
    TRY(vxsi_begin_course(scout->room, scout->build, &start));
    TRY(vxsi_add_spots(scout->room, scout->build, start.spot, &last->spot));
    TRY(vxsi_add_ending(scout->room, scout->build, &last->spot, scout->goal,
                        course->is_whole && course->reaches_goal));
    vxsi_straighten(scout->room, scout->build, course);
    return VXS_OK;
}

/* In half metres. */
static int32_t nearest_place(const struct build *build, double at) {
    return 2 * floor_to_int(at + 0.5 - offset_of_spots(build) * 0.5) + offset_of_spots(build);
}

vxs_status vxsi_scout(struct workspace *room, const struct build *build, const struct start *start,
                      const struct goal *goal, double bar, double range, struct course *course) {
    TRY(vxsi_reserve_rows(&room->scouted, room->memory, sizeof(struct scouted), MOST_SPOTS));
    vxs_vec3 feet = start->feet;
    struct scout scout = {room,
                          build,
                          start,
                          goal,
                          bar,
                          range,
                          vec_scaled(vec_sub(goal->at, feet), STRAYING / (flat_distance(goal->at, feet) + 1)),
                          room->scouted.rows,
                          1,
                          .tries_feats = !course->is_hasty,
                          .scanner = {build, cursor_in(build->terrain), .count = 0}};
    scout.origin->spot = (struct spot){.y = feet.y,
                                       .cost = 1,
                                       nearest_place(build, feet.x),
                                       nearest_place(build, feet.z),
                                       start->on_ground ? SPOT_STANDS : SPOT_WET};
    uint32_t most_work = room->work + MOST_WORK;
    room->open.count = 0;
    enqueue_steps(&scout, scout.origin);
    enqueue(&scout, scout.origin, REHEARSALS);
    while (room->open.count > 0 && !scout.end && !scout.gives_up) {
        const uint8_t *move = vxsi_dequeue(&room->open);
        try_move(&scout, scout.origin + (size_t)(move - (const uint8_t *)scout.origin) / sizeof *scout.origin,
                 *move);
        scout.gives_up |= room->work > most_work;
    }
    TRY(scout.status);
    if (scout.count > 1)
        return scout.end || !scout.gives_up ? lay_course(&scout, course) : VXS_OK;
    room->line->at = feet;
    *course = (struct course){room->line, !scout.gives_up, .last = feet};
    return VXS_OK;
}
