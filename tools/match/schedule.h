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

/// What tells a seat's engine from others. Folders of older releases have none of it.
struct Identity {
    /// Seat::program_checksum(), as it was for the latest games.
    std::string program{};
    /// A checksum of that and of how it plays. Empty if the user has named it, for a default name
    /// is shared by every build and every setting, and a given one says which is meant.
    std::string id{};
    /// Whether its games were played by more than one program.
    bool has_changed = false;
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
    /// Takes in that the match also holds the games of `other`: an earlier run, or another shard.
    /// Unless `allows_change`, throws InputError if another program played them.
    void join(const jobs::StoredWork& other, bool allows_change);

    /// By seat.
    [[nodiscard]] const std::vector<Identity>& identities() const { return identities_; }
    void identify(std::size_t seat, Identity identity) { identities_[seat] = std::move(identity); }
    /// The names of those whose programs have changed.
    [[nodiscard]] std::vector<std::string> changed_engines() const;
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] Format format() const { return format_; }
    [[nodiscard]] const std::optional<Sprt>& sprt() const { return sprt_; }
    [[nodiscard]] const std::vector<Pairing>& pairings() const { return pairings_; }

    /// The number of games, in all or of one shard.
    [[nodiscard]] std::uint64_t size() const { return games_ * pairings_.size(); }
    [[nodiscard]] std::uint64_t size(const jobs::Shard& shard) const;
    /// Of one pairing.
    [[nodiscard]] std::uint64_t games() const { return games_; }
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
    std::vector<Identity> identities_;
};

/// The name under which a work folder keeps a seat's settings, or with a `topic` something else.
[[nodiscard]] std::string engine_key(std::size_t seat, std::string_view topic = {});

}  // namespace chuhe::match
