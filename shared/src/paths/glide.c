#include "glide.h"
#include "../move/senses.h"

struct stretch vxsi_glide(const struct build *build, vxs_vec3 from, vxs_vec3 to) {
    struct cursor cursor = cursor_in(build->terrain);
    struct stretch stretch = {from, .steps = 1, .leg = LEG_GLIDE};
    double waist = lesser(WAIST_HEIGHT, build->height * 0.5);
    for (uint32_t steps = steps_along(vec_sub(to, from), LONGEST_STEP); stretch.steps <= steps;
         stretch.steps++) {
        vxs_vec3 next = point_along(from, to, stretch.steps, steps);
        vxs_box way = box_around(body_box(build, stretch.end), body_box(build, next));
        struct layers layers;
        vxsi_survey(build, &cursor, &way, floor_to_int(way.min.y) - 1, floor_to_int(way.max.y), &layers);
        struct room room = vxsi_room_from(build, &layers, way.min.y);
        if (room.floor > way.min.y + TOUCH || room.ceiling < way.max.y - TOUCH)
            stretch.obstruction = layers.seen & SEEN_HAZARD ? DANGER : WALL;
        else if (!(build->traits & ALWAYS_FLYING) &&
                 !vxsi_is_in_liquid(build, vec_add(next, (vxs_vec3){0, waist, 0})))
            stretch.obstruction = WALL;
        if (stretch.obstruction)
            break;
        stretch.cost += layers.seen & SEEN_COST ? vxsi_feel(build, &way).cost : 1;
        stretch.end = next;
    }
    stretch.cost = stretch.steps > 1 ? stretch.cost / (stretch.steps - 1) : 1;
    return stretch;
}
