/* Bad own values, packs, platforms, routes, mounts and queries: each has its status, and changes nothing. */
#include "support/refusal.h"
#include "support/stage.h"
#include "tests.h"

#define PLATFORM(...) (&(vxs_platform_def){__VA_ARGS__})
#define ROUTE(count, points, speed, seconds) (&(vxs_route){points, count, speed, .wait = (seconds)})
#define UNPACK(...)                                                                                          \
    vxs_body_unpack(world, creature, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

static void refuse_rule(size_t index, double min, double max, bool is_whole) {
    const double bad[] = {nextafter(min, -INFINITY), nextafter(max, INFINITY), is_whole ? 0.5 : INFINITY};
    vxs_rules rules = world_rules(world);
    vxs_rules own = vxs_inherited_rules();
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        *rule_in(&rules, index) = *rule_in(&own, index) = bad[i];
        REFUSES(vxs_set_rules(world, &rules), VXS_BAD_RULE);
        REFUSES(vxs_body_set_rules(world, player, &own), VXS_BAD_RULE);
        REFUSES(vxs_add_player(world, &(vxs_player_def){.own.rules = &own}, &(vxs_body_id){0}), VXS_BAD_RULE);
        REFUSES(UNPACK(FIRST_RULE_TAG + (double)index, bad[i]), VXS_BAD_RULE);
    }
    OK(UNPACK(FIRST_RULE_TAG + (double)index, min));
    *rule_in(&rules, index) = *rule_in(&own, index) = max;
    OK(vxs_set_rules(world, &rules));
    OK(vxs_body_set_rules(world, player, &own));
}

