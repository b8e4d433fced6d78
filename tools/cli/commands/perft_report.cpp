#include "tools/cli/commands/perft_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "support/mapped.h"
#include "tools/cli/console.h"

namespace chuhe::cli {

using deep_perft::LeafStats;

Json with_tally(Json object, const LeafStats& tally, bool stats) {
    for (const boards::LeafStatField field : deep_perft::counted_fields(stats)) {
        object[std::string{field.name}] = tally.*field.member;
    }
    return object;
}

std::string tally_text(const LeafStats& tally, bool stats) {
    std::string details;
    for (const boards::LeafStatField field : deep_perft::counted_fields(stats).subspan(1)) {
        details +=
            fmt::format("{}{} {}", details.empty() ? " (" : ", ", field.name, tally.*field.member);
    }
    return fmt::format("{}{}{}", tally.nodes, details, stats ? ")" : "");
}

std::uint64_t perft_speed(std::uint64_t nodes, double seconds) {
    return seconds > 0
               ? static_cast<std::uint64_t>(std::min(static_cast<double>(nodes) / seconds, 1e19))
               : 0;
}

std::string perft_time_line(std::uint64_t nodes, double seconds) {
    const double millions = static_cast<double>(perft_speed(nodes, seconds)) / 1e6;
    return fmt::format("Time: {:.3f} s{}\n", seconds,
                       nodes > 0 ? fmt::format(", {:.1f} million nodes/s", millions) : "");
}

Exit PerftReport::print(const deep_perft::Plan& plan, const deep_perft::Totals& totals,
                        jobs::Shard shard) const {
    if (json) {
        Json document = with_tally(Json::object(), totals.tally, plan.stats());
        document["seconds"] = totals.seconds;
        document["nps"] = perft_speed(totals.new_nodes, totals.seconds);
        document["depth"] = plan.depth();
        document["fen"] = to_fen(plan.root());
        document["complete"] = totals.complete();
        if (shard.count > 1) {
            document["shard"] = shard.text();
        }
        if (divide) {
            document["divide"] = mapped(totals.branches, [&](const deep_perft::Branch& branch) {
                return with_tally({{"move", style.text(plan.root(), branch.move)}}, branch.tally,
                                  plan.stats());
            });
        }
        print_json(document);
    } else if (totals.complete()) {
        if (divide) {
            for (const auto& [move, tally] : totals.branches) {
                show("{}: {}\n", style.text(plan.root(), move), tally_text(tally, plan.stats()));
            }
            show("\n");
        }
        show("Nodes {}: {}\n", shard.count > 1 ? "in shard " + shard.text() : "searched",
             tally_text(totals.tally, plan.stats()));
        show(perft_time_line(totals.new_nodes, totals.seconds));
    } else {
        show("Stopped after {} of {} subtrees, which hold {} nodes\n", totals.finished,
             totals.subtrees, totals.tally.nodes);
    }
    return totals.complete() ? Exit::Success : Exit::CheckFailed;
}

Exit merge_perft(const jobs::ShardSet& shards, bool json) {
    const deep_perft::Plan plan = deep_perft::Plan::of(shards.job());
    // Unfinished work has been refused by now, unless --partial asked for it.
    std::ignore =
        PerftReport{.json = json, .divide = true}.print(plan, deep_perft::merge(plan, shards));
    return Exit::Success;
}

}  // namespace chuhe::cli
