#ifndef TESTS_H
#define TESTS_H

#include "support/arena.h"

/* X(name, seeds). A test runs once for each seed. */
#define TESTS(X)                                                               \
  X(reference_on_cubes, 250)                                                   \
  X(reference_on_all_blocks, 150)                                              \
  X(reference_in_crowds, 60)                                                   \
  X(reference_queries, 100)

#define DECLARE(name, seeds) void name(void);
TESTS(DECLARE)

/* Fails unless the runs against the reference mover met every rule, and prints
 * how often. */
void report_reference(void);

#endif
