// Every margin and limit of the selective search. Margins are in points, and depths in plies.
// They are constants, except in a tuning build (CHUHE_TUNING), where they are engine options
// whose values all the engines in the process share. SPSA tries each one a step to either side.
// A step of zero keeps it out of that: it is too coarse, or short games cannot judge it.
#pragma once

// clang-format off
//    name                          value  least     most  step
#define CHUHE_PARAMETERS(X) \
    X(aspiration_depth,                 4,     2,       8,    0) \
    X(aspiration_window,               10,     4,      60,    3) \
    X(aspiration_points_per_step,     32,     8,     256,    0) \
    X(aspiration_most_reduction,       3,     0,       6,    0) \
    X(hindsight_margin,                74,     0,     300,   20) \
    X(hindsight_reduction,             3,     1,       6,    0) \
    X(reverse_futility_depth,           9,     2,      14,    0) /* RFP */ \
    X(reverse_futility_margin,         41,    15,     150,    8) \
    X(reverse_futility_relief,         69,     0,     150,   12) \
    X(reverse_futility_cut,            13,   -60,      80,   10) \
    X(null_move_depth,                  2,     2,       6,    0) /* NMP */ \
    X(null_move_margin,                53,  -100,     250,   20) \
    X(null_move_relief,                10,     0,      30,    3) \
    X(null_move_reduction,              4,     2,       6,    0) \
    X(null_move_depth_per_ply,         3,     2,       8,    0) \
    X(null_move_lead_plies,            3,     0,       6,    0) \
    X(null_move_points_per_ply,       124,    30,     400,   25) \
    X(null_move_verified_depth,        14,     6,      30,    0) \
    X(probcut_depth,                    4,     4,       8,    0) \
    X(probcut_reduction,               4,     2,       4,    0) \
    X(probcut_margin,                 123,    40,     400,   20) \
    X(no_table_move_depth,              2,     2,       8,    0) /* IIR */ \
    X(late_move_base,                  68,    16,     320,   16) /* LMP, in 16ths of a move */ \
    X(late_move_base_improving,        85,    16,     480,   24) \
    X(late_move_slope,                  9,     2,      48,    3) \
    X(late_move_slope_improving,       17,     2,      64,    5) \
    X(futility_depth,                   8,     2,      12,    0) \
    X(hopeless_depth,                   3,     1,       8,    0) \
    X(futility_base,                   47,    10,     400,   22) \
    X(futility_margin,                 60,    15,     200,   12) \
    X(capture_futility_base,           35,  -100,     300,   30) \
    X(history_pruning_margin,        3518,   500,   24000, 1500) \
    X(quiet_exchange_margin,           23,     3,      80,    4) /* SEE pruning */ \
    X(capture_exchange_margin,        109,    25,     250,   16) \
    X(check_exchange_margin,          305,    25,     700,   35) \
    X(singular_depth,                   5,     4,      10,    0) \
    X(singular_depth_slack,            3,     1,       5,    0) \
    X(singular_margin_per_16_plies,    14,     3,      64,    4) \
    X(double_extension_margin,         13,     1,     100,    5) \
    X(double_extensions,                8,     1,      16,    0) \
    X(reduction_depth,                  2,     2,       6,    0) /* LMR, in 1024ths of a ply */ \
    X(reduction_base,                1232,     0,    2800,  260) \
    X(reduction_slope,                351,   150,     800,   60) \
    X(history_per_reduction,        12743,  3000,   40000, 2400) \
    X(cut_node_reduction,            1668,     0,    3500,  320) \
    X(tt_capture_reduction,          1260,     0,    2500,  300) \
    X(worsening_reduction,            720,     0,    2000,  250) \
    X(cutoffs_reduction,              530,     0,    2000,  250) \
    X(many_cutoffs,                    2,     0,       8,    0) \
    X(tt_fail_low_reduction,          384,  -500,    2000,  250) \
    X(deficit_reduction,               17,   -20,      80,   12) \
    X(deficit_limit,                  120,     0,     400,   40) \
    X(tt_move_relief,                 315, -1000,    2000,  250) \
    X(pv_relief,                      441,     0,    2000,  280) \
    X(was_pv_relief,                 1259,     0,    2500,  280) \
    X(check_relief,                   229, -1000,    2500,  280) \
    X(capture_relief,                 693,     0,    2500,  280) \
    X(killer_relief,                 1279,     0,    2500,  320) \
    X(root_relief,                   1093,     0,    2500,  300) \
    X(root_full_moves,                 2,     1,       6,    0) \
    X(root_reduction_depth,            3,     2,       8,    0) \
    X(deeper_margin,                   28,     5,     120,    8) \
    X(shallower_margin,                 4,     0,      30,    3) \
    X(history_bonus_slope,            300,    50,     700,   50) /* histories */ \
    X(history_bonus_limit,           2000,   500,    5000,  350) \
    X(history_malus_slope,            344,    50,     900,   60) \
    X(history_malus_limit,           1550,   400,    5000,  350) \
    X(refuted_percent,                 50,     0,     200,   22) \
    X(unanswered_percent,              72,     0,     200,   18) \
    X(surprise_margin,                 40,     0,     200,   18) \
    X(surprise_moves,                  8,     1,      30,    0) \
    X(butterfly_weight,                 5,     0,      48,    4) /* move ordering, in 16ths */ \
    X(countermove_weight,              16,     0,      48,    4) \
    X(follow_up_weight,                18,     0,      48,    4) \
    X(distant_weight,                   5,     0,      48,    4) \
    X(quiet_check_bonus,            10020,     0,   30000, 4000) \
    X(policy_weight,                  155,     0,     600,   40) \
    X(policy_lead,                     54,  -100,     300,   20) \
    X(quiescence_margin,               97,    20,     300,   22) \
    X(quiescence_moves,                 1,     1,       8,    0) \
    X(correction_weight,               23,     0,     120,    9) /* correction history */ \
    X(fading_plies,                    32,     1,     120,    0) \
    X(mate_probe_nodes,             16000,  1000, 1000000,    0) /* the mate scout */ \
    X(mate_probe_share,                 6,     1,     100,    0) \
    X(planned_moves,                   22,    10,      50,    0) /* time, in thousandths */ \
    X(forced_move_haste,              16,     1,      64,    0) \
    X(time_share,                     780,   400,    1600,  130) \
    X(time_for_changes,               105,     0,     200,   25) \
    X(time_for_trouble,                16,     0,      40,    5) \
    X(time_for_rivals,               1790,     0,    2000,  280)
// clang-format on

namespace chuhe::param {

#ifdef CHUHE_TUNING
inline constexpr bool kAreOptions = true;
#define CHUHE_DEFINE_PARAMETER(name, value, least, most, step) inline int name = value;
#else
inline constexpr bool kAreOptions = false;
#define CHUHE_DEFINE_PARAMETER(name, value, least, most, step) \
    inline constexpr int name = value;                         \
    static_assert((least) <= (value) && (value) <= (most));
#endif
CHUHE_PARAMETERS(CHUHE_DEFINE_PARAMETER)  // NOLINT(readability-identifier-naming): also variables
#undef CHUHE_DEFINE_PARAMETER

}  // namespace chuhe::param
