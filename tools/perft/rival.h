// Another program in a race.
//
// The time of its answer also holds the pipe, the printing, and for a script its start. A count to
// depth 1 has all of those and next to no work, so each count is paired with one, and only the
// difference is on the clock.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "tools/boards/contest.h"
#include "tools/perft/comparison.h"

namespace chuhe::deep_perft {

struct TimedPair {
    Seconds full{};
    Seconds depth_one{};
};

struct NetTime {
    /// Above zero: where noise hides the count, this is the size of the noise.
    Seconds count{};
    Seconds overhead{};
    Seconds noise{};

    /// There must be at least one pair.
    [[nodiscard]] static NetTime of(std::span<const TimedPair> pairs);
    /// Whether one delay, of the kind that any busy machine has, could pass for the count.
    [[nodiscard]] bool needs_repeating() const {
        return is_rough() || count < std::min(overhead, Seconds{0.05});
    }
    /// Under a millisecond, a process that has just woken is still filling its caches.
    [[nodiscard]] bool is_rough() const {
        return count < std::max({Seconds{0.001}, overhead / 10, 3 * noise});
    }
};

class Rival {
public:
    explicit Rival(Peer peer) : peer_{std::move(peer)} {}

    /// Its turn on one position. After a crash or a hang it has no more.
    [[nodiscard]] boards::Lap lap(const boards::Task& task, Seconds shortest);
    /// After the race, finds where its mistake comes from.
    void diagnose(const std::stop_token& stop);

    [[nodiscard]] const Peer& peer() const { return peer_; }
    /// In how many positions it gave a wrong count, or none.
    [[nodiscard]] std::size_t wrong() const { return wrong_.size(); }
    /// The crash or hang, or else the first wrong count. It goes on from the program's name.
    [[nodiscard]] const std::string& mistake() const { return mistake_; }
    [[nodiscard]] const std::optional<Difference>& difference() const { return difference_; }
    [[nodiscard]] bool has_broken_down() const { return has_broken_down_; }
    /// Whether many of its counts were too short to be timed well.
    [[nodiscard]] bool is_rough() const { return 10 * rough_laps_ > laps_; }

private:
    /// A program may build tables on its first count. Shallow counts also show how slow it is.
    void warm_up(const boards::Task& task);
    [[nodiscard]] boards::Lap timed_lap(const boards::Task& task, Seconds shortest);
    [[nodiscard]] TimedPair timed_pair(const boards::Task& task, const boards::Task& depth_one);
    Seconds checked_count(const boards::Task& task);

    Peer peer_;
    /// How long each position took when it was new to the program.
    std::map<const boards::PerftCase*, Seconds> first_times_;
    int laps_ = 0;
    int rough_laps_ = 0;

    bool has_broken_down_ = false;
    std::set<const boards::PerftCase*> wrong_;
    std::string mistake_;
    boards::Task mistaken_task_;
    std::optional<Difference> difference_;
};

}  // namespace chuhe::deep_perft
