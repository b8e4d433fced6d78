#include "tools/perft/peer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "bitboard/movegen.h"
#include "support/refuse.h"
#include "support/text.h"
#include "tools/clients/detection.h"

namespace chuhe::deep_perft {
namespace {

using clients::EngineFault;
using clients::Fault;

/// The ways to ask for a count: the usual one, Sjaak II's, and a script's arguments. perftree
/// leaves MOVES out when there are none, and some scripts need it even so.
constexpr std::string_view kGoPerft = "go perft {}";
constexpr std::string_view kSjaakPerft = "perft {} 1";
constexpr std::string_view kScript = "{} FEN";
constexpr std::string_view kScriptWithMoves = "{} FEN \"\"";

constexpr Fault kBeganSearch = Fault::IllegalMove;

constexpr Seconds kGlance{0.5};
/// Once a program has hung we wait less, because finding the place takes several more hangs.
constexpr Seconds kHurriedPatience{2};
constexpr Seconds kLongestWait{1e9};

/// Close to the start, so that even a young generator survives it.
constexpr std::string_view kCountProbeFen =
    "rn1akab1r/9/1c2b1nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2B1NC1/9/RN1AKAB1R w";

PeerAnswer read_answer(clients::Connection& connection, int depth, bool is_script,
                       std::chrono::steady_clock::time_point start, Seconds wait) {
    const os::Deadline deadline = start + std::chrono::ceil<Milliseconds>(wait);
    PeerAnswer answer;
    while (const std::optional<std::string_view> line = connection.read(deadline)) {
        if (line->starts_with("bestmove") || line->starts_with("nobestmove") ||
            line->starts_with("info depth")) {
            connection.fail(kBeganSearch, "began a search");
        }
        if (answer.read(*line, depth, is_script)) {
            answer.time = std::chrono::steady_clock::now() - start;
            if (answer.nodes > 0) {
                answer.time *= static_cast<double>(answer.nodes) /
                               static_cast<double>(answer.nodes + answer.shallower_nodes);
            }
            return answer;
        }
    }
    connection.fail(
        Fault::Stall,
        fmt::format("did not answer with a total in {:.1f} s{}", wait.count(),
                    answer.unread.empty() ? "" : ", after " + in_quotes(answer.unread)));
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
    std::vector questions{kScript, kScriptWithMoves};
    if (!program_.is_script) {
        greet_engine();
        // To an XBoard engine, `go` can only mean a search.
        questions = program_.engine.protocol == clients::Protocol::XBoard
                        ? std::vector{kSjaakPerft}
                        : std::vector{kGoPerft, kSjaakPerft};
    }
    // An engine may meet a command or a FEN that it does not know with silence, as Sjaak II does.
    // So each is given a moment first, and only one that never answers is waited for.
    for (bool is_patient = program_.is_script;; is_patient = true) {
        longest_patience_ = is_patient ? kLongestWait : kGlance;
        std::string failures;
        for (const std::string_view question : questions) {
            question_ = question;
            const std::optional<std::string> failure = try_question(is_patient);
            if (!failure) {
                longest_patience_ = kLongestWait;
                return;
            }
            failures +=
                fmt::format("\n  to '{}' it {}", fmt::format(fmt::runtime(question), 1), *failure);
        }
        if (is_patient) {
            refuse("{} {}:{}\nThe test position is {}; rankbase= and letters= together skip it.",
                   name_,
                   program_.is_script ? "does not answer as a perftree script"
                                      : "does not answer 'go perft', nor Sjaak II's 'perft'",
                   failures, kCountProbeFen);
        }
        tell("has given no count yet, so it is given more time");
    }
}

void Peer::greet_engine() {
    try {
        program_.engine.protocol = clients::detect_protocol(program_.engine, {.stop = stop_});
    } catch (const EngineFault& fault) {
        refuse("{} {}\nA script that takes DEPTH FEN MOVES needs proto=perftree.", name_,
               fault.what());
    }
    start_engine();
    own_name_ = clients::printable_name(client_->name());
}

std::optional<std::string> Peer::try_question(bool is_patient) {
    const clients::EngineProgram given = program_.engine;
    const bool is_dialect_given = given.first_rank && given.letters;
    const Game game = is_dialect_given ? Game{} : Game::from_fen(kCountProbeFen);
    std::optional<std::string> failure;
    bool is_hopeless = false;
    const auto probe = [&](const clients::EngineProgram& candidate) -> std::optional<int> {
        program_.engine = candidate;
        try {
            const PeerAnswer answer = perft(game, 1, 0);
            for (const PeerAnswer::Line& line : answer.lines) {
                if (const auto first_rank = clients::first_rank_in(line.move, game.position())) {
                    return first_rank;
                }
            }
            // A program that lists no moves can still be raced, and is judged by its total.
            if (is_dialect_given ||
                (answer.lines.empty() && answer.nodes == legal_moves(game.position()).size())) {
                return 0;
            }
            failure = "listed no move of the horse on g2 or the elephant on e2" +
                      (answer.unread.empty() ? "" : ", but wrote " + in_quotes(answer.unread));
        } catch (const EngineFault& fault) {
            failure = failure.value_or(fault.what());
            // Several programs die of a FEN that they cannot read, but none searches because of it.
            is_hopeless =
                fault.fault() == kBeganSearch || (is_patient && fault.fault() != Fault::Crash);
        }
        return std::nullopt;
    };
    const auto found = clients::find_dialect(given, [&](const clients::EngineProgram& candidate) {
        return is_hopeless ? std::nullopt : probe(candidate);
    });
    program_.engine = found.value_or(given);
    return found ? std::nullopt : failure;
}

PeerAnswer Peer::perft(const Game& game, int depth, std::uint64_t nodes) {
    try {
        const Seconds wait = wait_for(nodes);
        PeerAnswer answer =
            program_.is_script ? ask_script(game, depth, wait) : ask_engine(game, depth, wait);
        quickest_answer_ = std::min(answer.time, quickest_answer_.value_or(answer.time));
        if (nodes > largest_count_ && answer.nodes == nodes) {
            largest_count_ = nodes;
            time_of_largest_ = answer.time;
        }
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

void Peer::tell(const std::string& news) const {
    if (notify_) {
        notify_(name_ + ' ' + news);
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
    const std::string question = fmt::format(fmt::runtime(question_), depth);
    const auto start = std::chrono::steady_clock::now();
    client_->connection().send(question);
    return read_answer(client_->connection(), depth, false, start, wait);
}

PeerAnswer Peer::ask_script(const Game& game, int depth, Seconds wait) const {
    const clients::Dialect dialect = program_.engine.dialect();
    os::Launch launch = program_.engine.launch;
    launch.arguments.push_back(std::to_string(depth));
    launch.arguments.push_back(dialect.fen(game.start_position(), game.start_counters()));
    const std::string moves = dialect.coordinates().text(game.moves());
    if (!moves.empty() || question_ == kScriptWithMoves) {
        launch.arguments.push_back(moves);
    }
    const auto start = std::chrono::steady_clock::now();
    clients::Connection connection{launch, {.stop = stop_}};
    return read_answer(connection, depth, true, start, wait);
}

void Peer::start_engine() {
    client_.reset();
    try {
        client_ = clients::start_client(program_.engine, {.stop = stop_});
    } catch (const EngineFault& fault) {
        // No position is to blame for this one.
        refuse("{} {}", name_, fault.what());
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
