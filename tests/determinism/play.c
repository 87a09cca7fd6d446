/* Plays a script (see script.js) from standard input, and prints the same lines as play.js gives. */
#include "../native/support/stored.h"

#include <inttypes.h>

static vxs_world *world;
static double numbers[9 + 6 * VXS_MAX_BLOCK_BOXES];

static vxs_vec3 vec(const double *n) {
    return (vxs_vec3){n[0], n[1], n[2]};
}

static vxs_cell cell(const double *n) {
    return (vxs_cell){(int32_t)n[0], (int32_t)n[1], (int32_t)n[2]};
}

static void print_tick(void) {
    printf("%" PRIu64 " %016" PRIx64, info_of(world).tick, hash_of(world));
    vxs_body_arrays arrays;
    OK(vxs_open_arrays(world, &arrays));
    for (uint32_t i = 0; i < arrays.count; i++) {
        uint32_t words[12];
        memcpy(words, (vxs_vec3[]){arrays.position[i], arrays.velocity[i]}, sizeof words);
        uint32_t digest = arrays.flags[i];
        for (size_t k = 0; k < COUNT_OF(words); k++)
            digest = (digest ^ words[k]) * 0x01000193U;
        printf(" %" PRIu32 ":%" PRIu32, arrays.id[i], digest);
    }
    OK(vxs_close_arrays(world, NULL));
    printf("\n");
}

static void create_world(const double *n) {
    vxs_world_def def = vxs_default_world_def();
    def.min_y = (int32_t)n[0];
    def.height = (int32_t)n[1];
    vxs_world_dispose(world);
    OK(vxs_world_create(&def, &world));
}

static void define_block(const double *n) {
    vxs_box boxes[VXS_MAX_BLOCK_BOXES];
    memcpy(boxes, n + 9, sizeof boxes);
    vxs_block_def def = {n[0],  n[1],          n[2],      n[3],      n[4],     NULL,
                         boxes, (int32_t)n[8], n[5] != 0, n[6] != 0, n[7] != 0};
    OK(vxs_define_block(world, &def, &(uint32_t){0}));
}

static void set_rule(const double *n) {
    vxs_rules rules;
    OK(vxs_get_rules(world, &rules));
    memcpy((uint8_t *)&rules + (size_t)n[0] * sizeof *n, &n[1], sizeof *n);
    OK(vxs_set_rules(world, &rules));
}

static void fill(const double *n) {
    OK(vxs_fill(world, cell(n), cell(n + 3), (uint32_t)n[6]));
}

static void unload(const double *n) {
    OK(vxs_unload_chunk(world, cell(n)));
}

static void add_player(const double *n) {
    vxs_player_def def = {vec(n + 1), vec(n + 4), n[7], (uint32_t)n[0], n[8] != 0, (uint32_t)n[9]};
    OK(vxs_add_player(world, &def, &def.id));
}

static void add_creature(const double *n) {
    vxs_creature_def def = {vec(n + 1),     vec(n + 4),      n[7],  (uint32_t)n[0], n[8] != 0,
                            (uint32_t)n[9], (uint32_t)n[10], n[11], n[12],          n[13] == 0};
    OK(vxs_add_creature(world, &def, &def.id));
}

static void steer_player(const double *n) {
    vxs_controls controls = {n[1], n[2], n[3], n[4] != 0, n[5] != 0, n[6] != 0, n[7] != 0, n[8] != 0};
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
                {"reload", reload}};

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
