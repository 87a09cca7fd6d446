#include "stage.h"

vxs_world *stage;

static const vxs_own_values reports = {.reports_events = true};

void set_stage(void) {
    vxs_world_dispose(stage);
    vxs_world_def def = vxs_default_world_def();
    def.rules = vxs_classic_rules();
    OK(vxs_world_create(&def, &stage));
    for (uint32_t like = STONE; like <= SLAB; like++)
        DEFINE_LIKE(like, .bounce = 0);
    fill(CELL(-32, 48, -32), CELL(47, FLOOR - 1, 47), STONE);
}

void set_rule(size_t index, double value) {
    vxs_rules rules = world_rules(stage);
    *rule_in(&rules, index) = value;
    OK(vxs_set_rules(stage, &rules));
}

void set_own_rule(vxs_body_id id, size_t index, double value) {
    vxs_rules rules = own_rules(stage, id);
    *rule_in(&rules, index) = value;
    OK(vxs_body_set_rules(stage, id, &rules));
}

uint32_t define_like(uint32_t like, const vxs_block_def *effects) {
    vxs_box box = {{0, 0, 0}, {1, like == SLAB ? 0.5 : 1, 1}};
    vxs_block_def def = vxs_default_block_def();
    def.liquid = like == WATER;
    def.boxes = &box;
    def.box_count = like == STONE || like == SLAB;
    def.bounce = effects->bounce;
    def.flow = effects->flow;
    def.trigger = effects->trigger;
    uint32_t id;
    OK(vxs_define_block(stage, &def, &id));
    return id;
}

void fill(vxs_cell min, vxs_cell max, uint32_t block) {
    OK(vxs_fill(stage, min, max, block));
}

vxs_body_id add_player(vxs_vec3 feet) {
    vxs_player_def def = {feet, .on_ground = feet.y <= FLOOR, .own = reports};
    OK(vxs_add_player(stage, &def, &def.id));
    return def.id;
}

vxs_body_id add_walker(vxs_vec3 feet, double width, double height) {
    vxs_creature_def def = {feet, .on_ground = feet.y <= FLOOR, .own = reports, .width = width,
                            .height = height};
    OK(vxs_add_creature(stage, &def, &def.id));
    return def.id;
}

vxs_body_id add_arrow(vxs_vec3 feet, vxs_vec3 velocity) {
    vxs_creature_def def = {feet,          velocity,      .own = reports, .locomotion = VXS_PROJECTILE,
                            .width = 0.25, .height = 0.25};
    OK(vxs_add_creature(stage, &def, &def.id));
    return def.id;
}

vxs_body_id add_platform(vxs_vec3 position, vxs_vec3 sides, vxs_vec3 velocity) {
    vxs_platform_def def = {position, velocity, sides, .own = reports};
    OK(vxs_add_platform(stage, &def, &def.id));
    return def.id;
}

void walk(vxs_body_id creature, vxs_vec3 wish, double speed) {
    OK(vxs_creature_steer(stage, creature, &(vxs_steering){wish, speed, .slide_drag = VXS_FOOT_DRAG}));
}

void step(uint32_t ticks) {
    OK(vxs_step(stage, ticks));
}

vxs_vec3 feet_of(vxs_body_id id) {
    return state_of(stage, id).position;
}

vxs_vec3 velocity_of(vxs_body_id id) {
    return state_of(stage, id).velocity;
}

bool is_on_ground(vxs_body_id id) {
    return state_of(stage, id).flags & VXS_FLAG_ON_GROUND;
}

vxs_ground ground_of(vxs_body_id id) {
    vxs_ground ground;
    OK(vxs_body_ground(stage, id, &ground));
    return ground;
}

uint32_t count_events(vxs_body_id body, uint32_t type) {
    struct events events = events_of(stage);
    uint32_t count = 0;
    for (uint32_t i = 0; i < events.count; i++)
        count += events.list[i].body == body && events.list[i].type == type;
    return count;
}

vxs_event only_event(vxs_body_id body, uint32_t type) {
    CHECK(count_events(body, type) == 1);
    const vxs_event *event = events_of(stage).list;
    while (event->body != body || event->type != type)
        event++;
    return *event;
}

void check_near(const char *file, int line, const char *what, double actual, double expected,
                double tolerance) {
    if (fabs(actual - expected) <= tolerance)
        return;
    char detail[128];
    snprintf(detail, sizeof detail, "is %.12g, not within %g of %.12g", actual, tolerance, expected);
    check_failed(file, line, what, detail);
}
