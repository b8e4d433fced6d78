#include "tools/perft/peer.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <string_view>

#include "support/text.h"
#include "tools/clients/detection.h"

namespace chuhe::deep_perft {
namespace {

/// Even a generator in a scripting language is faster than this.
constexpr double kSlowestNodesPerSecond = 10'000;

/// A fault's message goes on from the program's name.
template <class Action>
auto naming_faults(const std::string& name, Action action) {
    try {
        return action();
    } catch (const clients::EngineFault& fault) {
        throw InputError{fmt::format("{} {}", name, fault.what())};
    }
}

/// Such as "e0e1" or "j3e11", whether or not the points exist.
bool is_shaped_like_a_move(std::string_view word) {
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    return word.size() >= 4 && word.size() <= 7 && !is_digit(word[0]) && is_digit(word[1]) &&
           is_digit(word.back());
}

/// Adds a line such as "h2e2: 45" or "Nodes searched: 1920", and tells whether it was the last.
bool read_perft_line(std::string line, const clients::Dialect& dialect, PeerAnswer& answer) {
    std::ranges::replace(line, ':', ' ');
    const std::vector<std::string_view> words = split_words(line);
    const std::optional<std::uint64_t> nodes =
        words.size() < 2 ? std::nullopt : parse_integer<std::uint64_t>(words.back());
    if (!nodes) {
        return false;
    }
    if (words.size() == 2 && is_shaped_like_a_move(words[0])) {
        const std::optional<Move> move = dialect.parse_move(words[0]);
        answer.lines.push_back(
            {.move = move ? move->text() : in_quotes(words[0]), .nodes = *nodes});
        return false;
    }
    answer.nodes = *nodes;
    const auto is_about_nodes = [](std::string_view word) {
        return equals_ignoring_case(word, "nodes") || equals_ignoring_case(word, "total") ||
               equals_ignoring_case(word, "searched");
    };
    return std::all_of(words.begin(), words.end() - 1, is_about_nodes);
}

}  // namespace

Peer::Peer(const clients::EngineProgram& program, const std::stop_token& stop)
    : name_{program.launch.program},
      patience_seconds_{std::chrono::duration<double>{program.patience()}.count()},
      client_{naming_faults(name_, [&] { return clients::open_uci(program, {.stop = stop}); })} {}

Peer::~Peer() = default;

void Peer::set_position(const Game& game) {
    naming_faults(name_, [&] { client_->set_position(game); });
}

PeerAnswer Peer::perft(int depth, std::uint64_t nodes) {
    const std::chrono::duration<double> wait{
        std::min(patience_seconds_ + (static_cast<double>(nodes) / kSlowestNodesPerSecond), 1e9)};
    const os::Deadline deadline = os::in(std::chrono::ceil<std::chrono::milliseconds>(wait));
    return naming_faults(name_, [&] {
        clients::Connection& connection = client_->connection();
        connection.send(fmt::format("go perft {}", depth));
        PeerAnswer answer;
        while (true) {
            const std::string_view line = connection.require(deadline, "the total of 'go perft'");
            if (line.starts_with("bestmove") || line.starts_with("info depth")) {
                connection.fail(clients::Fault::IllegalMove,
                                "does not know 'go perft', and began a search");
            }
            if (read_perft_line(std::string{line}, client_->dialect(), answer)) {
                return answer;
            }
        }
    });
}

}  // namespace chuhe::deep_perft
