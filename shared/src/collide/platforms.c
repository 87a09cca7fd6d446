#include "platforms.h"
#include "../blocks/cursor.h"

/* A body lines up with a turned platform, and so reaches up to this share of its width further. */
#define CORNER_REACH 0.21

static uint32_t words_for(uint32_t platforms) {
    return (platforms + 63) / 64;
}

vxs_status vxsi_reserve_platforms(struct platforms *platforms, struct memory *memory, uint32_t count) {
    REQUIRE(count <= VXS_MAX_PLATFORMS, VXS_TOO_MANY_PLATFORMS);
    TRY(vxsi_reserve_rows(&platforms->list, memory, sizeof(struct platform), count));
    TRY(vxsi_reserve_rows(&platforms->ranks, memory, sizeof(struct rank), count));
    return vxsi_reserve_rows(&platforms->slabs, memory, sizeof(struct slab_word), words_for(count));
}

void vxsi_free_platforms(struct platforms *platforms, struct memory *memory) {
    vxsi_free_rows(&platforms->list, memory, sizeof(struct platform));
    vxsi_free_rows(&platforms->ranks, memory, sizeof(struct rank));
    vxsi_free_rows(&platforms->slabs, memory, sizeof(struct slab_word));
}

static NEVER_INLINE void mark_slabs(uint64_t *slabs, double min, double max, uint64_t bit) {
    for (int32_t slab = slab_of(min - SLAB_OVERLAP - MARGIN); slab <= slab_of(max + MARGIN); slab++)
        slabs[(uint32_t)slab % SLABS] |= bit;
}

static NEVER_INLINE void mark(struct platforms *platforms, const struct platform *platform) {
    size_t i = (size_t)(platform - (const struct platform *)platforms->list.rows);
    struct slab_word *word = (struct slab_word *)platforms->slabs.rows + i / 64;
    vxs_box reach =
        box_grown(platform->swept, platform->is_in_world_axes ? 0 : CORNER_REACH * VXS_MAX_BODY_SIZE);
    mark_slabs(word->across_x, reach.min.x, reach.max.x, (uint64_t)1 << i % 64);
    mark_slabs(word->across_z, reach.min.z, reach.max.z, (uint64_t)1 << i % 64);
}

NEVER_INLINE void vxsi_clear_slabs(struct platforms *platforms) {
    platforms->slabs.count = words_for(platforms->list.count);
    if (platforms->slabs.count > 0)
        memset(platforms->slabs.rows, 0, platforms->slabs.count * sizeof(struct slab_word));
}

NEVER_INLINE void vxsi_pose_platform(struct platforms *platforms, struct platform *platform,
                                     vxs_vec3 position, struct turn turn) {
    platform->position = position;
    platform->is_in_world_axes = !platform->hull && is_straight(turn) && is_straight(platform->was.turn);
    if (platform->is_in_world_axes) {
        platform->was = platform->now = NO_POSE;
        platform->before = box_moved(platform->outline, platform->from);
        platform->bounds = platform->box = box_moved(platform->outline, position);
    } else {
        vxs_vec3 pivot = vec_scaled(platform->outline.min, -1);
        platform->was = vxsi_pose_about(pivot, platform->from, platform->was.turn);
        platform->now = vxsi_pose_about(pivot, position, turn);
        platform->before = platform->box = box_moved(platform->outline, pivot);
        platform->bounds = vxsi_bounds_out_of(&platform->now, &platform->box);
    }
    platform->swept = box_around(vxsi_bounds_out_of(&platform->was, &platform->before), platform->bounds);
    mark(platforms, platform);
}

NEVER_INLINE void vxsi_rest_platform(struct platforms *platforms, struct platform *platform) {
    platform->from = platform->position;
    platform->was.turn = platform->now.turn;
    platform->placed = NO_VECTOR;
    platform->turned = platform->placed_turn = 0;
    platform->surveyed = (vxs_box){NO_VECTOR, NO_VECTOR};
    platform->clear_above = DBL_MAX;
    vxsi_pose_platform(platforms, platform, platform->position, platform->now.turn);
}

NEVER_INLINE struct platform *vxsi_platform_with_id(const struct platforms *platforms, vxs_body_id id) {
    struct platform *list = platforms->list.rows;
    for (uint32_t first = 0, end = platforms->list.count; id && first < end;) {
        uint32_t middle = (first + end) / 2;
        if (list[middle].id == id)
            return &list[middle];
        if (list[middle].id < id)
            first = middle + 1;
        else
            end = middle;
    }
    return NULL;
}

ALWAYS_INLINE uint64_t platforms_across(const uint64_t *slabs, double min, double max) {
    uint32_t first = (uint32_t)slab_of(min);
    uint32_t more = (uint32_t)slab_of(max) - first;
    uint64_t found = slabs[first % SLABS] | slabs[(first + more) % SLABS];
    for (uint32_t i = 1; i < more && i < SLABS; i++)
        found |= slabs[(first + i) % SLABS];
    return found;
}

