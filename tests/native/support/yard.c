#include "arena.h"

struct arena open_yard(void) {
    struct arena arena = one_in(3) ? open_arena_with_additions() : open_arena(false);
    vxs_rules rules = one_in(2) ? vxs_default_rules() : any_rules();
    OK(vxs_set_rules(arena.world, &rules));
    vxs_cell at = arena.middle;
    int32_t reach = arena.reach;
    fill_inside(&arena, (vxs_cell){at.x - reach, at.y - 1, at.z - reach},
                (vxs_cell){at.x + reach, at.y + whole(0, 3), at.z + reach}, 1);
    fill_inside(&arena, (vxs_cell){at.x - reach + 1, at.y, at.z - reach + 1},
                (vxs_cell){at.x + reach - 1, at.y + 3, at.z + reach - 1}, VXS_AIR);
    for (int32_t things = whole(0, reach * reach); things > 0; things--) {
        vxs_cell cell = any_cell(&arena);
        fill_inside(&arena, cell, cell, one_in(2) ? below(2) : any_block(&arena));
    }
    arena.calm = true;
    return arena;
}

vxs_body_id add_steady_body(const struct arena *arena) {
    vxs_creature_def def = {.width = any_size(0.6)};
    def.height = one_in(8) ? 0.02 : any_size(1.8);
    def.position = any_place(arena, def.width, def.height);
    vxs_steering steering = vxs_default_steering();
    steering.wish.x = ONE_OF(0, 1, -1, between(-1, 1));
    steering.wish.z = ONE_OF(0, 1, -1, between(-1, 1));
    steering.speed = one_in(2) ? ONE_OF(2, 4.3) : between(0, one_in(2) ? 12 : 25);
    steering.jump = one_in(3);
    steering.keeps_to_edges = one_in(3);
    vxs_body_id id;
    if (one_in(8)) {
        vxs_controls controls = {steering.wish.z, steering.wish.x, whole(0, 35) * 10, .jump = steering.jump};
        OK(vxs_add_player(arena->world, &(vxs_player_def){.position = def.position}, &id));
        OK(vxs_player_steer(arena->world, id, &controls));
    } else {
        OK(vxs_add_creature(arena->world, &def, &id));
        OK(vxs_creature_steer(arena->world, id, &steering));
    }
    return id;
}
