#include "tools/cli/display.h"

#include <fmt/format.h>

#include <array>
#include <string_view>

#include "tools/os/terminal.h"

namespace chuhe::cli {
namespace {

/// Two columns wide in either script.
std::string draw_point(Piece piece, bool chinese, bool coloured) {
    constexpr std::array<std::string_view, Piece::kIndices> kCharacters{
        "＋", "帥", "仕", "相", "傌", "俥", "炮", "兵",
        "",   "將", "士", "象", "馬", "車", "砲", "卒"};
    std::string text =
        chinese ? std::string{kCharacters[piece.index()]} : std::string{piece.letter(), ' '};
    if (!coloured) {
        return text;
    }
    const std::string_view ink = piece.colour() == Colour::Red ? "1;31" : "1";
    return fmt::format("\x1b[{}m{}\x1b[0m", piece ? ink : "2", text);
}

}  // namespace

std::string draw_board(const Position& position, Move last_move) {
    const bool chinese = os::shows_utf8(os::Stream::Output);
    const bool coloured = os::shows_colour(os::Stream::Output);
    std::string text;
    for (int rank = kRanks - 1; rank >= 0; --rank) {
        text += std::to_string(rank) + ' ';
        for (int file = 0; file < kFiles; ++file) {
            const Square square{file, rank};
            const bool marked =
                last_move && (square == last_move.from() || square == last_move.to());
            text += (marked ? '>' : ' ') + draw_point(position.at(square), chinese, coloured);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
        if (rank == kRanksPerHalf) {
            text += chinese ? "   ~~~ 楚 河 ~~~~~~ 漢 界 ~~~\n" : "   ~~~~~~~~~~~~~~~~~~~~~~~~~\n";
        }
    }
    return text + "   a  b  c  d  e  f  g  h  i\n";
}

std::string describe(Score score) {
    if (const std::optional<int> moves = score.moves_to_mate()) {
        return *moves > 0 ? fmt::format("mate in {}", *moves) : fmt::format("mated in {}", -*moves);
    }
    if (score.is_decisive()) {
        return score.is_win() ? "wins by rule" : "loses by rule";
    }
    return fmt::format("{:+}", score.points());
}

}  // namespace chuhe::cli
