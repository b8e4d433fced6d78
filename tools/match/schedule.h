#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/jobs/work_folder.h"
#include "tools/match/sprt.h"

namespace chuhe::match {

enum class Format : std::uint8_t {
    /// Every engine meets every other.
    RoundRobin,
    /// The first engine meets every other.
    Gauntlet,
    /// One engine in both seats. Each game has its own opening, for with colours swapped it would
    /// only be played again.
    SelfPlay,
    /// One engine in both seats, with options that differ a little.
    Tuning
};

/// Two seats that meet. Results are counted for the first, which has Red first.
using Pairing = std::array<std::size_t, 2>;

/// One game of the schedule. All numbers are from 0.
struct Fixture {
    std::uint64_t number = 0;
    /// In a round every pairing plays the same opening.
    std::uint64_t round = 0;
    std::size_t pairing = 0;
    /// The games of one pairing in one round. Shards share out whole encounters.
    std::uint64_t encounter = 0;
    /// Whether it is the encounter's second game.
    bool swapped = false;
    /// By colour.
    std::array<std::size_t, 2> seats{};

    /// Whether it is the second game of the pair that `first` begins.
    [[nodiscard]] bool returns(const Fixture& first) const {
        return swapped && encounter == first.encounter;
    }
};

/// Who plays whom in which order, and when to stop: all that is needed to count the results.
class Schedule {
public:
    static constexpr std::uint64_t kMostGames = 100'000'000;

    /// `games` is for each pairing. Throws InputError if the parts do not fit together.
    Schedule(std::vector<std::string> names, Format format, std::uint64_t games,
             std::optional<Sprt> sprt = {});
    /// Reads what job() wrote.
    [[nodiscard]] static Schedule of(const jobs::Job& job);
    [[nodiscard]] jobs::Job job() const;
    /// Takes over the ways of the run that this one resumes. Throws InputError if its games would
    /// get other numbers.
    void continue_from(const jobs::Job& earlier);

    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] Format format() const { return format_; }
    [[nodiscard]] const std::optional<Sprt>& sprt() const { return sprt_; }
    /// In a folder of version 1 an SPRT ends as if repeated pairs counted, for there its games end.
    [[nodiscard]] bool stops_on_repeats() const { return folder_version_ == 1; }
    [[nodiscard]] const std::vector<Pairing>& pairings() const { return pairings_; }

    /// The number of games, in all or of one shard.
    [[nodiscard]] std::uint64_t size() const { return games_ * pairings_.size(); }
    [[nodiscard]] std::uint64_t size(const jobs::Shard& shard) const;
    [[nodiscard]] std::uint64_t rounds() const { return (games_ + legs() - 1) / legs(); }
    [[nodiscard]] Fixture fixture(std::uint64_t number) const;
    /// The other game of its pair, if it has one.
    [[nodiscard]] std::optional<Fixture> partner_of(const Fixture& game) const;

private:
    [[nodiscard]] std::uint64_t legs() const { return format_ == Format::SelfPlay ? 1 : 2; }

    std::vector<std::string> names_;
    Format format_;
    std::uint64_t games_;
    std::optional<Sprt> sprt_;
    std::vector<Pairing> pairings_;
    int folder_version_ = jobs::Job::kNewestVersion;
};

}  // namespace chuhe::match
