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

#endif
