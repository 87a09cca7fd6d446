/* Checks that end the program at the first failure. */
#ifndef CHECK_H
#define CHECK_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <voxstep.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Printed with a failure: what is needed to see it again. */
extern char check_context[128];

_Noreturn void check_failed(const char *file, int line, const char *what, const char *detail);
void check_status(const char *file, int line, const char *call, vxs_status actual, vxs_status expected);

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition, "is false"))
#define GIVES(call, status) check_status(__FILE__, __LINE__, #call, call, status)
#define OK(call) check_status(__FILE__, __LINE__, #call, call, VXS_OK)

uint64_t hash_of(vxs_world *world);
vxs_world_info info_of(const vxs_world *world);
vxs_body_state state_of(vxs_world *world, vxs_body_id id);
vxs_rules world_rules(const vxs_world *world);
vxs_rules own_rules(vxs_world *world, vxs_body_id id);
/* By its place in VXS_RULES. */
double *rule_in(vxs_rules *rules, size_t index);

#define RULE_INDEX(name) (offsetof(vxs_rules, name) / sizeof(double))
#define RULES_IN_ALL (sizeof(vxs_rules) / sizeof(double))

struct packed {
    double numbers[1024];
    uint32_t count;
};

struct packed packed_of(vxs_world *world, vxs_body_id id);

/* Some of the tags of docs/formats.md. */
enum { MASS_TAG = 1, TELEPORTS_TAG = 9, GRACE_TAG = 20, VEHICLE_TAG = 84, FIRST_RULE_TAG = 256 };

/* Sets one number of a body's pack, as a peer on a network could. */
void set_packed(vxs_world *world, vxs_body_id id, uint32_t tag, double value);

struct events {
    const vxs_event *list;
    uint32_t count;
};

/* Good until the next call for this world, or for two others. */
struct events events_of(const vxs_world *world);

bool same_bits(const void *a, const void *b, size_t size);
bool same_event(const vxs_event *a, const vxs_event *b);
void print_state(const char *title, const vxs_body_state *state);
void print_body(const char *title, vxs_world *world, vxs_body_id id);

#endif
