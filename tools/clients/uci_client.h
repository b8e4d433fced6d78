#pragma once

#include <string>
#include <string_view>

#include "tools/clients/client.h"

namespace chuhe::clients {

[[nodiscard]] std::string uci_go_command(const Game& game, const Request& request);

/// What UCI and UCCI have in common: the greeting, positions, `info` and `bestmove`.
class UciFamilyClient : public Client {
public:
    /// What one `info` line says.
    struct Info {
        std::optional<int> depth{};
        std::optional<Score> score{};
        bool is_bound = false;
        std::optional<std::uint64_t> nodes{};
        /// Which of several lines it is about, from 1.
        std::size_t line = 1;
        Words pv{};
    };

    /// For a caller that follows the search itself.
    void start_search(const Game& game, const Limits& limits);
    /// `words` follow "info".
    [[nodiscard]] Info read_info(Words words) const;

protected:
    /// Greets the engine, and reads its name and options.
    UciFamilyClient(Protocol protocol, const EngineProgram& program, const Watcher& watcher);

    [[nodiscard]] OptionValues only_listed(OptionValues options) const;
    /// Sends the lines, if any, and waits until the engine has dealt with them.
    void synchronise(const std::string& lines);
    void send_position(const Position& start, MoveCounters counters, std::span<const Move> moves);

private:
    void read_option(Words words);
    /// Of a score that comes without "cp" or "mate".
    [[nodiscard]] virtual Score bare_score(long long points) const {
        return score_of_points(points);
    }
    [[nodiscard]] std::string_view stop_command() const final { return "stop"; }
    [[nodiscard]] bool hear(const Game& game, Words words, Reply& reply) final;
};

class UciClient final : public UciFamilyClient {
public:
    UciClient(const EngineProgram& program, const Watcher& watcher);

    void set_options(const OptionValues& options) override;
    void new_game() override { synchronise("ucinewgame\n"); }
    void set_position(const Game& game) override;

private:
    [[nodiscard]] std::string go_command(const Game& game, const Request& request) override {
        return uci_go_command(game, request);
    }
};

class UcciClient final : public UciFamilyClient {
public:
    UcciClient(const EngineProgram& program, const Watcher& watcher);

    void set_options(const OptionValues& options) override;
    void new_game() override { synchronise("setoption newgame\n"); }
    void set_position(const Game& game) override;

private:
    [[nodiscard]] std::string go_command(const Game& game, const Request& request) override;
    [[nodiscard]] Score bare_score(long long points) const override;

    /// Such an engine keeps its own units of time and score.
    bool is_uci_at_heart_ = listed("UCI_Variant").has_value();
    Milliseconds time_unit_{1};
};

}  // namespace chuhe::clients
