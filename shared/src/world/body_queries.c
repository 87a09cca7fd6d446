/* The public questions about bodies: which are near a place or on a ray, and what one of them stands on and
 * senses. */
#include "../base/sort.h"
#include "../bodies/checks.h"
#include "../bodies/index.h"
#include "../bodies/projectiles.h"
#include "../bodies/push.h"
#include "../bodies/shape.h"
#include "../collide/clash.h"
#include "../collide/ground.h"
#include "../collide/ray.h"
#include "../move/senses.h"

struct search {
    const vxs_world *world;
    vxs_box box;
    double radius; /* around a box that is a point; below 0 for the box itself */
    uint32_t groups, skipped_traits;
    const struct platform *frame; /* for a new block: the grid that it goes into, whose box is `box` */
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

static bool is_in_block(const struct search *search, uint32_t place, const vxs_box *box) {
    const struct platforms *platforms = &search->world->platforms;
    const struct platform *platform = vxsi_platform_with_id(platforms, search->world->bodies.id[place]);
    if (!platform || platform->is_creature) {
        vxs_box seen = vxsi_box_into(&search->frame->now, box);
        return boxes_overlap(&search->box, &seen);
    }
    return platform != search->frame && vxsi_is_in_platform(platforms, platform, search->frame, &search->box);
}

static void collect(void *context, uint32_t place, const vxs_box *box) {
    struct search *search = context;
    if ((search->frame ? is_in_block(search, place, box) : is_wanted(search, box)) &&
        is_in_groups(search->world, place, search->groups) &&
        !(search->world->bodies.traits[place] & search->skipped_traits))
        search->ids[search->count++] = search->world->bodies.id[place];
}

static vxs_status find(vxs_world *world, struct search search, const vxs_body_id **ids, uint32_t *count) {
    REQUIRE(world && ids && count, VXS_NULL_ARGUMENT);
    vxsi_audit_open_arrays(world);
    search.world = world;
    search.ids = vxsi_room_for_ids(world);
    vxs_box region = box_grown(search.box, greater(0, search.radius));
    if (search.frame && search.frame->id)
        region = box_grown(vxsi_bounds_out_of(&search.frame->now, &region), VXS_MAX_BODY_SIZE / 4);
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

/* A platform of 0 is the terrain. */
static vxs_status can_place(vxs_world *world, vxs_body_id platform, vxs_cell cell, uint32_t block,
                            uint32_t groups, bool *result) {
    REQUIRE(world && result, VXS_NULL_ARGUMENT);
    vxsi_audit_open_arrays(world);
    vxsi_list_platforms(world);
    const struct platform *frame =
        platform ? vxsi_platform_with_id(&world->platforms, platform) : &world->platforms.land;
    REQUIRE(is_query_cell(cell), VXS_BAD_POINT);
    REQUIRE(block < world->blocks.count, VXS_UNKNOWN_BLOCK);
    const vxs_block_def *def = &world->blocks.types[block].def;
    const vxs_body_id *ids;
    uint32_t count = 0;
    for (int32_t i = 0; i < def->box_count && count == 0; i++) {
        struct search search = {.box = box_moved(def->boxes[i], corner_of(cell)),
                                .radius = -1,
                                .groups = groups,
                                .skipped_traits = NO_SUBSTANCE,
                                .frame = frame};
        TRY(find(world, search, &ids, &count));
    }
    *result = count == 0;
    return VXS_OK;
}

vxs_status vxs_can_place(vxs_world *world, vxs_cell cell, uint32_t block, uint32_t groups, bool *result) {
    return can_place(world, 0, cell, block, groups, result);
}

vxs_status vxs_platform_can_place(vxs_world *world, vxs_body_id id, vxs_cell cell, uint32_t block,
                                  uint32_t groups, bool *result) {
    uint32_t place;
    TRY(vxsi_find_of_kind(world, id, VXS_TRAIT_PLATFORM, &place));
    const struct hull *hull = row_of(world, HULLS, place);
    REQUIRE(hull, VXS_NO_CELLS);
    TRY(can_place(world, id, cell, block, groups, result));
    *result &= is_within_size(hull->size, cell);
    return VXS_OK;
}

struct ray_search {
    const vxs_world *world;
    vxs_ray_filter filter;
    struct ray ray;
    vxs_body_id found;
    bool is_target;
    const struct platform *platform; /* if that is what it found */
    vxs_cell cell;                   /* of its hull */
};

static bool hits_platform(struct ray_search *search, const struct platform *platform, bool wins_tie) {
    struct ray ray = search->ray;
    vxs_vec3 origin = point_into(&platform->now, vec_from(ray.origin));
    vxs_vec3 direction = vec_from(ray.direction);
    vxsi_turn_vector(turn_back(platform->now.turn), &direction);
    memcpy(ray.origin, &origin, sizeof origin);
    memcpy(ray.direction, &direction, sizeof direction);
    struct ray reaches = ray;
    vxs_box bounds = platform->box;
    bounds.max.y += platform->hull ? 1 : 0; /* a fence */
    if (!vxsi_ray_hits(&reaches, bounds, wins_tie))
        return false;
    vxs_cell cell = {INT32_MIN, 0, 0};
    if (platform->hull) {
        uint32_t targets = search->filter.targets;
        vxsi_trace_cells(platform->grid, &ray, targets | bit_if(targets & VXS_RAY_BODIES, VXS_RAY_SOLIDS),
                         &cell);
        if (cell.x == INT32_MIN)
            return false;
        reaches = ray;
    }
    search->ray.nearest = reaches.nearest;
    search->ray.face = reaches.face;
    search->ray.found = true;
    search->cell = cell;
    return true;
}

/* A body or a platform wins a tie with a block, and the lower id wins among them. */
static void try_target(void *context, uint32_t place, const vxs_box *box) {
    struct ray_search *search = context;
    const struct bodies *bodies = &search->world->bodies;
    vxs_body_id id = bodies->id[place];
    bool is_target = search->filter.targets & VXS_RAY_BODIES && !(bodies->traits[place] & NO_SUBSTANCE) &&
                     is_in_groups(search->world, place, search->filter.groups);
    bool is_solid = search->filter.targets & VXS_RAY_SOLIDS && bodies->traits[place] & VXS_TRAIT_PLATFORM;
    bool wins_tie = search->found ? id < search->found : is_target;
    const struct platform *platform = vxsi_platform_with_id(&search->world->platforms, id);
    if (platform && platform->is_in_world_axes)
        platform = NULL;
    if (id == search->filter.ignore || !(is_target || is_solid) ||
        !(platform ? hits_platform(search, platform, wins_tie) : vxsi_ray_hits(&search->ray, *box, wins_tie)))
        return;
    search->platform = platform;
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
    EACH_PLATFORM_NEAR(platform, &world->platforms,
                       box_swept(vxsi_stretch_box(&line, 0, 1), (vxs_vec3){0, -1, 0})) {
        try_target(search, platform->place, &platform->bounds);
    }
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
    if (search.platform && search.ray.face >= 0) {
        struct turn turn = search.platform->now.turn;
        vxs_vec3 direction = turned(turn_back(turn), ray->direction);
        *axis_of(&hit->normal, search.ray.face) = along(&direction, search.ray.face) > 0 ? -1 : 1;
        vxsi_turn_vector(turn, &hit->normal);
    }
    if (search.platform && search.platform->hull)
        hit->cell = search.cell;
    else if (hit->body)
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

/* For a platform, that is itself. */
static const struct platform *carrier_of(vxs_world *world, uint32_t place) {
    vxsi_list_platforms(world);
    if (world->bodies.traits[place] & VXS_TRAIT_PLATFORM)
        return vxsi_listed_platform(world, place);
    const struct platform *aboard =
        vxsi_platform_with_id(&world->platforms, world->bodies.marks[place].aboard);
    return aboard ? aboard : ground_of(world, place).platform;
}

vxs_status vxs_body_world_velocity(vxs_world *world, vxs_body_id id, vxs_vec3 *velocity) {
    REQUIRE(velocity, VXS_NULL_ARGUMENT);
    uint32_t place;
    uint32_t depth;
    TRY(vxsi_find_body(world, id, &place));
    vxsi_audit_open_arrays(world);
    vxs_vec3 feet = world->bodies.position[place];
    place = vxsi_lowest_vehicle(world, place, &depth);
    *velocity = world->bodies.velocity[place];
    /* An arrow that is stuck in a body has no velocity of its own. */
    const struct flight *flight = row_of(world, FLIGHTS, place);
    if (flight && flight->stuck_in && is_zero(*velocity))
        *velocity = vec_scaled(world->bodies.last_move[place], world->rules.tick_rate);
    const struct platform *under = world->platform_count > 0 ? carrier_of(world, place) : NULL;
    if (under) {
        vxs_vec3 pace = vxsi_platform_velocity(world, under, feet);
        *velocity = under->place == place ? pace : vec_add(*velocity, pace);
    }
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
                                bodies->buttons[place] & VXS_BUTTON_CLIMBS_WALLS, collider.near_platform},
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
        vxsi_add_push(search->world, search->self, other, vxsi_plain_push(bodies, search->self, other),
                      &search->sum);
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
