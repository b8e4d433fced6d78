#include "tools/clients/detection.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "records/encoding/guess.h"
#include "support/text.h"
#include "tools/clients/uci_client.h"
#include "tools/clients/xboard_client.h"

namespace chuhe::clients {
namespace {

/// Red's one legal move is for the horse to take the checking chariot. Only an engine that has read
/// the letters finds it, and the way it writes the move gives its ranks away.
constexpr std::string_view kProbeFen = "4k1b2/9/9/p8/9/9/P8/3r4B/1N7/3K5 w";
constexpr Move kProbeMove{Square{1, 1}, Square{3, 2}};

/// Throws EngineFault unless a fresh process answers the protocol's greeting.
void greet(Protocol protocol, const EngineProgram& program, const Watcher& watcher) {
    const bool is_xboard = protocol == Protocol::XBoard;
    const std::string answer = is_xboard ? "feature" : fmt::format("{}ok", name_of(protocol));
    const auto is_answer = [&answer](std::string_view line) {
        const std::vector<std::string_view> words = split_words(line);
        return !words.empty() && words[0] == answer;
    };
    Connection connection{program.launch, watcher};
    connection.send(is_xboard ? "xboard\nprotover 2" : name_of(protocol));
    const os::Deadline deadline = os::in(program.patience());
    const os::Deadline prompt = std::min(deadline, os::in(Milliseconds{500}));
    while (const std::optional<std::string_view> line = connection.read(prompt)) {
        if (is_answer(*line)) {
            return;
        }
    }
    // Every protocol has `quit`. An engine that is slow to start still answers before it obeys, and
    // one that did not understand us need not be waited for.
    connection.send("quit");
    while (const std::optional<std::string_view> line = connection.read(deadline)) {
        if (is_answer(*line)) {
            return;
        }
    }
    connection.fail(Fault::Stall,
                    fmt::format("did not answer with {} in {:.1f} s", answer,
                                std::chrono::duration<double>{program.patience()}.count()));
}

/// The engine's first rank, if it finds the move in the test position.
std::optional<int> probe(Client& client) {
    try {
        client.new_game();
        const Reply reply = client.think(Game::from_fen(kProbeFen),
                                         {.limits = {.depth = 2}, .allowed = Milliseconds{500}});
        for (const int first_rank : {0, 1}) {
            if (Dialect{first_rank}.parse_move(reply.text) == kProbeMove) {
                return first_rank;
            }
        }
    } catch (const EngineFault&) {
        return std::nullopt;  // Several engines die of a FEN that they cannot read.
    }
    return std::nullopt;
}

Detection detect_dialect(const EngineProgram& program, const Watcher& watcher) {
    const std::vector<EngineProgram> candidates = fen_dialects(program);
    Detection found{.program = candidates.front()};
    for (const EngineProgram& candidate : candidates) {
        const std::unique_ptr<Client> client = start_client(candidate, watcher);
        if (&candidate == candidates.data()) {
            found.name = client->name();
            for (const std::string& option : client->unlisted_options()) {
                found.warnings.push_back("lists no option " + in_quotes(option));
            }
        }
        if (program.first_rank && program.letters) {
            return found;
        }
        if (const std::optional<int> first_rank = probe(*client)) {
            found.program = candidate;
            found.program.first_rank = program.first_rank.value_or(*first_rank);
            return found;
        }
    }
    found.program.first_rank = program.first_rank.value_or(0);
    found.warnings.emplace_back(
        "did not find the only move of a test position, so its ranks and letters are a guess");
    return found;
}

}  // namespace

Protocol detect_protocol(const EngineProgram& program, const Watcher& watcher) {
    std::string failures;
    for (const Protocol protocol : {Protocol::Uci, Protocol::Ucci, Protocol::XBoard}) {
        try {
            greet(protocol, program, watcher);
            return protocol;
        } catch (const EngineFault& fault) {
            failures += fmt::format("\n  to '{}' it {}", name_of(protocol), fault.what());
        }
    }
    throw EngineFault{Fault::Stall, "speaks neither UCI, UCCI nor XBoard:" + failures};
}

std::vector<EngineProgram> fen_dialects(const EngineProgram& program) {
    std::array all_letters{Letters::NB, Letters::HE};
    if (program.protocol == Protocol::XBoard) {
        std::ranges::reverse(all_letters);
    }
    std::vector<EngineProgram> candidates;
    for (const FenTail tail : {FenTail::Full, FenTail::Short}) {
        for (const Letters letters : all_letters) {
            if (program.letters.value_or(letters) == letters &&
                program.tail.value_or(tail) == tail) {
                candidates.push_back(program);
                candidates.back().letters = letters;
                candidates.back().tail = tail;
            }
        }
    }
    return candidates;
}

std::string printable_name(std::string_view bytes) {
    bytes = bytes.substr(0, 300);
    std::string name;
    Codec{guess_encoding(bytes)}.decode(bytes, name);
    std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return std::string{text_of(split_words(name))};
}

Detection detect(EngineProgram program, const Watcher& watcher) {
    try {
        if (!program.protocol) {
            program.protocol = detect_protocol(program, watcher);
        }
        return detect_dialect(program, watcher);
    } catch (const EngineFault& fault) {
        throw InputError{fmt::format("{} {}", in_quotes(program.launch.program), fault.what())};
    }
}

bool obeys_node_limit(const EngineProgram& program, const Watcher& watcher) {
    constexpr std::uint64_t kLimit = 500;
    constexpr Milliseconds kAmpleTime{1000};
    try {
        const std::unique_ptr<Client> client = start_client(program, watcher);
        if (!client->can_count_nodes()) {
            return false;
        }
        client->new_game();
        const Reply reply =
            client->think(Game{}, {.limits = {.nodes = kLimit}, .allowed = kAmpleTime});
        // Either sign alone may come from a busy machine, or from an engine that counts coarsely.
        return reply.thought.time < kAmpleTime || reply.nodes < 20 * kLimit;
    } catch (const EngineFault&) {
        return true;  // The games will show this fault for what it is.
    }
}

std::unique_ptr<Client> start_client(const EngineProgram& program, const Watcher& watcher) {
    switch (program.protocol.value()) {
        case Protocol::Uci: return std::make_unique<UciClient>(program, watcher);
        case Protocol::Ucci: return std::make_unique<UcciClient>(program, watcher);
        case Protocol::XBoard: break;
    }
    return std::make_unique<XBoardClient>(program, watcher);
}

}  // namespace chuhe::clients
