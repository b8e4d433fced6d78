#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <optional>

namespace chuhe::match {

/// How many pairs of games scored 0, 0.5, 1, 1.5 and 2 points. The two games of an opening are not
/// independent, so it is pairs that give a true error.
using Pentanomial = std::array<std::uint64_t, 5>;

/// Normalized Elo is this times a game's expected surplus over a half, in standard deviations.
inline constexpr double kNormalizedEloScale = 800 / std::numbers::ln10;

/// 95% of a normal distribution lies within this many standard deviations.
inline constexpr double kDeviationsFor95 = 1.959963984540054;

/// Whatever the counts do not determine is empty, and never infinite or NaN.
struct EloEstimate {
    std::optional<double> elo{};
    /// The ends of the 95% range, and half its width.
    std::optional<double> lowest{};
    std::optional<double> highest{};
    std::optional<double> error{};

    std::optional<double> normalized{};
    std::optional<double> normalized_error{};
    /// The likelihood of superiority, from 0 to 1.
    std::optional<double> superiority{};
};

[[nodiscard]] EloEstimate estimate_elo(const Pentanomial& pairs);

/// Shares of the five results of a pair, which sum to 1.
struct Distribution {
    std::array<double, 5> shares{};

    /// The score per game of each result.
    static constexpr std::array<double, 5> kScores{0, 0.25, 0.5, 0.75, 1};

    [[nodiscard]] double mean() const;
    [[nodiscard]] double variance() const;
};

}  // namespace chuhe::match
