#include "moving.h"
#include "../base/sort.h"
#include "../collide/clash.h"
#include "../move/carrying.h"
#include "../move/limits.h"
#include "../move/move.h"
#include "carts.h"
#include "events.h"
#include "passengers.h"
#include "repeats.h"
#include "shape.h"
#include "steady.h"

/* The buttons that a rider passes on to the vehicle that it steers. */
#define DRIVING_BUTTONS                                                                                      \
    ((uint32_t)VXS_BUTTON_JUMP | VXS_BUTTON_HOLD | VXS_BUTTON_SPRINT | VXS_BUTTON_USING_ITEM)

#define MOVED_ELSEWHERE (SOLID_TRAITS | VXS_TRAIT_PROJECTILE)

/* The columns that only some bodies of a batch read, in an order that the processor cannot foresee. */
#define READ_HERE_AND_THERE                                                                                  \
    (COLUMN_BIT(wish) | COLUMN_BIT(landing_speed) | COLUMN_BIT(speed) | COLUMN_BIT(slide_drag) |             \
     COLUMN_BIT(yaw) | COLUMN_BIT(height) | COLUMN_BIT(buttons) | COLUMN_BIT(marks) | COLUMN_BIT(motion) |   \
     COLUMN_BIT(patch))

ALWAYS_INLINE void read_body(const struct bodies *bodies, uint32_t place, struct body *body) {
    body->feet = bodies->position[place];
    body->velocity = bodies->velocity[place];
    body->width = bodies->width[place];
    body->height = bodies->height[place];
    body->traits = bodies->traits[place];
    body->flags = bodies->flags[place];
    body->stance = bodies->marks[place].stance;
    body->motion = bodies->motion[place];
}

ALWAYS_INLINE void write_body(const struct bodies *bodies, uint32_t place, const struct body *body) {
    bodies->position[place] = body->feet;
    bodies->velocity[place] = body->velocity;
    bodies->flags[place] = (uint16_t)body->flags;
    bodies->motion[place] = body->motion;
    bodies->last_move[place] = body->last_move;
    bodies->landing_speed[place] = body->landing_speed;
}

NEVER_INLINE struct body vxsi_read_body(const vxs_world *world, uint32_t place) {
    struct body body = {.last_move = world->bodies.last_move[place],
                        .landing_speed = world->bodies.landing_speed[place]};
    read_body(&world->bodies, place, &body);
    return body;
}

NEVER_INLINE void vxsi_write_body(vxs_world *world, uint32_t place, const struct body *body) {
    write_body(&world->bodies, place, body);
    world->bodies.repeat_digest[place] = 0;
}

NEVER_INLINE void vxsi_take_along(vxs_world *world, uint32_t place, const struct platform *platform,
                                  bool in_tick) {
    struct collider collider;
    vxsi_collider_of(world, place, &collider);
    struct body body = vxsi_read_body(world, place);
    vxsi_give_way(&body, rules_of(world, place), &collider, platform);
    if (in_tick)
        body.last_move = vec_clamped(vec_sub(body.feet, world->bodies.position[place]), MAX_LAST_MOVE);
    vxsi_write_body(world, place, &body);
    vxsi_note_passage(world, place, &collider, in_tick);
}

ALWAYS_INLINE struct intent intent_of(const vxs_world *world, uint32_t place, uint32_t driver) {
    const struct bodies *bodies = &world->bodies;
    bool is_player = bodies->traits[place] & VXS_TRAIT_PLAYER;
    return (struct intent){
        .wish = wish_of(bodies, driver),
        .speed = bodies->speed[place],
        .slide_drag = bodies->slide_drag[place],
        .buttons = (bodies->buttons[place] & ~DRIVING_BUTTONS) | (bodies->buttons[driver] & DRIVING_BUTTONS),
        .controls = is_player ? row_of(world, CONTROLS, place) : NULL,
        .by_player = bodies->traits[driver] & VXS_TRAIT_PLAYER,
        .by_gait = is_player || (driver != place && bodies->speed[place] == 0),
        .forwards = bodies->wish[driver].z > 0,
        .push = pushes_in_tick(world)[place],
        .room_ahead = rules_of(world, place)->firmness > 0 ? bodies->room_ahead[place] : 0};
}

