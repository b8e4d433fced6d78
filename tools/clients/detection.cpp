#include "tools/clients/detection.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "bitboard/movegen.h"
#include "records/encoding/encoding.h"
#include "support/text.h"
#include "tools/clients/uci_client.h"
#include "tools/clients/xboard_client.h"

namespace chuhe::clients {
namespace {

/// Red's one legal move is for the horse to take the checking chariot, so a search must choose it.
constexpr std::string_view kSearchProbeFen = "4k1b2/9/9/p8/9/9/P8/3r4B/1N7/3K5 w";

/// Throws EngineFault unless a fresh process answers the protocol's greeting.
void greet(Protocol protocol, const EngineProgram& program, const Watcher& watcher) {
    const bool is_xboard = protocol == Protocol::XBoard;
    const std::string answer = is_xboard ? "feature" : fmt::format("{}ok", name_of(protocol));
    Connection connection{program.launch, watcher};
    const auto answers_by = [&](os::Deadline deadline) {
        while (const std::optional<std::string_view> line = connection.read(deadline)) {
            const std::vector<std::string_view> words = split_words(*line);
            if (!words.empty() && words[0] == answer) {
                return true;
            }
        }
        return false;
    };
    const os::Deadline deadline = os::in(program.patience());
    std::string last_words;
    try {
        connection.send(is_xboard ? "xboard\nprotover 2" : name_of(protocol));
        if (answers_by(std::min(deadline, os::in(Milliseconds{500})))) {
            return;
        }
        // Every protocol has `quit`. An engine that is slow to start still answers before it obeys,
        // and one that did not understand us need not be waited for.
        connection.send("quit");
        if (answers_by(deadline)) {
            return;
        }
    } catch (const EngineFault& fault) {
        // To end in good order, most likely because we said so, is not what went wrong.
        constexpr std::string_view kOrderlyEnd = "ended with exit status 0";
        const std::string_view what = fault.what();
        if (!what.starts_with(kOrderlyEnd)) {
            throw;
        }
        last_words = what.substr(kOrderlyEnd.size());
    }
    connection.fail(Fault::Stall, "never said " + answer + last_words);
}

std::optional<int> probe_by_search(Client& client) {
    try {
        const Game game = Game::from_fen(kSearchProbeFen);
        client.new_game();
        const Reply reply =
            client.think(game, {.limits = {.depth = 2}, .allowed = Milliseconds{500}});
        return first_rank_in(reply.text, game.position());
    } catch (const EngineFault&) {
        return std::nullopt;  // Several engines die of a FEN that they cannot read.
    }
}

}  // namespace

Protocol detect_protocol(const EngineProgram& program, const Watcher& watcher) {
    if (program.protocol) {
        return *program.protocol;
    }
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

std::optional<int> first_rank_in(std::string_view written_move, const Position& test) {
    for (const int first_rank : {0, 1}) {
        const std::optional<Move> move = Dialect{first_rank}.parse_move(written_move);
        if (!move || !is_legal(test, *move)) {
            continue;
        }
        // A program that ignores the FEN still moves the pieces of the starting position.
        const PieceType type = test.at(move->from()).type();
        if ((type == PieceType::Horse || type == PieceType::Elephant) &&
            !Position::start().at(move->from())) {
            return first_rank;
        }
    }
    return std::nullopt;
}

std::optional<EngineProgram> find_dialect(const EngineProgram& program, const Probe& probe) {
    std::array likeliest_letters{Letters::NB, Letters::HE};
    if (program.protocol == Protocol::XBoard) {
        std::ranges::reverse(likeliest_letters);
    }
    for (const FenTail tail : {FenTail::Full, FenTail::Short}) {
        for (const Letters letters : likeliest_letters) {
            if (program.letters.value_or(letters) != letters ||
                program.tail.value_or(tail) != tail) {
                continue;
            }
            EngineProgram candidate = program;
            candidate.letters = letters;
            candidate.tail = tail;
            if (const std::optional<int> first_rank = probe(candidate)) {
                candidate.first_rank = program.first_rank.value_or(*first_rank);
                return candidate;
            }
        }
    }
    return std::nullopt;
}

std::string printable_name(std::string_view bytes) {
    bytes = bytes.substr(0, 300);
    std::string name = text_of_bytes(bytes);
    std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return std::string{text_of(split_words(name))};
}

Detection detect(EngineProgram program, const Watcher& watcher) {
    try {
        program.protocol = detect_protocol(program, watcher);
        Detection found;
        const auto probe = [&](const EngineProgram& candidate) {
            const std::unique_ptr<Client> client = start_client(candidate, watcher);
            found = {.program = {}, .name = client->name()};
            for (const std::string& option : client->unlisted_options()) {
                found.warnings.push_back("lists no option " + in_quotes(option));
            }
            return program.first_rank && program.letters ? program.first_rank
                                                         : probe_by_search(*client);
        };
        std::optional<EngineProgram> settled = find_dialect(program, probe);
        if (!settled) {
            settled = find_dialect(program, [](const EngineProgram&) { return 0; });
            found.warnings.emplace_back(
                "did not find the only move of a test position, so its ranks and letters are a "
                "guess");
        }
        found.program = settled.value();
        return found;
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
