/* The public questions about bodies: which are near a place or on a ray, and what one of them stands on and
 * senses. */
#include "../base/sort.h"
#include "../bodies/checks.h"
#include "../bodies/index.h"
#include "../bodies/projectiles.h"
#include "../bodies/push.h"
#include "../bodies/shape.h"
#include "../collide/ground.h"
#include "../collide/ray.h"
#include "../move/senses.h"

struct search {
    const vxs_world *world;
    vxs_box box;
    double radius; /* around a box that is a point; below 0 for the box itself */
    uint32_t groups, skipped_traits;
    vxs_body_id *ids;
    uint32_t count;
};

static bool is_wanted(const struct search *search, const vxs_box *box) {
    if (search->radius < 0)
        return boxes_overlap(&search->box, box);
    vxs_vec3 point = search->box.min;
    vxs_vec3 nearest = {clamp(point.x, box->min.x, box->max.x), clamp(point.y, box->min.y, box->max.y),
                        clamp(point.z, box->min.z, box->max.z)};
    return length_squared(vec_sub(nearest, point)) <= search->radius * search->radius;
}

static void collect(void *context, uint32_t place, const vxs_box *box) {
    struct search *search = context;
    if (is_wanted(search, box) && is_in_groups(search->world, place, search->groups) &&
        !(search->world->bodies.traits[place] & search->skipped_traits))
        search->ids[search->count++] = search->world->bodies.id[place];
}

static vxs_status find(vxs_world *world, struct search search, const vxs_body_id **ids, uint32_t *count) {
    REQUIRE(world && ids && count, VXS_NULL_ARGUMENT);
    vxsi_audit_open_arrays(world);
    search.world = world;
    search.ids = vxsi_room_for_ids(world);
    vxs_box region = box_grown(search.box, greater(0, search.radius));
    vxsi_each_body_near(world, &region, collect, &search);
    vxsi_sort_ids(search.ids, search.count);
    *ids = search.ids;
    *count = search.count;
    return VXS_OK;
}

vxs_status vxs_bodies_in(vxs_world *world, vxs_box box, uint32_t groups, const vxs_body_id **ids,
                         uint32_t *count) {
    TRY(vxsi_check_region(box));
    return find(world, (struct search){.box = box, .radius = -1, .groups = groups}, ids, count);
}

vxs_status vxs_bodies_near(vxs_world *world, vxs_vec3 point, double radius, uint32_t groups,
                           const vxs_body_id **ids, uint32_t *count) {
    REQUIRE(vec_within(point, VXS_MAX_MAGNITUDE), VXS_BAD_POINT);
    REQUIRE(within(radius, 0, VXS_MAX_MAGNITUDE), VXS_BAD_RADIUS);
    return find(world, (struct search){.box = {point, point}, .radius = radius, .groups = groups}, ids,
                count);
}

vxs_status vxs_can_place(vxs_world *world, vxs_cell cell, uint32_t block, uint32_t groups, bool *result) {
    REQUIRE(world && result, VXS_NULL_ARGUMENT);
    REQUIRE(is_query_cell(cell), VXS_BAD_POINT);
    REQUIRE(block < world->blocks.count, VXS_UNKNOWN_BLOCK);
    const vxs_block_def *def = &world->blocks.types[block].def;
    const vxs_body_id *ids;
    uint32_t count = 0;
    for (int32_t i = 0; i < def->box_count && count == 0; i++) {
        struct search search = {.box = box_moved(def->boxes[i], corner_of(cell)),
                                .radius = -1,
                                .groups = groups,
                                .skipped_traits = NO_SUBSTANCE};
        TRY(find(world, search, &ids, &count));
    }
    *result = count == 0;
    return VXS_OK;
}

struct ray_search {
    const vxs_world *world;
    vxs_ray_filter filter;
    struct ray ray;
    vxs_body_id found;
    bool is_target;
};

/* A body or a platform wins a tie with a block, and the lower id wins among them. */
static void try_target(void *context, uint32_t place, const vxs_box *box) {
    struct ray_search *search = context;
    const struct bodies *bodies = &search->world->bodies;
    vxs_body_id id = bodies->id[place];
    bool is_target = search->filter.targets & VXS_RAY_BODIES && !(bodies->traits[place] & NO_SUBSTANCE) &&
                     is_in_groups(search->world, place, search->filter.groups);
    bool is_solid = search->filter.targets & VXS_RAY_SOLIDS && bodies->traits[place] & VXS_TRAIT_PLATFORM;
    bool wins_tie = search->found ? id < search->found : is_target;
    if (id == search->filter.ignore || !(is_target || is_solid) ||
        !vxsi_ray_hits(&search->ray, *box, wins_tie))
        return;
    search->found = id;
    search->is_target = is_target;
}

static void trace_bodies(vxs_world *world, struct ray_search *search) {
    struct line line = vxsi_line_of_ray(&search->ray);
    double length = search->ray.nearest;
    uint32_t stretches = vxsi_stretches_of(&line);
    for (uint32_t i = 0; i < stretches && search->ray.nearest * stretches >= length * i; i++) {
        vxs_box region = vxsi_stretch_box(&line, i, stretches);
        vxsi_each_body_near(world, &region, try_target, search);
    }
}

/* Without the index of all bodies, which a ray at solids would otherwise have to build. */
static void trace_platforms(vxs_world *world, struct ray_search *search) {
    vxsi_list_platforms(world);
    struct line line = vxsi_line_of_ray(&search->ray);
    struct platform_search platforms = platforms_near(&world->platforms, vxsi_stretch_box(&line, 0, 1));
    for (const struct platform *platform; (platform = vxsi_next_platform(&platforms));)
        try_target(search, platform->place, &platform->box);
}

