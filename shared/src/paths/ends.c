#include "ends.h"
#include "glide.h"
#include "rehearsal.h"

#define MOST_TRIES 8
/* A spot at another height may be a way of no return, so that counts as much further. */
#define HEIGHT_WEIGHT 4
/* It aims at less than `within`, so that it surely gets there. */
#define SURELY 0.9
#define LEEWAY 0.02

vxs_status vxsi_tile_around(struct graph *graph, vxs_vec3 point, int32_t reach, struct tile **tile,
                            int32_t *x, int32_t *z) {
    vxs_cell cell = cell_holding(point);
    *x = cell.x & 7;
    *z = cell.z & 7;
    TRY(vxsi_ready_tile_at(graph, cell.x >> 3, cell.z >> 3, tile));
    for (int32_t corner = 0; corner < 4; corner++)
        TRY(ready_tile(graph, (*tile)->near[near_index(*x + (corner & 1 ? reach : -reach),
                                                       *z + (corner & 2 ? reach : -reach))]));
    return VXS_OK;
}

enum leg vxsi_leg_from_start(const struct build *build, const struct start *start, const struct spot *spot) {
    vxs_vec3 to = point_in(build, spot, start->feet.y);
    if (moves_freely(build))
        return vxsi_glide(build, start->feet, to).obstruction ? NO_LEG : LEG_GLIDE;
    if (start->on_ground && is_on_dry_ground(spot)) {
        struct stretch stretch = vxsi_march(build, start->feet, to, false);
        if (!stretch.obstruction && fabs(stretch.end.y - to.y) < SKIN)
            return stretch.leg;
    }
    return LEG_TRIED;
}

vxs_status vxsi_join_start(struct graph *graph, struct start *start) {
    const struct build *build = &graph->build;
    struct tile *tile;
    int32_t x;
    int32_t z;
    TRY(vxsi_tile_around(graph, start->feet, 1, &tile, &x, &z));
    struct candidate {
        struct spot *spot;
        double distance;
    } nearest[MOST_TRIES + 1];
    uint32_t count = 0;
    for (int32_t i = 0; i < 9; i++) {
        struct column column = column_in(tile, x + i % 3 - 1, z + i / 3 - 1);
        EACH_IN_COLUMN(spot, column) {
            vxs_vec3 way = vec_sub(point_in(build, spot, start->feet.y), start->feet);
            way.y *= HEIGHT_WEIGHT;
            uint32_t at = count;
            for (; at > 0 && nearest[at - 1].distance > length_squared(way); at--)
                nearest[at] = nearest[at - 1];
            nearest[at] = (struct candidate){spot, length_squared(way)};
            count += count < MOST_TRIES;
        }
    }
    start->spot = NULL;
    struct body body = vxsi_body_at(build, start->feet, start->on_ground);
    for (uint32_t i = 0; i < count && !start->spot; i++) {
        start->leg = vxsi_leg_from_start(build, start, nearest[i].spot);
        if (start->leg == LEG_TRIED && !vxsi_rehearse(build, body, feet_at(nearest[i].spot), LEG_TRIED, 0))
            start->leg = NO_LEG;
        start->spot = start->leg == NO_LEG ? NULL : nearest[i].spot;
    }
    return VXS_OK;
}

bool vxsi_approach(const struct build *build, vxs_vec3 from, const struct goal *goal, bool at_speed,
                   struct waypoint *end, uint32_t *work) {
    /* What flies holds its line less exactly than what stands on a floor. */
    struct build roomier = *build;
    roomier.width += 2 * LEEWAY;
    roomier.height += LEEWAY;
    struct stretch stretch = moves_freely(build) ? vxsi_glide(&roomier, from, goal->at)
                                                 : vxsi_march(build, from, goal->at, at_speed);
    *work += stretch.steps;
    *end = (struct waypoint){stretch.end, stretch.cost, stretch.leg};
    return distance_between(stretch.end, goal->at) <= goal->within * SURELY;
}

bool vxsi_finish(const struct build *build, const struct spot *from, const struct goal *goal, bool asks_mover,
                 struct waypoint *end) {
    vxs_vec3 feet = point_in(build, from, goal->at.y);
    uint32_t work = 0;
    bool stands = from->flags & SPOT_STANDS;
    if ((stands || moves_freely(build)) && vxsi_approach(build, feet, goal, false, end, &work))
        return true;
    *end = (struct waypoint){feet, 1, LEG_GLIDE};
    if (distance_between(feet, goal->at) <= goal->within * SURELY)
        return true;
    double rise = goal->at.y - feet.y;
    if (!asks_mover || moves_freely(build) ||
        (!(from->flags & SPOT_WET) && !build->climbs_walls &&
         (rise > build->jump + 1 + goal->within || -rise > build->max_drop + 1)))
        return false;
    end->at = goal->at;
    for (end->leg = LEG_TRIED; end->leg <= (stands ? LEG_LEAP : LEG_TRIED); end->leg++)
        if (vxsi_rehearse(build, vxsi_body_at(build, feet, stands), goal->at, end->leg,
                          goal->within * SURELY))
            return true;
    return false;
}
