#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "records/game_tree.h"
#include "tools/jobs/work_folder.h"
#include "tools/match/scorecard.h"

namespace chuhe::match {

/// The results of any matches and records, in which an engine is known by its name alone.
class RatingPool {
public:
    /// The finished games of one match's folder. Throws InputError if it is damaged.
    void add(const jobs::StoredWork& match, const std::stop_token& stop = {});
    /// Returns false for a game without a result, or without two different players.
    bool add(const GameTree& record);

    /// By the engines' numbers on the scorecard.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] const Scorecard& scorecard() const { return scorecard_; }

private:
    [[nodiscard]] std::size_t number_of(std::string_view name);

    std::vector<std::string> names_;
    std::map<std::string, std::size_t, std::less<>> numbers_;
    Scorecard scorecard_;
};

}  // namespace chuhe::match
