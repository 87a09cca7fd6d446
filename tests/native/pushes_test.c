/* The grid and the tree of pushes, in crowds that are too large for the reference mover. */
#include "support/every_pair.h"
#include "tests.h"

/* With `varied`, some differ in all that decides a push. */
static void add_body_at(vxs_world *world, vxs_vec3 feet, bool varied) {
    vxs_body_id id;
    vxs_creature_def def = {.position = feet, .width = 0.6, .height = 1.8};
    if (varied && one_in(8)) {
        def.position.x += ONE_OF(0, 0, 3e-5, 1e-4, 0.2);
        def.position.y += ONE_OF(0, 0, 1, 1.8);
        def.width = ONE_OF(0.6, 0.6, 0.3, 0.5);
        def.height = ONE_OF(1.8, 1.8, 0.7);
    }
    if (varied && one_in(20))
        OK(vxs_add_player(world, &(vxs_player_def){.position = feet}, &id));
    else
        OK(vxs_add_creature(world, &def, &id));
    if (varied && one_in(4))
        OK(vxs_body_set_mass(world, id, between(0.1, 10)));
    if (varied && one_in(4))
        OK(vxs_body_set_groups(world, id, below(4), below(4)));
}

static void make_some_firm(vxs_world *world) {
    vxs_rules own = vxs_inherited_rules();
    own.firmness = 0.5;
    vxs_steering steering = vxs_default_steering();
    for (int i = 0; i < 100; i++) {
        vxs_body_id id = 1 + below(info_of(world).body_count);
        OK(vxs_body_set_rules(world, id, &own));
        steering.wish = (vxs_vec3){between(-1, 1), 0, between(-1, 1)};
        if (!(state_of(world, id).traits & VXS_TRAIT_PLAYER))
            OK(vxs_creature_steer(world, id, &steering));
    }
}

/* Piles on one spot each, as in corners, among a crowd that may be dense enough to fill many buckets. */
void pushes_equal_a_sum_over_every_pair(void) {
    vxs_world_def def = vxs_default_world_def();
    vxs_world *world;
    OK(vxs_world_create(&def, &world));
    bool varied = !one_in(3);
    double side = ONE_OF(10, 30, 100);
    for (int piles = (int)ONE_OF(0, 1, 3, 40); piles > 0; piles--) {
        vxs_vec3 spot = {between(0, side), 100, between(0, side)};
        for (int count = (int)ONE_OF(10, 25, 40, 60, 65, 66); count > 0; count--)
            add_body_at(world, spot, varied);
    }
    for (int count = (int)ONE_OF(2, 40, 600, 4500); count > 0; count--)
        add_body_at(world, (vxs_vec3){between(0, side), 100, between(0, side)}, varied);
    if (one_in(4))
        make_some_firm(world);
    CHECK(count_wrong_pushes(world) == 0);
    vxs_world_dispose(world);
}
