// How the network's inputs, or features, are numbered. eval/inputs.h finds those of a position.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/placement.h"

namespace chuhe {

/// The network sees each position four times: from Red's perspective and from Black's, and each of
/// those mirrored. So positions that are mirror images score exactly alike. A view is two bits, and
/// Red's own is 0.
inline constexpr std::size_t kViews = 4;
inline constexpr std::size_t kMirroredView = 1;
inline constexpr std::size_t kBlackView = 2;

[[nodiscard]] constexpr std::size_t view_of(Colour side) {
    return kBlackView * index_of(side);
}

/// Where the two generals stand. Each point of the palace has its own table of the pieces' rows,
/// known in chess as a king bucket, and each view uses the table of its own general.
class Generals {
public:
    static constexpr std::size_t kTables = 9;
    static constexpr std::size_t kCount = kTables * kTables;

    Generals() = default;
    constexpr Generals(Square red, Square black) : red_{kTablesAt[red]}, black_{kTablesAt[black]} {}

    [[nodiscard]] constexpr std::size_t table(std::size_t view) const {
        return ((view & kBlackView) != 0 ? black_ : red_)[view & kMirroredView];
    }
    /// Below kCount.
    [[nodiscard]] constexpr std::size_t index() const { return (kTables * red_[0]) + black_[0]; }
    constexpr bool operator==(const Generals&) const = default;

private:
    /// For the board and for its mirror image.
    using Tables = std::array<std::uint8_t, 2>;
    static constexpr auto kTablesAt = [] {
        BySquare<Tables> tables;
        for (const Colour colour : kColours) {
            for (std::uint8_t table = 0; table < kTables; ++table) {
                const Square point{3 + (table % 3), table / 3};
                tables[point.seen_by(colour)][0] = table;
                tables[point.mirrored().seen_by(colour)][kMirroredView] = table;
            }
        }
        return tables;
    }();

    Tables red_{};
    Tables black_{};
};

/// What an input can say of a piece, beyond where it stands. Each aspect has a few states, of which
/// 0 is the usual one and needs no input.
enum class Aspect : std::uint8_t {
    /// Its least attacker, and whether it is defended.
    Danger,
    /// A chariot's or cannon's open points, a horse's blocked legs, or what faces a general.
    Freedom,
};

/// One side's attackers, against the other's guard. In an ending this says more than where they
/// stand: a chariot beats three guards and not four.
struct Matchup {
    int chariots = 0;
    int cannons = 0;
    int horses = 0;
    int soldiers = 0;
    int enemy_advisors = 0;
    int enemy_elephants = 0;

    /// Soldiers beyond the third are not counted.
    static constexpr unsigned kForces = 3 * 3 * 3 * 4;
    static constexpr unsigned kGuards = 3 * 3;
    static constexpr unsigned kCount = kForces * kGuards;

    [[nodiscard]] constexpr unsigned number() const {
        // Mixed radix: three values of each count, but four of soldiers.
        const int force = (36 * chariots) + (12 * cannons) + (4 * horses) + std::min(soldiers, 3);
        return static_cast<unsigned>((9 * force) + (3 * enemy_advisors) + enemy_elephants);
    }
};

/// The number of a row of weights. An input and its three other views make a group of four
/// neighbouring rows, so an exclusive or changes the view, and one stretch of memory serves all.
///
/// Pieces have one table, and relations and matchups another. A matchup, or an input on the central
/// file, is its own mirror image, so its group holds each row twice.
class Input {
public:
    /// Trivial, so that a list costs nothing to create. Write `Input{}` for "no relation".
    Input() = default;

    [[nodiscard]] static constexpr Input of_piece(Piece piece, Square square);
    /// `state` is not 0.
    [[nodiscard]] static constexpr Input of_relation(Piece piece, Square square, Aspect aspect,
                                                     unsigned state);
    [[nodiscard]] static constexpr Input of_matchup(Colour attacker, unsigned number) {
        return Input{kFirstMatchup + (kViews * number) + view_of(attacker)};
    }

    [[nodiscard]] constexpr std::size_t index() const { return index_; }
    [[nodiscard]] constexpr Input in_view(std::size_t view) const { return Input{index_ ^ view}; }

    constexpr explicit operator bool() const { return index_ != 0; }
    constexpr bool operator==(const Input&) const = default;

    /// Every input of a kind is below its count.
    static constexpr std::size_t kPieceCount = 776;
    static constexpr std::size_t kFirstMatchup = 16'348;
    static constexpr std::size_t kRelationCount = kFirstMatchup + (kViews * Matchup::kCount);

    /// The states of each aspect, other than 0.
    static constexpr unsigned kDangers = 9;
    static constexpr unsigned kFreedoms = 15;
    [[nodiscard]] static constexpr unsigned relations_of(PieceType type) {
        const bool has_freedom =
            type != PieceType::Advisor && type != PieceType::Elephant && type != PieceType::Soldier;
        return kDangers + (has_freedom ? kFreedoms : 0);
    }

    /// Calls `visit(piece, square)` for the placements whose inputs begin a group: those of Red, on
    /// files a to e.
    template <class Visit>
    static constexpr void for_each_first_placement(Visit visit) {
        for_each_placement([&](Piece piece, Square square) {
            if (piece.colour() == Colour::Red && square.file() <= kFiles / 2) {
                visit(piece, square);
            }
        });
    }
    /// The relation with this number, counted from 0 over all of a piece's aspects.
    [[nodiscard]] static constexpr Input nth_relation(Piece piece, Square square, unsigned n) {
        return of_relation(piece, square, Aspect::Danger, n + 1);
    }

private:
    constexpr explicit Input(std::size_t index) : index_{static_cast<std::uint16_t>(index)} {}

    /// The first inputs of a piece on a point.
    struct Firsts {
        std::uint16_t piece;
        /// One group before the first, as states count from 1.
        std::uint16_t relation;
    };
    using Table = std::array<BySquare<Firsts>, Piece::kIndices>;
    static const Table kFirsts;

    std::uint16_t index_;
};

inline constexpr Input::Table Input::kFirsts = [] {
    Table table{};
    std::size_t pieces = 0;
    std::size_t relations = 0;
    for_each_first_placement([&](Piece piece, Square square) {
        // Downward, so that the central file ends with the view that is not mirrored.
        for (std::size_t view = kViews; view-- > 0;) {
            const Colour colour = (view & kBlackView) != 0 ? Colour::Black : Colour::Red;
            const Square point = (view & kMirroredView) != 0 ? square.mirrored() : square;
            table[Piece{colour, piece.type()}.index()][point.seen_by(colour)] = {
                static_cast<std::uint16_t>(pieces + view),
                static_cast<std::uint16_t>(relations + view)};
        }
        pieces += kViews;
        relations += kViews * relations_of(piece.type());
    });
    return table;
}();

constexpr Input Input::of_piece(Piece piece, Square square) {
    return Input{kFirsts[piece.index()][square].piece};
}

constexpr Input Input::of_relation(Piece piece, Square square, Aspect aspect, unsigned state) {
    const unsigned groups = (aspect == Aspect::Freedom ? kDangers : 0) + state;
    return Input{kFirsts[piece.index()][square].relation + (kViews * groups)};
}

// The last group is that of a soldier on e9.
static_assert(Input::of_piece({Colour::Red, PieceType::Soldier}, {4, 9}).index() + kViews ==
              Input::kPieceCount);
static_assert(Input::of_relation({Colour::Red, PieceType::Soldier}, {4, 9}, Aspect::Danger,
                                 Input::kDangers)
                      .index() +
                  kViews ==
              Input::kFirstMatchup);

}  // namespace chuhe
