/* Plays a script (see script.js) from standard input, and prints the same lines as play.js gives. */
#include "../native/support/stored.h"

#include <inttypes.h>

static vxs_world *world;
static double numbers[14 + 6 * VXS_MAX_BLOCK_BOXES];
static uint32_t events_so_far;

static vxs_vec3 vec(const double *n) {
    return (vxs_vec3){n[0], n[1], n[2]};
}

static vxs_cell cell(const double *n) {
    return (vxs_cell){(int32_t)n[0], (int32_t)n[1], (int32_t)n[2]};
}

static uint32_t stirred(uint32_t digest, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof digest) {
        uint32_t word;
        memcpy(&word, (const uint8_t *)bytes + at, sizeof word);
        digest = (digest ^ word) * 0x01000193U;
    }
    return digest;
}

static void digest_events(void) {
    struct events events = events_of(world);
    for (const vxs_event *e = events.list; events.count-- > 0; e++) {
        const double fields[] = {e->type, (double)e->tick, e->body, e->other, e->block, e->speed};
        const vxs_vec3 vectors[] = {{e->cell.x, e->cell.y, e->cell.z}, e->point, e->normal};
        events_so_far = stirred(stirred(events_so_far, fields, sizeof fields), vectors, sizeof vectors);
    }
}

static void print_tick(void) {
    printf("%" PRIu64 " %016" PRIx64, info_of(world).tick, hash_of(world));
    digest_events();
    if (events_so_far)
        printf("+%" PRIu32, events_so_far);
    vxs_body_arrays arrays;
    OK(vxs_open_arrays(world, &arrays));
    for (uint32_t i = 0; i < arrays.count; i++) {
        const vxs_vec3 motion[] = {arrays.position[i], arrays.velocity[i]};
        uint32_t digest = stirred(arrays.flags[i], motion, sizeof motion);
        printf(" %" PRIu32 ":%" PRIu32, arrays.id[i], digest);
    }
    OK(vxs_close_arrays(world, NULL));
    printf("\n");
}

static void create_world(const double *n) {
    vxs_world_def def = vxs_default_world_def();
    def.min_y = (int32_t)n[0];
    def.height = (int32_t)n[1];
    def.rules = n[2] != 0 ? vxs_classic_rules() : vxs_default_rules();
    vxs_world_dispose(world);
    OK(vxs_world_create(&def, &world));
}

static void define_with(const double *n, vxs_block_def def) {
    vxs_box boxes[VXS_MAX_BLOCK_BOXES];
    memcpy(boxes, n + 9, sizeof boxes);
    def = (vxs_block_def){n[0],
                          n[1],
                          n[2],
                          n[3],
                          n[4],
                          n[5] != 0,
                          n[6] != 0,
                          n[7] != 0,
                          def.bounce,
                          def.flow,
                          def.trigger,
                          .toggles_to = -1,
                          .boxes = boxes,
                          .box_count = (int32_t)n[8],
                          VXS_DEFAULT_BOXES};
    OK(vxs_define_block(world, &def, &(uint32_t){0}));
}

static void define_block(const double *n) {
    define_with(n, vxs_default_block_def());
}

static void define_block_with_effects(const double *n) {
    define_with(n + 5, (vxs_block_def){.bounce = n[0], vec(n + 1), n[4] != 0});
}

static void set_rule(const double *n) {
    vxs_rules rules = world_rules(world);
    *rule_in(&rules, (size_t)n[0]) = n[1];
    OK(vxs_set_rules(world, &rules));
}

static void fill(const double *n) {
    OK(vxs_fill(world, cell(n), cell(n + 3), (uint32_t)n[6]));
}

static void unload(const double *n) {
    OK(vxs_unload_chunk(world, cell(n)));
}

static void add_player(const double *n) {
    vxs_player_def def = {vec(n + 1), vec(n + 4), n[7], (uint32_t)n[0], n[8] != 0, .mode = (uint32_t)n[9]};
    OK(vxs_add_player(world, &def, &def.id));
}

static void add_creature(const double *n) {
    vxs_creature_def def = {
        vec(n + 1),      vec(n + 4), n[7],  (uint32_t)n[0], n[8] != 0, .locomotion = (uint32_t)n[9],
        (uint32_t)n[10], n[11],      n[12], n[13] == 0};
    OK(vxs_add_creature(world, &def, &def.id));
}

static vxs_controls controls_from(const double *n) {
    return (vxs_controls){n[0],      n[1],      n[2],      n[3] != 0,
                          n[4] != 0, n[5] != 0, n[6] != 0, .using_item = n[7] != 0};
}

static void steer_player(const double *n) {
    vxs_controls controls = controls_from(n + 1);
    OK(vxs_player_steer(world, (uint32_t)n[0], &controls));
}

static void steer_with_actions(const double *n) {
    vxs_controls controls = controls_from(n + 4);
    controls.crawl = n[1] != 0;
    controls.pitch = n[2];
    controls.actions = (uint32_t)n[3];
    OK(vxs_player_steer(world, (uint32_t)n[0], &controls));
}

static void steer_creature(const double *n) {
    vxs_steering steering = {vec(n + 1), n[4], n[5], n[6] != 0, n[7] != 0, n[8] != 0, n[9] != 0};
    OK(vxs_creature_steer(world, (uint32_t)n[0], &steering));
}

static void set_velocity(const double *n) {
    OK(vxs_body_set_velocity(world, (uint32_t)n[0], vec(n + 1)));
}

static void unstick(const double *n) {
    OK(vxs_body_unstick(world, (uint32_t)n[0], &(bool){false}));
}

static void remove_body(const double *n) {
    OK(vxs_remove(world, (uint32_t)n[0]));
}

