/* The queries of bodies against a look at every body, right after any change. */
#include "reference/reference.h"
#include "support/stage.h"
#include "tests.h"

struct question {
    vxs_box box;
    double radius;
    uint32_t groups;
};

static bool is_in_groups(vxs_world *world, vxs_body_id id, uint32_t groups) {
    return groups == VXS_ALL_GROUPS || state_of(world, id).groups & groups;
}

static bool has_substance(vxs_world *world, vxs_body_id id) {
    return !(state_of(world, id).traits & (VXS_TRAIT_PROJECTILE | VXS_TRAIT_NO_CLIP));
}

static bool is_near(vxs_box box, vxs_vec3 point, double radius) {
    double x = fmin(fmax(point.x, box.min.x), box.max.x) - point.x;
    double y = fmin(fmax(point.y, box.min.y), box.max.y) - point.y;
    double z = fmin(fmax(point.z, box.min.z), box.max.z) - point.z;
    return x * x + y * y + z * z <= radius * radius;
}

static void check_list(vxs_world *world, struct question question, bool near) {
    static vxs_body_id expected[MAX_ARENA_BODIES];
    uint32_t wanted = 0;
    uint32_t count;
    const vxs_body_id *ids = all_ids(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        vxs_box box = state_of(world, ids[i]).box;
        if (is_in_groups(world, ids[i], question.groups) &&
            (near ? is_near(box, question.box.min, question.radius) : plain_boxes_overlap(question.box, box)))
            expected[wanted++] = ids[i];
    }
    OK(near ? vxs_bodies_near(world, question.box.min, question.radius, question.groups, &ids, &count)
            : vxs_bodies_in(world, question.box, question.groups, &ids, &count));
    CHECK(count == wanted && same_bits(ids, expected, count * sizeof *ids));
}

static void check_can_place(const struct arena *arena, vxs_vec3 near) {
    vxs_cell cell;
    OK(vxs_block_containing(near, &cell));
    uint32_t block = any_block(arena);
    vxs_block_def def;
    OK(vxs_get_block_def(arena->world, block, &def));
    bool is_free = true;
    uint32_t count;
    const vxs_body_id *ids = all_ids(arena->world, &count);
    for (uint32_t i = 0; i < count; i++)
        for (int32_t k = 0; k < def.box_count && has_substance(arena->world, ids[i]); k++)
            is_free &= !plain_boxes_overlap(in_cell(def.boxes[k], cell), state_of(arena->world, ids[i]).box);
    bool answer;
    OK(vxs_can_place(arena->world, cell, block, VXS_ALL_GROUPS, &answer));
    CHECK(answer == is_free);
}

static void check_rays(vxs_world *world, vxs_vec3 near) {
    vxs_vec3 d = {between(-1, 1), between(-1, 1), between(-1, 1)};
    double length = sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
    double back = ONE_OF(0, 2, 30);
    d = (vxs_vec3){d.x / length, d.y / length, d.z / length};
    vxs_ray ray = {{near.x + between(0, 0.3) - back * d.x, near.y + between(0, 0.3) - back * d.y,
                    near.z + between(0, 0.3) - back * d.z},
                   d,
                   ONE_OF(3, 40, VXS_MAX_DISTANCE)};
    uint32_t groups = any_groups();
    double to_body = INFINITY;
    double to_platform = INFINITY;
    uint32_t count;
    const vxs_body_id *ids = all_ids(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        vxs_body_state body = state_of(world, ids[i]);
        if (is_in_groups(world, ids[i], groups) && has_substance(world, ids[i]))
            to_body = fmin(to_body, plain_ray_distance(body.box, &ray));
        if (body.traits & VXS_TRAIT_PLATFORM)
            to_platform = fmin(to_platform, plain_ray_distance(body.box, &ray));
    }
    vxs_hit hit;
    OK(vxs_raycast(world, &ray, &(vxs_ray_filter){VXS_RAY_BODIES, groups, 0}, &hit));
    CHECK(hit.found == isfinite(to_body) && (!hit.found || fabs(hit.distance - to_body) < 1e-9));
    OK(vxs_raycast(world, &ray, NULL, &hit));
    CHECK(hit.body ? fabs(hit.distance - to_platform) < 1e-9
                   : (hit.found ? hit.distance : INFINITY) <= to_platform + 1e-9);
}

static void check_pushes(vxs_world *world) {
    static struct plain_body bodies[MAX_ARENA_BODIES];
    struct plain_world plain = {.terrain = world, .bodies = bodies};
    const vxs_body_id *ids = all_ids(world, &plain.count);
    for (uint32_t i = 0; i < plain.count; i++)
        bodies[i] = read_body(world, ids[i]);
    plain_pushes(&plain);
    EACH_BODY(body, &plain) {
        vxs_vec3 push;
        OK(vxs_body_push(world, body->id, &push));
        CHECK(push.x == body->push.x && push.z == body->push.z);
    }
}

static void ask_anything(const struct arena *arena) {
    vxs_vec3 at = any_place(arena, 1, 1);
    if (info_of(arena->world).body_count > 0 && !one_in(3)) {
        vxs_box box = state_of(arena->world, any_body(arena)).box;
        at = one_in(2) ? box.min : box.max;
    }
    double side = ONE_OF(0, 0.3, 1, 4, 40, 3000);
    vxs_box box = {{-between(0, side), -between(0, side), -between(0, side)}, {side, side, side}};
    check_list(arena->world, (struct question){placed(box, at), 0, any_groups()}, false);
    check_list(arena->world, (struct question){{at, at}, side, any_groups()}, true);
    check_can_place(arena, at);
    check_rays(arena->world, at);
}

void queries_equal_a_search_of_every_body(void) {
    struct arena arena = open_arena_with_additions();
    for (int32_t bodies = (int32_t)ONE_OF(3, 20, 20, 120); bodies > 0; bodies--)
        add_any_body(&arena);
    for (int changes = 0; changes < 150; changes++) {
        if (one_in(12))
            OK(vxs_step(arena.world, 1));
        else
            meddle(&arena);
        ask_anything(&arena);
        if (one_in(8))
            check_pushes(arena.world);
        /* Open arrays make every query start afresh. */
        OK(one_in(20) ? vxs_close_arrays(arena.world, NULL) : VXS_OK);
    }
    close_arena(&arena);
}

void queries_rays_stop_at_liquids_and_plants_on_request(void) {
    set_stage();
    fill(CELL(0, FLOOR + 4, 0), CELL(0, FLOOR + 4, 0), DEFINE_LIKE(VXS_AIR, .bounce = 0));
    fill(CELL(0, FLOOR + 2, 0), CELL(0, FLOOR + 2, 0), WATER);
    const int32_t heights[] = {FLOOR - 1, FLOOR + 2, FLOOR + 4, FLOOR + 4};
    for (uint32_t also = 0; also < COUNT_OF(heights); also++) {
        vxs_ray_filter filter = {.targets = VXS_RAY_SOLIDS | also * VXS_RAY_LIQUIDS};
        vxs_hit hit;
        OK(vxs_raycast(stage, &(vxs_ray){{0.5, FLOOR + 9, 0.5}, {0, -1, 0}, 20}, &filter, &hit));
        CHECK(hit.cell.y == heights[also] && hit.point.y == heights[also] + 1);
    }
}
