/*
 * The track that rails form. In each cell it runs from the middle of one side to the cell's middle, and on to
 * the middle of another side. So a bend is a right angle, and a cart up to 1 m wide never leaves its cells.
 */
#ifndef VXS_BLOCKS_TRACK_H
#define VXS_BLOCKS_TRACK_H

#include "terrain.h"

/* A piece of track, one cell long, as it is travelled. A place on it goes from 0 at its start to 1 at its
 * end. */
struct track {
    vxs_cell cell;
    struct flat in, out; /* the directions of its first and second half */
    int32_t rise;        /* from its start to its end: -1, 0 or 1 */
    double speed;        /* its rail_speed */
};

/* False where the cell has no rail. Which way round it is given means nothing. */
bool vxsi_piece_in(const struct terrain *terrain, vxs_cell cell, struct track *piece);
struct track vxsi_reversed_piece(struct track piece);
/* The one that goes on from its end. */
bool vxsi_next_piece(const struct terrain *terrain, const struct track *piece, struct track *next);

/* The place that is nearest to a point, seen from above. */
double vxsi_place_on_piece(const struct track *piece, vxs_vec3 point);
/* Where the feet of a box are at a place. It rests on the highest point of the track under it, as on a ramp.
 */
vxs_vec3 vxsi_feet_on_piece(const struct terrain *terrain, const struct track *piece, double place,
                            double half_width);

/* Metres of track from its start to its end. */
static inline double length_of_piece(const struct track *piece) {
    return piece->rise ? sqrt(2) : 1;
}

/* With length 1. */
static inline vxs_vec3 direction_on_piece(const struct track *piece, double place) {
    struct flat way = place < 0.5 ? piece->in : piece->out;
    return vec_scaled((vxs_vec3){way.x, piece->rise, way.z}, 1 / length_of_piece(piece));
}

#endif
