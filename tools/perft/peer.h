#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "engine/game.h"
#include "tools/perft/peer_answer.h"
#include "tools/perft/peer_program.h"

namespace chuhe::deep_perft {

/// Takes a sentence for the user. May be empty.
using Notify = std::function<void(const std::string&)>;

/// Another program's move generator. A stop request is clients::Interrupted.
class Peer {
public:
    /// Finds out how to ask the program for a count, by trying. Throws InputError if it cannot be
    /// started, or counts in no way that we know.
    explicit Peer(PeerProgram program, std::stop_token stop = {}, Notify notify = {});

    [[nodiscard]] const PeerProgram& program() const { return program_; }
    /// The user's name for it, or else its command line.
    [[nodiscard]] const std::string& name() const { return name_; }
    /// What it calls itself. May be empty.
    [[nodiscard]] const std::string& own_name() const { return own_name_; }

    /// The right count, `nodes`, tells how long to wait. A crash or a hang is a
    /// clients::EngineFault, and the next call starts the program again.
    [[nodiscard]] PeerAnswer perft(const Game& game, int depth, std::uint64_t nodes);

    /// From now on each count has a process of its own, as with `restart=on`.
    void restart_for_each_count() {
        program_.restarts = true;
        client_.reset();
    }
    /// Tells the user something that goes on from the program's name.
    void tell(const std::string& news) const;

private:
    void greet_engine();
    /// Settles on a dialect in which the program answers `question_`, or else says what it did.
    [[nodiscard]] std::optional<std::string> try_question(bool is_patient);
    [[nodiscard]] PeerAnswer ask_engine(const Game& game, int depth, Seconds wait);
    [[nodiscard]] PeerAnswer ask_script(const Game& game, int depth, Seconds wait) const;
    void start_engine();
    [[nodiscard]] Seconds wait_for(std::uint64_t nodes) const;

    PeerProgram program_;
    std::stop_token stop_;
    Notify notify_;
    std::string name_;
    std::string own_name_;
    /// Such as "go perft {}".
    std::string_view question_;
    /// Null for a script, and after a fault.
    std::unique_ptr<clients::Client> client_;

    /// Its answers so far tell how long the next may take.
    std::optional<Seconds> quickest_answer_;
    std::uint64_t largest_count_ = 0;
    Seconds time_of_largest_{};
    /// A bound on the user's timeout.
    Seconds longest_patience_{};
};

}  // namespace chuhe::deep_perft
