#include "tools/clients/guest_engine.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "tools/clients/detection.h"

namespace chuhe::clients {
namespace {

/// For the side that moved `plies` ago, a score of the side to move now.
Score seen_from(int plies, Score score) {
    score = score.is_decisive() ? score + (score.is_win() ? -plies : plies) : score;
    return plies % 2 == 0 ? score : -score;
}

/// For the side to move, if it has no move or a repetition has been ruled on.
std::optional<Score> final_score(const Game& game) {
    if (count_legal_moves(game.position()) == 0) {
        return Score::mated_in(0);
    }
    const Verdict verdict = game.verdict();
    if (verdict.result == Result::RedWins || verdict.result == Result::BlackWins) {
        const Score win = Score::win_by_rule_in(0);
        return verdict.result == win_for(game.position().side_to_move()) ? win : -win;
    }
    return verdict.reason == Reason::Repetition ? std::optional{Score::draw()} : std::nullopt;
}

}  // namespace

GuestEngine::GuestEngine(EngineProgram program, std::string name, FaultListener on_fault)
    : program_{std::move(program)}, name_{std::move(name)}, on_fault_{std::move(on_fault)} {
    if (program_.protocol == Protocol::XBoard) {
        throw InputError{name_ + " speaks XBoard, and analysis needs UCI or UCCI"};
    }
    program_.analyses = true;
    chuhe_.set_option("Hash", "1");
}

double GuestEngine::measure_scale() {
    const Limits glance{.depth = 6};
    Game opening;
    opening.play("c3c4 g6g5 b0c2 h9g7 h0g2 b9c7 g0e2 c9e7 f0e1 d9e8");
    // A level opening in which one side lacks a soldier, an advisor, an elephant, a horse or a
    // cannon. Red's lack is set against Black's, so that an engine's bias for a side drops out.
    double ours = 0;
    double theirs = 0;
    for (const auto& [red, black] : {std::pair{"c4", "g5"},
                                     {"e3", "e6"},
                                     {"d0", "f9"},
                                     {"c0", "g9"},
                                     {"g2", "c7"},
                                     {"h2", "b7"}}) {
        for (const auto& [square, sign] : {std::pair{red, -1}, {black, 1}}) {
            Setup setup = opening.position().setup();
            setup.board[*Square::parse(square)] = Piece{};
            const Game game{Position{setup}};
            ours += sign * chuhe_.search(game, glance).score().points();
            theirs += sign * search(game, glance, {}, {}).score().points();
        }
    }
    // Scores that take no notice of material have no scale to find.
    return theirs > 0 ? ours / theirs : 1;
}

Report GuestEngine::search(const Game& game, const Limits& limits,
                           const ReportCallback& on_progress, const std::stop_token& stop_token) {
    if (limits.only_moves.size() == 1) {
        return search_after(game, limits.only_moves[0], limits, stop_token);
    }
    if (count_legal_moves(game.position()) == 0) {
        return {};
    }
    for (std::vector<std::string> remarks;;) {
        const auto in_our_terms = [&](Report report) {
            for (Variation& line : report.lines) {
                line.score = replay(game, line);
            }
            report.remarks = remarks;
            return report;
        };
        try {
            const auto pass_on = [&](const Report& report) { on_progress(in_our_terms(report)); };
            return in_our_terms(search_once(
                game, limits, on_progress ? ReportCallback{pass_on} : nullptr, stop_token));
        } catch (const EngineFault& fault) {
            client_.reset();
            if (stop_token.stop_requested()) {
                return {};
            }
            const std::string message = fmt::format("{} {}", name_, fault.what());
            if (!remarks.empty()) {
                throw InputError{message};
            }
            on_fault_(remarks.emplace_back(message + "; it is started again"));
        }
    }
}

Report GuestEngine::search_once(const Game& game, const Limits& limits,
                                const ReportCallback& on_progress,
                                const std::stop_token& stop_token) {
    // A search that ends in any exception leaves the engine thinking, so it loses its process.
    needs_new_game_ = needs_new_game_ || !client_;
    std::unique_ptr<Client> client = client_ ? std::move(client_) : start_client(program_);
    if (std::exchange(needs_new_game_, false)) {
        for (const auto& [name, value] : options_) {
            if (find_listed(client->options(), name) != nullptr) {
                client->set_option(name, value);
            }
        }
        client->new_game();
    }
    // UCCI takes only one limit, and some engines ignore some, so we watch them too.
    std::stop_source enough;
    const std::stop_callback pass_on{stop_token, [&enough] { enough.request_stop(); }};
    const auto watch = [&](const Report& report) {
        if (report.depth > limits.depth.value_or(report.depth) ||
            report.nodes > limits.nodes.value_or(report.nodes) ||
            (limits.move_time && report.elapsed > *limits.move_time)) {
            enough.request_stop();
        }
        if (on_progress) {
            on_progress(report);
        }
    };
    client->set_clocks({}, limits.move_time.value_or(std::chrono::days{1}) + Milliseconds{250});
    Report report = client->search(game, limits, watch, enough.get_token());
    if (report.lines.empty() || report.score() == kNoScore) {
        throw EngineFault{Fault::Stall, "gave no move with a score"};
    }
    client_ = std::move(client);
    return report;
}

// Not every engine has `searchmoves`, so the move is made and its reply is searched.
Report GuestEngine::search_after(Game game, Move move, Limits limits,
                                 const std::stop_token& stop_token) {
    game.play(move);
    if (const std::optional<Score> score = final_score(game)) {
        return {.lines = {{seen_from(1, *score), {move}}}};
    }
    limits.only_moves.clear();
    limits.depth = limits.depth ? std::optional{std::max(*limits.depth - 1, 1)} : std::nullopt;
    Report report = search(game, limits, {}, stop_token);
    report.lines.resize(std::min<std::size_t>(report.lines.size(), 1));
    for (Variation& line : report.lines) {
        line.moves.insert(line.moves.begin(), move);
        line.score = seen_from(1, line.score);
    }
    return report;
}

// Pikafish says `score mate` for a win by the repetition rules too, and other engines know no such
// rule. Of a line that is not said to be forced, only the first move is sure to be played.
Score GuestEngine::replay(Game game, const Variation& line) {
    const bool is_forced = std::abs(line.score.points()) >= Score::kLargestEvaluation;
    int plies = 0;
    for (const Move move : line.moves) {
        if (game.moves().size() < Game::kMaxPlies) {
            game.play(move);
            ++plies;
        }
        if (const std::optional<Score> score = final_score(game)) {
            return seen_from(plies, *score);
        }
        if (!is_forced) {
            return line.score;
        }
    }
    // The line stops short of the end, so we search on from there. What we cannot confirm is left
    // as a very large score, and is called neither a mate nor a win by rule.
    constexpr std::uint64_t kNodes = 30'000;
    const Score found = seen_from(plies, chuhe_.search(game, {.nodes = kNodes}).score());
    const bool agrees = found.is_decisive() && found.is_win() == (line.score > Score::draw());
    return agrees ? found : score_of_points(line.score.points());
}

}  // namespace chuhe::clients
