#include "survey.h"
#include "../blocks/doors.h"

/* However slow a block is, a metre of it costs no more than this many. */
#define MOST_SLOWNESS 16.0
/* Metres by which a swimming walker may miss its line. */
#define SWAY 0.125

static uint32_t seen_in(const struct block *block) {
    const vxs_block_def *def = &block->def;
    uint32_t seen = bit_if(block->is_partial, SEEN_SHAPE);
    if (!(block->features & BLOCK_UNUSUAL))
        return seen;
    if (path_cost_of(def) >= VXS_IMPASSABLE)
        return SEEN_HAZARD;
    return seen | bit_if(def->liquid, SEEN_LIQUID) | bit_if(def->climbable, SEEN_LADDER) |
           bit_if(!is_zero(def->flow), SEEN_FLOW) |
           bit_if(def->slowdown < 1 || def->surface_jump != 1 || def->bounce > 0, SEEN_ODD_JUMP) |
           bit_if(def->path_cost != 0 || def->slowdown < 1 || def->surface_speed < 1, SEEN_COST);
}

/* Joins it with those that it touches. When the list is full, the highest layers become one. */
static void add_layer(struct layers *layers, struct layer layer) {
    struct layer *list = layers->list;
    uint32_t end = layers->count;
    while (end > 0 && list[end - 1].low > layer.high)
        end--;
    uint32_t first = end;
    for (; first > 0 && list[first - 1].high >= layer.low; first--) {
        struct layer joined = list[first - 1];
        if (joined.high >= layer.high)
            layer.unsafe = joined.unsafe || (layer.unsafe && joined.high == layer.high);
        layer.low = lesser(layer.low, joined.low);
        layer.high = greater(layer.high, joined.high);
    }
    if (end != first + 1 && end < layers->count)
        memmove(&list[first + 1], &list[end], (layers->count - end) * sizeof layer);
    list[first] = layer;
    layers->count += first + 1 - end;
    if (layers->count == MAX_LAYERS) {
        layers->count--;
        list[MAX_LAYERS - 2] = (struct layer){list[MAX_LAYERS - 2].low, list[MAX_LAYERS - 1].high, true};
    }
}

ALWAYS_INLINE bool is_over(const vxs_box *area, const vxs_box *box) {
    return overlap_on(X, area, box) && overlap_on(Z, area, box);
}

static bool reaches_over(const struct block *block, vxs_cell cell, const vxs_box *area) {
    for (int32_t i = 0; i < block->def.box_count; i++) {
        vxs_box box = box_moved(block->def.boxes[i], corner_of(cell));
        if (is_over(area, &box))
            return true;
    }
    return false;
}

static NEVER_INLINE void add_special(const struct build *build, const struct block *block, vxs_cell cell,
                                     const vxs_box *area, struct layers *layers) {
    uint32_t seen = seen_in(block);
    if (seen & SEEN_HAZARD)
        add_layer(layers, (struct layer){cell.y, cell.y + 1.0, true});
    const struct block *other =
        build->opens_doors ? vxsi_other_side_of_door(build->terrain->blocks, block) : NULL;
    seen |= bit_if(other, SEEN_SHAPE);
    layers->seen |= seen;
    layers->rows_seen |= (uint64_t)(seen != 0) << (cell.y & 63);
    if (other && !reaches_over(other, cell, area))
        return;
    for (int32_t i = 0; i < block->def.box_count; i++) {
        vxs_box box = box_moved(block->def.boxes[i], corner_of(cell));
        if (is_over(area, &box))
            add_layer(layers, (struct layer){box.min.y, box.max.y, seen & SEEN_HAZARD});
    }
}

