#include "records/writer.h"

#include <array>

#include "records/plot/plot.h"

namespace chuhe {
namespace {

constexpr double kPointSpacing = 50;
constexpr double kDiagramMargin = 50;
constexpr std::string_view kWood = "#f0d5a0";
constexpr std::string_view kBoardLine = "#6f4a22";
constexpr std::array<std::string_view, 2> kInks{"#b81f14", "#22201e"};

/// Columns and rows count from the top left corner.
plot::Point point_at(double column, double row) {
    return {kDiagramMargin + (kPointSpacing * column), kDiagramMargin + (kPointSpacing * row)};
}

void draw_board(plot::Svg& svg, Colour at_bottom) {
    svg.rectangle({0, 0}, point_at(9, 10), kWood);
    for (int row = 0; row < kRanks; ++row) {
        svg.line({point_at(0, row), point_at(8, row)}, kBoardLine);
    }
    constexpr std::array<std::string_view, kFiles> kNumerals{"一", "二", "三", "四", "五",
                                                             "六", "七", "八", "九"};
    const plot::TextStyle label{.anchor = "middle", .colour = kBoardLine, .size = 14};
    for (int column = 0; column < kFiles; ++column) {
        const bool crosses_river = column == 0 || column == kFiles - 1;
        svg.line({point_at(column, 0), point_at(column, crosses_river ? 5 : 4)}, kBoardLine);
        svg.line({point_at(column, 5), point_at(column, 9)}, kBoardLine);
        // Each side counts the files from its own right hand.
        const auto name = [&](Colour side, int number) {
            return side == Colour::Red ? std::string{kNumerals.at(static_cast<std::size_t>(number))}
                                       : std::to_string(number + 1);
        };
        svg.text(point_at(column, -0.62), name(opposite(at_bottom), column), label);
        svg.text(point_at(column, 9.8), name(at_bottom, kFiles - 1 - column), label);
    }
    for (const int top : {0, 7}) {
        svg.line({point_at(3, top), point_at(5, top + 2)}, kBoardLine);
        svg.line({point_at(5, top), point_at(3, top + 2)}, kBoardLine);
    }
    const plot::TextStyle river{.anchor = "middle", .colour = kBoardLine, .size = 24};
    svg.text(point_at(2, 4.67), "楚　河", river);
    svg.text(point_at(6, 4.67), "漢　界", river);
}

}  // namespace

std::string diagram_svg(const Game& game, Colour at_bottom) {
    const auto point_of = [at_bottom](Square square) {
        const Square seen = at_bottom == Colour::Red ? square : square.flipped().mirrored();
        return point_at(seen.file(), kRanks - 1 - seen.rank());
    };
    plot::Svg svg;
    draw_board(svg, at_bottom);
    if (!game.moves().empty()) {
        constexpr std::string_view kLastMove = "#2470b3";
        svg.dot(point_of(game.moves().back().from()), 7, kLastMove, game.moves().back().text());
        svg.dot(point_of(game.moves().back().to()), 26, kLastMove, game.moves().back().text());
    }
    constexpr std::array<std::string_view, Piece::kIndices> kGlyphs{
        "", "帥", "仕", "相", "傌", "俥", "炮", "兵", "", "將", "士", "象", "馬", "車", "砲", "卒"};
    for (const Square square : game.position().occupied()) {
        const Piece piece = game.position().at(square);
        const std::string_view ink = kInks.at(index_of(piece.colour()));
        const plot::Point centre = point_of(square);
        const std::string name =
            std::string{name_of(piece.colour())} + ' ' + std::string{name_of(piece.type())};
        svg.dot(centre, 22.5, ink, name);
        svg.dot(centre, 21, "#fffaee", name);
        svg.text({centre.x, centre.y + 9.5}, kGlyphs.at(piece.index()),
                 {.anchor = "middle", .colour = ink, .size = 26, .bold = true});
    }
    const Colour mover = game.position().side_to_move();
    svg.text(point_at(4, 4.6), std::string{name_of(mover)} + " to move",
             {.anchor = "middle", .colour = kInks.at(index_of(mover)), .size = 14, .bold = true});
    const plot::Point corner = point_at(9, 10);
    return svg.document(corner.x, corner.y, game.fen());
}

}  // namespace chuhe
