/*
 * Pushing in piles and among very wide bodies, through a k-d tree.
 *
 * A body that overlaps at most MAX_EXACT_PUSHES of the tree's bodies gets the exact sum. For any other, each
 * small branch pushes as if all its bodies stood in its middle. The tree follows from positions and sizes
 * alone, so the order in which the bodies were made changes nothing.
 */
#include "push_tree.h"
#include "push_pairs.h"

#define LEAF_SIZE 32
#define WINDOW 512

/* Node n has the children 2n and 2n + 1, which take the halves of its bodies. */
struct node {
    double min[3], lightest; /* min and max are of the feet */
    double max[3], heaviest;
    double half_width, height;       /* the largest */
    uint32_t any_groups, all_groups; /* that one of its bodies is in, and that each is */
};

struct tree {
    const vxs_world *world;
    const struct bodies *bodies;
    const uint32_t *members; /* places. Searches name a body by its rank here */
    struct node *nodes;
};

struct search {
    uint32_t own;
    vxs_push_body cylinder;
    uint32_t pushed_by;
    uint32_t found[MAX_EXACT_PUSHES + LEAF_SIZE + 1]; /* mostly with itself */
    uint32_t found_count;
};

/* The tree takes the memory of a grid's buckets, spots and starts: 14 bytes a body, or more. */
_Static_assert(4 * sizeof(struct node) <= (size_t)14 * LEAF_SIZE,
               "a tree has under four nodes for each full leaf");

ALWAYS_INLINE double coordinate(const struct bodies *bodies, uint32_t place, int axis) {
    return along(&bodies->position[place], axis);
}

/* Bodies that tie even here are alike in all that a node knows of them. */
static NEVER_INLINE bool wins_tie(const vxs_world *world, uint32_t a, uint32_t b) {
    const struct bodies *bodies = &world->bodies;
    for (int axis = X; axis <= Z; axis++)
        if (coordinate(bodies, a, axis) != coordinate(bodies, b, axis))
            return coordinate(bodies, a, axis) < coordinate(bodies, b, axis);
    if (bodies->width[a] != bodies->width[b])
        return bodies->width[a] < bodies->width[b];
    if (bodies->height[a] != bodies->height[b])
        return bodies->height[a] < bodies->height[b];
    const struct weight *first = &bodies->weight[a];
    const struct weight *second = &bodies->weight[b];
    return first->mass != second->mass ? first->mass < second->mass : first->groups < second->groups;
}

ALWAYS_INLINE bool comes_before(const vxs_world *world, uint32_t a, double key_a, uint32_t b, double key_b) {
    return key_a < key_b || (key_a == key_b && wins_tie(world, a, b));
}

/*
 * Hoare's selection: afterwards no body before `middle` comes after one behind it. Where it leaves bodies
 * that tie can decide whether one finds itself, and so, at the very limit, whether its push is an estimate.
 */
static void split_at(const vxs_world *world, uint32_t *members, int32_t count, int32_t middle, int axis) {
    const struct bodies bodies = world->bodies;
    int32_t low = 0;
    int32_t high = count - 1;
    for (uint64_t dice = (uint64_t)count; low < high;) {
        dice = mix(dice + 1);
        uint32_t pivot = members[low + (int32_t)((uint32_t)dice % (uint32_t)(high - low + 1))];
        double key = coordinate(&bodies, pivot, axis);
        int32_t left = low;
        int32_t right = high;
        while (left <= right) {
            while (comes_before(world, members[left], coordinate(&bodies, members[left], axis), pivot, key))
                left++;
            while (comes_before(world, pivot, key, members[right], coordinate(&bodies, members[right], axis)))
                right--;
            if (left <= right) {
                uint32_t swapped = members[left];
                members[left++] = members[right];
                members[right--] = swapped;
            }
        }
        if (right < middle)
            low = left;
        if (middle < left)
            high = right;
    }
}