void vxsi_survey(const struct build *build, struct cursor *cursor, const vxs_box *area, int32_t bottom,
                 int32_t top, struct layers *layers) {
    int32_t first_x = floor_to_int(area->min.x + TOUCH);
    int32_t last_x = floor_to_int(area->max.x - TOUCH);
    int32_t first_z = floor_to_int(area->min.z + TOUCH);
    int32_t last_z = floor_to_int(area->max.z - TOUCH);
    layers->count = layers->seen = 0;
    layers->rows_seen = 0;
    for (; bottom <= top; bottom += 16) {
        uint32_t rows = first_cells(top - bottom + 1) & SOLID_BITS;
        uint32_t cubes = 0;
        for (int32_t z = first_z; z <= last_z; z++) {
            for (int32_t x = first_x; x <= last_x; x++) {
                uint32_t strip = strip_from(cursor, x, bottom, z);
                cubes |= strip & ~(strip >> 1) & rows;
                for (uint32_t left = strip >> 1 & rows; left; left &= left - 1) {
                    int32_t y = bottom + lowest_bit(left) / 2;
                    add_special(build, special_block(cursor, x, y, z), (vxs_cell){x, y, z}, area, layers);
                }
            }
        }
        for (uint64_t left = (uint64_t)cubes * 3; left;) {
            uint64_t above_run = left + (left & -left);
            add_layer(layers, (struct layer){bottom + (lowest_bit(left) >> 1),
                                             bottom + (lowest_bit(above_run) >> 1), false});
            left &= above_run;
        }
    }
}

struct room vxsi_room_from(const struct build *build, const struct layers *layers, double y) {
    struct room room = {-OPEN, OPEN, false};
    for (const struct layer *layer = layers->list; layer < layers->list + layers->count; layer++) {
        if (layer->low >= greater(y, room.floor) + build->height - TOUCH) {
            room.ceiling = layer->low;
            break;
        }
        room.floor = layer->high;
        room.unsafe = layer->unsafe;
    }
    return room;
}

struct room vxsi_room_at(const struct build *build, struct cursor *cursor, const vxs_box *area, double y,
                         double below, double above) {
    struct layers layers;
    /* From a row lower, out of which a fence may stick. */
    vxsi_survey(build, cursor, area, floor_to_int(y - below) - 1, floor_to_int(y + build->height + above),
                &layers);
    return vxsi_room_from(build, &layers, y);
}

struct room vxsi_room_around(const struct build *build, const vxs_box *area, double y, double below,
                             double above) {
    struct cursor cursor = cursor_in(build->terrain);
    return vxsi_room_at(build, &cursor, area, y, below, above);
}

struct feeling {
    struct feel feel;
    int32_t feet;
};

static void feel_block(void *context, vxs_cell cell, uint32_t id, const struct block *block) {
    struct feeling *feeling = context;
    const vxs_block_def *def = &block->def;
    uint32_t seen = seen_in(block);
    (void)id;
    if (cell.y < feeling->feet && def->box_count == 0)
        return;
    feeling->feel.seen |= cell.y < feeling->feet ? seen & ~(uint32_t)SEEN_LADDER : seen;
    if (seen & SEEN_COST) {
        double speed = def->slowdown * lesser(def->surface_speed, 1);
        feeling->feel.cost =
            greater(feeling->feel.cost, path_cost_of(def) / greater(speed, 1 / MOST_SLOWNESS));
    }
}

struct feel vxsi_feel(const struct build *build, const vxs_box *box) {
    struct span span = span_of(*box, -SKIN);
    struct feeling feeling = {.feet = span.min[Y]};
    span.min[Y] = floor_to_int(box->min.y - SKIN);
    vxsi_each_cell(build->terrain, &span, KIND_SPECIAL, feel_block, &feeling);
    if (feeling.feel.cost == 0)
        feeling.feel.cost = 1;
    return feeling.feel;
}

bool vxsi_is_in_liquid(const struct build *build, vxs_vec3 point) {
    if (!block_at(build->terrain, cell_holding(point))->def.liquid)
        return false;
    for (int32_t corner = 0; corner < 4 && !moves_freely(build); corner++) {
        vxs_vec3 beside = {corner & 1 ? SWAY : -SWAY, 0, corner & 2 ? SWAY : -SWAY};
        const vxs_block_def *def = &block_at(build->terrain, cell_holding(vec_add(point, beside)))->def;
        if (!def->liquid && def->box_count == 0)
            return false;
    }
    return true;
}
