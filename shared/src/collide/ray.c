#include "ray.h"
#include "../blocks/cursor.h"

vxs_status vxsi_begin_ray(const vxs_ray *given, struct ray *ray) {
    REQUIRE(vec_within(given->origin, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    REQUIRE(within(given->max_distance, 0, VXS_MAX_DISTANCE), VXS_BAD_DISTANCE);
    vxs_vec3 d = given->direction;
    double largest = greater(fabs(d.x), greater(fabs(d.y), fabs(d.z)));
    REQUIRE(vec_within(d, DBL_MAX) && largest > 0, VXS_BAD_DIRECTION);

    /* Scaled first, so that the squares neither overflow nor vanish. */
    d = (vxs_vec3){d.x / largest, d.y / largest, d.z / largest};
    double length = sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
    *ray = (struct ray){.origin = {given->origin.x, given->origin.y, given->origin.z},
                        .direction = {d.x / length, d.y / length, d.z / length},
                        .nearest = given->max_distance};
    return VXS_OK;
}

bool vxsi_ray_hits(struct ray *ray, vxs_box box, bool wins_tie) {
    const double min[] = {box.min.x, box.min.y, box.min.z};
    const double max[] = {box.max.x, box.max.y, box.max.z};
    double enter = -DBL_MAX;
    double leave = DBL_MAX;
    int face = -1;
    for (int axis = X; axis <= Z; axis++) {
        if (ray->direction[axis] == 0) {
            if (ray->origin[axis] < min[axis] || ray->origin[axis] >= max[axis])
                return false;
            continue;
        }
        double to_min = (min[axis] - ray->origin[axis]) / ray->direction[axis];
        double to_max = (max[axis] - ray->origin[axis]) / ray->direction[axis];
        if (lesser(to_min, to_max) > enter) {
            enter = lesser(to_min, to_max);
            face = axis;
        }
        leave = lesser(leave, greater(to_min, to_max));
    }
    double distance = enter > 0 ? enter : 0;
    if (enter > leave || leave <= 0 || distance > ray->nearest ||
        (ray->found && distance == ray->nearest && !wins_tie))
        return false;
    ray->nearest = distance;
    ray->face = enter < 0 ? -1 : face;
    ray->found = true;
    return true;
}

void vxsi_end_ray(const struct ray *ray, vxs_hit *hit) {
    if (!ray->found)
        return;
    double point[3];
    double normal[] = {0, 0, 0};
    for (int axis = X; axis <= Z; axis++)
        point[axis] = ray->origin[axis] + ray->direction[axis] * ray->nearest;
    if (ray->face >= 0)
        normal[ray->face] = ray->direction[ray->face] > 0 ? -1 : 1;
    hit->point = vec_from(point);
    hit->normal = vec_from(normal);
    hit->distance = ray->nearest;
    hit->found = true;
}

static void try_boxes(const struct terrain *terrain, struct ray *ray, vxs_cell cell, vxs_cell *hit) {
    int32_t count;
    const vxs_box *boxes = hit_boxes_of(&block_at(terrain, cell)->def, &count);
    for (int32_t i = 0; i < count; i++)
        if (vxsi_ray_hits(ray, box_moved(boxes[i], corner_of(cell)), false))
            *hit = cell;
}

/* A liquid, or another block without boxes, fills its cell for the rays that ask for it. */
static void try_whole_cell(const struct terrain *terrain, struct ray *ray, vxs_cell cell, uint32_t targets,
                           vxs_cell *hit) {
    const struct block *block = block_at(terrain, cell);
    bool is_passable = block->def.box_count == 0 && block != &terrain->blocks->types[VXS_AIR];
    if (targets & (block->def.liquid ? VXS_RAY_LIQUIDS : bit_if(is_passable, VXS_RAY_PASSABLE)) &&
        vxsi_ray_hits(ray, box_moved(UNIT_BOX, corner_of(cell)), false))
        *hit = cell;
}

static double distance_to_leave(const struct ray *ray, const int32_t *cell, int axis) {
    double direction = ray->direction[axis];
    return direction == 0 ? DBL_MAX : (cell[axis] + (direction > 0) - ray->origin[axis]) / direction;
}

void vxsi_trace_cells(const struct terrain *terrain, struct ray *ray, uint32_t targets, vxs_cell *hit) {
    struct cursor cursor = cursor_in(terrain);
    int32_t cell[3];
    double leaves[3];
    for (int axis = X; axis <= Z; axis++) {
        cell[axis] = floor_to_int(ray->origin[axis]);
        leaves[axis] = distance_to_leave(ray, cell, axis);
    }
    for (;;) {
        /* A special block in the cell below may stick up into this one. */
        uint32_t strip = strip_from(&cursor, cell[X], cell[Y] - 1, cell[Z]);
        if (targets & VXS_RAY_SOLIDS && strip >> 2 & (KIND_SOLID | KIND_SPECIAL))
            try_boxes(terrain, ray, (vxs_cell){cell[X], cell[Y], cell[Z]}, hit);
        if (targets & VXS_RAY_SOLIDS && strip & KIND_SPECIAL)
            try_boxes(terrain, ray, (vxs_cell){cell[X], cell[Y] - 1, cell[Z]}, hit);
        if (targets & (VXS_RAY_LIQUIDS | VXS_RAY_PASSABLE))
            try_whole_cell(terrain, ray, (vxs_cell){cell[X], cell[Y], cell[Z]}, targets, hit);

        int axis = leaves[Y] < leaves[X] ? Y : X;
        axis = leaves[Z] < leaves[axis] ? Z : axis;
        if (leaves[axis] > ray->nearest)
            return;
        cell[axis] += ray->direction[axis] > 0 ? 1 : -1;
        leaves[axis] = distance_to_leave(ray, cell, axis);
    }
}

struct line vxsi_line_of_ray(const struct ray *ray) {
    vxs_vec3 origin = vec_from(ray->origin);
    return (struct line){{origin, origin}, vec_scaled(vec_from(ray->direction), ray->nearest)};
}
