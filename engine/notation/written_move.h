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

/// A text such as C2.1, which is one move in WXF and another in Vietnamese.
struct TwofoldMove {
    FileMove wxf;
    FileMove vietnamese;
};

using WrittenMove = std::variant<FileMove, TwofoldMove, PointMove>;

/// Whether it is written as only Black's moves are, in texts that tell the sides apart.
[[nodiscard]] bool looks_black(const WrittenMove& move);

class ConventionClues {
public:
    /// What to make of coordinates that have neither a rank 0 nor a rank 10. A typed move or two is
    /// too little to tell another count of the ranks from a slip.
    enum class Coordinates : std::uint8_t { AssumeIccs, TryBoth };

    void note(const WrittenMove& move);
    /// The conventions that the moves noted may be in, likeliest first. There is at least one.
    [[nodiscard]] std::vector<Conventions> conventions(Coordinates coordinates) const;
    /// Whether no move tells WXF from Vietnamese. The last of the conventions is then Vietnamese.
    [[nodiscard]] bool are_twofold() const {
        return has_twofold_ && wxf_moves_ + vietnamese_moves_ == 0;
    }

private:
    [[nodiscard]] std::vector<int> first_ranks(Coordinates coordinates) const;

    Conventions conventions_;
    /// The moves that can only be the one or the other.
    std::size_t wxf_moves_ = 0;
    std::size_t vietnamese_moves_ = 0;
    bool has_twofold_ = false;
    bool has_points_ = false;
    bool has_rank_zero_ = false;
    bool has_rank_ten_ = false;
    bool has_bare_soldier_ = false;
};

inline constexpr std::string_view kTwoGames =
    "the moves make one game as WXF, and another as Vietnamese";

/// The one legal move that fits. Throws InputError, quoting `text` and `ply`, if there is none or
/// there are several.
[[nodiscard]] Move find_move(const Position& position, const WrittenMove& written,
                             Conventions conventions, std::string_view text, std::size_t ply);

/// The message for a word that has the shape of no move.
[[nodiscard]] std::string not_a_move(std::string_view text, std::size_t ply);

}  // namespace chuhe
