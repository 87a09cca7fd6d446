#include "hidden.h"

#include "../../../shared/src/bodies/events.h"

struct hidden hidden_of(const vxs_world *world, vxs_body_id id) {
    uint32_t place = vxsi_place_of(&world->bodies, id);
    const struct motion *motion = &world->bodies.motion[place];
    const struct flight *flight = row_of(world, FLIGHTS, place);
    const struct deck *deck = row_of(world, DECKS, place);
    struct hidden hidden = {motion->momentum,
                            motion->grace_left,
                            motion->air_jumps_used,
                            motion->jump_waits,
                            motion->jump_held,
                            motion->at_wall,
                            .stopped = flight && flight->stopped,
                            .aboard = world->bodies.marks[place].aboard,
                            .placed = deck ? deck->placed : NO_VECTOR};
    const struct zone *zones = row_of(world, ZONES, place);
    for (size_t i = 0; i < size_of_row(zones) / sizeof *zones; i++) {
        hidden.is_in[zones[i].block] = true;
        hidden.last_cell[zones[i].block] = (vxs_cell){zones[i].x, zones[i].y, zones[i].z};
    }
    const vxs_body_id *touches = row_of(world, TOUCHES, place);
    for (size_t i = 0; i < size_of_row(touches) / sizeof *touches; i++)
        hidden.touches[hidden.touch_count++] = touches[i];
    return hidden;
}

bool farewell_of(const vxs_world *world, uint32_t index, vxs_event *event) {
    if (index >= world->events.farewells.count)
        return false;
    const struct farewell *owed = (const struct farewell *)world->events.farewells.rows + index;
    *event = (vxs_event){.type = owed->is_crush ? VXS_EVENT_CRUSH
                                 : owed->other  ? VXS_EVENT_PART
                                                : VXS_EVENT_LEAVE,
                         .body = owed->body,
                         .other = owed->other,
                         .cell = {owed->x, owed->y, owed->z},
                         .block = owed->block};
    return true;
}

bool has_body(const vxs_world *world, vxs_body_id id) {
    return vxsi_place_of(&world->bodies, id) != NO_BODY;
}
