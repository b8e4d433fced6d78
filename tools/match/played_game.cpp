#include "tools/match/played_game.h"

#include <fmt/format.h>

#include <cstdlib>
#include <limits>

#include "support/checksum.h"
#include "support/refuse.h"
#include "support/values.h"

namespace chuhe::match {
namespace {

enum EntryField : std::uint8_t {
    DateField,
    RedLimitsField,
    BlackLimitsField,
    ResultField,
    ReasonField,
    ExplanationField,
    FenField,
    MovesField,
    /// Score or "-", depth and microseconds, for each move after the opening.
    ThoughtsField,
    FieldCount
};

std::vector<Thought> read_thoughts(std::string_view text) {
    const std::vector<std::string_view> words = split_words(text);
    std::vector<Thought> thoughts;
    for (std::size_t i = 0; i + 2 < words.size(); i += 3) {
        constexpr int kLargest = Score::infinite().points();
        Thought& thought = thoughts.emplace_back();
        if (words[i] != "-") {
            thought.score = Score{read_whole(words[i], -kLargest, kLargest)};
        }
        thought.depth = read_whole(words[i + 1], 0, std::numeric_limits<int>::max());
        thought.time = clients::Microseconds{
            read_whole(words[i + 2], 0LL, std::numeric_limits<long long>::max())};
    }
    return thoughts;
}

std::string moves_text(const Game& game) {
    std::string text;
    for (const Move move : game.moves()) {
        text += move.text() + ' ';
    }
    return text;
}

/// PGN's TimeControl tag has no words for our other limits.
std::string_view time_control_in(std::string_view limits) {
    constexpr std::string_view kLead = "tc=";
    return limits.starts_with(kLead) ? limits.substr(0, limits.find(' ')).substr(kLead.size()) : "";
}

std::string place_in_journal(const Fixture& fixture) {
    return fmt::format("game {} in the journal", fixture.number + 1);
}

}  // namespace

std::uint64_t checksum_of(const Game& game) {
    return checksum(moves_text(game), checksum(game.start_fen()));
}

Game PlayedGame::opening() const {
    Game start = game;
    start.cut_to(opening_plies());
    return start;
}

jobs::Journal::Entry PlayedGame::entry() const {
    std::string said;
    for (const Thought& thought : thoughts) {
        said +=
            fmt::format("{} {} {} ", thought.score ? std::to_string(thought.score->points()) : "-",
                        thought.depth, thought.time.count());
    }
    // In the order of EntryField.
    return {date,
            limits[0],
            limits[1],
            std::string{name_of(outcome.result)},
            outcome.reason,
            outcome.explanation,
            game.start_fen(),
            moves_text(game),
            said};
}

GameResult GameResult::from_entry(const Fixture& fixture, const jobs::Journal::Entry& entry) {
    return naming_errors(place_in_journal(fixture), [&]() -> GameResult {
        if (entry.size() < FieldCount) {
            refuse("fields are missing");
        }
        const auto result = static_cast<Result>(
            1 + read_choice(entry[ResultField], {"red_wins", "black_wins", "draw"}));
        return {fixture, result, entry[ReasonField],
                chuhe::checksum(entry[MovesField], chuhe::checksum(entry[FenField]))};
    });
}

PlayedGame PlayedGame::from_entry(const Fixture& fixture, const jobs::Journal::Entry& entry) {
    const Result result = GameResult::from_entry(fixture, entry).result;
    return naming_errors(place_in_journal(fixture), [&] {
        PlayedGame played{.fixture = fixture,
                          .date = entry[DateField],
                          .limits = {entry[RedLimitsField], entry[BlackLimitsField]},
                          .game = Game::from_fen(entry[FenField]),
                          .thoughts = read_thoughts(entry[ThoughtsField]),
                          .outcome = {result, entry[ReasonField], entry[ExplanationField]}};
        played.game.play(entry[MovesField]);
        if (played.thoughts.size() > played.game.moves().size()) {
            refuse("it has more scores than moves");
        }
        return played;
    });
}

GameTree PlayedGame::record(const Schedule& schedule) const {
    GameTree tree{game};
    tree.set_result(outcome.result);
    tree.set_tag("Event",
                 schedule.format() == Format::SelfPlay ? "Chuhe self-play" : "Chuhe match");
    tree.set_tag("Date", date);
    tree.set_tag("Round", std::to_string(fixture.round + 1));
    for (const Colour colour : kColours) {
        tree.set_tag(name_of(colour), schedule.names()[fixture.seats[index_of(colour)]]);
    }
    for (const Colour colour : kColours) {
        const std::string side{limits[0] == limits[1] ? "" : name_of(colour)};
        tree.set_tag(side + "TimeControl", time_control_in(limits[index_of(colour)]));
        tree.set_tag(side + "Limits", limits[index_of(colour)]);
        tree.set_tag(std::string{name_of(colour)} + "EngineId",
                     schedule.identities()[fixture.seats[index_of(colour)]].id);
    }
    tree.set_tag("Termination", outcome.reason);

    GameTree::Node last = GameTree::kRoot;
    for (const GameTree::Node node : tree.main_line()) {
        const std::size_t ply = tree.ply(last);
        tree.notes(node).comment =
            ply < opening_plies() ? "book" : comment_on(thoughts[ply - opening_plies()]);
        last = node;
    }
    std::string& comment = tree.notes(last).comment;
    comment += (comment.empty() ? "" : ", ") + outcome.explanation;
    return tree;
}

std::string comment_on(const Thought& thought) {
    std::string time = fmt::format("{:.3f}s", std::chrono::duration<double>{thought.time}.count());
    if (!thought.score) {
        return time;
    }
    if (const std::optional<int> moves = thought.score->moves_to_mate()) {
        return fmt::format("{}M{}/{} {}", *moves > 0 ? '+' : '-', std::abs(*moves), thought.depth,
                           time);
    }
    return fmt::format("{:+.2f}/{} {}", thought.score->points() / 100.0, thought.depth, time);
}

}  // namespace chuhe::match