void refuses_every_constant_just_past_its_range(void) {
    set_up();
#define REFUSE(type, name, value, min, max)                                                                  \
    if (RULE_INDEX(name) > RULE_INDEX(tick_duration))                                                        \
        refuse_rule(RULE_INDEX(name), min, max, strcmp(#type, "vxs_whole") == 0);
    VXS_RULES(REFUSE)
    vxs_rules own = vxs_inherited_rules();
    own.tick_rate = 60;
    REFUSES(vxs_body_set_rules(world, player, &own), VXS_WORLD_RULE);
    REFUSES(UNPACK(FIRST_RULE_TAG, 60), VXS_WORLD_RULE);
    check_sound(world);
    vxs_world_dispose(world);
}

/* Whatever a peer sends is refused whole, or leaves a sound world. */
void refuses_or_survives_any_pack(void) {
    set_up();
    const double values[] = {NAN, -1, 0.5, 1, 2, 1000, 1e10};
    for (uint32_t tag = 0; tag < 600; tag++) {
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            uint64_t before = hash_of(world);
            CHECK(UNPACK(tag, values[i]) == VXS_OK ? !isnan(values[i]) : hash_of(world) == before);
            OK(vxs_step(world, 1));
        }
    }
    check_sound(world);
    REFUSES(UNPACK(MASS_TAG, 2, TELEPORTS_TAG, 65536), VXS_BAD_VALUE);
    REFUSES(UNPACK(TELEPORTS_TAG, 1, MASS_TAG, 2), VXS_BAD_STORED_LAYOUT);
    REFUSES(UNPACK(MASS_TAG), VXS_BAD_STORED_LAYOUT);
    REFUSES(UNPACK(7, 1), VXS_NEWER_DATA);
    REFUSES(vxs_body_unpack(world, player, NULL, 2), VXS_NULL_ARGUMENT);
    OK(vxs_body_set_mass(world, player, 2));
    REFUSES(vxs_body_pack(world, player, NULL, 0, &(uint32_t){0}), VXS_BUFFER_TOO_SMALL);
    REFUSES(vxs_body_set_data(world, player, (const double[VXS_MAX_DATA + 1]){1}, VXS_MAX_DATA + 1),
            VXS_BAD_DATA);
    REFUSES(vxs_body_set_data(world, player, (const double[]){NAN}, 1), VXS_BAD_DATA);
    vxs_world_dispose(world);
}

static void refuse_number(vxs_body_id platform, double bad) {
    vxs_vec3 vec = {0, 0, bad};
    const vxs_body_id *ids;
    uint32_t count;
    bool fits;
    REFUSES(vxs_body_teleport(world, player, vec), VXS_BAD_POSITION);
    REFUSES(vxs_body_apply_impulse(world, player, vec), VXS_BAD_POINT);
    REFUSES(vxs_body_resize(world, player, bad, 1, &fits), VXS_BAD_WIDTH);
    REFUSES(vxs_body_resize(world, creature, 1, bad, &fits), VXS_BAD_HEIGHT);
    REFUSES(vxs_body_mount(world, player, creature, vec, true), VXS_BAD_SEAT);
    REFUSES(vxs_body_set_mass(world, player, bad), VXS_BAD_MASS);
    REFUSES(vxs_add_player(world, &(vxs_player_def){.own.mass = bad}, &count), VXS_BAD_MASS);
    REFUSES(vxs_player_steer(world, player, &(vxs_controls){EAST, .pitch = bad}), VXS_BAD_CONTROL);
    REFUSES(vxs_add_platform(world, PLATFORM(.size = {1, 1, bad}), &count), VXS_BAD_WIDTH);
    REFUSES(vxs_add_platform(world, PLATFORM(.position = vec, .size = unit.max), &count), VXS_BAD_POSITION);
    REFUSES(vxs_platform_set_route(world, platform, ROUTE(1, &vec, 1, 0)), VXS_BAD_POSITION);
    REFUSES(vxs_platform_set_route(world, platform, ROUTE(1, &origin, bad, 0)), VXS_BAD_ROUTE);
    REFUSES(vxs_platform_set_route(world, platform, ROUTE(1, &origin, 1, bad)), VXS_BAD_ROUTE);
    REFUSES(vxs_bodies_in(world, (vxs_box){origin, vec}, 1, &ids, &count), VXS_BAD_POINT);
    REFUSES(vxs_bodies_near(world, vec, 1, 1, &ids, &count), VXS_BAD_POINT);
    REFUSES(vxs_bodies_near(world, origin, bad, 1, &ids, &count), VXS_BAD_RADIUS);
    REFUSES(vxs_set_tick(world, -fabs(bad)), VXS_BAD_TICK);
}

void refuses_bad_platforms_and_queries(void) {
    set_up();
    vxs_body_id id;
    OK(vxs_add_platform(world, PLATFORM(.size = unit.max, .route = ROUTE(1, &unit.max, 1, 0)), &id));
    const double numbers[] = {NAN, INFINITY, -INFINITY, 1.1e9, -1e300};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        refuse_number(id, numbers[i]);

    static const vxs_vec3 points[VXS_MAX_ROUTE_POINTS + 1];
    REFUSES(vxs_platform_set_route(world, id, ROUTE(0, points, 1, 0)), VXS_BAD_ROUTE);
    REFUSES(vxs_platform_set_route(world, id, ROUTE(COUNT_OF(points), points, 1, 0)), VXS_BAD_ROUTE);
    REFUSES(vxs_platform_set_route(world, id, ROUTE(1, points, 0, 0)), VXS_BAD_ROUTE);
    REFUSES(vxs_platform_set_route(world, id, ROUTE(1, NULL, 1, 0)), VXS_NULL_ARGUMENT);
    REFUSES(vxs_platform_set_route(world, id, &(vxs_route){points, 1, 1, .next = 1}), VXS_BAD_ROUTE);
    REFUSES(vxs_platform_set_block(world, id, 2), VXS_UNKNOWN_BLOCK);
    REFUSES(vxs_platform_set_route(world, player, NULL), VXS_WRONG_KIND);
    OK(vxs_platform_set_route(world, id, ROUTE(VXS_MAX_ROUTE_POINTS, points, VXS_MAX_SPEED, 0)));
    REFUSES(vxs_body_apply_impulse(world, id, origin), VXS_WRONG_KIND);
    REFUSES(vxs_creature_steer(world, id, &(vxs_steering){.speed = 1}), VXS_WRONG_KIND);
    REFUSES(vxs_add_platform(world, PLATFORM(.size = unit.max, .block = 2), &id), VXS_UNKNOWN_BLOCK);
    REFUSES(vxs_can_place(world, CELL(0, 0, 0), 2, VXS_ALL_GROUPS, &(bool){false}), VXS_UNKNOWN_BLOCK);
    REFUSES(vxs_bodies_in(world, (vxs_box){unit.max, origin}, 1, &(const vxs_body_id *){NULL}, &id),
            VXS_BAD_CORNERS);
    REFUSES(vxs_raycast(world, &(vxs_ray){origin, unit.max, 1}, &(vxs_ray_filter){.targets = 16},
                        &(vxs_hit){.found = false}),
            VXS_BAD_CHOICE);

    for (uint32_t count = 1; count < VXS_MAX_PLATFORMS; count++)
        OK(vxs_add_platform(world, PLATFORM(.position = {count, 0, 0}, .size = unit.max), &id));
    REFUSES(vxs_add_platform(world, PLATFORM(.size = unit.max), &id), VXS_TOO_MANY_PLATFORMS);
    check_sound(world);
    vxs_world_dispose(world);
}

void refuses_bad_mounts(void) {
    set_up();
    vxs_body_id platform;
    vxs_body_id arrow;
    OK(vxs_add_platform(world, PLATFORM(.size = unit.max), &platform));
    OK(vxs_add_creature(world, CREATURE(.locomotion = VXS_PROJECTILE, .width = 1, .height = 1), &arrow));
    REFUSES(vxs_creature_set_pose(world, arrow, VXS_LYING), VXS_BAD_CHOICE);
    REFUSES(vxs_body_mount(world, platform, creature, origin, false), VXS_BAD_MOUNT);
    REFUSES(vxs_body_mount(world, player, platform, origin, true), VXS_BAD_MOUNT);
    REFUSES(vxs_body_mount(world, player, arrow, origin, false), VXS_BAD_MOUNT);
    REFUSES(vxs_body_mount(world, player, 99, origin, false), VXS_UNKNOWN_BODY);
    REFUSES(vxs_body_mount(world, player, player, origin, false), VXS_CIRCLE_OF_RIDERS);

    vxs_body_id top = creature;
    for (int depth = 0; depth < VXS_MAX_RIDER_DEPTH; depth++) {
        vxs_body_id vehicle = top;
        OK(vxs_add_creature(world, CREATURE(.width = 1, .height = 1), &top));
        OK(vxs_body_mount(world, top, vehicle, unit.max, true));
    }
    REFUSES(vxs_body_mount(world, creature, top, origin, false), VXS_CIRCLE_OF_RIDERS);
    REFUSES(vxs_body_mount(world, player, top, origin, false), VXS_TOO_MANY_RIDERS);
    REFUSES(vxs_body_mount(world, creature, player, origin, false), VXS_TOO_MANY_RIDERS);
    check_sound(world);
    vxs_world_dispose(world);
}
