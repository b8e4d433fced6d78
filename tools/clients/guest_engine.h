#pragma once

#include <functional>
#include <memory>
#include <string>

#include "engine/engine.h"
#include "tools/clients/client.h"

namespace chuhe::clients {

/// Another program made fit to analyse in Chuhe's place: its scores are on Chuhe's scale, a mate
/// is a mate by Chuhe's rules, and it is started when first needed, and again after any fault.
class GuestEngine final : public Analyst {
public:
    using FaultListener = std::function<void(const std::string&)>;

    /// `program` has been through detect(). Throws InputError unless it speaks UCI or UCCI.
    GuestEngine(EngineProgram program, std::string name, FaultListener on_fault);

    /// An option that the engine does not list is passed over, so without MultiPV it gives one
    /// line.
    void set_option(std::string_view name, std::string_view value) override {
        options_[std::string{name}] = value;
    }
    void new_game() override { needs_new_game_ = true; }
    /// Of the limits it heeds the depth, the nodes, the move time, and one move in `only_moves`. A
    /// fault is reported, and the search is tried once more with a new process.
    Report search(const Game& game, const Limits& limits, const ReportCallback& on_progress,
                  const std::stop_token& stop_token) override;

    /// What EngineProgram::scale should be: both it and Chuhe score the same few positions.
    [[nodiscard]] double measure_scale();

private:
    Report search_once(const Game& game, const Limits& limits, const ReportCallback& on_progress,
                       const std::stop_token& stop_token);
    Report search_after(Game game, Move move, Limits limits, const std::stop_token& stop_token);
    /// The line's score, as far as our rules bear it out.
    [[nodiscard]] Score replay(Game game, const Variation& line);

    EngineProgram program_;
    std::string name_;
    FaultListener on_fault_;
    std::unique_ptr<Client> client_;
    OptionValues options_;
    bool needs_new_game_ = true;
    /// For short searches of our own.
    Engine chuhe_;
};

}  // namespace chuhe::clients
