/*
 * A* over spots, forwards from a walker, that reads only the blocks. It looks at a leg only when that is the
 * most promising one left, and so costs little where the way is fairly direct, however often blocks change.
 */
#ifndef VXS_PATHS_SCOUT_H
#define VXS_PATHS_SCOUT_H

#include "course.h"

#define SCOUT_MOVES 8

/* A spot that it has got to. Its visit leads back to the start. */
struct scouted {
    struct spot spot;
    uint8_t moves[SCOUT_MOVES]; /* what the queue points to */
    uint16_t next_in_slot;      /* these count from 1 */
    uint8_t queued;             /* a bit for each move */
};

/*
 * Lays a course to the goal, or to open ground that is no more than `bar` metres from it. For a
 * walker that is shut in, it leads to the nearest place. If it gives up, the course stays as it was.
 */
vxs_status vxsi_scout(struct workspace *room, const struct build *build, const struct start *start,
                      const struct goal *goal, double bar, double range, struct course *course);

#endif
