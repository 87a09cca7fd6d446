#include "check.h"

char check_context[128];

void check_failed(const char *file, int line, const char *what, const char *detail) {
    fflush(stdout);
    fprintf(stderr, "%s:%d: %s: %s\n    %s\n", file, line, what, detail, check_context);
    abort();
}

void check_status(const char *file, int line, const char *call, vxs_status actual, vxs_status expected) {
    if (actual == expected)
        return;
    char detail[320];
    snprintf(detail, sizeof detail, "gave \"%s\", not \"%s\"", vxs_status_message(actual),
             vxs_status_message(expected));
    check_failed(file, line, call, detail);
}

uint64_t hash_of(vxs_world *world) {
    uint64_t hash;
    OK(vxs_hash(world, &hash));
    return hash;
}

vxs_world_info info_of(const vxs_world *world) {
    vxs_world_info info;
    OK(vxs_get_info(world, &info));
    return info;
}

vxs_body_state state_of(vxs_world *world, vxs_body_id id) {
    vxs_body_state state;
    OK(vxs_body_get(world, id, &state));
    return state;
}
