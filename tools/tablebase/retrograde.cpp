// Retrograde analysis. First every position counts its quiet moves, and looks its captures up in
// the smaller tables. Then the results spread backwards from the mates, a ply at a time: a position
// is won as soon as one move leads to a loss, and lost when the last of its moves has led to a win.
// What is left in the end is drawn.
#include "tools/tablebase/retrograde.h"

#include <algorithm>
#include <memory_resource>
#include <mutex>
#include <span>

#include "support/refuse.h"
#include "support/simd.h"
#include "tools/tablebase/unmoves.h"
#include "tools/tablebase/whole_table.h"

namespace chuhe::tablebase {
namespace {

/// An entry during the analysis. The high byte counts its open moves: those not yet known to lose.
///
///     open moves | low byte
///     some       | the Dtm code of the longest loss by a capture, if every other move loses too
///     none       | the Dtm code of the result, though a win may still get shorter
///
/// A state of zero is an entry that is no legal position.
using State = std::uint16_t;
constexpr State kOneOpenMove = 256;

/// One of its moves leads to a loss for the opponent. An open state is greater than any code.
void mark_won(State& state, State code) {
    state = std::min(state, code);
}

/// One of its moves leads to a win for the opponent.
void close_move(State& state, State code) {
    if (state >= kOneOpenMove) {
        state -= kOneOpenMove;
        state = std::max(state, code);
    }
}

class Retrograde {
public:
    Retrograde(const Material& material, const Crew& crew, const Progress& on_progress)
        : layout_{material},
          crew_{crew},
          on_progress_{on_progress},
          states_(layout_.size()),
          due_until_(2 * layout_.rows()) {}

    void count_moves(const SmallerTables& smaller) {
        crew_.for_each(layout_.rows(), rows_in_batch(layout_), [&](std::size_t number) {
            const Row row{layout_, number};
            for_each_position(layout_, row, [&](Position& position, std::size_t camp) {
                const std::size_t at =
                    layout_.row_of(position.side_to_move(), row.defence, row.formation);
                const State state = first_state(position, smaller);
                states_of(at)[camp] = state;
                due_until_[at] = std::max(due_until_[at], static_cast<std::uint8_t>(state));
            });
            if (number % rows_in_batch(layout_) == 0) {
                on_progress_(kCountingShare * static_cast<double>(number) /
                             static_cast<double>(layout_.rows()));
            }
        });
    }

    void spread_results() {
        for (int plies = 0; plies < std::ranges::max(due_until_); ++plies) {
            if (plies == Dtm::kMostPlies) {
                refuse("{} has mates that are longer than a table can hold",
                       layout_.material().name());
            }
            const Dtm result = Dtm::in_plies(plies);
            // Red's moves keep the defence, and Black's keep the formation or mirror it. So no two
            // threads write to one row.
            crew_.for_each(layout_.defences(), 1,
                           [&](std::size_t defence) { take_back_red_moves(defence, result); });
            crew_.for_each(layout_.formations(), kFormationsInBatch, [&](std::size_t formation) {
                take_back_black_moves(formation, result);
            });
            on_progress_(kCountingShare + ((1 - kCountingShare) * plies / (plies + 30)));
        }
    }

    [[nodiscard]] std::string file() {
        std::vector<std::string> blocks(blocks_in(layout_));
        crew_.for_each(blocks.size(), 4, [&](std::size_t block) {
            const std::size_t first = block * kBlockSize;
            std::vector<Dtm> entries(std::min(kBlockSize, layout_.size() - first));
            // Nobody asks for an entry that is no position, so it continues the run before it.
            Dtm last;
            std::ranges::transform(
                std::span{states_}.subspan(first, entries.size()), entries.begin(),
                [&last](State state) { return last = state != 0 ? result_of(state) : last; });
            blocks[block] = pack_block(entries);
        });
        const Censuses censuses = take_census();
        states_ = {};
        states_.shrink_to_fit();
        return table_bytes(layout_.material(), censuses, blocks);
    }

private:
    static constexpr double kCountingShare = 0.6;
    static constexpr std::size_t kFormationsInBatch = 8;

    /// What a thread needs for one row, kept to spare allocations.
    struct Scratch {
        std::vector<Camps::Number> decided;
        std::vector<RowStep> steps;
    };

    static Dtm result_of(State state) {
        return state < kOneOpenMove ? Dtm::from_code(static_cast<std::uint8_t>(state)) : Dtm{};
    }

    static State first_state(Position& position, const SmallerTables& smaller) {
        const MoveList captures = legal_captures(position);
        Dtm best = Dtm::in_plies(0);
        for (const Move capture : captures) {
            const Dtm result = smaller.result_of_capture(position, capture);
            best = result.score() > best.score() ? result : best;
        }
        if (best.is_win()) {
            return best.code();
        }
        // A capture that draws is a move that stays open for ever.
        const int open_moves = count_legal_moves(position) - static_cast<int>(captures.size()) +
                               (best.is_draw() ? 1 : 0);
        return static_cast<State>((open_moves * kOneOpenMove) + best.code());
    }

    [[nodiscard]] std::span<State> states_of(std::size_t row) {
        return std::span{states_}.subspan(row * layout_.row_size(), layout_.row_size());
    }

