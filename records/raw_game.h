// What XQF, DhtmlXQ and CCBridge's formats are parsed into, before the rules are asked about it.
// Their moves are points, which mean the same whatever came before.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/reader.h"

namespace chuhe {

/// A move of the tree. It follows the latest earlier step whose ply is one less.
struct RawStep {
    std::size_t ply = 0;
    /// Empty if a point is off the board.
    std::optional<Move> move{};
    std::string comment{};
    /// Where a format has lines of text. Otherwise zero.
    std::size_t text_line = 0;
    /// For a format that says so. In the others a line goes on with the first move that follows it.
    bool is_variation = false;
};

struct RawGame {
    /// Empty if the record is too damaged to show one. The first move overrules its side to move.
    std::optional<Setup> start{};
    MoveCounters counters{};
    /// Where the record starts, in a format that has lines of text.
    std::size_t text_line = 0;
    Result result = Result::Ongoing;
    std::vector<Tag> tags{};
    std::string comment{};
    std::vector<RawStep> steps{};
    std::size_t deepest_ply = 0;
    /// The damage at which parsing stopped. What came before it is kept.
    std::string error{};
    std::vector<std::string> warnings{};

    /// Runs a parser, and keeps the first damage that it throws as the error.
    void parse_with(const auto& parser) {
        try {
            parser();
        } catch (const InputError& damage) {
            error = error.empty() ? damage.what() : error;
        }
    }

    void add_tag(std::string_view name, std::string value);
    /// Throws InputError if no move can have this ply, or if there are too many.
    RawStep& add_step(std::size_t ply, std::optional<Move> move);

    /// The values of the tags, and then the comments, for a format that decodes them last.
    [[nodiscard]] std::vector<std::string*> texts();
    /// A field or a comment as UTF-8 with line feeds. Throws InputError if it is too long.
    [[nodiscard]] std::string text_of(std::string_view bytes, Codec& codec);
};

/// Replays the moves. An illegal one is an error in the main line, and elsewhere drops its
/// variation with a warning.
[[nodiscard]] Reading reading_of(RawGame raw);

/// Rows count from Black's side. Empty if the point is off the board.
[[nodiscard]] std::optional<Square> square_at(std::uint32_t column, std::uint32_t row);
[[nodiscard]] std::optional<Move> move_between(std::optional<Square> from,
                                               std::optional<Square> to);

/// XQF, CBR and CBF shape a tree by two flags on each move. This turns them into plies.
class PlyCounter {
public:
    /// The ply of the next move. The root, which comes first, has 0.
    [[nodiscard]] std::size_t ply() const { return ply_; }
    [[nodiscard]] bool is_over() const { return is_over_; }

    /// Goes past the root or a move.
    void pass(bool ends_line, bool has_alternative) {
        if (has_alternative && ply_ > 0) {
            owed_.push_back(ply_);
        }
        if (!ends_line) {
            ++ply_;
        } else if (owed_.empty()) {
            is_over_ = true;
        } else {
            ply_ = owed_.back();
            owed_.pop_back();
        }
    }

private:
    std::size_t ply_ = 0;
    bool is_over_ = false;
    /// The plies at which an alternative is still to come, the next one last.
    std::vector<std::size_t> owed_;
};

}  // namespace chuhe
