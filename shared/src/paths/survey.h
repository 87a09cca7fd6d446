/* The blocks above a rectangle of the ground, as layers, and the room that a body has between them. */
#ifndef VXS_PATHS_SURVEY_H
#define VXS_PATHS_SURVEY_H

#include "../blocks/cursor.h"
#include "build.h"

#define MAX_LAYERS 96
/* As a floor or a ceiling: none was seen. */
#define OPEN 1e9

/* What there may be besides air and plain blocks that cover their cell's ground. */
enum {
    SEEN_SHAPE = 1, /* such as stairs or a fence, but no slab */
    SEEN_LIQUID = 2,
    SEEN_LADDER = 4,
    SEEN_FLOW = 8,
    SEEN_ODD_JUMP = 16, /* jumps or landings differ there */
    SEEN_COST = 32,
    SEEN_HAZARD = 64 /* no path enters it */
};

struct layer {
    double low, high;
    bool unsafe; /* its top is a hazard's */
};

/* From the lowest up, and apart from each other. A hazard counts as solid. */
struct layers {
    uint32_t count, seen;
    uint64_t rows_seen; /* a bit for each y, modulo 64, at which something was */
    struct layer list[MAX_LAYERS];
};

struct room {
    double floor, ceiling;
    bool unsafe;
};

/* What is in a box and right under it. */
struct feel {
    uint32_t seen;
    double cost; /* of a metre */
};

/* The cells from row `bottom` to row `top`, over a box whose heights play no part. */
void vxsi_survey(const struct build *build, struct cursor *cursor, const vxs_box *area, int32_t bottom,
                 int32_t top, struct layers *layers);
/* The lowest room that has space for the body with its feet at `y` or above. */
struct room vxsi_room_from(const struct build *build, const struct layers *layers, double y);
/* The same in one call, as far as `below` and `above` the body. */
struct room vxsi_room_around(const struct build *build, const vxs_box *area, double y, double below,
                             double above);
/* Likewise, for one who has been reading the cells there. */
struct room vxsi_room_at(const struct build *build, struct cursor *cursor, const vxs_box *area, double y,
                         double below, double above);
struct feel vxsi_feel(const struct build *build, const vxs_box *box);
/* For a walker, not so near to a wall of water that it might fall out. */
bool vxsi_is_in_liquid(const struct build *build, vxs_vec3 point);

static inline vxs_box body_box(const struct build *build, vxs_vec3 feet) {
    return box_moved(standing_outline(build->width, build->height), feet);
}

#endif
