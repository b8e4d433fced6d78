// A small mailbox move generator, as an author might first write one, that speaks just enough UCI
// to count. It shares no code with Chuhe. With an argument it has that one of planted_bugs.h.
//
//     flawed_generator [BUG]

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "tests/tools/perft/planted_bugs.h"

namespace chuhe::test {
namespace {

struct Bug {
    std::size_t index;
    consteval Bug(const char* name) : index{planted_bug(name)} {}
};

struct Point {
    int file = 0;
    int rank = 0;

    Point operator+(Point step) const { return {file + step.file, rank + step.rank}; }
    bool operator==(const Point&) const = default;
    [[nodiscard]] bool exists() const { return file >= 0 && file < 9 && rank >= 0 && rank < 10; }
    [[nodiscard]] std::size_t index() const {
        return static_cast<std::size_t>(rank) * 9 + static_cast<std::size_t>(file);
    }
};

struct Step {
    Point from;
    Point to;
};

constexpr std::array<Point, 4> kLines{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
constexpr std::array<Point, 4> kDiagonals{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
constexpr std::array<Point, 8> kLeaps{
    {{1, 2}, {-1, 2}, {1, -2}, {-1, -2}, {2, 1}, {2, -1}, {-2, 1}, {-2, -1}}};
constexpr char kEmpty = '.';
constexpr char kOffBoard = '#';

char type_of(char piece) {
    return piece >= 'a' ? static_cast<char>(piece - 'a' + 'A') : piece;
}

class Generator {
public:
    explicit Generator(std::size_t bug) : bug_{bug} {}

    void set_position(std::istream& words) {
        std::string word;
        words >> word >> word;
        board_.fill(kEmpty);
        for (Point point{0, 9}; const char letter : word) {
            if (letter == '/') {
                point = {0, point.rank - 1};
            } else if (std::isdigit(letter) != 0) {
                point.file += letter - '0';
            } else {
                put(letter, point);
                ++point.file;
            }
        }
        words >> word;
        red_ = word == "w";
        while (words >> word && word != "moves") {
        }
        while (words >> word) {
            make({{word[0] - 'a', word[1] - '0'}, {word[2] - 'a', word[3] - '0'}});
        }
    }

    void divide(int depth) {
        std::uint64_t total = 0;
        for (const Step move : legal_moves()) {
            const std::uint64_t nodes = count_after(move, depth - 1);
            std::cout << static_cast<char>('a' + move.from.file) << move.from.rank
                      << static_cast<char>('a' + move.to.file) << move.to.rank << ": " << nodes
                      << '\n';
            total += nodes;
        }
        std::cout << "\nNodes searched: " << total << '\n';
    }

private:
    [[nodiscard]] bool has(Bug bug, bool applies = true) const {
        return bug.index == bug_ && applies;
    }
    [[nodiscard]] char at(Point point) const {
        return point.exists() ? board_[point.index()] : kOffBoard;
    }
    [[nodiscard]] bool is_ours(char piece) const { return piece >= 'A' && (piece < 'a') == red_; }
    [[nodiscard]] char their(char type) const {
        return red_ ? static_cast<char>(type - 'A' + 'a') : type;
    }
    [[nodiscard]] int forward() const { return red_ ? 1 : -1; }
    [[nodiscard]] int own_rank(Point point) const { return red_ ? point.rank : 9 - point.rank; }
    [[nodiscard]] Point general() const { return generals_[red_ ? 0 : 1]; }

    void put(char piece, Point point) {
        board_[point.index()] = piece;
        if (type_of(piece) == 'K') {
            generals_[piece == 'K' ? 0 : 1] = point;
        }
    }

    /// The first point past `from` that is not empty.
    [[nodiscard]] Point next_piece(Point from, Point way) const {
        do {
            from = from + way;
        } while (at(from) == kEmpty);
        return from;
    }

    void add(std::vector<Step>& moves, Point from, Point to) const {
        if (to.exists() && !is_ours(at(to))) {
            moves.push_back({from, to});
        }
    }

    void add_palace_moves(std::vector<Step>& moves, Point from, bool is_general) const {
        const int last_rank = has("black_palace_too_deep") && !red_ ? 3 : 2;
        const int last_file = has("advisor_leaves_by_the_right") && !is_general ? 6 : 5;
        for (const Point way : is_general ? kLines : kDiagonals) {
            const Point to = from + way;
            if (to.file >= 3 && to.file <= last_file && own_rank(to) <= last_rank) {
                add(moves, from, to);
            }
        }
    }

    void add_elephant_moves(std::vector<Step>& moves, Point from) const {
        for (const Point way : kDiagonals) {
            const char eye = at(from + way);
            const Point to = from + way + way;
            if (has("red_elephant_lacks_i2g4") && red_ && from == Point{8, 2} && to.rank == 4) {
                continue;
            }
            if ((eye == kEmpty || (has("enemy_on_eye_ignored") && !is_ours(eye))) &&
                (own_rank(to) <= 4 || (has("black_elephant_crosses") && !red_))) {
                add(moves, from, to);
            }
        }
    }

    void add_horse_moves(std::vector<Step>& moves, Point from) const {
        for (const Point leap : kLeaps) {
            const bool is_typo = has("one_leg_wrong") && leap == Point{-2, -1};
            const Point leg = is_typo ? Point{-1, -1} : Point{leap.file / 2, leap.rank / 2};
            Point to = from + leap;
            if (has("horse_wraps_round") && to.file == 9) {
                to = {0, to.rank + 1};
            }
            if (at(from + leg) == kEmpty || (has("black_leg_ignored_on_i3") && !red_ &&
                                             from == Point{8, 3} && leap.rank == 2)) {
                add(moves, from, to);
            }
        }
    }

    void add_slides(std::vector<Step>& moves, Point from, bool is_cannon) const {
        for (const Point way : kLines) {
            Point to = from + way;
            for (int steps = 1; at(to) == kEmpty; to = to + way, ++steps) {
                if (steps <= 8 || !has("ray_ends_after_eight")) {
                    add(moves, from, to);
                }
            }
            if (is_cannon) {
                if (has("general_is_no_screen") && type_of(at(to)) == 'K') {
                    continue;
                }
                to = next_piece(to, way);
                if (has("red_cannon_misses_i0") && red_ && to == Point{8, 0} && way.rank < 0) {
                    continue;
                }
                if (has("cannon_takes_past_friend") && is_ours(at(to))) {
                    to = next_piece(to, way);
                } else if (has("cannon_takes_two") && !is_ours(at(to))) {
                    add(moves, from, next_piece(to, way));
                }
            }
            add(moves, from, to);
        }
    }

    void add_soldier_moves(std::vector<Step>& moves, Point from) const {
        if (has("soldier_stuck_on_last_rank") && own_rank(from) == 9) {
            return;
        }
        add(moves, from, from + Point{0, forward()});
        if (own_rank(from) >= (has("black_soldier_crosses_early") && !red_ ? 4 : 5)) {
            add(moves, from, from + Point{1, 0});
            add(moves, from, from + Point{-1, 0});
        }
    }

    /// How many pieces attack our general, and where the last of them stands.
    [[nodiscard]] std::pair<int, Point> checkers(bool has_general_moved = true) const {
        std::pair<int, Point> found;
        const auto note_if = [&found](bool attacks, Point from) {
            if (attacks) {
                found = {found.first + 1, from};
            }
        };
        const Point king = general();
        for (const Point way : kLines) {
            const Point first = next_piece(king, way);
            const Point second = next_piece(first, way);
            note_if(at(first) == their('R'), first);
            note_if(at(first) == their('K') &&
                        !has("facing_only_on_the_middle_file", king.file != 4) &&
                        !has("facing_only_from_afar", std::abs(first.rank - king.rank) < 6) &&
                        !has("facing_only_after_general_moves", !has_general_moved),
                    first);
            note_if(at(second) == their('C') &&
                        !has("cannon_never_checks_on_rank", way.rank == 0) &&
                        !has("elephant_is_no_screen_for_black_on_rank",
                             !red_ && way.rank == 0 && at(first) == 'b') &&
                        !has("cannon_is_no_screen_in_check", at(first) == their('C')),
                    second);
            note_if(has("cannon_checks_over_two") && at(next_piece(second, way)) == their('C'),
                    second);
            note_if(at(king + way) == their('P') &&
                        (way.rank != -forward() || has("soldier_checks_backwards")) &&
                        !has("soldier_never_checks_from_left", way.file < 0),
                    first);
        }
        for (const Point leap : kLeaps) {
            const Point leg = has("leg_taken_from_the_general")
                                  ? Point{leap.file / 2, leap.rank / 2}
                                  : Point{leap.file > 0 ? 1 : -1, leap.rank > 0 ? 1 : -1};
            note_if(at(king + leap) == their('N') && at(king + leg) == kEmpty &&
                        !has("horse_on_h1_never_checks_f2",
                             king == Point{5, 2} && leap == Point{2, -1}) &&
                        !has("horse_never_checks_from_behind", leap.rank == -2 * forward()),
                    king + leap);
        }
        return found;
    }

    /// Out of check, most moves are nowhere near the general and need no trial.
    [[nodiscard]] bool is_surely_safe(Step move) const {
        const Point king = general();
        const auto is_in_line = [king](Point point) {
            return point.file == king.file || point.rank == king.rank;
        };
        const bool is_on_leg =
            std::abs((move.from.file - king.file) * (move.from.rank - king.rank)) == 1;
        if (has("move_along_pin_trusted") && move.from != king && move.from.file == king.file &&
            move.to.file == king.file) {
            return true;
        }
        const char mover = type_of(at(move.from));
        const bool misses_screen = has("new_screen_missed") || (has("new_screen_behind_missed") &&
                                                                own_rank(move.to) < own_rank(king));
        const bool misses_leg =
            has("pin_on_leg_missed") || (has("elephant_on_leg_not_pinned") && mover == 'B') ||
            (has("pin_on_leg_missed_in_captures") && at(move.to) != kEmpty && mover == 'C');
        if (has("advisor_behind_not_pinned") && mover == 'A' &&
            own_rank(move.from) < own_rank(king)) {
            return true;
        }
        if (has("cannon_jumps_general_untried") && mover == 'C' && move.from.rank == king.rank &&
            move.to.rank == king.rank &&
            (move.from.file < king.file) != (move.to.file < king.file)) {
            return true;
        }
        return !is_in_line(move.from) && (!is_in_line(move.to) || misses_screen) &&
               (!is_on_leg || misses_leg);
    }

    [[nodiscard]] bool survives(Step move) {
        const char mover = at(move.from);
        const char victim = at(move.to);
        const bool is_general = type_of(mover) == 'K';
        put(is_general && has("general_shields_itself") ? 'A' : kEmpty, move.from);
        put(mover, move.to);
        const auto [count, checker] = checkers(is_general);
        const bool is_safe =
            count == 0 ||
            (has("two_attackers_cancel") && count == 2 && is_general && victim != kEmpty) ||
            (has("facing_missed_after_taking_cannon") && count == 1 && at(checker) == their('K') &&
             type_of(victim) == 'C');
        put(victim, move.to);
        put(mover, move.from);
        return is_safe;
    }

    [[nodiscard]] std::vector<Step> legal_moves() {
        std::vector<Step> moves;
        moves.reserve(128);
        for (int index = 0; index < 90; ++index) {
            const Point from{index % 9, index / 9};
            switch (const char type = is_ours(at(from)) ? type_of(at(from)) : kEmpty) {
                case 'K':
                case 'A': add_palace_moves(moves, from, type == 'K'); break;
                case 'B': add_elephant_moves(moves, from); break;
                case 'N': add_horse_moves(moves, from); break;
                case 'R':
                case 'C': add_slides(moves, from, type == 'C'); break;
                case 'P': add_soldier_moves(moves, from); break;
                default: break;
            }
        }
        if (has("list_holds_96") && moves.size() > 96) {
            moves.resize(96);
        }
        const std::pair<int, Point> check = checkers();
        std::erase_if(moves, [&](Step move) {
            if (check.first == 0 || move.from == general()) {
                return !is_surely_safe(move) && !survives(move);
            }
            if (has("taking_the_checker_trusted") && move.to == check.second) {
                return false;
            }
            const char mover = type_of(at(move.from));
            return (has("double_check_moves_only_general") && check.first > 1) ||
                   (has("elephant_never_meets_double_check") && check.first > 1 && mover == 'B') ||
                   (has("elephant_never_blocks_leg") && mover == 'B' && at(move.to) == kEmpty &&
                    at(check.second) == their('N')) ||
                   !survives(move);
        });
        return moves;
    }

    char make(Step move) {
        const char victim = at(move.to);
        victims_[move.to.index()] = victim;
        put(at(move.from), move.to);
        put(kEmpty, move.from);
        red_ = !red_;
        return victim;
    }

    void unmake(Step move, char victim) {
        red_ = !red_;
        const char mover = type_of(at(move.to));
        const char taken = type_of(victim);
        put(at(move.to), move.from);
        if ((has("elephant_taken_by_soldier_lost") && mover == 'P' && taken == 'B') ||
            (has("chariot_taken_by_black_general_lost") && !red_ && mover == 'K' && taken == 'R') ||
            (has("victim_on_a0_lost") && move.to == Point{0, 0} && !red_) ||
            (has("cannon_taken_by_general_lost") && mover == 'K' && taken == 'C')) {
            victim = kEmpty;
        } else if (has("horse_taken_by_advisor_turns") && mover == 'A' && taken == 'N') {
            victim = red_ ? 'N' : 'n';
        } else if (has("victim_kept_by_point") && victim != kEmpty) {
            victim = victims_[move.to.index()];
        }
        put(victim, move.to);
        if (has("general_misplaced_after_capture") && mover == 'K' && victim != kEmpty) {
            generals_[red_ ? 0 : 1] = move.to;
        }
    }

    std::uint64_t count_after(Step move, int depth) {
        if (depth == 0) {
            return 1;
        }
        const char victim = make(move);
        const std::uint64_t nodes = count(depth);
        unmake(move, victim);
        return nodes;
    }

    std::uint64_t count(int depth) {
        if (has("table_ignores_depth") && table_.contains(board_)) {
            return table_[board_];
        }
        const std::vector<Step> moves = legal_moves();
        std::uint64_t nodes =
            has("stalemate_counts_as_leaf") && moves.empty() && checkers().first == 0 ? 1 : 0;
        for (const Step move : moves) {
            nodes += count_after(move, depth - 1);
        }
        if (has("table_ignores_depth")) {
            table_[board_] = nodes;
        }
        return nodes;
    }

    using Board = std::array<char, 90>;

    std::size_t bug_;
    Board board_{};
    std::array<Point, 2> generals_{};
    bool red_ = true;
    Board victims_{};
    std::map<Board, std::uint64_t> table_;
};

}  // namespace
}  // namespace chuhe::test

int main(int argc, char** argv) {
    using chuhe::test::kPlantedBugs;
    std::size_t bug = 0;
    while (bug < kPlantedBugs.size() && (argc < 2 || kPlantedBugs[bug].name != argv[1])) {
        ++bug;
    }
    chuhe::test::Generator generator{bug};
    for (std::string line; std::getline(std::cin, line) && line != "quit"; std::cout.flush()) {
        std::istringstream words{line};
        std::string command;
        words >> command;
        if (command == "uci" || command == "isready") {
            std::cout << (command == "uci" ? "uciok\n" : "readyok\n");
        } else if (command == "position") {
            generator.set_position(words);
        } else if (int depth = 0; command == "go" && words >> command >> depth) {
            generator.divide(depth);
        }
    }
}