static struct node bounds_of(const vxs_world *world, const uint32_t *members, uint32_t count) {
    const struct bodies *bodies = &world->bodies;
    pair least_xy = pair_splat(DBL_MAX);
    pair least_z_and_mass = least_xy;
    pair most_xy = pair_splat(-DBL_MAX);
    pair most_z_and_mass = most_xy;
    pair size = most_xy;
    uint32_t any_groups = 0;
    uint32_t all_groups = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        const struct weight *weight = &bodies->weight[members[i]];
        pair xy = pair_load(&bodies->position[members[i]]);
        pair z_and_mass = pair_of(bodies->position[members[i]].z, weight->mass);
        least_xy = pair_lesser(least_xy, xy);
        least_z_and_mass = pair_lesser(least_z_and_mass, z_and_mass);
        most_xy = pair_greater(most_xy, xy);
        most_z_and_mass = pair_greater(most_z_and_mass, z_and_mass);
        size = pair_greater(size, pair_of(bodies->width[members[i]], bodies->height[members[i]]));
        any_groups |= weight->groups;
        all_groups &= weight->groups;
    }
    return (struct node){{pair_first(least_xy), pair_second(least_xy), pair_first(least_z_and_mass)},
                         pair_second(least_z_and_mass),
                         {pair_first(most_xy), pair_second(most_xy), pair_first(most_z_and_mass)},
                         pair_second(most_z_and_mass),
                         pair_first(size) * 0.5,
                         pair_second(size),
                         any_groups,
                         all_groups};
}

ALWAYS_INLINE double extent(const struct node *node, int axis) {
    return node->max[axis] - node->min[axis];
}

/* The recursion in this file is at most 16 deep. NOLINTBEGIN(misc-no-recursion) */

static void build(const struct tree *tree, uint32_t n, uint32_t *members, uint32_t count) {
    const struct node *node = &tree->nodes[n];
    tree->nodes[n] = bounds_of(tree->world, members, count);
    if (count <= LEAF_SIZE)
        return;
    int axis = extent(node, X) < extent(node, Z) ? Z : X;
    if (extent(node, Y) * node->half_width > extent(node, axis) * node->height)
        axis = Y;
    split_at(tree->world, members, (int32_t)count, (int32_t)count / 2, axis);
    build(tree, 2 * n, members, count / 2);
    build(tree, 2 * n + 1, members + count / 2, count - count / 2);
}

ALWAYS_INLINE bool may_push(const struct node *node, const struct search *search) {
    const vxs_vec3 *feet = &search->cylinder.feet;
    vxs_push_body nearest = {{clamp(feet->x, node->min[X], node->max[X]),
                              clamp(feet->y, node->min[Y], node->max[Y]),
                              clamp(feet->z, node->min[Z], node->max[Z])},
                             node->half_width,
                             node->height};
    return node->any_groups & search->pushed_by && cylinders_overlap(&search->cylinder, &nearest);
}

/*
 * False as soon as there are too many even without itself. The half that holds `own`, the body itself, is the
 * likelier and goes first.
 */
static bool find_overlaps(const struct tree *tree, uint32_t n, uint32_t first, uint32_t count,
                          struct search *search) {
    if (!may_push(&tree->nodes[n], search))
        return true;
    if (count > LEAF_SIZE) {
        const uint32_t starts[] = {first, first + count / 2};
        const uint32_t counts[] = {count / 2, count - count / 2};
        uint32_t half = search->own >= starts[1];
        return find_overlaps(tree, 2 * n + half, starts[half], counts[half], search) &&
               find_overlaps(tree, 2 * n + !half, starts[!half], counts[!half], search);
    }
    const struct bodies bodies = *tree->bodies;
    vxs_push_body self = search->cylinder;
    uint32_t found = search->found_count;
    const uint32_t *members = tree->members;
    for (uint32_t rank = first; rank < first + count; rank++) {
        vxs_push_body other = cylinder_of(&bodies, members[rank]);
        search->found[found] = rank;
        found += cylinders_overlap(&self, &other);
    }
    search->found_count = found;
    return found <= MAX_EXACT_PUSHES + 1;
}

static void estimate(const struct tree *tree, uint32_t n, uint32_t count, const struct search *search,
                     struct flat *sum) {
    const struct node *node = &tree->nodes[n];
    const vxs_push_body *self = &search->cylinder;
    if (!may_push(node, search))
        return;
    if (count > LEAF_SIZE &&
        (greater(extent(node, X), extent(node, Z)) > self->half_width + node->half_width ||
         extent(node, Y) > self->height + node->height)) {
        estimate(tree, 2 * n, count / 2, search, sum);
        estimate(tree, 2 * n + 1, count - count / 2, search, sum);
        return;
    }
    /* Wider by half the branch, so that one whose edge is in reach still counts. */
    vxs_push_body middle = {
        {node->min[X] + extent(node, X) * 0.5, self->feet.y, node->min[Z] + extent(node, Z) * 0.5},
        node->half_width + greater(extent(node, X), extent(node, Z)) * 0.5,
        node->height};
    if (!cylinders_overlap(self, &middle))
        return;
    struct flat push;
    if (!push_apart(self, &middle, &push))
        push = vxsi_towards(scattered_bearing(tree->bodies->id[tree->members[search->own]]), push.x);
    /* Of a branch in which only some are of groups that push it, half count. */
    double pushers = node->all_groups & search->pushed_by ? count : count * 0.5;
    double weight = pushers * giving_way(tree->bodies->weight[tree->members[search->own]].mass,
                                         (node->lightest + node->heaviest) * 0.5);
    add_push(sum, pair_mul(pair_of(push.x, push.z), pair_splat(weight)));
}

