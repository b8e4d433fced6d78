#include "tools/clients/client.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace chuhe::clients {
namespace {

/// How long a late engine has to show that it is slow, and not stuck.
constexpr Milliseconds kGrace{2000};

/// A minute, and more for each node that even a slow engine needs.
Milliseconds default_search_timeout(const Limits& limits) {
    const std::uint64_t nodes = std::min<std::uint64_t>(limits.nodes.value_or(0), 1ULL << 40);
    return Milliseconds{60'000 + (nodes / 20)};
}

}  // namespace

Client::Client(const EngineProgram& program, const Watcher& watcher)
    : program_{program}, dialect_{program.dialect()}, connection_{program.launch, watcher} {}

Reply Client::think(const Game& game, const Request& request) {
    set_position(game);
    const std::string go = go_command(game, request);
    const Microseconds limit =
        request.allowed.value_or(program_.timeout.value_or(default_search_timeout(request.limits)));
    const auto start = std::chrono::steady_clock::now();
    connection_.send(go);

    Reply reply;
    if (!listen(game, start + limit, reply)) {
        const double seconds = std::chrono::duration<double>{limit}.count();
        if (!request.allowed) {
            connection_.fail(Fault::Stall,
                             fmt::format("gave no move within its timeout of {:g} s", seconds));
        }
        connection_.send(stop_command());
        if (!listen(game, os::in(std::min(kGrace, program_.patience())), reply)) {
            connection_.fail(Fault::Stall, "gave no move in its time, nor when told to stop");
        }
    }
    reply.thought.time = std::chrono::ceil<Microseconds>(std::chrono::steady_clock::now() - start);
    reply.move = dialect_.parse_move(reply.text);
    return reply;
}

bool Client::listen(const Game& game, os::Deadline deadline, Reply& reply) {
    while (const std::optional<std::string_view> line = connection_.read(deadline)) {
        const std::vector<std::string_view> words = split_words(*line);
        if (!words.empty() && hear(game, words, reply)) {
            return true;
        }
    }
    return false;
}

std::optional<ListedOption> Client::listed(std::string_view name) const {
    const auto found = std::ranges::find_if(listed_, [name](const ListedOption& known) {
        return equals_ignoring_case(known.name, name);
    });
    return found != listed_.end() ? std::optional{*found} : std::nullopt;
}

std::string Client::spelling_of(const std::string& name) {
    if (const std::optional<ListedOption> known = listed(name)) {
        return known->name;
    }
    unlisted_.push_back(name);
    return name;
}

std::string_view text_of(std::span<const std::string_view> words) {
    return words.empty() ? std::string_view{}
                         : std::string_view{words.front().begin(), words.back().end()};
}

Score score_of_points(long long points) {
    constexpr long long kLargest = Score::kLargestEvaluation;
    return Score{static_cast<int>(std::clamp(points, -kLargest, kLargest))};
}

Score score_of_mate(long long moves) {
    const int within = static_cast<int>(std::clamp<long long>(moves, -kMaxPly, kMaxPly));
    return within > 0 ? Score::mate_in((2 * within) - 1) : Score::mated_in(-2 * within);
}

}  // namespace chuhe::clients
