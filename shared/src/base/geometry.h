/* Vectors and boxes. An outline is a body's box around feet at the origin. */
#ifndef VXS_GEOMETRY_H
#define VXS_GEOMETRY_H

#include "base.h"

/* Boxes that overlap by no more than this only touch. */
#define TOUCH 1e-7
/* Added around a region, so that rounding never hides what lies at its border. */
#define MARGIN 1e-6
/* A box feels only the cells that it reaches by more than this. */
#define SKIN 0.001

#define NO_VECTOR ((vxs_vec3){0, 0, 0})
#define UNIT_BOX ((vxs_box){{0, 0, 0}, {1, 1, 1}})

/* A vector along the ground. */
struct flat {
    double x, z;
};

/* A range of cells, corners inclusive. */
struct span {
    int32_t min[3], max[3];
};

/* A vector's x, y or z. */
ALWAYS_INLINE double *axis_of(vxs_vec3 *v, int axis) {
    return (double *)((uint8_t *)v + (size_t)axis * sizeof(double));
}

ALWAYS_INLINE double along(const vxs_vec3 *v, int axis) {
    return *(const double *)((const uint8_t *)v + (size_t)axis * sizeof(double));
}

ALWAYS_INLINE vxs_vec3 vec_from(const double *v) {
    return (vxs_vec3){v[X], v[Y], v[Z]};
}

ALWAYS_INLINE vxs_vec3 corner_of(vxs_cell cell) {
    return (vxs_vec3){cell.x, cell.y, cell.z};
}

ALWAYS_INLINE vxs_cell cell_holding(vxs_vec3 point) {
    return (vxs_cell){floor_to_int(point.x), floor_to_int(point.y), floor_to_int(point.z)};
}

ALWAYS_INLINE vxs_vec3 vec_add(vxs_vec3 a, vxs_vec3 b) {
    return (vxs_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

ALWAYS_INLINE vxs_vec3 vec_sub(vxs_vec3 a, vxs_vec3 b) {
    return (vxs_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

ALWAYS_INLINE vxs_vec3 vec_scaled(vxs_vec3 v, double factor) {
    return (vxs_vec3){v.x * factor, v.y * factor, v.z * factor};
}

ALWAYS_INLINE double dot(vxs_vec3 a, vxs_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ALWAYS_INLINE double length_squared(vxs_vec3 v) {
    return v.x * v.x + v.y * v.y + v.z * v.z;
}

ALWAYS_INLINE bool is_zero(vxs_vec3 v) {
    return (bits_of(v.x) | bits_of(v.y) | bits_of(v.z)) << 1 == 0;
}

static inline bool vec_within(vxs_vec3 v, double limit) {
    return fabs(v.x) <= limit && fabs(v.y) <= limit && fabs(v.z) <= limit;
}

static inline vxs_vec3 vec_clamped(vxs_vec3 v, double limit) {
    return (vxs_vec3){clamp(v.x, -limit, limit), clamp(v.y, -limit, limit), clamp(v.z, -limit, limit)};
}

ALWAYS_INLINE vxs_box standing_outline(double width, double height) {
    double half = width * 0.5;
    return (vxs_box){{-half, 0, -half}, {half, height, half}};
}

/* The middle of its bottom face. */
ALWAYS_INLINE vxs_vec3 bottom_of(const vxs_box *box) {
    return (vxs_vec3){(box->min.x + box->max.x) * 0.5, box->min.y, (box->min.z + box->max.z) * 0.5};
}

ALWAYS_INLINE bool box_holds(const vxs_box *outer, const vxs_box *inner) {
    return inner->min.x >= outer->min.x && inner->min.y >= outer->min.y && inner->min.z >= outer->min.z &&
           inner->max.x <= outer->max.x && inner->max.y <= outer->max.y && inner->max.z <= outer->max.z;
}

ALWAYS_INLINE vxs_box box_moved(vxs_box box, vxs_vec3 by) {
    return (vxs_box){vec_add(by, box.min), vec_add(by, box.max)};
}

ALWAYS_INLINE vxs_box box_grown(vxs_box box, double by) {
    return (vxs_box){vec_sub(box.min, (vxs_vec3){by, by, by}), vec_add(box.max, (vxs_vec3){by, by, by})};
}

static inline vxs_box box_around(vxs_box a, vxs_box b) {
    return (vxs_box){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y), lesser(a.min.z, b.min.z)},
                     {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y), greater(a.max.z, b.max.z)}};
}

/* The space that a box passes on a straight move, and more. */
static inline vxs_box box_swept(vxs_box box, vxs_vec3 delta) {
    return box_around(box, box_moved(box, delta));
}

ALWAYS_INLINE bool overlap_on(int axis, const vxs_box *mover, const vxs_box *obstacle) {
    return along(&obstacle->min, axis) < along(&mover->max, axis) - TOUCH &&
           along(&obstacle->max, axis) > along(&mover->min, axis) + TOUCH;
}

ALWAYS_INLINE bool boxes_overlap(const vxs_box *mover, const vxs_box *obstacle) {
    return overlap_on(X, mover, obstacle) && overlap_on(Z, mover, obstacle) && overlap_on(Y, mover, obstacle);
}

/* Whether an obstacle lies wholly up (side 1) or down (side -1) an axis from a box. */
ALWAYS_INLINE bool lies_beyond(int axis, int side, const vxs_box *obstacle, const vxs_box *box) {
    return side > 0 ? along(&obstacle->min, axis) >= along(&box->max, axis) - TOUCH
                    : along(&obstacle->max, axis) <= along(&box->min, axis) + TOUCH;
}

ALWAYS_INLINE struct span span_of(vxs_box box, double margin) {
    return (struct span){{floor_to_int(box.min.x - margin), floor_to_int(box.min.y - margin),
                          floor_to_int(box.min.z - margin)},
                         {floor_to_int(box.max.x + margin), floor_to_int(box.max.y + margin),
                          floor_to_int(box.max.z + margin)}};
}

#endif