    /// Lists the camps of the row that have this result, and says whether there are any.
    bool find_decided(std::size_t row, Dtm result, std::vector<Camps::Number>& decided) {
        if (due_until_[row] < result.code()) {
            return false;
        }
        using States = xsimd::batch<State, simd::Widest>;
        const std::span<const State> states = states_of(row);
        decided.clear();
        for (std::size_t first = 0; first < states.size(); first += States::size) {
            const std::size_t end = std::min(first + States::size, states.size());
            if (end - first == States::size &&
                !xsimd::any(States::load_unaligned(&states[first]) == States(result.code()))) {
                continue;
            }
            for (std::size_t camp = first; camp < end; ++camp) {
                if (states[camp] == result.code()) {
                    decided.push_back(static_cast<Camps::Number>(camp));
                }
            }
        }
        return !decided.empty();
    }

    /// Calls `for_each_origin(update)`, which calls `update(camp)` for the entries of `row` that
    /// have a move to a position with `result`.
    template <class ForEach>
    void pass_back(Dtm result, std::size_t row, const ForEach& for_each_origin) {
        const std::uint8_t code = result.for_last_mover().code();
        const std::span<State> states = states_of(row);
        if (result.is_loss()) {
            for_each_origin([&](std::size_t camp) { mark_won(states[camp], code); });
        } else {
            for_each_origin([&](std::size_t camp) { close_move(states[camp], code); });
        }
        due_until_[row] = std::max(due_until_[row], code);
    }

    void pass_back_steps(Dtm result, const Scratch& scratch) {
        const Camps& camps = layout_.camps(Colour::Red);
        for (const RowStep& step : scratch.steps) {
            pass_back(result, step.row, [&](const auto& update) {
                for (const Camps::Number camp : scratch.decided) {
                    if (step.path == 0 || (camps[camp].points() & step.path) == 0) {
                        update(step.is_mirrored ? camps.mirror_of(camp) : camp);
                    }
                }
            });
        }
    }

    void take_back_red_moves(std::size_t defence, Dtm result) {
        Scratch scratch;
        for (std::size_t formation = 0; formation < layout_.formations(); ++formation) {
            if (!find_decided(layout_.row_of(Colour::Black, defence, formation), result,
                              scratch.decided)) {
                continue;
            }
            const std::size_t number = layout_.row_of(Colour::Red, defence, formation);
            const Row row{layout_, number};
            unmoves_.of_attackers(row, scratch.steps);
            pass_back_steps(result, scratch);

            const Word blockers = points_of(row.attackers).half(Colour::Red);
            pass_back(result, number, [&](const auto& update) {
                for (const Camps::Number camp : scratch.decided) {
                    for (const CampStep& step : unmoves_.of_red_camp(camp)) {
                        if ((step.eye & blockers) == 0) {
                            update(step.camp);
                        }
                    }
                }
            });
        }
    }

    /// Does the formation's mirror image too, since a move of Black's may lead from one to the
    /// other.
    void take_back_black_moves(std::size_t formation, Dtm result) {
        const std::size_t image = layout_.formation_of(mirrored(layout_.attackers_in(formation)));
        if (image < formation) {
            return;
        }
        Scratch scratch;
        const auto take_back = [&](std::size_t number) {
            if (find_decided(number, result, scratch.decided)) {
                unmoves_.of_defence({layout_, number}, scratch.steps);
                pass_back_steps(result, scratch);
            }
        };
        for (std::size_t defence = 0; defence < layout_.defences(); ++defence) {
            take_back(layout_.row_of(Colour::Red, defence, formation));
            if (image != formation) {
                take_back(layout_.row_of(Colour::Red, defence, image));
            }
        }
    }

    [[nodiscard]] Censuses take_census() {
        Censuses total{};
        std::mutex mutex;
        crew_.for_each(layout_.defences(), 1, [&](std::size_t defence) {
            Censuses part{};
            for (std::size_t formation = 0; formation < layout_.formations(); ++formation) {
                const std::uint64_t weight =
                    weight_of(layout_, {layout_, layout_.row_of(Colour::Red, defence, formation)});
                for (const Colour mover : kColours) {
                    for (const State state : states_of(layout_.row_of(mover, defence, formation))) {
                        add_to_census(part, mover, result_of(state), state != 0 ? weight : 0);
                    }
                }
            }
            const std::scoped_lock lock{mutex};
            join(total, part);
        });
        return total;
    }

    const Layout layout_;
    const Unmoves unmoves_{layout_};
    const Crew& crew_;
    const Progress& on_progress_;
    std::pmr::vector<State> states_;
    /// For each row, the greatest code that it may hold. Most rows are soon passed over.
    std::vector<std::uint8_t> due_until_;
};

}  // namespace

std::string solve_table(const Material& material, const std::filesystem::path& folder,
                        const Crew& crew, const Progress& on_progress) {
    Retrograde analysis{material, crew, on_progress};
    analysis.count_moves({material, folder, crew});
    analysis.spread_results();
    return analysis.file();
}

std::uint64_t bytes_to_solve(const Material& material) {
    const Layout layout{material};
    std::uint64_t smaller_tables = 0;
    for (const Material& smaller : material.after_captures()) {
        smaller_tables += Layout{smaller}.size();
    }
    // The packed blocks take the place of the smaller tables.
    return (layout.size() * sizeof(State)) + (2 * layout.rows()) +
           std::max<std::uint64_t>(smaller_tables, layout.size() / 2);
}

}  // namespace chuhe::tablebase
