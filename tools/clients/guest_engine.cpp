#include "tools/clients/guest_engine.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "support/text.h"

namespace chuhe::clients {
namespace {

/// One search of another engine, whose words become reports with legal lines only.
class GuestSearch {
public:
    GuestSearch(UciFamilyClient& client, const Game& game, const Limits& limits, std::size_t lines)
        : client_{client}, game_{game}, limits_{limits}, lines_{lines} {}

    Report run(Milliseconds patience, const ReportCallback& on_progress,
               const std::stop_token& stop_token) {
        constexpr Milliseconds kPoll{10};
        Connection& connection = client_.connection();
        client_.start_search(game_, limits_);
        for (std::optional<os::Deadline> given_up;;) {
            if (!given_up && (stop_token.stop_requested() || has_passed_a_limit())) {
                connection.send("stop");
                given_up = os::in(patience);
            }
            if (given_up && Clock::now() > *given_up) {
                connection.fail(Fault::Stall, "did not stop when it was told to");
            }
            const std::vector<std::string_view> words =
                split_words(connection.read(os::in(kPoll)).value_or(""));
            if (!words.empty() && (words[0] == "bestmove" || words[0] == "nobestmove")) {
                return conclude(words.size() > 1 ? words[1] : "");
            }
            if (!words.empty() && words[0] == "info" &&
                take(client_.read_info(std::span{words}.subspan(1))) && on_progress) {
                on_progress(report_);
            }
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::chrono::microseconds elapsed() const {
        return std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - started_);
    }

    /// UCCI takes only one limit, and some engines ignore some.
    [[nodiscard]] bool has_passed_a_limit() const {
        return !report_.lines.empty() && ((limits_.depth && report_.depth > *limits_.depth) ||
                                          (limits_.nodes && report_.nodes > *limits_.nodes) ||
                                          (limits_.move_time && elapsed() > *limits_.move_time));
    }

    /// Returns whether the last of the lines has just come.
    bool take(const UciFamilyClient::Info& info) {
        report_.nodes = info.nodes.value_or(report_.nodes);
        report_.elapsed = elapsed();
        depth_ = info.depth.value_or(depth_);
        score_ = info.score && info.line == 1 ? info.score : score_;
        Variation line{info.score.value_or(Score{}), {}};
        Position position = game_.position();
        for (const std::string_view word : info.pv) {
            const Move move = client_.dialect().parse_move(word).value_or(Move{});
            if (!is_legal(position, move)) {
                break;
            }
            line.moves.push_back(move);
            position.make(move);
        }
        if (!info.score || info.is_bound || line.moves.empty() || info.line > lines_) {
            return false;
        }
        coming_.resize(std::min(coming_.size(), info.line - 1));
        coming_.push_back(std::move(line));
        if (coming_.size() < std::max(lines_, report_.lines.size()) && !report_.lines.empty()) {
            return false;
        }
        report_.lines = coming_;
        report_.depth = report_.selective_depth = depth_;
        return true;
    }

    Report conclude(std::string_view text) {
        const Move best = client_.dialect().parse_move(text).value_or(Move{});
        if (!is_legal(game_.position(), best)) {
            client_.connection().fail(Fault::IllegalMove,
                                      "chose " + in_quotes(text) + ", which is no legal move");
        }
        if (!score_) {
            client_.connection().fail(Fault::Stall, "gave a move without a score");
        }
        if (report_.best_move() != best) {
            std::erase_if(report_.lines,
                          [best](const Variation& line) { return line.moves[0] == best; });
            report_.lines.insert(report_.lines.begin(), {*score_, {best}});
            report_.lines.resize(std::min(report_.lines.size(), lines_));
        }
        report_.elapsed = elapsed();
        return report_;
    }

    UciFamilyClient& client_;
    const Game& game_;
    const Limits& limits_;
    std::size_t lines_;
    Clock::time_point started_ = Clock::now();
    Report report_;
    /// The lines of the iteration in hand.
    std::vector<Variation> coming_;
    int depth_ = 0;
    /// The latest for the best move.
    std::optional<Score> score_;
};

}  // namespace

GuestEngine::GuestEngine(EngineProgram program, std::string name, FaultListener on_fault)
    : program_{std::move(program)}, name_{std::move(name)}, on_fault_{std::move(on_fault)} {
    if (program_.protocol == Protocol::XBoard) {
        throw InputError{name_ + " speaks XBoard, and analysis needs UCI or UCCI"};
    }
}

UciFamilyClient& GuestEngine::ready_client() {
    if (!client_) {
        if (program_.protocol == Protocol::Ucci) {
            client_ = std::make_unique<UcciClient>(program_, Watcher{});
        } else {
            client_ = std::make_unique<UciClient>(program_, Watcher{});
        }
        client_lines_ = 1;
        needs_new_game_ = true;
    }
    if (client_->listed("MultiPV") && std::exchange(client_lines_, lines_) != lines_) {
        client_->set_options({{"MultiPV", std::to_string(lines_)}});
    }
    if (std::exchange(needs_new_game_, false)) {
        client_->new_game();
    }
    return *client_;
}

Report GuestEngine::search(const Game& game, const Limits& limits,
                           const ReportCallback& on_progress, const std::stop_token& stop_token) {
    if (limits.only_moves.size() == 1) {
        return search_after(game, limits.only_moves[0], limits, stop_token);
    }
    const int moves = count_legal_moves(game.position());
    if (moves == 0) {
        return {};
    }
    for (std::vector<std::string> remarks;;) {
        const auto with_remarks = [&remarks](Report report) {
            report.remarks = remarks;
            return report;
        };
        try {
            UciFamilyClient& client = ready_client();
            GuestSearch search{client, game, limits,
                               static_cast<std::size_t>(std::min(client_lines_, moves))};
            const auto pass_on = [&](const Report& report) { on_progress(with_remarks(report)); };
            return with_remarks(search.run(
                program_.patience(), on_progress ? ReportCallback{pass_on} : nullptr, stop_token));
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

// Not every engine has `searchmoves`, so the move is made and its reply is searched.
Report GuestEngine::search_after(Game game, Move move, Limits limits,
                                 const std::stop_token& stop_token) {
    game.play(move);
    limits.only_moves.clear();
    limits.depth = limits.depth ? std::optional{std::max(*limits.depth - 1, 1)} : std::nullopt;
    Report report = search(game, limits, {}, stop_token);
    Variation line = report.lines.empty() ? Variation{report.score(), {}} : report.lines[0];
    line.moves.insert(line.moves.begin(), move);
    // A mate is one ply further from here.
    const int further = line.score.is_win() ? -1 : 1;
    line.score = -(line.score.is_mate() ? line.score + further : line.score);
    report.lines = {std::move(line)};
    return report;
}

}  // namespace chuhe::clients