/* `frame` is NULL for a row in the world's coordinates. */
static NEVER_INLINE void move_body(vxs_world *world, uint32_t place, uint32_t driver,
                                   struct ship_frame *frame) {
    const struct bodies *bodies = &world->bodies;
    const vxs_rules *rules = rules_of(world, place);
    bodies->repeat_digest[place] = 0;
    struct body body;
    read_body(bodies, place, &body);
    struct intent intent = intent_of(world, place, driver);
    if (body.traits & VXS_TRAIT_CART && vxsi_drive_cart(world, place, &intent)) {
        if (bodies->marks[place].aboard)
            vxsi_take_along(world, place, vxsi_grid_of(world, bodies->marks[place].aboard), true);
        return;
    }
    struct collider collider;
    begin_collider(&collider, &world->terrain, &bodies->patch[place],
                   body.traits & VXS_TRAIT_LYING ? vxsi_outline_of(world, place)
                                                 : standing_outline(body.width, body.height));
    if (frame)
        enter_hull(&collider, frame->ship, place);
    else if (world->platform_count > 0)
        watch_platforms(world, place, &collider);

    struct outcome outcome = vxsi_move(&body, &intent, rules, &collider);
    if (frame && strays(frame, body.feet))
        return;

    uint32_t repeats =
        falls_asleep(world, place, &body, &outcome) ? IS_ASLEEP : steadiness_of(&body, &outcome);
    bool may_repeat = repeats && body.stance == bodies->marks[place].stance &&
                      is_same_motion(&body.motion, &bodies->motion[place]);
    write_body(bodies, place, &body);
    if (body.traits & VXS_TRAIT_PLAYER) {
        bodies->height[place] = body.height;
        bodies->marks[place].stance = (uint8_t)body.stance;
        if (body.flags & VXS_FLAG_ON_GROUND)
            bodies->buttons[place] &= (uint16_t)~VXS_BUTTON_FLYING;
    }
    if (outcome.landed && bodies->marks[place].reports_events)
        vxsi_report(world, place, &(vxs_event){.type = VXS_EVENT_LAND, .speed = body.landing_speed});
    if (collider.platforms)
        vxsi_note_passage(world, place, &collider, true);
    if (may_repeat && intent.buttons == bodies->buttons[place])
        bodies->repeat_digest[place] =
            digest_of(bodies, place, repeats == IS_ASLEEP) | repeats | trust_in(bodies, place);
}

/* How far beyond its box a tick that is repeated may look sideways. */
static double reach_of_senses(const vxs_rules *rules) {
    return greater(greater(rules->cling_reach, rules->escape_reach), LONGEST_REPEAT);
}

/* Beside a platform no tick is repeated. */
static NEVER_INLINE bool feels_platform(const vxs_world *world, uint32_t place) {
    if (world->bodies.marks[place].aboard)
        return true;
    const vxs_rules *rules = rules_of(world, place);
    double reach = greater(reach_of_senses(rules), LONGEST_REPEAT + rules->cling_above);
    reach = greater(greater(reach, rules->step_height),
                    greater(rules->sneak_edge_depth, rules->step_down_height));
    if (world->bodies.traits[place] & VXS_TRAIT_PLAYER)
        reach = greater(reach, rules->player_height);
    vxs_box watched = box_grown(box_of(world, place), reach + SKIN);
    return vxsi_any_platform_near(&world->platforms, &watched);
}

static void move_in_full(vxs_world *world, uint32_t place, uint32_t driver) {
    move_body(world, place, driver, NULL);
    world->bodies.repeat_digest[place] = 0;
}

/* Riders move later. A body under a driver or beside a platform moves now, and repeats no tick. */
ALWAYS_INLINE bool moves_with_others(vxs_world *world, uint32_t place, bool is_in_frame) {
    if (row_of(world, SEATS, place))
        return true;
    uint32_t driver = driver_of(world, place);
    if (is_in_frame || (driver == place && !(world->platform_count > 0 && feels_platform(world, place))))
        return false;
    move_in_full(world, place, driver);
    return true;
}

/* At most MOVE_BATCH. `frames` is NULL, or has one for each place. */
static NEVER_INLINE void move_some(vxs_world *world, uint32_t first, uint32_t end, uint32_t skipped_traits,
                                   struct ship_frame *frames) {
    const struct bodies *bodies = &world->bodies;
    struct batch batch;
    batch.first = first;
    batch.frames = frames;
    for (size_t i = 0; i < COUNT_OF(batch.work); i++)
        batch.work[i].count = 0;
    bool has_carriers = bodies->cold[SEATS].row_count + world->platform_count > 0;
    uint32_t awake = 0;
    for (uint32_t place = first; place < end; place++) {
        if (bodies->traits[place] & skipped_traits ||
            (has_carriers && moves_with_others(world, place, frame_of(&batch, place))))
            continue;
        uint32_t digest = (uint32_t)checked_digest(bodies, place);
        if (digest & IS_ASLEEP && !is_pushed(world, place))
            continue;
        uint32_t work = bit_if(digest & IS_STEADY, LOOK_AHEAD) + (bodies->flags[place] & VXS_FLAG_ON_GROUND);
        add_place(&batch.work[work + !!(digest & KNOWS_CELLS)], place);
        awake++;
    }
    if (awake > MOVE_BATCH / 4)
        vxsi_prefetch_columns(bodies, READ_HERE_AND_THERE, first, end);
    vxsi_let_go_on(world, &batch);
    for (const struct places *rest = batch.work; rest < batch.work + LOOK_AHEAD; rest++)
        for (uint32_t i = 0; i < rest->count; i++)
            move_body(world, rest->list[i], rest->list[i], frame_of(&batch, rest->list[i]));
}

