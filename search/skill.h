// Weaker play for people. A lower level sees less far, and misjudges what it sees.
#pragma once

#include <cstdint>
#include <optional>

#include "bitboard/zobrist.h"
#include "search/settings.h"
#include "support/random.h"

namespace chuhe {

class Skill {
public:
    Skill() = default;
    Skill(int level, std::uint64_t seed) : salt_{Random{seed}.next()} {
        if (level >= kMaxSkillLevel) {
            return;
        }
        // Each level searches half as much again as the one below, with four fifths of its error.
        nodes_ = 30;
        largest_error_ = 900;
        for (int step = 0; step < level; ++step) {
            nodes_ = *nodes_ * 3 / 2;
            largest_error_ = largest_error_ * 4 / 5;
        }
    }

    /// No iteration is started after this many nodes.
    [[nodiscard]] std::optional<std::uint64_t> nodes() const { return nodes_; }

    /// The points by which this player misjudges a position: always the same for the same one.
    [[nodiscard]] int error(Key key) const {
        if (largest_error_ == 0) {
            return 0;
        }
        const auto range = static_cast<std::size_t>(largest_error_);
        return static_cast<int>(Random{key ^ salt_}.below((2 * range) + 1)) - largest_error_;
    }

private:
    std::uint64_t salt_ = 0;
    std::optional<std::uint64_t> nodes_;
    int largest_error_ = 0;
};

}  // namespace chuhe
