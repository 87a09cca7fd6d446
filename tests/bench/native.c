/* Usage: native SAVE TICKS. Steers and steps a saved crowd as workload.js does; prints nanoseconds and the
 * hash. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <voxstep.h>

enum { TURN_TICKS = 40, HEADINGS = 1024, MAX_SAVE = 1 << 26 };

static void check(vxs_status status) {
    if (status != VXS_OK) {
        fprintf(stderr, "%s\n", vxs_status_message(status));
        exit(EXIT_FAILURE);
    }
}

static vxs_world *load(const char *path) {
    static char bytes[MAX_SAVE];
    FILE *file = fopen(path, "rb");
    check(file ? VXS_OK : VXS_FOREIGN_DATA);
    vxs_world *world;
    check(vxs_load(bytes, fread(bytes, 1, sizeof bytes, file), NULL, &world));
    fclose(file);
    return world;
}

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

int main(int argc, char **argv) {
    check(argc == 3 ? VXS_OK : VXS_NULL_ARGUMENT);
    vxs_world *world = load(argv[1]);
    vxs_world_info info;
    check(vxs_get_info(world, &info));
    static vxs_vec3 wishes[HEADINGS];
    for (int heading = 0; heading < HEADINGS; heading++) {
        check(vxs_sin_cos_degrees(360.0 * heading / HEADINGS, &wishes[heading].x, &wishes[heading].z));
        wishes[heading].z = -wishes[heading].z;
    }

    double start = now();
    uint32_t end = (uint32_t)(info.tick + strtoul(argv[2], NULL, 10));
    for (uint32_t tick = (uint32_t)info.tick; tick < end; tick++) {
        for (uint32_t walker = tick % TURN_TICKS; walker < info.body_count; walker += tick ? TURN_TICKS : 1) {
            uint32_t seed = (walker + tick * 1000003U) * 0x9E3779B1U;
            vxs_steering steering = vxs_default_steering();
            steering.wish = wishes[(seed ^ seed >> 15) * 0x85EBCA6BU >> 22];
            steering.speed = 4.3;
            steering.jump = walker % 4 == 3;
            check(vxs_creature_steer(world, walker + 1, &steering));
        }
        check(vxs_step(world, 1));
    }
    double elapsed = now() - start;

    uint64_t hash;
    check(vxs_hash(world, &hash));
    printf("%.0f %016" PRIx64 "\n", elapsed, hash);
    vxs_world_dispose(world);
    return EXIT_SUCCESS;
}
