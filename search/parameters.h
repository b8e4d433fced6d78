// Every margin and limit of the selective search. Margins are in points, and depths in plies.
// They are constants, except in a tuning build (CHUHE_TUNING), where they are engine options
// whose values all the engines in the process share.
#pragma once

// clang-format off
//    name                         value  least   most
#define CHUHE_PARAMETERS(X)                                                            \
    X(aspiration_depth,                4,     2,     8)                                \
    X(aspiration_window,              14,     4,    60)                                \
    X(early_futility_depth,            2,     0,    14)   /* RFP */                    \
    X(reverse_futility_depth,          9,     0,    14)                                \
    X(reverse_futility_margin,        52,    15,   150)                                \
    X(razoring_depth,                  3,     0,     6)                                \
    X(razoring_margin,               190,    60,   500)                                \
    X(null_move_depth,                 3,     2,    99)   /* NMP */                    \
    X(null_move_reduction,             4,     2,     6)                                \
    X(null_move_points_per_ply,      140,    50,   400)                                \
    X(null_move_verified_depth,       14,     6,    99)                                \
    X(probcut_depth,                   5,     4,    99)                                \
    X(probcut_margin,                150,    50,   400)                                \
    X(deepening_depth,                 7,     4,    99)   /* IID */                    \
    X(no_table_move_depth,             4,     2,    99)   /* IIR */                    \
    X(move_pruning_depth,            240,     0,   240)                                \
    X(late_move_base,                 20,     1,    60)   /* LMP */                    \
    X(futility_depth,                  8,     0,    12)                                \
    X(futility_base,                 200,    10,   500)                                \
    X(futility_margin,                65,    20,   200)                                \
    X(quiet_check_depth,               4,     1,    99)                                \
    X(history_pruning_margin,       2500,   500, 30000)                                \
    X(quiet_exchange_depth,            3,     1,    99)   /* SEE pruning */            \
    X(quiet_exchange_margin,          18,     5,    80)                                \
    X(capture_exchange_margin,        80,    25,   200)                                \
    X(singular_depth,                  6,     4,    99)                                \
    X(singular_margin_per_16_plies,   18,     4,    64)                                \
    X(double_extension_margin,        14,     2,   200)                                \
    X(reduction_depth,                 2,     2,    99)   /* LMR */                    \
    X(reduction_base,                850,     0,  2000)                                \
    X(reduction_slope,               420,   200,   800)                                \
    X(history_per_reduction,        9000,  3000, 30000)                                \
    X(history_bonus_slope,           200,    50,   500)                                \
    X(history_bonus_limit,          1800,   500,  4000)                                \
    X(quiet_check_bonus,            8000,     0, 30000)                                \
    X(quiescence_margin,             100,    20,   300)   /* futility in quiescence */ \
    X(correction_weight,              40,     0,   100)   /* correction history */     \
    X(fading_plies,                  112,     0,   150)                                \
    X(mate_probe_nodes,            16000,  1000, 9999999)                              \
    X(mate_probe_share,                6,     1,   100)                                \
    X(planned_moves,                  22,    10,    50)
// clang-format on

namespace chuhe::param {

#ifdef CHUHE_TUNING
inline constexpr bool kAreOptions = true;
#define CHUHE_DEFINE_PARAMETER(name, value, least, most) inline int name = value;
#else
inline constexpr bool kAreOptions = false;
#define CHUHE_DEFINE_PARAMETER(name, value, least, most) \
    inline constexpr int name = value;                   \
    static_assert((least) <= (value) && (value) <= (most));
#endif
CHUHE_PARAMETERS(CHUHE_DEFINE_PARAMETER)  // NOLINT(readability-identifier-naming): also variables
#undef CHUHE_DEFINE_PARAMETER

}  // namespace chuhe::param
