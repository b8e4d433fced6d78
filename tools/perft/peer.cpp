#include "tools/perft/peer.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "bitboard/movegen.h"
#include "support/text.h"
#include "tools/clients/detection.h"

namespace chuhe::deep_perft {
namespace {

using clients::EngineFault;
using clients::Fault;

constexpr Fault kBeganSearch = Fault::IllegalMove;

constexpr Seconds kGlance{0.5};
/// Once a program has hung we wait less, because finding the place takes several more hangs.
constexpr Seconds kHurriedPatience{2};
constexpr Seconds kLongestWait{1e9};

/// Close to the start, so that even a young generator survives it. A program that cannot read the
/// letters has no moves for the horse and the elephant that have left their places.
constexpr std::string_view kOpeningFen =
    "rn1akab1r/9/1c2b1nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2B1NC1/9/RN1AKAB1R w";

/// The first rank by which the answer has a legal move of such a piece, or in the starting position
/// of any horse or elephant. A program that lists no moves can only be judged by its total.
std::optional<int> first_rank_in(const PeerAnswer& answer, const Position& position) {
    const Position start = Position::start();
    for (const PeerAnswer::Line& line : answer.lines) {
        for (const int first_rank : {0, 1}) {
            const std::optional<Move> move = clients::Dialect{first_rank}.parse_move(line.move);
            if (!move || !is_legal(position, *move)) {
                continue;
            }
            const PieceType type = position.at(move->from()).type();
            if ((type == PieceType::Horse || type == PieceType::Elephant) &&
                (position == start || !start.at(move->from()))) {
                return first_rank;
            }
        }
    }
    const bool has_right_total = answer.nodes == legal_moves(position).size();
    return answer.lines.empty() && has_right_total ? std::optional{0} : std::nullopt;
}

PeerAnswer read_answer(clients::Connection& connection, AnswerReader reader,
                       std::chrono::steady_clock::time_point start, Seconds wait) {
    const os::Deadline deadline = start + std::chrono::ceil<Milliseconds>(wait);
    for (;;) {
        const std::string_view line = connection.require(deadline, "a total");
        if (line.starts_with("bestmove") || line.starts_with("nobestmove") ||
            line.starts_with("info depth")) {
            connection.fail(kBeganSearch, "began a search");
        }
        if (reader.read(std::string{line})) {
            return reader.finish(std::chrono::steady_clock::now() - start);
        }
    }
}

}  // namespace

Peer::Peer(PeerProgram program, std::stop_token stop, Notify notify)
    : program_{std::move(program)},
      stop_{std::move(stop)},
      notify_{std::move(notify)},
      name_{program_.name.empty() ? program_.command_line() : program_.name} {
    for (const std::string& key : program_.unused_keys) {
        tell(fmt::format("is given {}=, which plays no part in a count", key));
    }
    const std::vector<Question> questions = questions_to_try();
    // An engine may meet a command or a FEN that it does not know with silence, as Sjaak II does.
    // So each is given a moment first, and only one that never answers is waited for.
    if (program_.is_script || !answers_at_once(questions)) {
        await_an_answer(questions);
    }
    longest_patience_ = kLongestWait;
}

bool Peer::answers_at_once(std::span<const Question> questions) {
    longest_patience_ = kGlance;
    for (const Question question : questions) {
        question_ = question;
        if (find_dialect(false)) {
            return true;
        }
    }
    tell("has given no count yet, so it is given more time");
    return false;
}

void Peer::await_an_answer(std::span<const Question> questions) {
    longest_patience_ = kLongestWait;
    std::string failures;
    for (const Question question : questions) {
        question_ = question;
        try {
            if (!find_dialect(true)) {
                guess_dialect();
            }
            return;
        } catch (const EngineFault& fault) {
            failures += fmt::format("\n  to '{}' it {}", command(1), fault.what());
        }
    }
    throw InputError{fmt::format("{} {}:{}\nThe position was {}", name_,
                                 program_.is_script
                                     ? "does not answer as a perftree script"
                                     : "does not know 'go perft', nor Sjaak II's 'perft'",
                                 failures, kStartFen)};
}

std::vector<Peer::Question> Peer::questions_to_try() {
    if (program_.is_script) {
        return {Question::Script, Question::ScriptWithMoves};
    }
    clients::EngineProgram& engine = program_.engine;
    try {
        if (!engine.protocol) {
            engine.protocol = clients::detect_protocol(engine, {.stop = stop_});
        }
    } catch (const EngineFault& fault) {
        throw InputError{
            fmt::format("{} {}\nA script that takes DEPTH FEN MOVES needs proto=perftree.", name_,
                        fault.what())};
    }
    start_engine();
    own_name_ = clients::printable_name(client_->name());
    for (const std::string& option : client_->unlisted_options()) {
        tell("lists no option " + in_quotes(option));
    }
    // To an XBoard engine, `go` can only mean a search.
    if (engine.protocol == clients::Protocol::XBoard) {
        return {Question::Perft};
    }
    return {Question::GoPerft, Question::Perft};
}

bool Peer::find_dialect(bool is_patient) {
    const clients::EngineProgram given = program_.engine;
    const Game game = Game::from_fen(kOpeningFen);
    for (const clients::EngineProgram& candidate : clients::fen_dialects(given)) {
        program_.engine = candidate;
        try {
            if (const std::optional<int> rank = first_rank_in(ask(game, 1, 0), game.position())) {
                program_.engine.first_rank = given.first_rank.value_or(*rank);
                return true;
            }
        } catch (const EngineFault& fault) {
            // Several programs die of a FEN that they cannot read, but none searches because of it.
            if (fault.fault() == kBeganSearch || (is_patient && fault.fault() != Fault::Crash)) {
                break;
            }
        }
    }
    program_.engine = given;
    return false;
}

void Peer::guess_dialect() {
    clients::EngineProgram& engine = program_.engine;
    const std::optional<int> rank = first_rank_in(ask(Game{}, 1, 0), Position::start());
    engine.first_rank = engine.first_rank ? engine.first_rank : rank;
    if (!engine.letters || !engine.first_rank) {
        tell(fmt::format("did not list the moves of {}, so its {} are a guess", kOpeningFen,
                         engine.first_rank ? "letters" : "ranks and letters"));
    }
}

std::string Peer::command(int depth) const {
    switch (question_) {
        case Question::GoPerft: return fmt::format("go perft {}", depth);
        case Question::Perft: return fmt::format("perft {} 1", depth);
        case Question::Script: return fmt::format("{} FEN", depth);
        case Question::ScriptWithMoves: break;
    }
    return fmt::format("{} FEN \"\"", depth);
}

PeerAnswer Peer::perft(const Game& game, int depth, std::uint64_t nodes) {
    PeerAnswer answer = ask(game, depth, nodes);
    const clients::Dialect dialect = program_.engine.dialect();
    for (PeerAnswer::Line& line : answer.lines) {
        const std::optional<Move> move = dialect.parse_move(line.move);
        line.move = move ? move->text() : in_quotes(line.move);
    }
    if (nodes > largest_count_ && answer.nodes == nodes) {
        largest_count_ = nodes;
        time_of_largest_ = answer.time;
    }
    return answer;
}

void Peer::tell(const std::string& news) const {
    if (notify_) {
        notify_(name_ + ' ' + news);
    }
}

PeerAnswer Peer::ask(const Game& game, int depth, std::uint64_t nodes) {
    try {
        const Seconds wait = wait_for(nodes);
        PeerAnswer answer =
            program_.is_script ? ask_script(game, depth, wait) : ask_engine(game, depth, wait);
        quickest_answer_ = std::min(answer.time, quickest_answer_.value_or(answer.time));
        if (program_.restarts) {
            client_.reset();
        }
        return answer;
    } catch (const EngineFault& fault) {
        client_.reset();
        if (fault.fault() != Fault::Crash) {
            longest_patience_ = std::min(longest_patience_, kHurriedPatience);
        }
        throw;
    }
}

PeerAnswer Peer::ask_engine(const Game& game, int depth, Seconds wait) {
    if (!client_ || client_->dialect() != program_.engine.dialect()) {
        start_engine();
    }
    // Only an XBoard engine keeps a game, and to the others a new one may mean clearing a table.
    if (program_.engine.protocol == clients::Protocol::XBoard) {
        client_->new_game();
    }
    client_->set_position(game);
    const std::string question = command(depth);
    const auto start = std::chrono::steady_clock::now();
    client_->connection().send(question);
    return read_answer(client_->connection(), {depth, false}, start, wait);
}

PeerAnswer Peer::ask_script(const Game& game, int depth, Seconds wait) const {
    const clients::Dialect dialect = program_.engine.dialect();
    os::Launch launch = program_.engine.launch;
    launch.arguments.push_back(std::to_string(depth));
    launch.arguments.push_back(dialect.fen(game.start_position(), game.start_counters()));
    std::string moves;
    for (const Move move : game.moves()) {
        moves += (moves.empty() ? "" : " ") + dialect.text(move);
    }
    if (!moves.empty() || question_ == Question::ScriptWithMoves) {
        launch.arguments.push_back(moves);
    }
    const auto start = std::chrono::steady_clock::now();
    clients::Connection connection{launch, {.stop = stop_}};
    return read_answer(connection, {depth, true}, start, wait);
}

void Peer::start_engine() {
    client_.reset();
    try {
        client_ = clients::start_client(program_.engine, {.stop = stop_});
    } catch (const EngineFault& fault) {
        // No position is to blame for this one.
        throw InputError{fmt::format("{} {}", name_, fault.what())};
    }
}

Seconds Peer::wait_for(std::uint64_t nodes) const {
    constexpr double kMargin = 10;
    // Until a count has been timed, this serves even for a generator in a scripting language.
    constexpr Seconds kFirstGuessPerNode{1e-5};

    const Seconds patience = program_.engine.patience();
    const Seconds start_up = quickest_answer_.value_or(Seconds{});
    const Seconds per_node = largest_count_ == 0
                                 ? kFirstGuessPerNode
                                 : std::max(time_of_largest_ - start_up, time_of_largest_ / 4) /
                                       static_cast<double>(largest_count_);
    const Seconds expected = start_up + (per_node * static_cast<double>(nodes));
    return std::min(std::min(patience, longest_patience_) + (kMargin * expected), kLongestWait);
}

}  // namespace chuhe::deep_perft
