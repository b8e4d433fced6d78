#include "tools/match/summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace chuhe::match {
namespace {

std::string signed_or_absent(std::optional<double> value) {
    return value ? fmt::format("{:+.1f}", *value) : "n/a";
}

std::string with_error(std::optional<double> value, std::optional<double> error) {
    if (!value) {
        return "n/a";
    }
    return signed_or_absent(value) + " +/- " + (error ? fmt::format("{:.1f}", *error) : "n/a");
}

std::string share_text(const Scoreline& tally) {
    return tally.games() == 0
               ? "n/a"
               : fmt::format("{:.1f}%", 100 * tally.points() / static_cast<double>(tally.games()));
}

std::string colour_score_text(const Scoreline& tally) {
    return fmt::format("Red won {}, Black won {}, drawn {}", tally.wins, tally.losses, tally.draws);
}

std::string sprt_text(const Sprt& sprt, const Pentanomial& pairs) {
    constexpr std::array kDecisions{"undecided", "H0 accepted", "H1 accepted"};
    return fmt::format("SPRT        LLR {:.2f} ({:.2f}, {:.2f}) for [{}, {}] {}: {}\n",
                       sprt.llr(pairs), sprt.lower_bound(), sprt.upper_bound(), sprt.elo0,
                       sprt.elo1, name_of(sprt.model),
                       kDecisions.at(static_cast<std::size_t>(sprt.decide(pairs))));
}

std::string duel_text(const Standings& standings) {
    const Schedule& schedule = standings.schedule();
    const Scoreline tally = standings.total(0);
    const EloEstimate elo = estimate_elo(tally.pairs);
    return fmt::format("{} against {}\n", schedule.names()[0], schedule.names()[1]) +
           fmt::format("Games       {}: wins {}, draws {}, losses {} ({})\n", tally.games(),
                       tally.wins, tally.draws, tally.losses, share_text(tally)) +
           fmt::format("Ptnml(0-2)  {}\n", tally.pairs) +
           fmt::format("Elo         {} (95% range: {} to {})\n", with_error(elo.elo, elo.error),
                       signed_or_absent(elo.lowest), signed_or_absent(elo.highest)) +
           fmt::format("nElo        {}\n", with_error(elo.normalized, elo.normalized_error)) +
           fmt::format("LOS         {}\n",
                       elo.superiority ? fmt::format("{:.2f}%", 100 * *elo.superiority) : "n/a") +
           (schedule.sprt() ? sprt_text(*schedule.sprt(), tally.pairs) : "");
}

/// The name comes last, since a terminal gives Chinese characters two columns.
std::string cross_table(const Standings& standings) {
    const std::vector<std::size_t> ranking = standings.ranking();
    const std::size_t cell = std::max<std::size_t>(
        (3 * std::to_string(standings.schedule().rounds() * 2).size()) + 4, 7);
    const auto row = [](const auto& place, const auto& elo, const auto& games, const auto& points,
                        const auto& share) {
        return fmt::format("{:>3} {:>17} {:>6} {:>7} {:>6}", place, elo, games, points, share);
    };
    std::string text = row("#", "Elo", "Games", "Points", "Score");
    for (std::size_t place = 1; place <= ranking.size(); ++place) {
        text += fmt::format("{:>{}}", place, cell);
    }
    text += "  Engine\n";
    std::size_t place = 0;
    for (const std::size_t seat : ranking) {
        const Scoreline total = standings.total(seat);
        const EloEstimate elo = estimate_elo(total.pairs);
        text += row(++place, with_error(elo.elo, elo.error), total.games(),
                    fmt::format("{:.1f}", total.points()), share_text(total));
        for (const std::size_t opponent : ranking) {
            const Scoreline tally = standings.between(seat, opponent);
            const std::string score =
                fmt::format("{}-{}-{}", tally.wins, tally.draws, tally.losses);
            text += fmt::format("{:>{}}", tally.games() > 0 ? score : ".", cell);
        }
        text += "  " + standings.schedule().names()[seat] + '\n';
    }
    return text + "Cells are wins-draws-losses. Elo is against the engine's own opponents.\n";
}

std::string reasons_line(const std::string& lead, const Standings::ReasonCounts& counts) {
    std::string list;
    for (const auto& [reason, count] : counts) {
        list += fmt::format("{} {} {}", list.empty() ? "" : ",", reason, count);
    }
    return list.empty() ? "" : lead + ':' + list + '\n';
}

}  // namespace

std::string progress_text(const Standings& standings) {
    const Schedule& schedule = standings.schedule();
    if (schedule.format() == Format::SelfPlay) {
        return colour_score_text(standings.total(0));
    }
    const bool is_duel = schedule.names().size() == 2;
    const std::size_t seat = is_duel ? 0 : standings.ranking().front();
    const Scoreline tally = standings.total(seat);
    const EloEstimate elo = estimate_elo(tally.pairs);
    return (is_duel ? "" : schedule.names()[seat] + " leads, ") +
           fmt::format("+{} ={} -{}, Elo {}", tally.wins, tally.draws, tally.losses,
                       with_error(elo.elo, elo.error)) +
           (schedule.sprt() ? fmt::format(", LLR {:.2f}", schedule.sprt()->llr(tally.pairs)) : "");
}

std::string summary_text(const Standings& standings) {
    const Schedule& schedule = standings.schedule();
    if (schedule.format() == Format::SelfPlay) {
        return colour_score_text(standings.total(0)) + ".\n";
    }
    std::string text = schedule.names().size() == 2 ? duel_text(standings) : cross_table(standings);
    for (std::size_t seat = 0; seat < schedule.names().size(); ++seat) {
        text +=
            reasons_line("Losses of " + schedule.names()[seat], standings.losses_by_reason(seat));
    }
    return text + reasons_line("Draws", standings.draws_by_reason());
}

}  // namespace chuhe::match
