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
    const Scoreline tally = standings.first();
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

template <class... Cells>
std::string rating_cells(const Cells&... cells) {
    return fmt::format("{:>3} {:>17} {:>6} {:>7} {:>6}", cells...);
}

std::string rating_heading() {
    return rating_cells("#", "Elo", "Games", "Points", "Score");
}

std::string rating_row(std::size_t place, const Rating& rating) {
    return rating_cells(place, rating.error ? with_error(rating.elo, rating.error) : "n/a",
                        rating.total.games(), fmt::format("{:.1f}", rating.total.points()),
                        share_text(rating.total));
}

/// The name comes last, since a terminal gives Chinese characters two columns.
std::string cross_table(const Standings& standings) {
    const std::vector<std::string>& names = standings.schedule().names();
    const std::vector<Rating> ratings = fit_ratings(standings.scorecard(), names.size());
    const std::size_t cell = std::max<std::size_t>(
        (3 * std::to_string(standings.schedule().rounds() * 2).size()) + 4, 7);
    std::string text = rating_heading();
    for (std::size_t place = 1; place <= ratings.size(); ++place) {
        text += fmt::format("{:>{}}", place, cell);
    }
    text += "  Engine\n";
    for (std::size_t place = 0; const Rating& rating : ratings) {
        text += rating_row(++place, rating);
        for (const Rating& opponent : ratings) {
            const Scoreline tally = standings.scorecard().between(rating.engine, opponent.engine);
            const std::string score =
                fmt::format("{}-{}-{}", tally.wins, tally.draws, tally.losses);
            text += fmt::format("{:>{}}", tally.games() > 0 ? score : ".", cell);
        }
        text += "  " + names[rating.engine] + '\n';
    }
    return text + "Cells are wins-draws-losses. Elo is against the mean, fitted to all games.\n";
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
        return colour_score_text(standings.first());
    }
    const std::vector<std::string>& names = schedule.names();
    const auto score_text = [](const Scoreline& tally, const std::string& elo) {
        return fmt::format("+{} ={} -{}, Elo {}", tally.wins, tally.draws, tally.losses, elo);
    };
    if (names.size() > 2) {
        const Rating best = fit_ratings(standings.scorecard(), names.size()).front();
        return names[best.engine] + " leads, " +
               score_text(best.total, with_error(best.elo, best.error));
    }
    const Scoreline tally = standings.first();
    const EloEstimate elo = estimate_elo(tally.pairs);
    const std::optional<Sprt>& sprt = schedule.sprt();
    return score_text(tally, with_error(elo.elo, elo.error)) +
           (sprt ? fmt::format(", LLR {:.2f} ({:.2f}, {:.2f})", sprt->llr(tally.pairs),
                               sprt->lower_bound(), sprt->upper_bound())
                 : "") +
           (tally.repeated_pairs > 0 ? fmt::format(", repeated pairs {}", tally.repeated_pairs)
                                     : "");
}

std::string rating_list_text(std::span<const Rating> ratings, std::span<const std::string> names) {
    const bool has_groups = !ratings.empty() && ratings.back().group > 0;
    std::string text;
    std::size_t place = 0;
    for (std::size_t i = 0; i < ratings.size(); ++i) {
        if (i == 0 || ratings[i].group != ratings[i - 1].group) {
            text += has_groups
                        ? fmt::format("{}Group {}\n", i > 0 ? "\n" : "", ratings[i].group + 1)
                        : "";
            text += rating_heading() + "  Engine\n";
            place = 0;
        }
        text += rating_row(++place, ratings[i]) + "  " + names[ratings[i].engine] + '\n';
    }
    return text + (has_groups
                       ? "\nThe groups never met, so their ratings cannot be compared. Elo is "
                         "against the group's mean, with its 95% range.\n"
                       : "Elo is against the mean, with its 95% range.\n");
}

std::string repeats_text(const Scorecard& scorecard) {
    std::uint64_t repeats = 0;
    for (const auto& [pairing, tally] : scorecard.pairings()) {
        repeats += tally.repeated_pairs;
    }
    return repeats == 0 ? ""
                        : fmt::format(
                              "Pairs that exactly repeat an earlier one, and so are left out of "
                              "the statistics: {}\n",
                              repeats);
}

std::string changes_text(const Schedule& schedule) {
    const std::vector<std::string> changed = schedule.changed_engines();
    return changed.empty() ? ""
                           : fmt::format("These results cover more than one program of: {}\n",
                                         fmt::join(changed, ", "));
}

std::string summary_text(const Standings& standings) {
    const Schedule& schedule = standings.schedule();
    if (schedule.format() == Format::SelfPlay) {
        return colour_score_text(standings.first()) + ".\n" + changes_text(schedule);
    }
    std::string text = schedule.names().size() == 2 ? duel_text(standings) : cross_table(standings);
    text += repeats_text(standings.scorecard()) + changes_text(schedule);
    if (standings.is_over() && standings.is_stale()) {
        text += "The test ended because its games only repeat. It needs more openings.\n";
    }
    for (std::size_t seat = 0; seat < schedule.names().size(); ++seat) {
        text +=
            reasons_line("Losses of " + schedule.names()[seat], standings.losses_by_reason(seat));
    }
    return text + reasons_line("Draws", standings.draws_by_reason());
}

}  // namespace chuhe::match
