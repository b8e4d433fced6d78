#pragma once

#include <cstdint>
#include <map>
#include <stop_token>
#include <string>
#include <unordered_set>
#include <vector>

#include "records/game_tree.h"
#include "tools/jobs/work_folder.h"
#include "tools/match/scorecard.h"

namespace chuhe::match {

/// The results of any matches and records. An engine is known by its Identity's id if it has one,
/// and else by its name. A game that is in the pool already is no new evidence.
class RatingPool {
public:
    /// The finished games of one match's folder. Throws InputError if it is damaged.
    void add(const jobs::StoredWork& match, const std::stop_token& stop = {});
    /// Returns false for a game without a result, or without two different players.
    bool add(const GameTree& record, const std::string& source);

    /// By the engines' numbers on the scorecard. A namesake has its source after its name.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] const Scorecard& scorecard() const { return scorecard_; }
    /// The games in no pair that were left out as repeats.
    [[nodiscard]] std::uint64_t repeated_games() const { return repeated_games_; }

private:
    [[nodiscard]] std::size_t number_of(std::string_view name, std::string_view id,
                                        const std::string& source);
    void add_single(const Scorecard::Entry& game);

    std::vector<std::string> names_;
    std::unordered_set<std::string> taken_names_;
    /// By the id, or by a line end and the name.
    std::map<std::string, std::size_t> numbers_;
    /// What each name first stood for in a folder that has no identities.
    std::map<std::string, std::string> settings_of_name_;
    std::unordered_set<std::uint64_t> seen_games_;
    std::uint64_t repeated_games_ = 0;
    Scorecard scorecard_;
};

}  // namespace chuhe::match