vxs_ray_filter vxs_default_ray_filter(void) {
    return (vxs_ray_filter){.targets = VXS_RAY_SOLIDS, .groups = VXS_ALL_GROUPS};
}

vxs_status vxs_raycast(vxs_world *world, const vxs_ray *ray, const vxs_ray_filter *filter, vxs_hit *hit) {
    REQUIRE(world && ray && hit, VXS_NULL_ARGUMENT);
    struct ray_search search = {world, .filter = filter ? *filter : vxs_default_ray_filter()};
    uint32_t targets = search.filter.targets;
    REQUIRE(targets < 2 * VXS_RAY_BODIES, VXS_BAD_CHOICE);
    TRY(vxsi_begin_ray(ray, &search.ray));
    *hit = (vxs_hit){.found = false};
    if (targets & ~(uint32_t)VXS_RAY_BODIES)
        vxsi_trace_cells(&world->terrain, &search.ray, targets, &hit->cell);
    if (targets & VXS_RAY_BODIES || world->platform_count > 0) {
        vxsi_audit_open_arrays(world);
        (targets & VXS_RAY_BODIES ? trace_bodies : trace_platforms)(world, &search);
    }
    vxsi_end_ray(&search.ray, hit);
    hit->body = search.found;
    hit->is_target = search.is_target;
    if (hit->body)
        hit->cell = cell_holding(vec_sub(hit->point, vec_scaled(hit->normal, MARGIN)));
    return VXS_OK;
}

static struct ground ground_of(vxs_world *world, uint32_t place) {
    if (!(world->bodies.flags[place] & VXS_FLAG_ON_GROUND))
        return (struct ground){.block = NULL};
    struct collider collider;
    vxsi_collider_of(world, place, &collider);
    return vxsi_ground_after(&collider, world->bodies.position[place], world->bodies.last_move[place]);
}

vxs_status vxs_body_ground(vxs_world *world, vxs_body_id id, vxs_ground *ground) {
    REQUIRE(ground, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_among_platforms(world, id, &place));
    struct ground found = ground_of(world, place);
    *ground = (vxs_ground){found.platform ? found.platform->id : 0, found.cell, found.block != NULL};
    return VXS_OK;
}

vxs_status vxs_body_world_velocity(vxs_world *world, vxs_body_id id, vxs_vec3 *velocity) {
    REQUIRE(velocity, VXS_NULL_ARGUMENT);
    uint32_t place;
    uint32_t depth;
    TRY(vxsi_find_body(world, id, &place));
    vxsi_audit_open_arrays(world);
    place = vxsi_lowest_vehicle(world, place, &depth);
    *velocity = world->bodies.velocity[place];
    /* An arrow that is stuck in a body has no velocity of its own. */
    const struct flight *flight = row_of(world, FLIGHTS, place);
    if (flight && flight->stuck_in && is_zero(*velocity))
        *velocity = vec_scaled(world->bodies.last_move[place], world->rules.tick_rate);
    const struct platform *under = world->platform_count > 0 ? ground_of(world, place).platform : NULL;
    if (under)
        *velocity = vec_add(*velocity, world->bodies.velocity[under->place]);
    *velocity = vec_clamped(*velocity, VXS_MAX_SPEED);
    return VXS_OK;
}

vxs_status vxs_body_senses(vxs_world *world, vxs_body_id id, vxs_senses *senses) {
    REQUIRE(senses, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_among_platforms(world, id, &place));
    const struct bodies *bodies = &world->bodies;
    struct collider collider;
    vxsi_collider_of(world, place, &collider);
    /* Also for a body that lies: these are the senses of a walk that starts there. */
    vxs_box upright = standing_outline(bodies->width[place], bodies->height[place]);
    collider.outline = mover_from(&upright);
    struct senses felt;
    vxsi_sense(&(struct feeler){&collider, rules_of(world, place), bodies->position[place],
                                bodies->height[place], bodies->flags[place] & VXS_FLAG_ON_GROUND,
                                bodies->buttons[place] & VXS_BUTTON_CLIMBS_WALLS},
               UINT32_MAX, &felt);
    *senses = (vxs_senses){.surface = felt.surface,
                           .liquid_factor = felt.liquid_factor,
                           .slowdown = felt.slowdown,
                           .factor = factor_of(&felt),
                           .in_water = felt.in_water,
                           .climbing = felt.climbing};
    return VXS_OK;
}

struct push_search {
    const vxs_world *world;
    uint32_t self;
    struct flat sum;
};

static void add_push_of(void *context, uint32_t other, const vxs_box *box) {
    struct push_search *search = context;
    const struct bodies *bodies = &search->world->bodies;
    (void)box;
    if (other != search->self && !((bodies->traits[search->self] | bodies->traits[other]) & GHOST_TRAITS) &&
        bodies_overlap(bodies, search->self, other))
        vxsi_add_push(search->world, search->self, other, &search->sum);
}

vxs_status vxs_body_push(vxs_world *world, vxs_body_id id, vxs_vec3 *velocity) {
    REQUIRE(velocity, VXS_NULL_ARGUMENT);
    struct push_search search = {.world = world};
    TRY(vxsi_find_body(world, id, &search.self));
    vxsi_audit_open_arrays(world);
    vxs_box box = box_of(world, search.self);
    vxsi_each_body_near(world, &box, add_push_of, &search);
    struct flat push = push_velocity(&world->bodies, search.self, rules_of(world, search.self), search.sum);
    *velocity = (vxs_vec3){push.x + 0.0, 0, push.z + 0.0};
    return VXS_OK;
}
