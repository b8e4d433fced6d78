// What each of CCBridge's formats is parsed into, before the rules are asked about it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/game_source.h"

namespace chuhe::ccbridge {

/// A move of the tree. It follows the latest earlier step whose ply is one less.
struct Step {
    std::size_t ply = 0;
    /// Empty if a point is off the board.
    std::optional<Move> move{};
    std::string comment{};
};

struct Record {
    /// Empty if the record is too damaged to show one, or if it is impossible.
    std::optional<Setup> start{};
    /// Why the start is impossible, where a format finds that out as it is parsed.
    std::string start_fault{};
    MoveCounters counters{};
    Result result = Result::Ongoing;
    std::vector<Tag> tags{};
    std::string comment{};
    std::vector<Step> steps{};
    std::size_t deepest_ply = 0;
    /// The damage at which parsing stopped. What came before it is kept.
    std::string error{};
    std::vector<std::string> warnings{};

    void add_tag(std::string_view name, std::string value);
    /// These two take the codes that all the formats share.
    void set_result(std::uint32_t code);
    void set_kind(std::uint32_t code);
    void set_move_number(std::uint32_t number);
    /// Throws InputError if no move can have this ply, or if there are too many.
    void add_step(std::size_t ply, std::optional<Move> move);

    /// A field or a comment as UTF-8 with line feeds. Throws InputError if it is too long.
    [[nodiscard]] std::string text_of(std::string_view bytes, Codec& codec);
};

/// Gives the next record, or nothing at the end. It throws InputError if no more can be found.
using RecordSource = std::function<std::optional<Record>()>;

[[nodiscard]] std::string with_line_feeds(std::string_view text, std::string_view line_break);

/// Rows count from Black's side. Empty if the point is off the board.
[[nodiscard]] std::optional<Square> square_at(std::uint32_t column, std::uint32_t row);
[[nodiscard]] std::optional<Move> move_between(std::optional<Square> from,
                                               std::optional<Square> to);

/// Replays the moves. An illegal one is an error in the main line, and elsewhere drops its
/// variation.
[[nodiscard]] Reading reading_of(Record record);

/// Passes over the pages that have no position, with a warning on a game beside them.
[[nodiscard]] GameSource games_of(RecordSource records);

}  // namespace chuhe::ccbridge
