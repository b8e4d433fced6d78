#include "engine/notation/notation.h"

#include <algorithm>

#include "engine/notation/move_order.h"
#include "engine/notation/words.h"
#include "support/mapped.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// The words of `text` that are moves, move numbers, or should have been.
std::vector<MoveWord> move_words(std::string_view text) {
    std::vector<MoveWord> words;
    while (!text.empty() && words.size() <= 2 * Game::kMaxPlies + 1) {
        const MoveWord word = scan_word(text);
        text.remove_prefix(word.text.size());
        const bool final_result =
            word.kind == MoveWord::Kind::Result && !words.empty() && trimmed(text).empty();
        if (word.kind == MoveWord::Kind::Number ||
            (!word.is_decoration() && !final_result && first_folded(word.text).code != ';')) {
            words.push_back(word);
        }
    }
    return words;
}

void play_words(Game& game, std::span<const MoveWord> words, Conventions conventions,
                MoveOrder order) {
    for (const MoveWord& word : words) {
        const std::size_t ply = game.moves().size() + 1;
        if (word.kind == MoveWord::Kind::Number) {
            order.note_number(word.number, word.is_reply);
        } else if (word.kind == MoveWord::Kind::Move) {
            game.play(find_move(game.position(), word.move, conventions, word.text, ply));
            order.note_move(word.move);
        } else {
            throw InputError{not_a_move(word.text, ply)};
        }
    }
    order.note_end();
}

}  // namespace

std::string_view name_of(Notation notation) {
    constexpr std::array<std::string_view, kNotations.size()> kNames{"iccs", "wxf", "chinese",
                                                                     "traditional", "vietnamese"};
    return kNames[static_cast<std::size_t>(notation)];
}

std::optional<Notation> notation_named(std::string_view name) {
    for (const Notation notation : kNotations) {
        if (equals_ignoring_case(name, name_of(notation))) {
            return notation;
        }
    }
    return std::nullopt;
}

std::string move_text(const Position& position, Move move, Notation notation) {
    switch (notation) {
        case Notation::Wxf: return wxf_text(position, move);
        case Notation::Chinese: return chinese_text(position, move, Script::Simplified);
        case Notation::Traditional: return chinese_text(position, move, Script::Traditional);
        case Notation::Vietnamese: return vietnamese_text(position, move);
        case Notation::Iccs: break;
    }
    return move.text();
}

std::vector<std::string> move_texts(Position position, std::span<const Move> moves,
                                    Notation notation) {
    return mapped(moves, [&](Move move) {
        std::string text = move_text(position, move, notation);
        position.make(move);
        return text;
    });
}

Move parse_move(const Position& position, std::string_view text) {
    if (std::ranges::count(move_words(text), false, &MoveWord::is_decoration) != 1) {
        refuse("expected one move, not {}", in_quotes(text));
    }
    Game game{position};
    play_moves(game, text);
    return game.moves().front();
}

void play_moves(Game& game, std::string_view text, MoveSource source) {
    const std::vector<MoveWord> words = move_words(text);
    ConventionClues clues;
    for (const MoveWord& word : words) {
        if (word.kind == MoveWord::Kind::Move) {
            clues.note(word.move);
        }
    }
    const MoveOrder order = source == MoveSource::File
                                ? MoveOrder{game.position(), game.start_counters()}
                                : MoveOrder{game.position().side_to_move()};
    // If no reading is legal, the one that gets furthest was meant, so its error is the one to
    // show.
    const std::size_t before = game.moves().size();
    std::size_t furthest = 0;
    std::string cause;
    const auto plays = [&](Conventions conventions, Game& played) {
        try {
            play_words(played, words, conventions, order);
            return true;
        } catch (const InputError& error) {
            if (cause.empty() || played.moves().size() > furthest) {
                furthest = played.moves().size();
                cause = error.what();
            }
        }
        played.cut_to(before);
        return false;
    };
    const std::vector<Conventions> all =
        clues.conventions(ConventionClues::Coordinates::AssumeIccs);
    std::optional<Game> rival =
        source == MoveSource::File && clues.are_twofold() ? std::optional{game} : std::nullopt;
    if (std::ranges::none_of(all,
                             [&](Conventions conventions) { return plays(conventions, game); })) {
        throw InputError{cause};
    }
    if (rival && plays(all.back(), *rival) && !std::ranges::equal(rival->moves(), game.moves())) {
        refuse("{}; write them in coordinates", kTwoGames);
    }
}

}  // namespace chuhe