static void add_platform(const double *n) {
    vxs_platform_def def = {vec(n + 1), vec(n + 4), vec(n + 7), .id = (uint32_t)n[0],
                            .block = (uint32_t)n[10]};
    OK(vxs_add_platform(world, &def, &def.id));
}

static void set_route(const double *n) {
    vxs_vec3 points[VXS_MAX_ROUTE_POINTS];
    memcpy(points, n + 4, sizeof points);
    OK(vxs_platform_set_route(world, (uint32_t)n[0],
                              &(vxs_route){points, (uint32_t)n[3], n[1], .wait = n[2]}));
}

static void set_own_rule(const double *n) {
    vxs_rules rules = own_rules(world, (uint32_t)n[0]);
    *rule_in(&rules, (size_t)n[1]) = n[2];
    OK(vxs_body_set_rules(world, (uint32_t)n[0], &rules));
}

static void reset_rules(const double *n) {
    OK(vxs_body_set_rules(world, (uint32_t)n[0], NULL));
}

static void set_own_value(const double *n) {
    enum { MASS, GROUPS, PUSHED_BY, REPORTS_EVENTS };
    vxs_body_id id = (uint32_t)n[0];
    vxs_body_state state = state_of(world, id);
    OK(n[1] == MASS             ? vxs_body_set_mass(world, id, n[2])
       : n[1] == GROUPS         ? vxs_body_set_groups(world, id, (uint32_t)n[2], state.pushed_by)
       : n[1] == PUSHED_BY      ? vxs_body_set_groups(world, id, state.groups, (uint32_t)n[2])
       : n[1] == REPORTS_EVENTS ? vxs_body_set_reports_events(world, id, n[2] != 0)
                                : vxs_creature_set_owner(world, id, (uint32_t)n[2]));
}

static void set_data(const double *n) {
    OK(vxs_body_set_data(world, (uint32_t)n[0], n + 2, (uint32_t)n[1]));
}

static void resize(const double *n) {
    OK(vxs_body_resize(world, (uint32_t)n[0], n[1], n[2], &(bool){false}));
}

static void apply_impulse(const double *n) {
    OK(vxs_body_apply_impulse(world, (uint32_t)n[0], vec(n + 1)));
}

static void teleport(const double *n) {
    OK(vxs_body_teleport(world, (uint32_t)n[0], vec(n + 1)));
}

static void mount(const double *n) {
    OK(vxs_body_mount(world, (uint32_t)n[0], (uint32_t)n[1], vec(n + 2), n[5] != 0));
}

static void go_to(const double *n) {
    vxs_path_options options = vxs_default_path_options();
    options.speed = n[5];
    options.climbs_walls = n[6] != 0;
    OK(vxs_creature_go_to(world, (uint32_t)n[0], &(vxs_goal){vec(n + 1), (uint32_t)n[4]}, &options));
}

static void dismount(const double *n) {
    OK(vxs_body_dismount(world, (uint32_t)n[0]));
}

static void detach(const double *n) {
    OK(vxs_detach(world, cell(n), cell(n + 3), &(vxs_body_id){0}));
}

static void set_turn_rate(const double *n) {
    OK(vxs_platform_set_turn_rate(world, (uint32_t)n[0], n[1]));
}

static void step(const double *n) {
    for (int ticks = (int)n[0]; ticks > 0; ticks--) {
        OK(vxs_step(world, 1));
        print_tick();
    }
}

static void roll_back(const double *n) {
    struct bytes snapshot = stored(world, vxs_snapshot);
    OK(vxs_step(world, (uint32_t)n[0]));
    OK(vxs_restore(world, snapshot.data, snapshot.size));
    free(snapshot.data);
}

static void reload(const double *n) {
    (void)n;
    struct bytes save = stored(world, vxs_save);
    vxs_world_dispose(world);
    OK(vxs_load(save.data, save.size, NULL, &world));
    free(save.data);
}

static const struct command {
    const char *word;
    void (*run)(const double *numbers);
} commands[] = {{"world", create_world},
                {"block", define_block},
                {"rule", set_rule},
                {"fill", fill},
                {"unload", unload},
                {"player", add_player},
                {"creature", add_creature},
                {"controls", steer_player},
                {"steer", steer_creature},
                {"velocity", set_velocity},
                {"unstick", unstick},
                {"remove", remove_body},
                {"step", step},
                {"rollback", roll_back},
                {"reload", reload},
                {"goTo", go_to},
                {"effectBlock", define_block_with_effects},
                {"actions", steer_with_actions},
                {"platform", add_platform},
                {"route", set_route},
                {"ownRule", set_own_rule},
                {"resetRules", reset_rules},
                {"value", set_own_value},
                {"data", set_data},
                {"resize", resize},
                {"impulse", apply_impulse},
                {"teleport", teleport},
                {"mount", mount},
                {"detach", detach},
                {"turnRate", set_turn_rate},
                {"dismount", dismount}};

int main(void) {
    char line[8192];
    for (unsigned long number = 1; fgets(line, sizeof line, stdin); number++) {
        snprintf(check_context, sizeof check_context, "in line %lu of the script", number);
        const char *word = strtok(line, " \n");
        const char *token;
        for (size_t i = 0; i < COUNT_OF(numbers) && (token = strtok(NULL, " \n")) != NULL; i++)
            numbers[i] = strtod(token, NULL);
        const struct command *command = commands;
        while (strcmp(command->word, word) != 0)
            CHECK(++command < commands + COUNT_OF(commands));
        command->run(numbers);
    }
    vxs_world_dispose(world);
    return EXIT_SUCCESS;
}
