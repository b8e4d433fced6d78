#include "tools/match/openings.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <unordered_set>

#include "records/reader.h"
#include "support/checksum.h"
#include "support/path.h"
#include "support/random.h"
#include "support/refuse.h"
#include "tools/clients/key_values.h"

namespace chuhe::match {

OpeningFile OpeningFile::parse(std::string_view text) {
    if (!text.starts_with("file=") && text.find(" file=") == std::string_view::npos) {
        return {.path = utf8_path(text)};
    }
    OpeningFile file;
    using Text = const std::string&;
    clients::read_key_values(
        text, {{"file", [&](Text value) { file.path = utf8_path(value); }},
               {"order", clients::choice_into<bool>(file.shuffled, {"sequential", "random"})},
               {"plies", clients::whole_into<std::size_t>(file.plies, 0, Game::kMaxPlies)},
               {"start",
                clients::whole_into<std::size_t>(file.start, 1, std::numeric_limits<int>::max())},
               // fastchess needs it; we tell the format from the content.
               {"format", [](Text /*value*/) {}}});
    return file;
}

OpeningLine::OpeningLine(const Game& game)
    : fen{game.start_fen()},
      moves{game.moves().begin(), game.moves().end()},
      key{game.position().key()} {}

Game OpeningLine::game(Rules rules) const {
    Game game = Game::from_fen(fen, rules);
    for (const Move move : moves) {
        game.play(move);
    }
    return game;
}

Game opening_of(const GameTree& record, std::optional<std::size_t> plies) {
    Game game = record.game();
    game.cut_to(plies.value_or(Game::kMaxPlies));
    return game;
}

void for_each_opening(const OpeningFile& file, const std::function<void(Game)>& visit) {
    const std::string name = file.path.string();
    std::ifstream input = open_input(file.path);
    GameReader reader{input, {.name = name, .encoding = kMovesOnly, .prefer_game_per_line = true}};
    std::size_t count = 0;
    while (const std::optional<Reading> reading = reader.next()) {
        if (!reading->is_good()) {
            throw InputError{reading->error};
        }
        naming_errors(fmt::format("{}: opening {}", name, ++count),
                      [&] { visit(opening_of(*reading->game, file.plies)); });
    }
    if (file.start > count) {
        refuse("{} has {} openings, so play cannot start at number {}", name, count, file.start);
    }
}

Openings::Openings(const Game& start, int random_plies, std::uint64_t seed)
    : rules_{start.rules()}, random_plies_{random_plies}, seed_{seed} {
    add(start);
}

Openings::Openings(const OpeningFile& file, Rules rules, int random_plies, std::uint64_t seed)
    : rules_{rules}, random_plies_{random_plies}, seed_{seed} {
    for_each_opening(file, [&](Game game) {
        game.set_rules(rules);
        add(game);
    });
    if (file.shuffled) {
        Random random{seed};
        shuffle(std::span{lines_}, random);
    }
    std::ranges::rotate(lines_, lines_.begin() + static_cast<std::ptrdiff_t>(file.start - 1));
    text_with_doubles_ = text();
    std::unordered_set<std::uint64_t> seen;
    doubles_ = std::erase_if(
        lines_, [&](const OpeningLine& line) { return !seen.insert(line.key).second; });
}

void Openings::add(const Game& game) {
    if (const Verdict verdict = game.verdict(); verdict.is_over()) {
        refuse("the game is over before the engines move. {}", verdict.explanation);
    }
    if (game.moves().size() + static_cast<std::size_t>(random_plies_) >= Game::kMaxPlies) {
        refuse("the opening leaves no room for a move");
    }
    lines_.emplace_back(game);
}

Game Openings::for_round(std::uint64_t round, OpeningMaker& maker) const {
    Game game = lines_[round % lines_.size()].game(rules_);
    return random_plies_ == 0 ? game : maker.make(game, random_plies_, seed_of_round(seed_, round));
}

std::optional<std::size_t> Openings::period() const {
    return random_plies_ == 0 ? std::optional{lines_.size()} : std::nullopt;
}

std::string Openings::text() const {
    std::uint64_t sum = checksum("");
    for (const OpeningLine& line : lines_) {
        sum = checksum(line.fen, sum);
        for (const Move move : line.moves) {
            sum = checksum(move.text(), sum);
        }
    }
    return fmt::format("seed {}, {} random plies, move limit {}, list {:016x} of {}", seed_,
                       random_plies_, rules_.move_limit, sum, lines_.size());
}

}  // namespace chuhe::match
