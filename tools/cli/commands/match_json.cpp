#include "tools/cli/commands/match_json.h"

#include "engine/notation/notation.h"

namespace chuhe::cli::match_json {
namespace {

Json or_null(std::optional<double> value) {
    return value ? Json(*value) : Json(nullptr);
}

void add_tally(Json& object, const match::Scoreline& tally) {
    const match::EloEstimate elo = match::estimate_elo(tally.pairs);
    object["wins"] = tally.wins;
    object["draws"] = tally.draws;
    object["losses"] = tally.losses;
    object["pentanomial"] = tally.pairs;
    object["repeated_pairs"] = tally.repeated_pairs;
    object["elo"] = or_null(elo.elo);
    object["elo_error"] = or_null(elo.error);
    object["elo_range"] = Json::array({or_null(elo.lowest), or_null(elo.highest)});
    object["nelo"] = or_null(elo.normalized);
    object["nelo_error"] = or_null(elo.normalized_error);
    object["los"] = or_null(elo.superiority);
}

Json sprt_object(const match::Sprt& sprt, const match::Pentanomial& pairs) {
    constexpr std::array kDecisions{"undecided", "H0", "H1"};
    return {{"elo0", sprt.elo0},
            {"elo1", sprt.elo1},
            {"alpha", sprt.alpha},
            {"beta", sprt.beta},
            {"model", name_of(sprt.model)},
            {"llr", sprt.llr(pairs)},
            {"lower", sprt.lower_bound()},
            {"upper", sprt.upper_bound()},
            {"decision", kDecisions.at(static_cast<std::size_t>(sprt.decide(pairs)))}};
}

}  // namespace

Json game(const match::PlayedGame& played, const match::Schedule& schedule) {
    const Game& game = played.game;
    return {{"number", played.fixture.number + 1},
            {"round", played.fixture.round + 1},
            {"red", schedule.names()[played.fixture.seats[0]]},
            {"black", schedule.names()[played.fixture.seats[1]]},
            {"start_fen", game.start_fen()},
            {"moves", move_texts(game.start_position(), game.moves(), Notation::Iccs)},
            {"opening_plies", played.opening_plies()},
            {"result", name_of(played.outcome.result)},
            {"reason", played.outcome.reason},
            {"explanation", played.outcome.explanation}};
}

Json summary(const match::Standings& standings, bool complete) {
    const match::Schedule& schedule = standings.schedule();
    const std::vector<std::string>& names = schedule.names();
    const match::Scoreline first = standings.first();
    Json object{{"complete", complete}, {"changed_engines", schedule.changed_engines()}};
    if (schedule.format() == match::Format::SelfPlay) {
        object["red_wins"] = first.wins;
        object["draws"] = first.draws;
        object["black_wins"] = first.losses;
        return object;
    }
    add_tally(object, first);
    object["forfeits"] = standings.forfeits();
    object["sprt"] = schedule.sprt() ? sprt_object(*schedule.sprt(), first.pairs) : Json(nullptr);
    for (std::size_t seat = 0; seat < names.size(); ++seat) {
        Json& engine = object["engines"].emplace_back(Json{{"name", names[seat]}});
        add_tally(engine, standings.scorecard().total(seat));
        engine["losses_by_reason"] = standings.losses_by_reason(seat);
    }
    for (const match::Rating& rating : fit_ratings(standings.scorecard(), names.size())) {
        Json& engine = object["engines"][rating.engine];
        engine["rating"] = rating.error ? Json(rating.elo) : Json(nullptr);
        engine["rating_error"] = or_null(rating.error);
    }
    for (const auto& [seat, opponent] : schedule.pairings()) {
        Json& pairing = object["pairings"].emplace_back(
            Json{{"engine", names[seat]}, {"opponent", names[opponent]}});
        add_tally(pairing, standings.scorecard().between(seat, opponent));
    }
    return object;
}

Json rating_list(std::span<const match::Rating> ratings, std::span<const std::string> names) {
    Json engines = Json::array();
    Json groups = Json::array();
    for (const match::Rating& rating : ratings) {
        engines.push_back({{"name", names[rating.engine]},
                           {"elo", rating.elo},
                           {"elo_error", or_null(rating.error)},
                           {"games", rating.total.games()},
                           {"wins", rating.total.wins},
                           {"draws", rating.total.draws},
                           {"losses", rating.total.losses},
                           {"repeated_pairs", rating.total.repeated_pairs},
                           {"group", rating.group + 1}});
        groups[rating.group].push_back(names[rating.engine]);
    }
    return {{"engines", engines}, {"groups", groups}};
}

}  // namespace chuhe::cli::match_json
