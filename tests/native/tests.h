#ifndef TESTS_H
#define TESTS_H

#include "support/arena.h"

/* X(name, seeds). A test runs once for each seed. */
#define TESTS(X)                                                                                             \
    X(reference_on_cubes, 200)                                                                               \
    X(reference_on_all_blocks, 150)                                                                          \
    X(reference_with_additions, 200)                                                                         \
    X(reference_in_a_village, 100)                                                                           \
    X(reference_in_a_yard, 100)                                                                              \
    X(reference_among_reporters, 40)                                                                         \
    X(reference_among_close_reporters, 60)                                                                   \
    X(reference_at_chunk_borders, 100)                                                                       \
    X(reference_in_crowds, 60)                                                                               \
    X(reference_on_many_floors, 20)                                                                          \
    X(invariants_hold_in_random_worlds, 150)                                                                 \
    X(invariants_hold_among_ships, 100)                                                                      \
    X(invariants_hold_in_crowds, 20)                                                                         \
    X(queries_equal_a_search_of_every_body, 40)                                                              \
    X(repeats_change_nothing, 300)                                                                           \
    X(repeats_let_a_second_grace_run_out, 1)                                                                 \
    X(repeats_round_as_strides_do, 1)                                                                        \
    X(repeats_feel_a_current_at_ankles_above_the_head, 1)                                                    \
    X(repeats_feel_an_edit_among_any_number, 100)                                                            \
    X(reference_queries, 100)                                                                                \
    X(terrain_equals_a_dense_array, 20)                                                                      \
    X(rays_equal_a_search_of_every_box, 30)                                                                  \
    X(unstick_ends_free_or_in_place, 40)                                                                     \
    X(functions_are_accurate, 1)                                                                             \
    X(functions_agree_with_a_world, 30)                                                                      \
    X(pushes_equal_a_sum_over_every_pair, 30)                                                                \
    X(piles_open_no_faster_than_player_speed, 12)                                                            \
    X(own_rules_move_a_body_as_a_worlds_would, 1)                                                            \
    X(own_size_needs_room_and_survives_a_restore, 1)                                                         \
    X(own_impulse_slides_a_standing_player, 1)                                                               \
    X(own_teleports_are_counted, 1)                                                                          \
    X(own_mass_and_groups_decide_who_gives_way, 1)                                                           \
    X(own_data_and_controls_roll_back, 1)                                                                    \
    X(own_ground_is_found_at_a_rim, 1)                                                                       \
    X(abilities_air_jumps_need_a_fresh_press, 1)                                                             \
    X(abilities_jump_grace_lasts_its_time, 1)                                                                \
    X(abilities_jump_grace_runs_out_in_a_body_at_rest, 1)                                                    \
    X(abilities_step_down_keeps_a_walker_on_stairs, 1)                                                       \
    X(abilities_water_step_takes_a_lip, 1)                                                                   \
    X(abilities_dive_and_hover, 1)                                                                           \
    X(abilities_a_boat_floats_half_sunk_and_coasts, 1)                                                       \
    X(abilities_a_player_stands_up_only_where_there_is_room, 1)                                              \
    X(abilities_firm_chasers_keep_their_distance, 1)                                                         \
    X(blocks_bounce_until_the_body_rests, 1)                                                                 \
    X(blocks_flow_carries_at_its_velocity, 1)                                                                \
    X(blocks_flow_lets_no_body_sleep, 1)                                                                     \
    X(blocks_flow_wakes_a_sleeper, 1)                                                                        \
    X(platforms_are_as_blocks_to_others, 1)                                                                  \
    X(platforms_carry_at_any_speed_and_round_any_turn, 1)                                                    \
    X(platforms_wait_and_go_round_for_ever, 1)                                                               \
    X(platforms_give_their_velocity_to_one_that_leaves, 1)                                                   \
    X(platforms_shove_but_never_into_a_block, 1)                                                             \
    X(platforms_keep_a_sneaker_on_ice_in_a_river, 1)                                                         \
    X(platforms_that_are_assigned_a_position_carry_and_shove, 1)                                             \
    X(platforms_that_move_along_do_not_take_a_jumpers_speed, 1)                                              \
    X(platforms_lift_a_shoulder_past_a_landing, 1)                                                           \
    X(platforms_that_are_ladders_carry_a_climber, 1)                                                         \
    X(ships_move_a_body_as_the_ground_does, 150)                                                             \
    X(ships_take_a_passenger_round_without_drift, 1)                                                         \
    X(ships_let_a_walker_cross_to_a_quay_and_another_ship, 1)                                                \
    X(ships_have_walls_to_slide_along_and_be_shoved_by, 1)                                                   \
    X(ships_notice_land_that_was_just_built, 1)                                                              \
    X(ships_keep_what_is_shot_or_teleported, 1)                                                              \
    X(ships_stop_at_missing_chunks_unless_they_reach_into_one, 1)                                            \
    X(ships_sail_together_as_sections_of_one, 20)                                                            \
    X(ships_wake_a_sleeper_whose_floor_goes, 1)                                                              \
    X(ships_hide_no_wall_from_one_who_is_thrown_off, 1)                                                      \
    X(ships_stop_at_land_and_at_each_other, 1)                                                               \
    X(ships_have_a_dry_hold_and_leave_the_sea_whole, 1)                                                      \
    X(ships_dock_turned_with_their_stairs_and_doors, 1)                                                      \
    X(ships_meet_rays_arrows_blocks_and_triggers, 1)                                                         \
    X(ships_keep_what_is_dropped_or_unseated, 1)                                                             \
    X(ships_have_a_crew_that_finds_its_way_and_opens_doors, 1)                                               \
    X(ships_are_refused_with_the_cause, 1)                                                                   \
    X(solid_creatures_carry_and_bar_the_way, 1)                                                              \
    X(riding_keeps_the_turned_seat_without_a_push, 1)                                                        \
    X(riding_controls_drive_the_vehicle, 1)                                                                  \
    X(riding_ends_on_a_free_spot, 1)                                                                         \
    X(riding_ends_when_the_vehicle_goes, 1)                                                                  \
    X(riding_works_on_a_platform, 1)                                                                         \
    X(riding_ends_at_a_tunnel_that_is_too_low_for_the_rider, 1)                                              \
    X(riding_ends_with_a_teleport, 1)                                                                        \
    X(riding_in_a_copied_circle_ends_in_the_next_tick, 1)                                                    \
    X(projectiles_fly_by_gravity_and_drag, 1)                                                                \
    X(projectiles_go_straight_and_hit_once, 1)                                                               \
    X(projectiles_miss_their_owner_friends_and_each_other, 1)                                                \
    X(projectiles_stick_in_a_platform, 1)                                                                    \
    X(projectiles_do_not_creep_into_a_wall, 1)                                                               \
    X(projectiles_go_along_with_the_body_that_they_hit, 1)                                                   \
    X(projectiles_spare_the_horse_of_their_owner, 1)                                                         \
    X(projectiles_wait_before_a_missing_chunk, 1)                                                            \
    X(projectiles_are_slowed_by_water, 1)                                                                    \
    X(projectiles_bounce_and_come_to_lie, 1)                                                                 \
    X(events_come_by_tick_and_id_to_those_who_ask, 1)                                                        \
    X(events_enter_and_leave_a_type_at_any_speed, 1)                                                         \
    X(events_are_not_repeated_or_lost_among_many, 1)                                                         \
    X(events_follow_an_edit_and_a_teleport, 1)                                                               \
    X(events_end_for_a_body_that_is_removed, 1)                                                              \
    X(events_tell_of_a_fast_body_that_reports_none, 1)                                                       \
    X(events_tell_once_of_a_fall_out_of_the_world, 1)                                                        \
    X(queries_rays_stop_at_liquids_and_plants_on_request, 1)                                                 \
    X(paths_lead_where_wanderers_stood, 1)                                                                   \
    X(paths_over_an_abyss_end_without_a_fall, 1)                                                             \
    X(paths_do_not_depend_on_what_was_cached, 4)                                                             \
    X(paths_bring_a_crowd_to_a_wall_and_then_through_its_door, 1)                                            \
    X(paths_bring_chasers_to_a_wall_and_then_through_its_door, 1)                                            \
    X(paths_lead_over_a_wall_and_under_it, 1)                                                                \
    X(paths_end_at_a_platform_and_with_their_goal, 1)                                                        \
    X(paths_survive_any_failed_allocation, 1)                                                                \
    X(paths_refuse_bad_goals_and_survive_any_packed_journey, 1)                                              \
    X(refuses_every_constant_just_past_its_range, 1)                                                         \
    X(refuses_bad_platforms_and_queries, 1)                                                                  \
    X(refuses_bad_mounts, 1)                                                                                 \
    X(refuses_or_survives_any_pack, 1)                                                                       \
    X(memory_fails_at_every_allocation, 1)                                                                   \
    X(memory_stays_under_its_limit, 40)                                                                      \
    X(memory_of_a_body_with_values_is_at_most_400_bytes, 1)                                                  \
    X(memory_is_not_taken_by_a_tick_or_a_rollback, 1)                                                        \
    X(memory_fails_in_each_call_on_parts, 1)                                                                 \
    X(memory_fails_in_a_step_only_for_events, 1)                                                             \
    X(memory_is_not_taken_by_a_replay_with_parts, 1)                                                         \
    X(carts_keep_to_a_hilly_circuit_and_to_their_order, 20)                                                  \
    X(carts_run_aboard_a_ship_as_on_the_ground, 10)                                                          \
    X(carts_stop_at_blocks_and_slide_off_an_open_end, 1)                                                     \
    X(refuses_bad_numbers, 1)                                                                                \
    X(refuses_what_is_not_there, 1)                                                                          \
    X(refuses_just_past_each_limit, 1)                                                                       \
    X(resets_garbage_in_the_arrays, 1)                                                                       \
    X(survives_written_ids, 3)                                                                               \
    X(storage_refuses_spoilt_bytes, 2)                                                                       \
    X(storage_refuses_spoilt_sections, 1)                                                                    \
    X(storage_names_the_fault_in_a_forged_section, 1)                                                        \
    X(storage_is_not_changed_by_a_value_at_its_default, 1)                                                   \
    X(storage_opens_versions_2_and_3, 1)                                                                     \
    X(storage_refuses_an_id_that_occurs_twice, 1)

#define DECLARE(name, seeds) void name(void);
TESTS(DECLARE)

/* Fails unless the runs against the reference mover met every rule, and prints
 * how often. */
void report_reference(void);

#endif
