#include "riders.h"

uint32_t vxsi_vehicle_of(const vxs_world *world, uint32_t place) {
    const struct bodies *bodies = &world->bodies;
    const struct seat *seat = row_of(world, SEATS, place);
    uint32_t vehicle = seat && !(bodies->traits[place] & VXS_TRAIT_PLATFORM)
                           ? vxsi_place_of(bodies, seat->vehicle)
                           : NO_BODY;
    return vehicle != NO_BODY && bodies->traits[vehicle] & VXS_TRAIT_PROJECTILE ? NO_BODY : vehicle;
}

uint32_t vxsi_lowest_vehicle(const vxs_world *world, uint32_t place, uint32_t *depth) {
    for (*depth = 0; *depth <= VXS_MAX_RIDER_DEPTH && vxsi_vehicle_of(world, place) != NO_BODY; ++*depth)
        place = vxsi_vehicle_of(world, place);
    return place;
}

/* Where the id of the next rider is kept. */
static vxs_body_id *link_after(const vxs_world *world, uint32_t vehicle, uint32_t rider) {
    return rider == NO_BODY ? &world->bodies.first_rider[vehicle]
                            : &((struct seat *)row_of(world, SEATS, rider))->next_rider;
}

uint32_t vxsi_next_rider(const vxs_world *world, uint32_t vehicle, uint32_t rider) {
    vxs_body_id id = *link_after(world, vehicle, rider);
    uint32_t next = id ? vxsi_place_of(&world->bodies, id) : NO_BODY;
    return next != NO_BODY && row_of(world, SEATS, next) ? next : NO_BODY;
}

uint32_t vxsi_find_driver(const vxs_world *world, uint32_t place) {
    const struct bodies *bodies = &world->bodies;
    /* Turning one that lies would swing its box into blocks. */
    if (bodies->traits[place] & (VXS_TRAIT_PLATFORM | VXS_TRAIT_LYING) || row_of(world, SEATS, place))
        return place;
    uint32_t driver = place;
    EACH_RIDER(rider, world, place) {
        const struct seat *seat = row_of(world, SEATS, rider);
        if (seat->steers && (driver == place || bodies->id[rider] < bodies->id[driver]))
            driver = rider;
    }
    return driver;
}

static void link_seat(vxs_world *world, struct seat *seat) {
    uint32_t vehicle = vxsi_vehicle_of(world, place_of_row(seat));
    seat->next_rider = vehicle == NO_BODY ? 0 : world->bodies.first_rider[vehicle];
    if (vehicle != NO_BODY)
        world->bodies.first_rider[vehicle] = world->bodies.id[place_of_row(seat)];
}

void vxsi_link_riders(vxs_world *world) {
    if (world->riders_linked)
        return;
    memset(world->bodies.first_rider, 0, world->bodies.count * sizeof *world->bodies.first_rider);
    EACH_ROW(struct seat, seat, &world->bodies.cold[SEATS]) {
        link_seat(world, seat);
    }
    world->riders_linked = true;
}

void vxsi_check_riders(vxs_world *world) {
    struct cold_table *seats = &world->bodies.cold[SEATS];
    if (!world->riders_checked) {
        /* All are judged before any gets off, or their order would matter. The link holds the verdict. */
        EACH_ROW(struct seat, seat, seats) {
            uint32_t depth;
            vxsi_lowest_vehicle(world, place_of_row(seat), &depth);
            seat->next_rider = depth == 0 || depth > VXS_MAX_RIDER_DEPTH;
        }
        EACH_ROW(struct seat, seat, seats) {
            if (seat->next_rider)
                vxsi_put_cold_row(seats, place_of_row(seat), 0);
        }
        world->riders_linked = false;
        world->riders_checked = true;
    }
    vxsi_link_riders(world);
}

void vxsi_drop_seat(vxs_world *world, uint32_t rider) {
    if (!row_of(world, SEATS, rider))
        return;
    uint32_t vehicle = vxsi_vehicle_of(world, rider);
    if (world->riders_linked && vehicle != NO_BODY) {
        uint32_t before = NO_BODY;
        for (uint32_t next; (next = vxsi_next_rider(world, vehicle, before)) != rider && next != NO_BODY;)
            before = next;
        *link_after(world, vehicle, before) = *link_after(world, vehicle, rider);
    }
    vxsi_clear_seat(world, rider);
}

vxs_status vxsi_put_seat(vxs_world *world, uint32_t rider, struct seat seat) {
    struct cold_table *seats = &world->bodies.cold[SEATS];
    TRY(vxsi_reserve_cold(seats, &world->memory, rider + 1, words_for_row(sizeof seat)));
    vxsi_drop_seat(world, rider);
    struct seat *row = vxsi_put_cold_row(seats, rider, sizeof seat);
    *row = seat;
    link_seat(world, row);
    return VXS_OK;
}

void vxsi_clear_seat(vxs_world *world, uint32_t rider) {
    vxsi_put_cold_row(&world->bodies.cold[SEATS], rider, 0);
    /* It is a platform to others again. */
    world->platforms_listed &= !(world->bodies.traits[rider] & VXS_TRAIT_SOLID);
}
