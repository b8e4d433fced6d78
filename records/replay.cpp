// From a parsed record to a tree of legal moves.
#include <fmt/format.h>

#include <utility>

#include "bitboard/movegen.h"
#include "records/encoding/text_stream.h"
#include "records/raw_game.h"
#include "support/error.h"

namespace chuhe {
namespace {

std::string at_text_line(std::size_t line, std::string cause) {
    return line == 0 ? std::move(cause) : at_line(line, cause);
}

class RawGameJudge {
public:
    explicit RawGameJudge(RawGame raw) : raw_{std::move(raw)} {}

    Reading run() && {
        reading_.error = raw_.error;
        reading_.warnings = std::move(raw_.warnings);
        try {
            if (raw_.start) {
                start_game();
                add_legal_moves();
            }
            if (fault_count_ > 0) {
                find_sound_lines();
                tell_of_faults();
                keep_sound_lines();
            }
        } catch (const InputError& error) {
            reading_.is_page = reading_.is_good() && raw_.steps.empty();
            fail(at_text_line(raw_.text_line, error.what()));
        }
        return std::move(reading_);
    }

private:
    /// What is known of a step. Numbers count the steps from 1, and 0 is the root.
    struct Verdict {
        std::size_t parent = 0;
        GameTree::Node node = GameTree::kRoot;
        /// It is legal, and so is every move on the way to it.
        bool is_legal = false;
        bool is_main = false;
        bool has_child = false;
        bool is_kept = false;
    };

    /// The latest step at some ply, and the position after it.
    struct Place {
        std::size_t number;
        Position position;
    };

    struct Fault {
        std::size_t number;
        std::string cause;
    };

    [[nodiscard]] RawStep& step(std::size_t number) { return raw_.steps[number - 1]; }

    void fail(std::string cause) {
        if (reading_.is_good()) {
            reading_.error = std::move(cause);
        }
    }

    /// Without a move to show it, a side that is in check is the one to move, whatever is stated.
    Position start_position() {
        Setup setup = *raw_.start;
        if (const std::optional<Move> first = raw_.steps.empty() ? std::nullopt : step(1).move;
            first && setup.board[first->from()]) {
            setup.side_to_move = setup.board[first->from()].colour();
        }
        try {
            return Position{setup};
        } catch (const InputError& error) {
            setup.side_to_move = opposite(setup.side_to_move);
            if (!raw_.steps.empty() || !is_possible(setup)) {
                throw InputError{std::string{"bad starting position: "} + error.what()};
            }
        }
        reading_.warnings.push_back(at_text_line(
            raw_.text_line, fmt::format("{} is in check, and so is taken to be the side to move",
                                        name_of(setup.side_to_move))));
        return Position{setup};
    }

    static bool is_possible(const Setup& setup) {
        try {
            [[maybe_unused]] const Position position{setup};
            return true;
        } catch (const InputError&) {
            return false;
        }
    }

    void start_game() {
        reading_.game = game_without_moves(start_position());
        reading_.game->notes(GameTree::kRoot).comment = std::move(raw_.comment);
    }

    [[nodiscard]] GameTree game_without_moves(const Position& start) const {
        GameTree game{start, raw_.counters};
        game.set_result(raw_.result);
        for (const Tag& tag : raw_.tags) {
            game.set_tag(tag.name, tag.value);
        }
        return game;
    }

    /// Adds the legal step with this number to the tree, with the comment that it takes over, and
    /// moves `place` past it.
    void play(Place& place, std::size_t number, std::string& comment) {
        const Move move = *step(number).move;
        GameTree::Node& node = verdicts_[number].node;
        node = reading_.game->add_legal(verdicts_[place.number].node, move);
        if (!comment.empty()) {
            reading_.game->notes(node).comment = std::move(comment);
        }
        place.position.make(move);
    }

