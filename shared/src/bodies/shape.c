#include "shape.h"
#include "../base/sort.h"

vxs_box vxsi_lying_outline(const vxs_rules *rules, double yaw, double width, double height) {
    double half = width * 0.5;
    double ahead = rules->lying_pivot;
    double behind = height - ahead;
    switch ((uint32_t)floor_to_int(yaw / 90 + 0.5) & 3U) {
    case 0:
        return (vxs_box){{-half, 0, -ahead}, {half, half, behind}};
    case 1:
        return (vxs_box){{-behind, 0, -half}, {ahead, half, half}};
    case 2:
        return (vxs_box){{-half, 0, -behind}, {half, half, ahead}};
    default:
        return (vxs_box){{-ahead, 0, -half}, {behind, half, half}};
    }
}

vxs_box vxsi_outline_of(const vxs_world *world, uint32_t place) {
    const struct bodies *bodies = &world->bodies;
    if (bodies->traits[place] & VXS_TRAIT_LYING)
        return vxsi_lying_outline(rules_of(world, place), bodies->yaw[place], bodies->width[place],
                                  bodies->height[place]);
    vxs_box outline = standing_outline(bodies->width[place], bodies->height[place]);
    const struct deck *deck = row_of(world, DECKS, place);
    if (bodies->traits[place] & VXS_TRAIT_PLATFORM && deck) {
        outline.max.z = deck->depth * 0.5;
        outline.min.z = -outline.max.z;
    }
    return outline;
}

void vxsi_size_player(vxs_world *world, uint32_t place) {
    struct bodies *bodies = &world->bodies;
    if (!(bodies->traits[place] & VXS_TRAIT_PLAYER))
        return;
    const vxs_rules *rules = rules_of(world, place);
    if (bodies->width[place] != rules->player_width)
        forget_widths(world);
    bodies->width[place] = rules->player_width;
    bodies->height[place] = vxsi_stance_height(rules, bodies->marks[place].stance);
}

void vxsi_size_players(vxs_world *world) {
    for (uint32_t place = 0; place < world->bodies.count; place++)
        if (world->bodies.traits[place] & VXS_TRAIT_PLAYER)
            vxsi_size_player(world, place);
    forget_widths(world);
    forget_indexes(world);
}

void vxsi_list_platforms(vxs_world *world) {
    if (world->platforms_listed)
        return;
    const struct bodies *bodies = &world->bodies;
    struct platform *list = world->platforms.list.rows;
    uint32_t count = 0;
    EACH_ROW(const struct deck, deck, &bodies->cold[DECKS]) {
        uint32_t place = place_of_row(deck);
        vxs_box box = box_of(world, place);
        if (bodies->traits[place] & VXS_TRAIT_PLATFORM && count < world->platform_count)
            list[count++] =
                (struct platform){bodies->id[place], place, deck->block, .box = box, .before = box};
    }
    vxsi_sort(list, count, sizeof *list, vxsi_has_lower_id);
    world->platforms.list.count = count;
    world->platforms_listed = true;
    vxsi_index_platforms(&world->platforms);
}

void vxsi_collider_of(vxs_world *world, uint32_t place, struct collider *collider) {
    vxsi_list_platforms(world);
    begin_collider(collider, &world->terrain, &world->bodies.patch[place], vxsi_outline_of(world, place));
    if (world->platform_count > 0)
        vxsi_watch_platforms(collider, &world->platforms, &world->bodies.position[place], false);
    /* A patch learns of edits only when the next step begins. */
    if (world->changes.any)
        collider->patch->state = 0;
}
