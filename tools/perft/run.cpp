#include "tools/perft/run.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <ranges>
#include <string>

#include "engine/protocol/coordinates.h"
#include "support/crew.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe::deep_perft {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>{Clock::now() - start}.count();
}

/// A journal's entry is the line that leads to the subtree, and then its counts.
jobs::Journal::Entry entry_of(const Plan& plan, std::size_t subtree, const LeafStats& tally) {
    jobs::Journal::Entry entry{protocol::Coordinates{}.text(plan.line(subtree))};
    for (const boards::LeafStatField field : counted_fields(plan.stats())) {
        entry.push_back(std::to_string(tally.*field.member));
    }
    return entry;
}

LeafStats tally_in(const jobs::Journal::Entry& entry, const Plan& plan, std::size_t subtree) {
    LeafStats tally;
    for (std::size_t index = 1; const boards::LeafStatField field : counted_fields(plan.stats())) {
        if (index < entry.size()) {
            tally.*field.member = parse_integer<std::uint64_t>(entry[index++]).value_or(0);
        }
    }
    if (entry != entry_of(plan, subtree, tally)) {
        refuse("item {} of the journal is not the count after '{}'", subtree,
               protocol::Coordinates{}.text(plan.line(subtree)));
    }
    return tally;
}

Totals empty_totals(const Plan& plan) {
    Totals totals;
    if (plan.subtree_depth() < plan.depth()) {
        for (const Move move : sorted_moves(plan.root())) {
            totals.branches.push_back({.move = move, .tally = {}});
        }
    }
    return totals;
}

void add_subtree(Totals& totals, std::span<const Move> line, const LeafStats& tally) {
    add_to(totals.tally, tally);
    if (!line.empty()) {
        add_to(std::ranges::find(totals.branches, line.front(), &Branch::move)->tally, tally);
    }
    ++totals.finished;
}

std::optional<LeafStats> count_subtree(const Plan& plan, std::size_t subtree, Counter& counter,
                                       const std::stop_token& stop) {
    Position position = plan.root();
    Change last;
    for (const Move move : plan.line(subtree)) {
        last = position.make(move);
    }
    std::optional<LeafStats> tally = counter.count(position, plan.subtree_depth(), stop);
    // A subtree that is one leaf cannot know what move led to it.
    if (tally && plan.stats() && plan.subtree_depth() == 0 && last.captured) {
        tally->captures = 1;
    }
    return tally;
}

}  // namespace

Totals run(const Plan& plan, Counter& counter, const RunOptions& options) {
    Totals totals = empty_totals(plan);
    std::vector<std::size_t> waiting;
    for (std::size_t subtree = 0; subtree < plan.size(); ++subtree) {
        if (!options.shard.owns(subtree)) {
            continue;
        }
        ++totals.subtrees;
        if (const auto kept = options.journal ? options.journal->find(subtree) : std::nullopt) {
            add_subtree(totals, plan.line(subtree), tally_in(*kept, plan, subtree));
        } else {
            waiting.push_back(subtree);
        }
    }

    std::mutex mutex;
    const auto count = [&](std::size_t turn, const Crew::Member& member) {
        const std::size_t subtree = waiting[turn];
        const std::optional<LeafStats> tally = count_subtree(plan, subtree, counter, member.stop);
        if (!tally) {
            return;
        }
        if (options.journal) {
            options.journal->add(subtree, entry_of(plan, subtree, *tally));
        }
        const std::scoped_lock lock{mutex};
        add_subtree(totals, plan.line(subtree), *tally);
        totals.new_nodes += tally->nodes;
        if (options.on_progress) {
            options.on_progress(static_cast<double>(totals.finished) /
                                static_cast<double>(totals.subtrees));
        }
    };
    const Clock::time_point start = Clock::now();
    Crew{options.threads, options.stop}.for_each_until_stopped(waiting.size(), 1, count);
    totals.seconds = seconds_since(start);
    return totals;
}

Totals merge(const Plan& plan, const jobs::ShardSet& shards) {
    const Clock::time_point start = Clock::now();
    Totals totals = empty_totals(plan);
    totals.subtrees = plan.size();
    for (std::size_t subtree = 0; subtree < plan.size(); ++subtree) {
        if (const std::optional<jobs::Journal::Entry> entry = shards.find(subtree, subtree)) {
            add_subtree(totals, plan.line(subtree), tally_in(*entry, plan, subtree));
        }
    }
    totals.seconds = seconds_since(start);
    return totals;
}

}  // namespace chuhe::deep_perft
