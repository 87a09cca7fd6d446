#include "clash.h"

/* Around a hull: as far as a body aboard may be and look, and a little more. */
#define SURVEY_MARGIN 7.0
#define SURVEY_HEIGHT 20.0
/* Its sides are rounded outwards to this, so that it stays the same for some ticks. */
#define SURVEY_GRID 4.0
/* A move is tried in steps, between which nothing fits through. */
#define LONGEST_STEP 0.5
#define SHORTEST_STEP 0.0625
/* How far a block may reach above its cell. */
#define FENCE_RISE 0.5
#define HALVINGS 20
#define RADIANS_PER_DEGREE 0.017453292519943295

/* ---- The land ---- */

static int32_t within_chunk(int32_t cell, int32_t chunk) {
    int32_t offset = cell - 16 * chunk;
    return offset < 0 ? 0 : offset > 15 ? 15 : offset;
}

/* The strips of one layer of chunks, and a few beside them, laid over each other. */
static uint32_t strips_in(const struct terrain *land, const struct span *span, int32_t layer) {
    uint32_t all = 0;
    for (int32_t z = span->min[Z] >> 4; z <= span->max[Z] >> 4; z++) {
        for (int32_t x = span->min[X] >> 4; x <= span->max[X] >> 4; x++) {
            const struct chunk *chunk = chunk_at(&land->chunks, x, layer, z);
            int32_t first = within_chunk(span->min[X], x);
            int32_t last = within_chunk(span->max[X], x);
            all |= chunk->strip_mask ? 0 : *chunk->strips;
            for (int32_t row = within_chunk(span->min[Z], z);
                 chunk->strip_mask && row <= within_chunk(span->max[Z], z); row++)
                for (int32_t i = 16 * row + (first & ~3); i <= 16 * row + last; i += 4)
                    all |=
                        chunk->strips[i] | chunk->strips[i + 1] | chunk->strips[i + 2] | chunk->strips[i + 3];
        }
    }
    return all;
}

/* Of the cells of these strips. One that is solid and special may be a fence. */
static double top_of(uint32_t strips, uint32_t kinds, int32_t layer) {
    int32_t row = highest_bit(strips & kinds) / 2;
    return 16.0 * layer + row + 1 + ((strips >> 2 * row & 3) == (KIND_SOLID | KIND_SPECIAL)) * FENCE_RISE;
}

void vxsi_find_land_top(const struct platforms *platforms, struct platform *platform, vxs_vec3 delta) {
    vxs_box near = box_grown(box_swept(platform->bounds, vec_clamped(delta, SURVEY_MARGIN)), SURVEY_MARGIN);
    near.max.y += SURVEY_HEIGHT;
    bool is_known = true;
    for (int axis = X; axis <= Z; axis++) {
        double min = floor(along(&near.min, axis) / SURVEY_GRID) * SURVEY_GRID;
        double max = floor(along(&near.max, axis) / SURVEY_GRID + 1) * SURVEY_GRID;
        is_known &= min == along(&platform->known.min, axis) && max == along(&platform->known.max, axis);
        *axis_of(&platform->known.min, axis) = min;
        *axis_of(&platform->known.max, axis) = max;
    }
    platform->surveyed = platform->known;
    if (is_known)
        return;
    platform->land_top = platform->solid_top = -DBL_MAX;
    struct span span = span_of(platform->surveyed, MARGIN);
    for (int32_t layer = span.max[Y] >> 4; layer >= (span.min[Y] - 1) >> 4 && platform->solid_top == -DBL_MAX;
         layer--) {
        uint32_t all = strips_in(platforms->land.grid, &span, layer);
        if (all)
            platform->land_top = greater(platform->land_top, top_of(all, UINT32_MAX, layer));
        if (all & SOLID_BITS)
            platform->solid_top = top_of(all, SOLID_BITS, layer);
    }
}

bool vxsi_is_any_land_in(const struct platforms *platforms, const vxs_box *box) {
    struct span span = span_of(*box, MARGIN);
    for (int32_t layer = (span.min[Y] - 1) >> 4; layer <= span.max[Y] >> 4; layer++) {
        uint32_t up_to_top = UINT32_MAX >> 2 * (15 - within_chunk(span.max[Y], layer));
        uint32_t strips = strips_in(platforms->land.grid, &span, layer) & up_to_top;
        if (strips && top_of(strips, UINT32_MAX, layer) > box->min.y)
            return true;
    }
    return false;
}

