// The bugs that flawed_generator.cpp can have, one at a time.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace chuhe::test {

struct PlantedBug {
    std::string_view name;
    /// Words of the rule that `perft --against` must name for it.
    std::string_view rule;
};

inline constexpr auto kPlantedBugs = std::to_array<PlantedBug>({
    // Moves
    {"black_palace_too_deep", "Black: the general stays in the palace"},
    {"advisor_leaves_by_the_right", "an advisor stays in the palace"},
    {"black_elephant_crosses", "Black: an elephant does not cross"},
    {"enemy_on_eye_ignored", "an enemy blocks an elephant's eye"},
    {"one_leg_wrong", "a horse's leg is blocked on its rank"},
    {"horse_wraps_round", "a horse stays on the board"},
    {"ray_ends_after_eight", "a chariot goes as far as the edge"},
    {"cannon_takes_past_friend", "a friend past its screen"},
    {"cannon_takes_two", "only the first piece past its screen"},
    {"general_is_no_screen", "over its general"},
    {"black_soldier_crosses_early", "Black: a soldier short of the river"},
    {"soldier_stuck_on_last_rank", "a soldier on the last rank"},
    {"list_holds_96", "over 100 moves"},
    {"red_elephant_lacks_i2g4", "Red: an elephant"},
    {"black_leg_ignored_on_i3", "horse"},
    {"red_cannon_misses_i0", "cannon"},
    // Facing, checks and pins
    {"facing_only_on_the_middle_file", "on a side file"},
    {"facing_only_from_afar", "from close by"},
    {"facing_only_after_general_moves", "leave the generals facing"},
    {"soldier_checks_backwards", "behind a soldier"},
    {"soldier_never_checks_from_left", "beside a soldier"},
    {"leg_taken_from_the_general", "horse's leg is blocked"},
    {"horse_never_checks_from_behind", "a horse checks from behind"},
    {"cannon_checks_over_two", "two screens"},
    {"cannon_never_checks_on_rank", "a cannon protects on the rank"},
    {"cannon_is_no_screen_in_check", "over another cannon"},
    {"general_shields_itself", "is no screen when it steps back"},
    {"pin_on_leg_missed", "pinned on a horse's leg"},
    {"new_screen_missed", "become a cannon's screen"},
    {"move_along_pin_trusted", "cannon"},
    {"taking_the_checker_trusted", "check"},
    {"double_check_moves_only_general", "double check"},
    {"horse_on_h1_never_checks_f2", "a horse behind"},
    {"elephant_is_no_screen_for_black_on_rank", "screen on the rank"},
    {"new_screen_behind_missed", "screen behind the general"},
    {"elephant_on_leg_not_pinned", "an elephant is pinned on a horse's leg"},
    {"pin_on_leg_missed_in_captures", "cannon may not take, pinned by a horse"},
    {"advisor_behind_not_pinned", "pins from behind"},
    {"cannon_jumps_general_untried", "cannon may not take, pinned"},
    {"two_attackers_cancel", "general may not take"},
    {"facing_missed_after_taking_cannon", "cannon"},
    {"elephant_never_meets_double_check", "elephant may move, in check"},
    {"elephant_never_blocks_leg", "elephant blocks a checking horse's leg"},
    // What shows only at depth
    {"elephant_taken_by_soldier_lost", "soldier takes elephant"},
    {"horse_taken_by_advisor_turns", "advisor takes horse"},
    {"cannon_taken_by_general_lost", "general takes cannon"},
    {"general_misplaced_after_capture", "unmake"},
    {"victim_kept_by_point", "captures on one point"},
    {"chariot_taken_by_black_general_lost", "Black: general takes chariot"},
    {"victim_on_a0_lost", "unmake"},
    {"table_ignores_depth", "unmake"},
    {"stalemate_counts_as_leaf", "stalemate"},
});

/// Its place in the list. A name that is not there does not compile.
consteval std::size_t planted_bug(std::string_view name) {
    std::size_t index = 0;
    while (kPlantedBugs.at(index).name != name) {
        ++index;
    }
    return index;
}

}  // namespace chuhe::test