    void add_legal_moves() {
        latest_.reserve(raw_.deepest_ply + 1);
        latest_.push_back({.number = 0, .position = reading_.game->start()});
        verdicts_.resize(raw_.steps.size() + 1);
        verdicts_[0] = {.is_legal = true, .is_main = true, .is_kept = true};
        for (std::size_t number = 1; number < verdicts_.size(); ++number) {
            RawStep& next = step(number);
            Place& place = place_before(next.ply);
            Verdict& parent = verdicts_[place.number];
            const Verdict& verdict = verdicts_[number] = {
                .parent = place.number,
                .is_legal = parent.is_legal && next.move && is_legal(place.position, *next.move),
                .is_main = parent.is_main && !parent.has_child && next.variation == 0};
            parent.has_child = true;
            if (verdict.is_legal) {
                play(place, number, next.comment);
            } else if (parent.is_legal && verdict.is_main) {
                fail(at_text_line(next.text_line, why_refused(next, place.position)));
            } else if (parent.is_legal && ++fault_count_ <= kMostFaultsTold) {
                faults_.push_back({.number = number, .cause = why_refused(next, place.position)});
            }
            place.number = number;
        }
    }

    /// The entry for this ply, set to the place from which its move is made.
    Place& place_before(std::size_t ply) {
        return ply == latest_.size() ? latest_.emplace_back(latest_.back())
                                     : latest_[ply] = latest_[ply - 1];
    }

    static std::string why_refused(const RawStep& refused, const Position& position) {
        return fmt::format(
            "illegal move {}at ply {}: {}", refused.move ? refused.move->text() + " " : "",
            refused.ply,
            refused.move ? why_illegal(position, *refused.move) : "it leaves the board");
    }

    /// A variation goes from where it leaves the last line that is sound.
    void find_sound_lines() {
        for (std::size_t number = verdicts_.size() - 1; number > 0; --number) {
            Verdict& verdict = verdicts_[number];
            verdict.is_kept |= verdict.is_legal && (verdict.is_main || !verdict.has_child);
            verdicts_[verdict.parent].is_kept |= verdict.is_kept;
        }
    }

    void tell_of_faults() {
        for (const Fault& fault : faults_) {
            std::size_t first = fault.number;
            while (!verdicts_[verdicts_[first].parent].is_kept) {
                first = verdicts_[first].parent;
            }
            const RawStep& start = step(first);
            reading_.warnings.push_back(at_text_line(
                start.text_line,
                fmt::format("dropped the variation that starts {}at ply {} ({}): {}",
                            start.move ? "with " + start.move->text() + " " : "", start.ply,
                            start.variation > 0 ? fmt::format("variation {}", start.variation)
                                                : fmt::format("move {} of the record", first),
                            fault.cause)));
        }
        if (fault_count_ > faults_.size()) {
            reading_.warnings.push_back(
                fmt::format("further variations dropped for an illegal move: {}",
                            fault_count_ - faults_.size()));
        }
    }

    /// A tree only grows, so it is made again.
    void keep_sound_lines() {
        GameTree whole = std::exchange(*reading_.game, game_without_moves(latest_[0].position));
        reading_.game->notes(GameTree::kRoot) = whole.notes(GameTree::kRoot);
        for (std::size_t number = 1; number < verdicts_.size(); ++number) {
            if (verdicts_[number].is_kept) {
                Place& place = place_before(step(number).ply);
                play(place, number, whole.notes(verdicts_[number].node).comment);
                place.number = number;
            }
        }
    }

    static constexpr std::size_t kMostFaultsTold = 20;

    RawGame raw_;
    std::vector<Verdict> verdicts_;
    /// By ply.
    std::vector<Place> latest_;
    std::vector<Fault> faults_;
    std::size_t fault_count_ = 0;
    Reading reading_;
};

}  // namespace

Reading reading_of(RawGame raw) {
    return RawGameJudge{std::move(raw)}.run();
}

}  // namespace chuhe
