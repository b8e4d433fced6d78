#pragma once

#include <functional>
#include <memory>
#include <string>

#include "engine/analyst.h"
#include "tools/clients/uci_client.h"

namespace chuhe::clients {

/// Another program in the place of Chuhe's own search. It is started when it is first needed, and
/// again after any fault.
class GuestEngine final : public Analyst {
public:
    using FaultListener = std::function<void(const std::string&)>;

    /// `program` has been through detect(). Throws InputError unless it speaks UCI or UCCI.
    GuestEngine(EngineProgram program, std::string name, FaultListener on_fault);

    void new_game() override { needs_new_game_ = true; }
    /// An engine without the option MultiPV gives one line.
    void set_lines(int count) override { lines_ = count; }
    /// Of the limits it heeds the depth, the nodes, the move time, and one move in `only_moves`. A
    /// fault is reported, and the search is tried once more with a new process.
    Report search(const Game& game, const Limits& limits, const ReportCallback& on_progress,
                  const std::stop_token& stop_token) override;

private:
    Report search_after(Game game, Move move, Limits limits, const std::stop_token& stop_token);
    UciFamilyClient& ready_client();

    EngineProgram program_;
    std::string name_;
    FaultListener on_fault_;
    std::unique_ptr<UciFamilyClient> client_;
    bool needs_new_game_ = true;
    int lines_ = 1;
    /// What the running process has been told.
    int client_lines_ = 1;
};

}  // namespace chuhe::clients
