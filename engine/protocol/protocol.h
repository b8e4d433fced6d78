// What the three protocols have in common, and what a Session needs from each.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/protocol/search_runner.h"
#include "engine/protocol/words.h"

namespace chuhe::protocol {

/// Takes one line, without its line end.
using Writer = std::function<void(std::string_view)>;

/// What outlives a change of protocol.
struct Context {
    /// Standard output and standard error. Both are safe to call from any thread.
    Writer say;
    Writer log;
    SearchRunner runner;
    Rules rules{};
};

/// The options that every protocol offers: the engine's, and the rules'.
[[nodiscard]] std::vector<OptionSpec> common_options();
/// Returns false if there is no such option. Throws InputError for a bad value.
bool set_common_option(Context& context, std::string_view name, std::string_view value);

/// What becomes of a command that arrives during a search.
enum class Priority : std::uint8_t {
    /// It runs at once.
    Immediate,
    /// It waits for the search to end.
    Patient,
    /// It waits too, but stops a search that would never end by itself.
    Pressing,
    /// The search is stopped for it, and answers.
    Stop,
    /// The search is stopped for it, and does not answer.
    Cancel
};

class Protocol {
public:
    Protocol() = default;
    Protocol(const Protocol&) = delete;
    Protocol& operator=(const Protocol&) = delete;
    virtual ~Protocol() = default;

    /// The part of a line that begins with its command.
    [[nodiscard]] virtual std::string_view from_command(std::string_view line) const {
        return line;
    }
    [[nodiscard]] virtual Priority priority_of(std::string_view command) const = 0;
    /// Throws InputError for bad input.
    virtual void execute(Words words) = 0;
    /// Reports a line that could not be executed, and sees that nothing is built on it.
    virtual void report_refusal(Words words, std::string_view cause) = 0;
};

[[nodiscard]] inline std::int64_t milliseconds_of(const Report& report) {
    return std::chrono::duration_cast<Milliseconds>(report.elapsed).count();
}

/// Whether to take an offered draw, given our latest score: yes if we stand clearly worse, or if
/// the rules have drawn the game already.
[[nodiscard]] inline bool accepts_draw(const Game& game, Score score) {
    constexpr Score kClearlyWorse{-100};
    return score <= kClearlyWorse || game.verdict().result == Result::Draw;
}

using MakeProtocol = std::unique_ptr<Protocol> (*)(Context&);

[[nodiscard]] std::unique_ptr<Protocol> make_uci(Context& context);
[[nodiscard]] std::unique_ptr<Protocol> make_ucci(Context& context);
[[nodiscard]] std::unique_ptr<Protocol> make_xboard(Context& context);

}  // namespace chuhe::protocol
