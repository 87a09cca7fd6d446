/*
 * Pushing in piles and among very wide bodies, through a k-d tree.
 *
 * A body that overlaps at most MAX_EXACT_PUSHES of the tree's bodies gets the exact sum. For any other, each
 * small branch pushes as if all its bodies stood in its middle. The tree follows from positions and sizes
 * alone, so the order in which the bodies were made changes nothing.
 */
#include "push.h"

#define LEAF_SIZE 32

/* Node n has the children 2n and 2n + 1, which take the halves of its bodies. */
struct node {
    double min[3], max[3];     /* of the feet */
    double half_width, height; /* the largest */
};

struct tree {
    const struct bodies *bodies;
    struct node *nodes;
};

struct search {
    const uint32_t *own; /* its entry among the members */
    vxs_push_body cylinder;
    uint32_t found[MAX_EXACT_PUSHES + LEAF_SIZE + 1], found_count;
    struct flat estimate;
};

size_t vxsi_tree_room_size(uint32_t capacity) {
    size_t leaves = 1;
    while (leaves * LEAF_SIZE < capacity)
        leaves *= 2;
    return 2 * leaves * sizeof(struct node);
}

ALWAYS_INLINE double coordinate(const struct bodies *bodies, uint32_t place, int axis) {
    double value;
    memcpy(&value, (const uint8_t *)&bodies->position[place] + (size_t)axis * sizeof value, sizeof value);
    return value;
}

static SELDOM bool wins_tie(const struct bodies *bodies, uint32_t a, uint32_t b) {
    for (int axis = X; axis <= Z; axis++)
        if (coordinate(bodies, a, axis) != coordinate(bodies, b, axis))
            return coordinate(bodies, a, axis) < coordinate(bodies, b, axis);
    return bodies->width[a] != bodies->width[b] ? bodies->width[a] < bodies->width[b]
                                                : bodies->height[a] < bodies->height[b];
}

ALWAYS_INLINE bool comes_before(const struct bodies *bodies, uint32_t a, uint32_t b, int axis) {
    double first = coordinate(bodies, a, axis);
    double second = coordinate(bodies, b, axis);
    return first != second ? first < second : wins_tie(bodies, a, b);
}

/* Hoare's selection: afterwards no body before `middle` comes after one behind it. */
static void split_at(const struct bodies *bodies, uint32_t *members, int32_t count, int32_t middle,
                     int axis) {
    int32_t low = 0;
    int32_t high = count - 1;
    for (uint64_t dice = (uint64_t)count; low < high;) {
        dice = mix(dice + 1);
        uint32_t pivot = members[low + (int32_t)((uint32_t)dice % (uint32_t)(high - low + 1))];
        int32_t left = low;
        int32_t right = high;
        while (left <= right) {
            while (comes_before(bodies, members[left], pivot, axis))
                left++;
            while (comes_before(bodies, pivot, members[right], axis))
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

static struct node bounds_of(const struct bodies *bodies, const uint32_t *members, uint32_t count) {
    struct node node = {{DBL_MAX, DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX, -DBL_MAX}, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        for (int axis = X; axis <= Z; axis++) {
            node.min[axis] = lesser(node.min[axis], coordinate(bodies, members[i], axis));
            node.max[axis] = greater(node.max[axis], coordinate(bodies, members[i], axis));
        }
        node.half_width = greater(node.half_width, bodies->width[members[i]] * 0.5);
        node.height = greater(node.height, bodies->height[members[i]]);
    }
    return node;
}

ALWAYS_INLINE double extent(const struct node *node, int axis) {
    return node->max[axis] - node->min[axis];
}

/* The recursion in this file is at most 16 deep. NOLINTBEGIN(misc-no-recursion) */

static void build(const struct tree *tree, uint32_t n, uint32_t *members, uint32_t count) {
    const struct node *node = &tree->nodes[n];
    tree->nodes[n] = bounds_of(tree->bodies, members, count);
    if (count <= LEAF_SIZE)
        return;
    int axis = extent(node, X) < extent(node, Z) ? Z : X;
    if (extent(node, Y) * node->half_width > extent(node, axis) * node->height)
        axis = Y;
    split_at(tree->bodies, members, (int32_t)count, (int32_t)count / 2, axis);
    build(tree, 2 * n, members, count / 2);
    build(tree, 2 * n + 1, members + count / 2, count - count / 2);
}

ALWAYS_INLINE double nearest_in(const struct node *node, int axis, double value) {
    return pair_first(pair_lesser(pair_greater(pair_splat(value), pair_splat(node->min[axis])),
                                  pair_splat(node->max[axis])));
}

ALWAYS_INLINE bool may_reach(const struct node *node, const vxs_push_body *body) {
    vxs_push_body nearest = {{nearest_in(node, X, body->feet.x), nearest_in(node, Y, body->feet.y),
                              nearest_in(node, Z, body->feet.z)},
                             node->half_width,
                             node->height};
    return cylinders_overlap(body, &nearest);
}

/* False as soon as there are too many. The half that holds `own`, the body itself, is the likelier and goes
 * first. */
static bool find_overlaps(const struct tree *tree, uint32_t n, const uint32_t *members, uint32_t count,
                          struct search *search) {
    if (!may_reach(&tree->nodes[n], &search->cylinder))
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
    if (!may_reach(node, self))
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
    search->estimate.x += push.x * count;
    search->estimate.z += push.z * count;
}

/* NOLINTEND(misc-no-recursion) */

void vxsi_push_in_tree(const struct bodies *bodies, uint32_t *members, uint32_t count, void *room) {
    struct tree tree = {bodies, room};
    build(&tree, 1, members, count);
    for (uint32_t i = 0; i < count; i++) {
        struct search search;
        search.own = &members[i];
        search.cylinder = cylinder_of(bodies, members[i]);
        search.found_count = 0;
        search.estimate = (struct flat){0, 0};
        if (!find_overlaps(&tree, 1, members, count, &search)) {
            search.found_count = 0;
            estimate(&tree, 1, count, &search);
        }
        add_push(bodies, members[i], search.estimate);
        for (uint32_t k = 0; k < search.found_count; k++)
            add_push(bodies, members[i], push_term(bodies, members[i], search.found[k]));
    }
}