void vxsi_find_clearance(const struct platforms *platforms, struct platform *platform) {
    vxs_box around = box_grown(platform->swept, SURVEY_MARGIN - 2);
    around.max.y += SURVEY_HEIGHT;
    platform->is_alone = true;
    EACH_PLATFORM_NEAR(other, platforms, around) {
        platform->is_alone &= other == platform;
    }
    double top = greater(platform->land_top + SKIN, platform->solid_top + CLEARANCE);
    if (box_holds(&platform->surveyed, &around))
        platform->clear_above = top - lesser(platform->from.y, platform->position.y);
}

/* ---- Block against block ---- */

/* A platform, and a piece of another grid. */
struct encounter {
    const struct platforms *platforms;
    const struct platform *platform;
    struct pose other, own; /* each within the coordinates of the other */
    const vxs_box *piece;
    vxs_box bounds; /* of that, in the platform's coordinates */
    bool overlaps;
    vxs_box met; /* the bounds of the platform's own piece, in the other's */
};

static struct encounter encounter_of(const struct platforms *platforms, const struct platform *platform,
                                     const struct pose *pose, const struct platform *other) {
    return (struct encounter){platforms, platform, vxsi_pose_within(pose, &other->now),
                              .own = vxsi_pose_within(&other->now, pose)};
}

/* Two turned boxes overlap when each overlaps the other's bounds in its own axes. */
static void try_own_piece(void *context, const struct piece *own) {
    struct encounter *encounter = context;
    if (encounter->overlaps || !boxes_overlap(&own->box, &encounter->bounds))
        return;
    encounter->met = vxsi_bounds_out_of(&encounter->own, &own->box);
    encounter->overlaps = boxes_overlap(&encounter->met, encounter->piece);
}

static bool meets(struct encounter *encounter, const vxs_box *piece) {
    encounter->piece = piece;
    encounter->bounds = vxsi_bounds_out_of(&encounter->other, piece);
    encounter->overlaps = false;
    vxsi_each_piece(encounter->platforms, encounter->platform, &encounter->bounds, false, try_own_piece,
                    encounter);
    return encounter->overlaps;
}

bool vxsi_is_in_platform(const struct platforms *platforms, const struct platform *platform,
                         const struct platform *grid, const vxs_box *box) {
    struct encounter encounter = encounter_of(platforms, platform, &platform->now, grid);
    return meets(&encounter, box);
}

/* ---- A move ---- */

struct trial {
    const struct platforms *platforms;
    const struct platform *mover, *other;
    struct displacement course;
    struct terrain land;
    struct encounter start, tried; /* with the other, where the mover is and where it is tried */
    struct clash *clash;
    bool found;
};

/* The middle of what the two share, and the face of the other's piece that is nearest. */
static void describe(const struct trial *trial, const struct piece *piece, vxs_box met) {
    vxs_vec3 point;
    vxs_vec3 normal = NO_VECTOR;
    double least = DBL_MAX;
    for (int axis = X; axis <= Z; axis++) {
        double low = along(&met.max, axis) - along(&piece->box.min, axis);
        double high = along(&piece->box.max, axis) - along(&met.min, axis);
        *axis_of(&point, axis) = (greater(along(&met.min, axis), along(&piece->box.min, axis)) +
                                  lesser(along(&met.max, axis), along(&piece->box.max, axis))) *
                                 0.5;
        if (lesser(low, high) < least) {
            least = lesser(low, high);
            normal = NO_VECTOR;
            *axis_of(&normal, axis) = low < high ? -1 : 1;
        }
    }
    vxsi_turn_vector(trial->other->now.turn, &normal);
    *trial->clash = (struct clash){trial->other, *piece, point_out_of(&trial->other->now, point), normal};
}

static void try_piece(void *context, const struct piece *piece) {
    struct trial *trial = context;
    if (trial->found || !meets(&trial->tried, &piece->box) || meets(&trial->start, &piece->box))
        return;
    trial->found = true;
    describe(trial, piece, trial->tried.met);
}

