#include "tools/perft/rival.h"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "bitboard/perft.h"
#include "support/mapped.h"

namespace chuhe::deep_perft {
namespace {

boards::Task shallower(const boards::Task& task, int depth) {
    return {.subject = task.subject, .depth = depth, .nodes = perft(task.subject->position, depth)};
}

}  // namespace

NetTime NetTime::of(std::span<const TimedPair> pairs) {
    const std::vector differences =
        mapped(pairs, [](const TimedPair& pair) { return (pair.full - pair.depth_one).count(); });
    const auto overhead = boards::Speed::of(
        mapped(pairs, [](const TimedPair& pair) { return pair.depth_one.count(); }));
    const double noise =
        (overhead.median - overhead.low) / std::sqrt(static_cast<double>(pairs.size()));
    const double difference = boards::Speed::of(differences).median;
    return {.count = Seconds{std::max({difference, noise, overhead.median / 1000})},
            .overhead = Seconds{overhead.median},
            .noise = Seconds{noise}};
}

boards::Lap Rival::lap(const boards::Task& task, Seconds shortest) {
    try {
        return has_broken_down_ ? boards::Lap{} : timed_lap(task, shortest);
    } catch (const clients::EngineFault&) {
        has_broken_down_ = true;
        return {};
    } catch (const clients::Interrupted&) {
        return {};  // The race has heard the same stop request.
    }
}

void Rival::diagnose(const std::stop_token& stop) {
    if (wrong_.empty()) {
        return;
    }
    try {
        Counter counter{{}};
        difference_ =
            Comparer{peer_, counter, {.stop = stop}}
                .compare_game(Game{mistaken_task_.subject->position}, mistaken_task_.depth)
                .difference;
    } catch (const InputError& error) {
        // It lists no moves or no longer starts, which is no reason to lose the others' results.
        mistake_ += fmt::format(", and cannot be traced: {}", error.what());
    }
}

void Rival::warm_up(const boards::Task& task) {
    constexpr Seconds kLongEnoughToJudge{1};
    constexpr std::chrono::minutes kWorthAWarning{1};
    for (int depth = 1; depth < task.depth; ++depth) {
        const boards::Task trial = shallower(task, depth);
        const Seconds time = checked_count(trial);
        const Seconds foreseen =
            time * static_cast<double>(task.nodes) / static_cast<double>(trial.nodes + 1);
        if (depth > 1 && time > kLongEnoughToJudge && foreseen > kWorthAWarning) {
            peer_.tell(fmt::format(
                "may need {:.0f} min for one count to depth {}; a smaller --perft-depth is quicker",
                foreseen / std::chrono::minutes{1}, task.depth));
            return;
        }
    }
}

boards::Lap Rival::timed_lap(const boards::Task& task, Seconds shortest) {
    if (first_times_.empty()) {
        warm_up(task);
    }
    constexpr std::size_t kRepeats = 3;
    const boards::Task depth_one = shallower(task, 1);
    const auto start = std::chrono::steady_clock::now();
    std::vector<TimedPair> pairs;
    do {
        pairs.push_back(timed_pair(task, depth_one));
        if (task.nodes == 0) {
            return {};
        }
    } while (std::chrono::steady_clock::now() - start < shortest ||
             (pairs.size() < kRepeats && NetTime::of(pairs).needs_repeating()));

    const NetTime time = NetTime::of(pairs);
    ++laps_;
    rough_laps_ += time.is_rough() ? 1 : 0;
    return {.nodes = task.nodes, .time = time.count};
}

TimedPair Rival::timed_pair(const boards::Task& task, const boards::Task& depth_one) {
    const Seconds overhead = checked_count(depth_one);
    const Seconds time = checked_count(task);
    // A count that comes ten times sooner than it first did was looked up in a table. A very short
    // one may do so by chance, and is left to be marked as rough.
    const Seconds first = first_times_.emplace(task.subject, time).first->second;
    if (first > Seconds{0.02} && time < first / 10 && !peer_.program().restarts) {
        peer_.tell("seems to remember its counts, so it is started anew for each");
        peer_.restart_for_each_count();
        return timed_pair(task, depth_one);
    }
    return {.full = time, .depth_one = overhead};
}

Seconds Rival::checked_count(const boards::Task& task) {
    const auto blame = [&](const std::string& deed) {
        mistake_ = fmt::format("{} for {} at depth {}", deed, task.subject->origin, task.depth);
        mistaken_task_ = task;
    };
    try {
        const PeerAnswer answer = peer_.perft(Game{task.subject->position}, task.depth, task.nodes);
        if (answer.nodes != task.nodes && wrong_.insert(task.subject).second && mistake_.empty()) {
            blame(fmt::format("gave {}, not {},", answer.nodes, task.nodes));
        }
        return answer.time;
    } catch (const clients::EngineFault& fault) {
        wrong_.insert(task.subject);
        blame(fault.what());
        throw;
    }
}

}  // namespace chuhe::deep_perft
