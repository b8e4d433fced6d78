#include "tools/cli/commands/match_report.h"

#include <fmt/format.h>

#include <utility>

#include "records/folder.h"
#include "records/writer.h"
#include "tools/cli/console.h"
#include "tools/os/interrupt.h"
#include "tools/os/terminal.h"

namespace chuhe::cli {

void GameOutputFlags::declare(Command& command) {
    const auto read_pgn = [this](const std::string& text) {
        require_fitting_name(pgn.emplace(utf8_path(text)), ".pgn");
    };
    command.value("--pgn", "FILE", read_pgn, "Write each game to this file as it ends");
    style.declare(command);
    command.flag("--json", json, "Print one JSON document");
    command.flag("--strict", strict, "Exit with 1 after any forfeit, or unless an SPRT accepts H1");
}

Exit GameOutputFlags::verdict_on(const match::Standings& standings, bool judges_sprt) const {
    if (strict && standings.forfeits() > 0) {
        tell("--strict: games forfeited: {}", standings.forfeits());
        return Exit::CheckFailed;
    }
    if (strict && judges_sprt && standings.schedule().sprt() &&
        standings.decision() != match::Sprt::Decision::H1) {
        tell("--strict: the SPRT has not accepted H1");
        return Exit::CheckFailed;
    }
    return Exit::Success;
}

MatchReport::MatchReport(MatchView& view, std::uint64_t games, GameOutputFlags flags,
                         jobs::RunFiles& run, jobs::WorkFolder* folder)
    : view_{view},
      games_{games},
      flags_{std::move(flags)},
      on_interrupt_{os::interrupt_token(), [this] { stop_.request_stop(); }} {
    if (folder != nullptr) {
        const std::filesystem::path path = folder->path() / kFolderPgn;
        journal_ = &folder->journal();
        games_to_restore_ = journal_->size();
        folder_pgn_.emplace(path, run).treat_as_copy();
        if (flags_.pgn && jobs::is_same_place(path, *flags_.pgn)) {
            return;
        }
    }
    if (flags_.pgn) {
        pgn_.emplace(*flags_.pgn, run);
        if (folder != nullptr) {
            pgn_->treat_as_copy();
        }
    }
}

void MatchReport::write_pgn(const match::PlayedGame& played, const match::Schedule& schedule) {
    if (!pgn_ && !folder_pgn_) {
        return;
    }
    const std::string text = to_pgn(played.record(schedule), flags_.style.notation());
    if (folder_pgn_) {
        folder_pgn_->write(text);
        if (journal_->contains(played.fixture.number) && --games_to_restore_ == 0) {
            folder_pgn_->commit();
        }
    }
    if (pgn_) {
        pgn_->write(text);
    }
}

void MatchReport::start(std::uint64_t interval) {
    interval_ = interval;
    progress_.update(0, fmt::format("0/{} games", games_));
}

void MatchReport::show_move(const match::PlayedGame& played) {
    progress_.clear();
    view_.show_move(played);
}

void MatchReport::add(const match::PlayedGame& played, const match::Standings& standings) {
    write_pgn(played, standings.schedule());
    progress_.clear();
    view_.show_game(played, standings);
    if (!flush_output()) {
        stop_.request_stop();
    }
    tell_progress(played, standings);
}

void MatchReport::tell_progress(const match::PlayedGame& played,
                                const match::Standings& standings) {
    const std::uint64_t done = standings.games();
    const auto text = [&] {
        return fmt::format("{}/{} games: {}", done, games_, view_.progress(standings));
    };
    if (!os::is_terminal(os::Stream::Error)) {
        const bool is_new = journal_ == nullptr || !journal_->contains(played.fixture.number);
        if (interval_ > 0 && done % interval_ == 0 && is_new) {
            print_warning(text());
        }
    } else if (!flags_.json || !os::is_terminal(os::Stream::Output)) {
        // A bar would land in the middle of a JSON document that goes to the same terminal.
        progress_.update(static_cast<double>(done) / static_cast<double>(games_), text());
    }
}

bool MatchReport::finish(const match::Standings& standings, bool has_all) {
    const bool ran_to_end = standings.games() == games_ || !stop_.stop_requested();
    if (ran_to_end && pgn_) {
        pgn_->commit();
    }
    if (ran_to_end && folder_pgn_) {
        folder_pgn_->commit();
    }
    progress_.clear();
    view_.show_end(standings, ran_to_end && has_all);
    flush_output();
    if (!ran_to_end) {
        tell("stopped after {} of {} games", standings.games(), games_);
    } else if (!has_all) {
        tell("so far {} of {} games are finished", standings.games(), games_);
    }
    return ran_to_end;
}

}  // namespace chuhe::cli
