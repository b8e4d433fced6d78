// From a parsed record to a tree of legal moves.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "bitboard/movegen.h"
#include "engine/records/ccbridge/record.h"
#include "engine/records/piece_table.h"
#include "support/error.h"
#include "support/text.h"

namespace chuhe::ccbridge {
namespace {

/// Sets the entry for a ply, which is at most one past the last.
template <class Value>
void set_at_ply(std::vector<Value>& by_ply, std::size_t ply, const Value& value) {
    if (ply == by_ply.size()) {
        by_ply.push_back(value);
    } else {
        by_ply[ply] = value;
    }
}

class Replay {
public:
    explicit Replay(Record record) : record_{std::move(record)} {}

    Reading run() && {
        reading_.error = record_.error;
        reading_.warnings = std::move(record_.warnings);
        try {
            if (record_.start || !record_.start_fault.empty()) {
                start_game();
                judge_moves();
                drop_variations();
                add_moves();
            }
        } catch (const InputError& error) {
            reading_.is_page = reading_.is_good() && record_.steps.empty();
            fail(error.what());
        }
        // A title finds a game in a library more surely than its number does.
        const auto title = std::ranges::find(record_.tags, "Title", &Tag::name);
        if (!reading_.is_good() && title != record_.tags.end()) {
            reading_.error.insert(0, in_quotes(title->value) + ": ");
        }
        return std::move(reading_);
    }

private:
    /// What is known of a step. Numbers count the steps from 1, and 0 is the root.
    struct Verdict {
        std::size_t parent = 0;
        /// It is legal, and so is every move on the way to it.
        bool is_legal = false;
        bool is_main = false;
        bool has_child = false;
        bool is_kept = false;
    };

    struct Fault {
        std::size_t number;
        std::string cause;
    };

    [[nodiscard]] Step& step(std::size_t number) { return record_.steps[number - 1]; }

    void fail(std::string cause) {
        if (reading_.is_good()) {
            reading_.error = std::move(cause);
        }
    }

    void start_game() {
        if (!record_.start) {
            throw InputError{record_.start_fault};
        }
        const Position start =
            start_for(*record_.start, record_.steps.empty() ? std::nullopt : step(1).move);
        if (start.side_to_move() != record_.start->side_to_move) {
            reading_.warnings.emplace_back(
                "the first move is not by the side that the record names; the move is trusted");
        }
        GameTree& game = reading_.game.emplace(start, record_.counters);
        game.set_result(record_.result);
        for (const Tag& tag : record_.tags) {
            game.set_tag(tag.name, tag.value);
        }
        game.notes(GameTree::kRoot).comment = std::move(record_.comment);
    }

    void judge_moves() {
        struct Place {
            std::size_t number;
            Position position;
        };
        std::vector<Place> latest{{.number = 0, .position = reading_.game->start()}};
        verdicts_.push_back({.is_legal = true, .is_main = true});
        for (const Step& next : record_.steps) {
            Place place = latest[next.ply - 1];
            Verdict& parent = verdicts_[place.number];
            const Verdict verdict{
                .parent = place.number,
                .is_legal = parent.is_legal && next.move && is_legal(place.position, *next.move),
                .is_main = parent.is_main && !parent.has_child};
            parent.has_child = true;
            place.number = verdicts_.size();
            if (verdict.is_legal) {
                place.position.make(*next.move);
            } else if (parent.is_legal && verdict.is_main) {
                fail(why_refused(next, place.position));
            } else if (parent.is_legal && ++fault_count_ <= kMostFaultsTold) {
                faults_.push_back(
                    {.number = place.number, .cause = why_refused(next, place.position)});
            }
            verdicts_.push_back(verdict);
            set_at_ply(latest, next.ply, place);
        }
    }

    static std::string why_refused(const Step& refused, const Position& position) {
        return fmt::format(
            "illegal move {}at ply {}: {}", refused.move ? refused.move->text() + " " : "",
            refused.ply,
            refused.move ? why_illegal(position, *refused.move) : "it leaves the board");
    }

    /// A variation goes from where it leaves the last line that is sound.
    void drop_variations() {
        for (std::size_t number = verdicts_.size() - 1; number > 0; --number) {
            Verdict& verdict = verdicts_[number];
            verdict.is_kept |= verdict.is_legal && (verdict.is_main || !verdict.has_child);
            verdicts_[verdict.parent].is_kept |= verdict.is_kept;
        }
        verdicts_[0].is_kept = true;
        for (const Fault& fault : faults_) {
            std::size_t first = fault.number;
            while (!verdicts_[verdicts_[first].parent].is_kept) {
                first = verdicts_[first].parent;
            }
            reading_.warnings.push_back(fmt::format(
                "dropped the variation that starts {}at ply {} (move {} of the record): {}",
                step(first).move ? "with " + step(first).move->text() + " " : "", step(first).ply,
                first, fault.cause));
        }
        if (fault_count_ > faults_.size()) {
            reading_.warnings.push_back(
                fmt::format("further variations dropped for an illegal move: {}",
                            fault_count_ - faults_.size()));
        }
    }

    void add_moves() {
        struct Place {
            GameTree::Node node;
            Position position;
        };
        GameTree& game = *reading_.game;
        std::vector<Place> latest{{.node = GameTree::kRoot, .position = game.start()}};
        for (std::size_t number = 1; number < verdicts_.size(); ++number) {
            if (verdicts_[number].is_kept) {
                Step& next = step(number);
                Place place = latest[next.ply - 1];
                place.node = game.add(place.node, place.position, *next.move);
                place.position.make(*next.move);
                game.notes(place.node).comment = std::move(next.comment);
                set_at_ply(latest, next.ply, place);
            }
        }
    }

    static constexpr std::size_t kMostFaultsTold = 20;

    Record record_;
    std::vector<Verdict> verdicts_;
    std::vector<Fault> faults_;
    std::size_t fault_count_ = 0;
    Reading reading_;
};

}  // namespace

Reading reading_of(Record record) {
    return Replay{std::move(record)}.run();
}

}  // namespace chuhe::ccbridge