NEVER_INLINE const struct platform *vxsi_next_platform(struct platform_search *search) {
    const vxs_box *region = &search->region;
    for (;;) {
        while (search->left) {
            const struct platform *platform = (const struct platform *)search->platforms->list.rows +
                                              (size_t)64 * (search->next_word - 1) + lowest_bit(search->left);
            search->left &= search->left - 1;
            double width = greater(region->max.x - region->min.x, region->max.z - region->min.z);
            double corner = platform->is_in_world_axes ? 0 : CORNER_REACH * lesser(width, VXS_MAX_BODY_SIZE);
            vxs_box reach = box_grown(platform->swept, MARGIN + corner);
            if (boxes_overlap(region, &reach))
                return platform;
        }
        if (search->next_word == search->platforms->slabs.count)
            return NULL;
        const struct slab_word *word =
            (const struct slab_word *)search->platforms->slabs.rows + search->next_word++;
        search->left = platforms_across(word->across_x, region->min.x, region->max.x) &
                       platforms_across(word->across_z, region->min.z, region->max.z);
    }
}

NEVER_INLINE bool vxsi_any_platform_near(const struct platforms *platforms, const vxs_box *region) {
    if (is_far_from_platforms(platforms, region))
        return false;
    struct platform_search search = platforms_near(platforms, *region);
    return vxsi_next_platform(&search);
}

/* ---- Pieces ---- */

NEVER_INLINE struct span vxsi_cells_near(const struct platform *platform, const vxs_box *region) {
    struct span cells = span_of(*region, MARGIN);
    cells.min[Y]--;
    for (int axis = X; platform->hull && axis <= Z; axis++) {
        int32_t last = (int32_t)along(&platform->box.max, axis) - 1;
        cells.min[axis] = cells.min[axis] > 0 ? cells.min[axis] : 0;
        cells.max[axis] = cells.max[axis] < last ? cells.max[axis] : last;
    }
    return cells;
}

struct piece_search {
    bool hit_boxes;
    piece_visitor *visit;
    void *context;
};

static void visit_pieces(void *context, vxs_cell cell, uint32_t id, const struct block *block) {
    const struct piece_search *search = context;
    int32_t count = block->def.box_count;
    const vxs_box *boxes = search->hit_boxes ? hit_boxes_of(&block->def, &count) : block->def.boxes;
    for (int32_t i = 0; i < count; i++)
        search->visit(search->context,
                      &(struct piece){box_moved(boxes[i], corner_of(cell)), block, cell, id});
}

NEVER_INLINE void vxsi_each_piece(const struct platforms *platforms, const struct platform *platform,
                                  const vxs_box *region, bool hit_boxes, piece_visitor *visit,
                                  void *context) {
    if (!platform->grid) {
        visit(context, &(struct piece){platform->box, .block = platform_block(platforms, platform)});
        return;
    }
    struct span cells = vxsi_cells_near(platform, region);
    vxsi_each_cell(platform->grid, &cells, KIND_SOLID | bit_if(hit_boxes, KIND_SPECIAL), visit_pieces,
                   &(struct piece_search){hit_boxes, visit, context});
}

NEVER_INLINE void vxsi_each_piece_of(const struct terrain *grid, const vxs_box *region, piece_visitor *visit,
                                     void *context) {
    struct span cells = span_of(*region, MARGIN);
    cells.min[Y]--; /* a fence */
    vxsi_each_cell(grid, &cells, KIND_SOLID, visit_pieces, &(struct piece_search){false, visit, context});
}

struct overlap_search {
    const vxs_box *box;
    bool found;
};

static void try_overlap(void *context, const struct piece *piece) {
    struct overlap_search *search = context;
    search->found |= boxes_overlap(search->box, &piece->box);
}

NEVER_INLINE bool vxsi_overlaps_piece(const struct platforms *platforms, const struct platform *platform,
                                      const vxs_box *box, bool hit_boxes) {
    struct overlap_search search = {box, false};
    vxsi_each_piece(platforms, platform, box, hit_boxes, try_overlap, &search);
    return search.found;
}

NEVER_INLINE bool vxsi_overlaps_platform(const struct platforms *platforms, const struct platform *platform,
                                         const vxs_box *box) {
    vxs_box seen = vxsi_box_into(&platform->now, box);
    return vxsi_overlaps_piece(platforms, platform, &seen, false);
}

/* ---- Moves ---- */

vxs_vec3 vxsi_swing(double degrees, vxs_vec3 arm) {
    return vec_sub(turned(vxsi_turn_by(degrees), arm), arm);
}

NEVER_INLINE vxs_vec3 vxsi_carriage(const struct platform *platform, vxs_vec3 point) {
    vxs_vec3 moved = vec_sub(platform->position, platform->from);
    return platform->turned == 0
               ? moved
               : vec_add(moved, vxsi_swing(platform->turned, vec_sub(point, platform->from)));
}

NEVER_INLINE vxs_vec3 vxsi_pace_at(const struct platform *platform, vxs_vec3 point) {
    vxs_vec3 moved = vec_add(vec_sub(platform->position, platform->from), platform->placed);
    double degrees = platform->turned + platform->placed_turn;
    return degrees == 0 ? moved : vec_sub(moved, vxsi_swing(-degrees, vec_sub(point, platform->position)));
}
