// Counts the replies to a position's moves without making them.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "bitboard/siblings.h"

namespace chuhe {

/// Walks the replier's moves once, for all siblings together. It is large, and is meant to be
/// reused.
class ReplyCounter {
public:
    struct Result {
        int replies = 0;
        /// The moves that were left out, because their general is threatened in two ways at once.
        Lanes unsettled = 0;
    };

    /// `moves` are as for Siblings::assign().
    [[nodiscard]] Result count(const Position& parent, std::span<const Move> moves);

private:
    /// What comes down a line toward the general, onto a point.
    struct Incoming {
        /// A chariot, or a cannon over its screen.
        Lanes attack = 0;
        /// A cannon that still lacks a screen.
        Lanes cannon = 0;
    };

    /// The points from the general to one edge.
    struct Ray {
        Cell step = 0;
        int length = 0;
        /// For each point, with the general's own first.
        std::array<Incoming, kRanks> incoming{};
        /// An enemy chariot or cannon stands somewhere on it.
        Lanes manned = 0;
        Lanes check = 0;
    };

    /// What goes on toward the general from `cell`, if `incoming` comes onto it.
    [[nodiscard]] Incoming passed(Incoming incoming, Cell cell) const;
    /// The attacks on `point` from the `length` points that lie in the direction of `step`.
    [[nodiscard]] Lanes attack_along(Cell point, Cell step, int length) const;
    [[nodiscard]] Lanes attack_by_leapers(Cell point) const;
    /// The attacks along `ray` once the replier's piece on `from` has captured on `to`.
    [[nodiscard]] Lanes attack_after_capture(const Ray& ray, Cell from, Cell to);
    [[nodiscard]] PieceType type_at(Cell cell) const;

    void scan(Ray& ray, Cell step, int length) const;
    [[nodiscard]] int count_general_steps(Lanes lanes) const;

    /// These two fill in landing_ and tied_ for one direction, and count the tied pieces' moves.
    [[nodiscard]] int restrain_along(const Ray& ray, Lanes lanes);
    [[nodiscard]] int restrain_by_horses(Cell sideways, Cell forward, Lanes lanes);
    /// In the lanes of `rescuing` the piece is a checking cannon's screen, and may leave the ray.
    [[nodiscard]] int count_tied(const Ray& ray, Cell from, Lanes tied, Lanes rescuing);

    const Position* parent_ = nullptr;
    Colour replier_ = Colour::Red;
    Cell general_ = 0;
    /// The general is not in check.
    Lanes calm_ = 0;
    std::array<Ray, 4> rays_;
    Siblings board_;
    /// A piece that is not tied may end its move here.
    Plane landing_;
    /// The replier's piece here has a part in an attack on its general, or shields it from one.
    /// It is empty between counts.
    Plane tied_;
};

}  // namespace chuhe
