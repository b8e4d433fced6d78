#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/game.h"

namespace chuhe::clients {
class UciClient;
struct EngineProgram;
}  // namespace chuhe::clients

namespace chuhe::deep_perft {

/// What a program answers to `go perft`.
struct PeerAnswer {
    struct Line {
        /// ICCS, or the program's own words for a move that is off the board.
        std::string move;
        std::uint64_t nodes = 0;
    };
    std::vector<Line> lines;
    std::uint64_t nodes = 0;
};

/// Another program's move generator, reached through UCI. Whatever goes wrong with the program is
/// an InputError that names it, and a stop request is clients::Interrupted.
class Peer {
public:
    explicit Peer(const clients::EngineProgram& program, const std::stop_token& stop = {});
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    ~Peer();

    [[nodiscard]] const std::string& name() const { return name_; }

    void set_position(const Game& game);
    /// The right count, `nodes`, tells how long to wait.
    [[nodiscard]] PeerAnswer perft(int depth, std::uint64_t nodes);

private:
    std::string name_;
    double patience_seconds_;
    std::unique_ptr<clients::UciClient> client_;
};

}  // namespace chuhe::deep_perft
