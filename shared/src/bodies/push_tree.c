/*
 * Pushing in piles and among very wide bodies, through a k-d tree.
 *
 * A body that overlaps at most MAX_EXACT_PUSHES of the tree's bodies gets the exact sum. For any other, each
 * small branch pushes as if all its bodies stood in its middle. The tree follows from positions and sizes
 * alone, so the order in which the bodies were made changes nothing.
 */
#include "push_tree.h"
#include "push.h"

#define LEAF_SIZE 32

/* Node n has the children 2n and 2n + 1, which take the halves of its bodies. */
struct node {
    double min[3], max[3];     /* of the feet */
    double half_width, height; /* the largest */
    double lightest, heaviest;
    uint32_t any_groups, all_groups; /* that one of its bodies is in, and that each is */
};

struct tree {
    const vxs_world *world;
    const struct bodies *bodies;
    struct node *nodes;
};

struct search {
    const uint32_t *own; /* its entry among the members */
    vxs_push_body cylinder;
    uint32_t pushed_by;
    uint32_t found[MAX_EXACT_PUSHES + LEAF_SIZE + 1], found_count;
    struct flat estimate;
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

ALWAYS_INLINE bool comes_before(const vxs_world *world, uint32_t a, uint32_t b, int axis) {
    double first = coordinate(&world->bodies, a, axis);
    double second = coordinate(&world->bodies, b, axis);
    return first != second ? first < second : wins_tie(world, a, b);
}

/* Hoare's selection: afterwards no body before `middle` comes after one behind it. */
static void split_at(const vxs_world *world, uint32_t *members, int32_t count, int32_t middle, int axis) {
    int32_t low = 0;
    int32_t high = count - 1;
    for (uint64_t dice = (uint64_t)count; low < high;) {
        dice = mix(dice + 1);
        uint32_t pivot = members[low + (int32_t)((uint32_t)dice % (uint32_t)(high - low + 1))];
        int32_t left = low;
        int32_t right = high;
        while (left <= right) {
            while (comes_before(world, members[left], pivot, axis))
                left++;
            while (comes_before(world, pivot, members[right], axis))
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
    struct node node = {
        {DBL_MAX, DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX, -DBL_MAX}, 0, 0, DBL_MAX, 0, 0, UINT32_MAX};
    for (uint32_t i = 0; i < count; i++) {
        for (int axis = X; axis <= Z; axis++) {
            node.min[axis] = lesser(node.min[axis], coordinate(bodies, members[i], axis));
            node.max[axis] = greater(node.max[axis], coordinate(bodies, members[i], axis));
        }
        node.half_width = greater(node.half_width, bodies->width[members[i]] * 0.5);
        node.height = greater(node.height, bodies->height[members[i]]);
        const struct weight *weight = &bodies->weight[members[i]];
        node.lightest = lesser(node.lightest, weight->mass);
        node.heaviest = greater(node.heaviest, weight->mass);
        node.any_groups |= weight->groups;
        node.all_groups &= weight->groups;
    }
    return node;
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
 * False as soon as there are too many. The half that holds `own`, the body itself, is the likelier and goes
 * first.
 */
static bool find_overlaps(const struct tree *tree, uint32_t n, const uint32_t *members, uint32_t count,
                          struct search *search) {
    if (!may_push(&tree->nodes[n], search))
        return true;
    if (count > LEAF_SIZE) {
        const uint32_t *starts[] = {members, members + count / 2};
        const uint32_t counts[] = {count / 2, count - count / 2};
        uint32_t half = search->own >= starts[1];
        return find_overlaps(tree, 2 * n + half, starts[half], counts[half], search) &&
               find_overlaps(tree, 2 * n + !half, starts[!half], counts[!half], search);
    }
    vxs_push_body self = search->cylinder;
    uint32_t found = search->found_count;
    for (const uint32_t *member = members; member < members + count; member++) {
        vxs_push_body other = cylinder_of(tree->bodies, *member);
        search->found[found] = *member;
        found += (uint32_t)cylinders_overlap(&self, &other) & (member != search->own);
    }
    search->found_count = found;
    return found <= MAX_EXACT_PUSHES;
}

static void estimate(const struct tree *tree, uint32_t n, uint32_t count, struct search *search) {
    const struct node *node = &tree->nodes[n];
    const vxs_push_body *self = &search->cylinder;
    if (!may_push(node, search))
        return;
    if (count > LEAF_SIZE &&
        (greater(extent(node, X), extent(node, Z)) > self->half_width + node->half_width ||
         extent(node, Y) > self->height + node->height)) {
        estimate(tree, 2 * n, count / 2, search);
        estimate(tree, 2 * n + 1, count - count / 2, search);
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
        push = vxsi_scattered(tree->bodies->id[*search->own], push.x);
    /* Of a branch in which only some are of groups that push it, half count. */
    double pushers = node->all_groups & search->pushed_by ? count : count * 0.5;
    double weight = pushers * giving_way(tree->bodies->weight[*search->own].mass,
                                         (node->lightest + node->heaviest) * 0.5);
    add_push(&search->estimate, (struct flat){push.x * weight, push.z * weight});
}

/* NOLINTEND(misc-no-recursion) */

void vxsi_push_in_tree(const vxs_world *world, uint32_t *members, uint32_t count, void *memory) {
    const struct bodies *bodies = &world->bodies;
    struct tree tree = {world, bodies, memory};
    build(&tree, 1, members, count);
    for (uint32_t i = 0; i < count; i++) {
        struct flat *sum = &pushes_in_tick(world)[members[i]];
        struct search search;
        search.own = &members[i];
        search.cylinder = cylinder_of(bodies, members[i]);
        search.pushed_by = bodies->weight[members[i]].pushed_by;
        search.found_count = 0;
        search.estimate = (struct flat){0, 0};
        if (!find_overlaps(&tree, 1, members, count, &search)) {
            estimate(&tree, 1, count, &search);
            add_push(sum, search.estimate);
            continue;
        }
        for (uint32_t k = 0; k < search.found_count; k++) {
            uint32_t other = search.found[k];
            if (pushes_by_weight(world, members[i]) && pushes_by_weight(world, other))
                add_weighted_push(sum, plain_push(bodies, members[i], other), bodies->weight[members[i]],
                                  bodies->weight[other]);
            else
                vxsi_add_push(world, members[i], other, sum);
        }
    }
}
