#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/clients/connection.h"
#include "tools/clients/dialect.h"
#include "tools/clients/player.h"

namespace chuhe::clients {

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

    [[nodiscard]] Dialect dialect() const {
        return {first_rank.value_or(0), letters.value_or(Letters::NB),
                tail.value_or(FenTail::Full)};
    }
    /// The timeout for anything but a search.
    [[nodiscard]] Milliseconds patience() const { return timeout.value_or(Milliseconds{10'000}); }
};

/// Our end of a protocol: the part of it that all three have in common. A client is constructed
/// with its engine started, greeted, set up and ready.
class Client : public Player {
public:
    [[nodiscard]] std::optional<ListedOption> listed(std::string_view name) const final;
    [[nodiscard]] Reply think(const Game& game, const Request& request) final;

    /// Tells the engine the game, and waits until it has taken that in.
    virtual void set_position(const Game& game) = 0;

    /// What the engine calls itself. It may be empty, and may hold any bytes.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Dialect& dialect() const { return dialect_; }
    /// For commands of the engine's own, such as `go perft`.
    [[nodiscard]] Connection& connection() { return connection_; }
    /// The options that were set although the engine does not list them.
    [[nodiscard]] std::span<const std::string> unlisted_options() const { return unlisted_; }
    [[nodiscard]] virtual bool can_count_nodes() const { return true; }

protected:
    using Words = std::span<const std::string_view>;

    Client(const EngineProgram& program, const Watcher& watcher);

    [[nodiscard]] virtual std::string go_command(const Game& game, const Request& request) = 0;
    [[nodiscard]] virtual std::string_view stop_command() const = 0;
    /// Adds what a line says to the reply, and tells whether the line was the answer.
    [[nodiscard]] virtual bool hear(const Game& game, Words words, Reply& reply) = 0;

    [[nodiscard]] os::Deadline soon() const { return os::in(program_.patience()); }
    [[nodiscard]] const EngineProgram& program() const { return program_; }
    void set_name(std::string_view name) { name_ = name; }

    void list_option(ListedOption option) { listed_.push_back(std::move(option)); }
    /// The engine's spelling of an option that the user set.
    [[nodiscard]] std::string spelling_of(const std::string& name);

private:
    bool listen(const Game& game, os::Deadline deadline, Reply& reply);

    EngineProgram program_;
    Dialect dialect_;
    Connection connection_;
    std::string name_;
    std::vector<ListedOption> listed_;
    std::vector<std::string> unlisted_;
};

/// The stretch of a line that its `words` cover, with the blanks between them as they were.
[[nodiscard]] std::string_view text_of(std::span<const std::string_view> words);

/// An engine's score, brought into our range.
[[nodiscard]] Score score_of_points(long long points);
[[nodiscard]] Score score_of_mate(long long moves);

}  // namespace chuhe::clients
