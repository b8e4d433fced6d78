// Who attacks what. The network's inputs, the policy and SEE all ask, and a node works it out once.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bitboard/piece_list.h"

namespace chuhe {

/// The points on which one side could capture if an enemy piece stood there, by kind of attacker.
/// Where its own piece stands, that is a defence. Pins are ignored.
struct Attacks {
    /// By soldiers, advisors, elephants and the general.
    Bitboard lesser;
    Bitboard horses;
    Bitboard cannons;
    Bitboard all;
    /// The points with two attackers. Soldiers count as one, and so do advisors with elephants.
    Bitboard twice;
    /// By slot. For a chariot or a cannon, 16 times the open points that it can slide to along its
    /// rank, plus those along its file. For a horse, its leg_blockers().
    std::array<std::uint8_t, 6> mobility{};
};

class AttackMap {
public:
    AttackMap() = default;
    explicit AttackMap(const Position& position) : pieces_{position} { build(position); }

    [[nodiscard]] const PieceList& pieces() const { return pieces_; }
    [[nodiscard]] const Attacks& of(Colour attacker) const { return sides_[index_of(attacker)]; }

private:
    friend class AttackMapStack;

    void build(const Position& position);

    PieceList pieces_;
    std::array<Attacks, 2> sides_;
    bool is_built_ = false;
};

/// The maps along a line of play. Each is built when it is first asked for, and from nothing: to
/// update only the pieces that a move touches would save less than its mispredicted loop costs.
class AttackMapStack {
public:
    void reset(const Position& position, std::size_t most_plies = 0) {
        maps_.resize(most_plies + 1);
        top_ = maps_.data();
        *top_ = AttackMap{position};
    }

    void push(Move move) {
        ++top_;
        top_->pieces_.follow(top_[-1].pieces_, move);
        top_->is_built_ = false;
    }
    void pop() { --top_; }

    [[nodiscard]] const PieceList& pieces() const { return top_->pieces_; }
    /// `position` is where the pushed moves lead. A pass needs no push.
    [[nodiscard]] const AttackMap& of(const Position& position) {
        if (!top_->is_built_) {
            top_->build(position);
        }
        return *top_;
    }

private:
    std::vector<AttackMap> maps_;
    AttackMap* top_ = nullptr;
};

}  // namespace chuhe
