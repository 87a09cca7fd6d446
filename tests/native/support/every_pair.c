#include "every_pair.h"

#include "../../../shared/src/bodies/push.h"
#include "../../../shared/src/bodies/push_grid.h"

uint32_t count_wrong_pushes(vxs_world *world) {
    const struct bodies *bodies = &world->bodies;
    vxsi_work_out_pushes(world);
    uint32_t wrong = 0;
    for (uint32_t self = 0; self < bodies->count; self++) {
        double room = bodies->room_ahead[self];
        bodies->room_ahead[self] = VXS_MAX_MAGNITUDE;
        struct flat sum = {0, 0};
        uint32_t overlaps = 0;
        for (uint32_t other = 0; other < bodies->count; other++) {
            if (other == self || !bodies_overlap(bodies, self, other))
                continue;
            overlaps++;
            vxsi_add_push(world, self, other, vxsi_plain_push(bodies, self, other), &sum);
        }
        if (overlaps > MAX_EXACT_PUSHES)
            continue;
        struct flat expected = push_velocity(bodies, self, rules_of(world, self), sum);
        wrong += pushes_in_tick(world)[self].x != expected.x || pushes_in_tick(world)[self].z != expected.z ||
                 (rules_of(world, self)->firmness > 0 && room != bodies->room_ahead[self]);
    }
    return wrong;
}
