// A book has chapter headings and prefaces among its games: pages with no position and no moves.
#include <fmt/format.h>

#include <utility>

#include "records/game_source.h"
#include "support/error.h"

namespace chuhe {
namespace {

/// It reads one game ahead, so that the last game can tell of the pages after it.
class PageFilter {
public:
    explicit PageFilter(GameSource source) : source_{std::move(source)} {}

    std::optional<Reading> operator()() {
        if (!std::exchange(started_, true)) {
            ahead_ = next_game();
            if (!ahead_) {
                return std::move(first_page_);
            }
            tell_of_pages(*ahead_, "before");
        }
        std::optional<Reading> game = std::exchange(ahead_, next_game());
        if (game) {
            tell_of_pages(*game, "after");
        }
        return game;
    }

private:
    std::optional<Reading> next_reading() {
        try {
            if (std::optional<Reading> reading = ended_ ? std::nullopt : source_()) {
                return reading;
            }
        } catch (const InputError& error) {
            ended_ = true;
            return reading_of(error);
        }
        ended_ = true;
        return std::nullopt;
    }

    std::optional<Reading> next_game() {
        std::optional<Reading> reading;
        for (pages_ = 0; (reading = next_reading()) && reading->is_page; ++pages_) {
            if (pages_ == 0) {
                first_page_ = std::move(reading);
            }
        }
        return reading;
    }

    void tell_of_pages(Reading& game, std::string_view where) const {
        if (pages_ == 0) {
            return;
        }
        game.warnings.insert(game.warnings.end(), first_page_->warnings.begin(),
                             first_page_->warnings.end());
        game.warnings.push_back(
            pages_ == 1
                ? fmt::format("passed over a page without moves {} this game: {}", where,
                              first_page_->error)
                : fmt::format("passed over {} pages without moves {} this game, the first: {}",
                              pages_, where, first_page_->error));
    }

    GameSource source_;
    bool started_ = false;
    bool ended_ = false;
    std::optional<Reading> ahead_;
    /// The pages just before `ahead_`.
    std::size_t pages_ = 0;
    std::optional<Reading> first_page_;
};

}  // namespace

GameSource without_pages(GameSource source) {
    return PageFilter{std::move(source)};
}

}  // namespace chuhe
