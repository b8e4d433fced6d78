#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analyst.h"
#include "tools/clients/connection.h"
#include "tools/clients/dialect.h"
#include "tools/clients/listed_option.h"

namespace chuhe::clients {

using Microseconds = std::chrono::microseconds;

/// By name. A button has an empty value.
using OptionValues = std::map<std::string, std::string>;

/// How to start an engine and speak to it. What is left empty is detected.
struct EngineProgram {
    os::Launch launch;
    OptionValues options{};

    std::optional<Protocol> protocol{};
    std::optional<int> first_rank{};
    std::optional<Letters> letters{};
    std::optional<FenTail> tail{};
    /// The unit of a UCCI `go`: a millisecond or a second.
    std::optional<Milliseconds> time_unit{};

    /// The longest wait for an answer that no clock limits.
    std::optional<Milliseconds> timeout{};
    /// Whether it is to judge positions, and not to play.
    bool analyses = false;
    /// How many of our points one of its own is worth. With this its scores are brought to our
    /// scale, by its WDL where it gives one. Without it they are taken as they come.
    std::optional<double> scale{};

    [[nodiscard]] Dialect dialect() const {
        return {first_rank.value_or(0), letters.value_or(Letters::NB),
                tail.value_or(FenTail::Full)};
    }
    /// The timeout for anything but a search.
    [[nodiscard]] Milliseconds patience() const { return timeout.value_or(Milliseconds{10'000}); }
};

/// Our end of a protocol: the part of it that all three have in common. A client is constructed
/// with its engine started, greeted and ready. Its calls may throw EngineFault or Interrupted.
class Client : public Analyst {
public:
    using Words = std::span<const std::string_view>;

    /// What one line of a search says.
    struct Info {
        std::optional<int> depth{};
        std::optional<Score> score{};
        bool is_bound = false;
        std::optional<std::uint64_t> nodes{};
        /// Which of several lines it is about, from 1.
        std::size_t line = 1;
        Words pv{};
        /// Either of these ends the search.
        std::optional<std::string_view> move{};
        bool resigns = false;
    };

    /// Throws InputError if the engine does not list the option, or will not take the value. An
    /// engine that lists no Hash or Threads is let off any size, and one thread.
    void set_option(std::string_view name, std::string_view value) final;
    void set_clocks(std::optional<TimeLeft> opponent, std::optional<Microseconds> allowed) final {
        opponent_clock_ = opponent;
        allowed_ = allowed;
    }
    /// Of the limits it passes on the depth, the nodes, the move time and the clock. Between calls
    /// of new_game(), an XBoard engine's game may only grow. Every move in the report is legal.
    Report search(const Game& game, const Limits& limits, const ReportCallback& on_progress,
                  const std::stop_token& stop_token) final;

    /// Tells the engine the game, and waits until it has taken that in.
    virtual void set_position(const Game& game) = 0;

    /// What the engine calls itself. It may be empty, and may hold any bytes.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::vector<ListedOption>& options() const { return options_; }
    [[nodiscard]] const Dialect& dialect() const { return dialect_; }
    /// The last search's move in the engine's own words, even if that was a fault.
    [[nodiscard]] const std::string& answer() const { return answer_; }
    /// For commands of the engine's own, such as `go perft`.
    [[nodiscard]] Connection& connection() { return connection_; }
    [[nodiscard]] virtual bool can_count_nodes() const { return true; }

protected:
    Client(const EngineProgram& program, const Watcher& watcher);

    /// Sends the lines, and returns the engine's remarks once it has dealt with them.
    virtual std::deque<std::string> synchronise(const std::string& lines) = 0;
    [[nodiscard]] virtual std::string option_command(const ListedOption& option,
                                                     const std::string& value) const = 0;
    [[nodiscard]] virtual std::string go_command(const Game& game, const Limits& limits) = 0;
    [[nodiscard]] virtual std::string_view stop_command() const = 0;
    [[nodiscard]] virtual Info hear(const Game& game, const Limits& limits, Words words) = 0;

    [[nodiscard]] os::Deadline soon() const { return os::in(program_.patience()); }
    [[nodiscard]] const EngineProgram& program() const { return program_; }
    [[nodiscard]] const std::optional<TimeLeft>& opponent_clock() const { return opponent_clock_; }
    void set_name(std::string_view name) { name_ = name; }
    void list_option(ListedOption option) { options_.push_back(std::move(option)); }

private:
    EngineProgram program_;
    Dialect dialect_;
    Connection connection_;
    std::string name_;
    std::vector<ListedOption> options_;
    /// As the option MultiPV stands.
    std::size_t lines_ = 1;
    std::optional<TimeLeft> opponent_clock_;
    std::optional<Microseconds> allowed_;
    std::string answer_;
};

/// The stretch of a line that its `words` cover, with the blanks between them as they were.
[[nodiscard]] std::string_view text_of(std::span<const std::string_view> words);

/// An engine's score, brought into our range.
[[nodiscard]] Score score_of_points(long long points);
[[nodiscard]] Score score_of_mate(long long moves);

}  // namespace chuhe::clients