/* NOLINTEND(misc-no-recursion) */

/*
 * The term of a pair is worked out once, by the earlier of two members that are within a window of each
 * other. The later one's part waits here, since it is wanted only if that turns out to get an exact sum.
 */
struct ledger {
    struct flat owed[WINDOW + 1];    /* the last takes what is not wanted */
    uint32_t settled_groups[WINDOW]; /* the groups of the later ones that a member did this for */
};

ALWAYS_INLINE bool follows_closely(uint32_t earlier, uint32_t later) {
    return later - earlier < WINDOW;
}

ALWAYS_INLINE bool is_same_cylinder(const vxs_push_body *a, const vxs_push_body *b) {
    return is_zero(vec_sub(a->feet, b->feet)) && a->half_width == b->half_width && a->height == b->height;
}

ALWAYS_INLINE bool has_found_too_many(const struct search *search) {
    if (search->found_count != MAX_EXACT_PUSHES + 1)
        return search->found_count > MAX_EXACT_PUSHES;
    for (uint32_t i = 0; i < search->found_count; i++)
        if (search->found[i] == search->own)
            return false;
    return true;
}

static NEVER_INLINE void add_exact_sum(const struct tree *tree, const struct search *search,
                                       struct ledger *ledger, bool all_by_weight) {
    const vxs_world *world = tree->world;
    const uint32_t *members = tree->members;
    uint32_t own = search->own;
    const struct weight *weights = world->bodies.weight;
    uint32_t self = members[own];
    struct weight weight = weights[self];
    struct flat *sum = &pushes_in_tick(world)[self];
    struct pairs pairs;
    uint32_t slots[MAX_EXACT_PUSHES + 1];
    uint32_t count = 0;
    for (uint32_t i = 0, end = search->found_count; i < end; i++) {
        uint32_t rank = search->found[i];
        uint32_t other = members[rank];
        if (rank == own)
            continue;
        bool is_settled = follows_closely(rank, own) && ledger->settled_groups[rank % WINDOW] & weight.groups;
        if (!both_push_by_weight(world, all_by_weight, self, other)) {
            vxsi_add_push(world, self, other, vxsi_plain_push(&world->bodies, self, other), sum);
        } else if (!is_settled && weight.pushed_by & weights[other].groups) {
            pairs.self[count] = self;
            pairs.other[count] = other;
            slots[count++] = follows_closely(own, rank) ? rank % WINDOW : WINDOW;
        }
    }
    pairs.count = count;
    pairs.all_by_weight = all_by_weight;
    vxsi_push_pairs(world, &pairs, ledger->owed, slots);
}

NEVER_INLINE void vxsi_push_in_tree(const vxs_world *world, uint32_t *members, uint32_t count, void *memory,
                                    bool all_by_weight) {
    const struct bodies *bodies = &world->bodies;
    struct tree tree = {world, bodies, members, memory};
    struct ledger ledger = {0};
    struct search search = {0};
    build(&tree, 1, members, count);
    for (uint32_t own = 0; own < count; own++) {
        vxs_push_body cylinder = cylinder_of(bodies, members[own]);
        uint32_t pushed_by = bodies->weight[members[own]].pushed_by;
        search.own = own;
        /* In a corner, many stand on the very same spot and would find the same. */
        if (!is_same_cylinder(&cylinder, &search.cylinder) || pushed_by != search.pushed_by) {
            search.cylinder = cylinder;
            search.pushed_by = pushed_by;
            search.found_count = 0;
            find_overlaps(&tree, 1, 0, count, &search);
        }
        struct flat *owed = &ledger.owed[own % WINDOW];
        if (has_found_too_many(&search)) {
            *owed = (struct flat){0, 0};
            estimate(&tree, 1, count, &search, owed);
            ledger.settled_groups[own % WINDOW] = 0;
        } else {
            add_exact_sum(&tree, &search, &ledger, all_by_weight);
            ledger.settled_groups[own % WINDOW] = pushed_by;
        }
        add_push(&pushes_in_tick(world)[members[own]], pair_load(owed));
        *owed = (struct flat){0, 0};
    }
}
