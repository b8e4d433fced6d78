// A move in any notation, between being recognised by its shape and being found on a board.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/notation/file_move.h"
#include "engine/notation/point_move.h"

namespace chuhe {

using WrittenMove = std::variant<FileMove, PointMove>;

class ConventionClues {
public:
    /// What to make of coordinates that have neither a rank 0 nor a rank 10. A typed move or two is
    /// too little to tell another count of the ranks from a slip.
    enum class Coordinates : std::uint8_t { AssumeIccs, TryBoth };

    void note(const WrittenMove& move);
    /// The conventions that the moves noted may be in, likeliest first. There is at least one.
    [[nodiscard]] std::vector<Conventions> conventions(Coordinates coordinates) const;

private:
    Conventions conventions_;
    bool has_points_ = false;
    bool has_rank_zero_ = false;
    bool has_rank_ten_ = false;
    bool has_bare_soldier_ = false;
};

/// The one legal move that fits. Throws InputError, quoting `text` and `ply`, if there is none or
/// there are several.
[[nodiscard]] Move find_move(const Position& position, const WrittenMove& written,
                             Conventions conventions, std::string_view text, std::size_t ply);

/// The message for a word that has the shape of no move.
[[nodiscard]] std::string not_a_move(std::string_view text, std::size_t ply);

}  // namespace chuhe