/* Several at a time, since one body's change of frame is a long chain of steps that wait for each other. */
static NEVER_INLINE void move_among_ships(vxs_world *world, uint32_t first, uint32_t limit) {
    struct ship_frame frames[32];
    for (uint32_t end; first < limit; first = end) {
        end = limit - first < COUNT_OF(frames) ? limit : first + COUNT_OF(frames);
        vxsi_enter_ship_frames(world, first, end, frames);
        move_some(world, first, end, MOVED_ELSEWHERE, frames);
        for (uint32_t place = first; place < end; place++)
            if (frames[place - first].ship && !vxsi_leave_ship_frame(world, place, &frames[place - first]))
                move_in_full(world, place, place);
    }
}

static void move_the_rest(vxs_world *world) {
    const struct bodies *bodies = &world->bodies;
    for (uint32_t first = 0, end; first < bodies->count; first = end) {
        end = bodies->count - first < MOVE_BATCH ? bodies->count : first + MOVE_BATCH;
        if (bodies->cold[HULLS].row_count > 0)
            move_among_ships(world, first, end);
        else
            move_some(world, first, end, MOVED_ELSEWHERE, NULL);
    }
}

static bool is_lower(const void *first, const void *second) {
    const struct rank *a = first;
    const struct rank *b = second;
    return a->height != b->height ? a->height < b->height : a->id < b->id;
}

/* Each is a platform to those that move after it, so the lowest goes first. */
static void move_solid_creatures(vxs_world *world) {
    struct rank *ranks = world->platforms.ranks.rows;
    uint32_t count = 0;
    EACH_PLATFORM(solid, &world->platforms) {
        if (solid->is_creature)
            ranks[count++] = (struct rank){solid->id, solid->place, solid->position.y};
    }
    vxsi_sort(ranks, count, sizeof *ranks, is_lower);
    for (uint32_t i = 0; i < count; i++) {
        move_some(world, ranks[i].place, ranks[i].place + 1, 0, NULL);
        if (world->bodies.traits[ranks[i].place] & VXS_TRAIT_CART)
            vxsi_roll_solid_cart(world, ranks[i].place);
        vxsi_pose_platform(&world->platforms, vxsi_platform_with_id(&world->platforms, ranks[i].id),
                           world->bodies.position[ranks[i].place], NO_TURN);
    }
}

void vxsi_move_bodies(vxs_world *world) {
    move_solid_creatures(world);
    EACH_PLATFORM(platform, &world->platforms) {
        if (platform->hull)
            vxsi_find_clearance(&world->platforms, platform);
    }
    move_the_rest(world);
}

void vxsi_notice_changes(vxs_world *world) {
    const struct bodies *bodies = &world->bodies;
    const struct changes *changes = &world->changes;
    if (changes->count == 0)
        return;
    EACH_PLATFORM(platform, &world->platforms) {
        platform->known = (vxs_box){NO_VECTOR, NO_VECTOR};
    }
    for (uint32_t place = 0; place < bodies->count; place++) {
        struct patch *patch = &bodies->patch[place];
        if (may_have_changed(changes, (vxs_cell){patch->x, patch->y, patch->z}, PATCH_WIDTH, PATCH_HEIGHT)) {
            patch->state = 0;
            distrust_digest(bodies, place);
        }
        if (!(bodies->repeat_digest[place] & IS_ASLEEP))
            continue;
        double reach = reach_of_body(world, place) + reach_of_senses(rules_of(world, place));
        vxs_cell cell = cell_holding(bodies->position[place]);
        if (reach >= CHANGE_REACH - SKIN || mark_at(changes, cell.x, cell.z))
            bodies->repeat_digest[place] = 0;
    }
    vxsi_forget_changes(&world->changes);
}