static bool sails_with(const struct trial *trial, const struct platform *other) {
    vxs_vec3 swing = vxsi_swing(other->course.degrees, vec_sub(trial->mover->from, other->from));
    return other->id && other->course.degrees == trial->course.degrees &&
           vec_within(vec_sub(vec_add(other->course.delta, swing), trial->course.delta), TOUCH);
}

static void try_other(struct trial *trial, const struct pose *pose, const struct platform *other) {
    const struct platform *mover = trial->mover;
    if (trial->found || other == mover || other->is_creature || sails_with(trial, other))
        return;
    trial->other = other;
    trial->start = encounter_of(trial->platforms, mover, &mover->now, other);
    trial->tried = encounter_of(trial->platforms, mover, pose, other);
    vxs_box region = vxsi_bounds_out_of(&trial->tried.own, &mover->box);
    if (other->id)
        vxsi_each_piece(trial->platforms, other, &region, false, try_piece, trial);
    else
        vxsi_each_piece_of(&trial->land, &region, try_piece, trial);
}

static bool clashes(struct trial *trial, double share) {
    const struct platform *mover = trial->mover;
    struct pose turned_by = {NO_VECTOR, turn_back(vxsi_turn_by(trial->course.degrees * share))};
    struct pose pose = vxsi_pose_about(point_into(&mover->now, mover->position),
                                       vec_add(mover->position, vec_scaled(trial->course.delta, share)),
                                       vxsi_pose_within(&turned_by, &mover->now).turn);
    trial->found = false;
    vxs_box bounds = vxsi_bounds_out_of(&pose, &mover->box);
    if (bounds.min.y < mover->solid_top || !box_holds(&mover->surveyed, &bounds))
        try_other(trial, &pose, &trial->platforms->land);
    EACH_PLATFORM_NEAR(other, trial->platforms, bounds) {
        try_other(trial, &pose, other);
    }
    return trial->found;
}

static bool is_in_missing_chunk(const struct platforms *platforms, const struct platform *platform) {
    struct span span = span_of(platform->bounds, 0);
    for (int32_t y = span.min[Y] >> 4; y <= span.max[Y] >> 4; y++) {
        for (int32_t z = span.min[Z] >> 4; z <= span.max[Z] >> 4; z++) {
            for (int32_t x = span.min[X] >> 4; x <= span.max[X] >> 4; x++) {
                vxs_box chunk =
                    box_moved((vxs_box){NO_VECTOR, {16, 16, 16}}, vec_scaled((vxs_vec3){x, y, z}, 16));
                if (chunk_at(&platforms->land.grid->chunks, x, y, z) == &vxsi_missing_chunk &&
                    vxsi_is_in_platform(platforms, platform, &platforms->land, &chunk))
                    return true;
            }
        }
    }
    return false;
}

double vxsi_free_share(const struct platforms *platforms, const struct platform *platform,
                       struct displacement course, struct clash *clash) {
    vxs_vec3 size = vec_sub(platform->outline.max, platform->outline.min);
    double radius = sqrt(size.x * size.x + size.z * size.z) * 0.5;
    double length = sqrt(length_squared(course.delta)) + fabs(course.degrees) * RADIANS_PER_DEGREE * radius;
    double step = clamp(lesser(size.y, lesser(size.x, size.z)), SHORTEST_STEP, LONGEST_STEP);
    struct trial trial = {platforms, platform, .course = course, *platforms->land.grid, .clash = clash};
    /* As on a client, which has the terrain only around its player. */
    trial.land.chunks.has_air_around = length > 0 && is_in_missing_chunk(platforms, platform);
    int32_t steps = -floor_to_int(-length / step);
    int32_t made = 0;
    while (made < steps && !clashes(&trial, (made + 1.0) / steps))
        made++;
    if (made == steps)
        return 1;
    double free = (double)made / steps;
    double blocked = (made + 1.0) / steps;
    /* One that is held against a quay has no need of the search. */
    if (length * blocked <= 4 * MARGIN || (made == 0 && clashes(&trial, 4 * MARGIN / length)))
        return 0;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (free + blocked) * 0.5;
        *(clashes(&trial, middle) ? &blocked : &free) = middle;
    }
    return greater(0, free - MARGIN / length);
}
