#include "tools/clients/detection.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "bitboard/movegen.h"
#include "records/encoding/encoding.h"
#include "support/path.h"
#include "support/text.h"
#include "support/utf8.h"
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

/// A search that is sure to be short. Throws EngineFault unless it gives a legal move.
void glance(Client& client, const Game& game, Milliseconds allowed, Limits limits = {}) {
    limits.depth = 2;
    client.new_game();
    client.set_clocks({}, allowed);
    if (client.search(game, limits, {}, {}).lines.empty()) {
        throw EngineFault{Fault::IllegalMove, "resigned at once"};
    }
}

InputError refusal_of(const EngineProgram& program, std::string_view cause) {
    return InputError{fmt::format("{} {}", in_quotes(program.launch.program), cause)};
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
    std::string shown;
    for (Character next; !name.empty(); name.erase(0, next.length)) {
        next = first_character(name);
        const bool is_control = next.code < ' ' || (next.code >= 0x7F && next.code < 0xA0);
        shown += is_control ? " " : name.substr(0, next.length);
    }
    return std::string{text_of(split_words(shown))};
}

Detection detect(EngineProgram program, const Watcher& watcher) {
    const Game test = Game::from_fen(kSearchProbeFen);
    Detection found;
    // What went wrong in the likeliest dialect.
    std::optional<EngineFault> failure;
    Milliseconds allowed{500};
    const auto probe = [&](const EngineProgram& candidate) -> std::optional<int> {
        const std::unique_ptr<Client> client = start_client(candidate, watcher);
        found = {
            .program = {}, .name = printable_name(client->name()), .options = client->options()};
        if (program.first_rank && program.letters) {
            return program.first_rank;
        }
        try {
            glance(*client, test, allowed);
        } catch (const EngineFault& fault) {
            // The move may be right by other ranks. Several engines die of a FEN they cannot read.
            failure = failure.value_or(fault);
        }
        return first_rank_in(client->answer(), test.position());
    };
    try {
        program.protocol = detect_protocol(program, watcher);
        std::optional<EngineProgram> settled = find_dialect(program, probe);
        if (!settled && failure.value().fault() == Fault::Stall) {
            // An engine may load its network only for its first search.
            allowed = program.patience();
            settled = find_dialect(program, probe);
        }
        if (!settled) {
            throw refusal_of(program, fmt::format("cannot make a move: it {}\nThe test position is "
                                                  "{}; rankbase= and letters= together skip it.",
                                                  failure.value().what(), kSearchProbeFen));
        }
        found.program = *settled;
    } catch (const EngineFault& fault) {
        throw refusal_of(program, fault.what());
    }
    if (found.name.empty()) {
        found.name = printable_name(utf8_path(program.launch.program).filename().string());
    }
    return found;
}

std::unique_ptr<Client> require_first_move(const EngineProgram& program, const Limits& limits,
                                           const Watcher& watcher) {
    try {
        std::unique_ptr<Client> client = start_client(program, watcher);
        glance(*client, Game{}, program.patience(), limits);
        // Some engines look for an option's file only now, and then play on without it.
        for (const std::string& remark : client->connection().take_remarks(os::in({}))) {
            for (const auto& [name, value] : program.options) {
                if (value.size() > kShortWord && remark.find(value) != std::string::npos &&
                    is_complaint(remark, name, value)) {
                    throw refusal_of(program,
                                     fmt::format("does not take option.{}={}: it said \"{}\"", name,
                                                 value, remark));
                }
            }
        }
        return client;
    } catch (const EngineFault& fault) {
        throw refusal_of(program, fmt::format("cannot make a move: it {}", fault.what()));
    }
}

bool obeys_node_limit(Client& client) {
    constexpr std::uint64_t kLimit = 500;
    constexpr Milliseconds kAmpleTime{1000};
    if (!client.can_count_nodes()) {
        return false;
    }
    client.new_game();
    client.set_clocks({}, kAmpleTime);
    try {
        const Report report = client.search(Game{}, {.nodes = kLimit}, {}, {});
        // Either sign alone may come from a busy machine, or from an engine that counts coarsely.
        return report.elapsed < kAmpleTime || report.nodes < 20 * kLimit;
    } catch (const EngineFault&) {
        return false;  // Sjaak II does not even heed `stop` in such a search.
    }
}

std::unique_ptr<Client> start_client(const EngineProgram& program, const Watcher& watcher) {
    std::unique_ptr<Client> client;
    if (program.protocol.value() == Protocol::XBoard) {
        client = std::make_unique<XBoardClient>(program, watcher);
    } else {
        client = std::make_unique<UciClient>(program, watcher);
    }
    for (const auto& [name, value] : program.options) {
        client->set_option(name, value);
    }
    return client;
}

}  // namespace chuhe::clients
