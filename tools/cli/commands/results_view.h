#pragma once

#include <cstddef>

#include "tools/cli/commands/match_report.h"

namespace chuhe::cli {

/// What `selfplay`, `match` and `merge` print: each game as it comes, and then the statistics.
class ResultsView final : public MatchView {
public:
    /// `flags` must outlive the view.
    ResultsView(const GameOutputFlags& flags, match::Format format);

    /// Whether a person is watching self-play.
    [[nodiscard]] bool follows_moves() const override { return shows_live_board_; }
    void show_move(const match::PlayedGame& played) override;
    void show_game(const match::PlayedGame& played, const match::Standings& standings) override;
    [[nodiscard]] std::string progress(const match::Standings& standings) const override;
    void show_end(const match::Standings& standings, bool complete) override;

private:
    void print_whole_game(const match::PlayedGame& played) const;
    void erase_live_board();

    const GameOutputFlags& flags_;
    bool is_self_play_;
    bool shows_live_board_;
    std::size_t live_lines_ = 0;
};

}  // namespace chuhe::cli
