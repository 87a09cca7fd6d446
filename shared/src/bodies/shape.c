#include "shape.h"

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

void vxsi_collider_of(vxs_world *world, uint32_t place, struct collider *collider) {
    vxsi_list_platforms(world);
    distrust_digest(&world->bodies, place); /* its patch may be laid elsewhere */
    begin_collider(collider, &world->terrain, &world->bodies.patch[place], vxsi_outline_of(world, place));
    if (world->platform_count > 0)
        watch_platforms(world, place, collider);
    /* A patch learns of edits only when the next step begins. */
    if (world->changes.count > 0)
        collider->patch->state = 0;
}

void vxsi_collider_in(vxs_world *world, const struct platform *grid, uint32_t place,
                      struct collider *collider) {
    vxsi_collider_of(world, place, collider);
    if (!grid->hull)
        return;
    enter_hull(collider, grid, place);
    collider->carried = vxsi_box_into(&grid->now, &collider->start);
    collider->near_platform = true;
}
