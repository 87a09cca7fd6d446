#include "decks.h"
#include "../base/sort.h"
#include "outlines.h"

struct hull *vxsi_hull_of(const vxs_world *world, uint32_t place) {
    struct hull *hull = row_of(world, HULLS, place);
    if (hull)
        vxsi_link_hull(hull, &world->blocks);
    return hull;
}

struct hull *vxsi_put_hull(vxs_world *world, uint32_t place, vxs_cell size) {
    struct hull *hull = vxsi_put_cold_row(&world->bodies.cold[HULLS], place, vxsi_hull_size(size));
    hull->size = size;
    world->bodies.width[place] = size.x;
    world->bodies.height[place] = size.y;
    return hull;
}

/* A solid creature is none while it rides. */
static bool is_listed(const vxs_world *world, uint32_t place) {
    uint32_t traits = world->bodies.traits[place];
    return traits & VXS_TRAIT_PLATFORM || (traits & VXS_TRAIT_SOLID && !row_of(world, SEATS, place));
}

static void fill_entry(vxs_world *world, struct platform *platform, uint32_t place) {
    const struct bodies *bodies = &world->bodies;
    const struct deck *deck = row_of(world, DECKS, place);
    struct hull *hull = vxsi_hull_of(world, place);
    bool is_creature = !(bodies->traits[place] & VXS_TRAIT_PLATFORM);
    *platform = (struct platform){.id = bodies->id[place],
                                  .place = place,
                                  .block = deck->block,
                                  .is_creature = is_creature,
                                  .hull = hull,
                                  .grid = hull ? &hull->grid : NULL,
                                  .outline = vxsi_unturned_outline(world, place),
                                  .position = bodies->position[place],
                                  .now.turn = vxsi_turn_by(is_creature ? 0 : bodies->yaw[place])};
    vxsi_rest_platform(&world->platforms, platform);
}

/* The list points into the rows of hulls. */
static bool is_up_to_date(const vxs_world *world) {
    const struct table *hulls = &world->bodies.cold[HULLS].words;
    return world->platforms_listed && hulls->rows == world->listed_hulls.rows &&
           hulls->count == world->listed_hulls.count;
}

void vxsi_list_platforms(vxs_world *world) {
    if (is_up_to_date(world) || world->platforms_moving)
        return;
    struct platforms *platforms = &world->platforms;
    struct rank *ranks = platforms->ranks.rows;
    uint32_t count = 0;
    EACH_ROW(const struct deck, deck, &world->bodies.cold[DECKS]) {
        uint32_t place = place_of_row(deck);
        if (is_listed(world, place) && count < world->platform_count)
            ranks[count++] = (struct rank){.id = world->bodies.id[place], place};
    }
    vxsi_sort(ranks, count, sizeof *ranks, vxsi_has_lower_id);
    platforms->list.count = count;
    vxsi_clear_slabs(platforms);
    for (uint32_t i = 0; i < count; i++)
        fill_entry(world, (struct platform *)platforms->list.rows + i, ranks[i].place);
    world->platforms_listed = true;
    world->listed_hulls = world->bodies.cold[HULLS].words;
}

void vxsi_relist_platform(vxs_world *world, uint32_t place) {
    struct platform *platform =
        is_up_to_date(world) ? vxsi_platform_with_id(&world->platforms, world->bodies.id[place]) : NULL;
    world->platforms_listed = platform && is_listed(world, place) && row_of(world, DECKS, place);
    if (world->platforms_listed)
        fill_entry(world, platform, place);
}

struct platform *vxsi_listed_platform(vxs_world *world, uint32_t place) {
    vxsi_list_platforms(world);
    return vxsi_platform_with_id(&world->platforms, world->bodies.id[place]);
}

const struct platform *vxsi_grid_of(const vxs_world *world, vxs_body_id ship) {
    const struct platform *platform = vxsi_platform_with_id(&world->platforms, ship);
    return platform && platform->hull ? platform : &world->platforms.land;
}

vxs_vec3 vxsi_feet_in(const vxs_world *world, const struct platform *grid, uint32_t place) {
    vxs_vec3 feet = world->bodies.position[place];
    return grid->hull ? point_aboard(&grid->now, feet) : feet;
}

void vxsi_rest_platforms(vxs_world *world) {
    vxsi_clear_slabs(&world->platforms);
    EACH_PLATFORM(platform, &world->platforms) {
        vxsi_rest_platform(&world->platforms, platform);
        /* One that lies may have turned. */
        world->platforms_listed &= !(world->bodies.traits[platform->place] & VXS_TRAIT_LYING);
    }
    world->platforms_moving = false;
}

vxs_vec3 vxsi_platform_velocity(const vxs_world *world, const struct platform *platform, vxs_vec3 point) {
    const struct deck *deck = row_of(world, DECKS, platform->place);
    double rate = world->rules.tick_rate;
    if (platform->is_creature)
        return vec_scaled(world->bodies.last_move[platform->place], rate);
    bool is_placed = !is_zero(deck->placed) || deck->placed_turn != 0;
    double degrees = deck->turn_rate / rate + (is_placed ? deck->placed_turn : deck->last_placed_turn);
    vxs_vec3 swing = vxsi_swing(degrees, vec_sub(point, platform->position));
    vxs_vec3 placed = vec_add(is_placed ? deck->placed : deck->last_placed, swing);
    return vec_add(world->bodies.velocity[platform->place], vec_scaled(placed, rate));
}
