#include "engine/review/chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "engine/encoding/escapes.h"
#include "engine/notation/characters.h"
#include "engine/records/pgn/writer.h"
#include "engine/review/annotation.h"

namespace chuhe {
namespace {

constexpr int kPanelWidth = 860;
constexpr std::size_t kPanelHeight = 380;
constexpr double kPlotLeft = 60;
constexpr double kPlotWidth = 770;
constexpr double kPlotTop = 50;
constexpr double kPlotHeight = 240;
constexpr double kPlotBottom = kPlotTop + kPlotHeight;

/// XML forbids control characters even as references.
std::string xml_text(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto [code, length] = first_character(text);
        if (code == '<' || code == '>' || code == '&') {
            result += character_reference(code);
        } else {
            append_utf8(result, code < ' ' || code == 0xFFFE || code == 0xFFFF ? U' ' : code);
        }
        text.remove_prefix(length);
    }
    return result;
}

std::string svg_label(double x, double y, std::string_view style, std::string_view text) {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' class='{}'>{}</text>\n", x, y, style,
                       xml_text(text));
}

/// Graver faults are larger as well as darker, for those who do not see the colours.
std::string svg_dot(double x, double y, Judgement judgement, std::string_view tooltip) {
    constexpr std::array kRadii{4, 4, 4, 5, 7};
    return fmt::format(
        "<circle cx='{:.1f}' cy='{:.1f}' r='{}' class='{}'><title>{}</title></circle>\n", x, y,
        kRadii[static_cast<std::size_t>(judgement)], name_of(judgement), xml_text(tooltip));
}

class Panel {
public:
    Panel(const GameTree& game, const Review& review) : game_{game}, review_{review} {}

    [[nodiscard]] std::string draw(Notation notation) const {
        return heading() + axes() + curve() + dots(notation) + legend();
    }

private:
    [[nodiscard]] double x_of(std::size_t ply) const {
        const auto plies = static_cast<double>(std::max<std::size_t>(review_.moves.size(), 1));
        return kPlotLeft + (kPlotWidth * static_cast<double>(ply) / plies);
    }
    [[nodiscard]] static double y_of(double chance) { return kPlotBottom - (kPlotHeight * chance); }

    [[nodiscard]] std::size_t move_number(std::size_t ply) const {
        return static_cast<std::size_t>(game_.start_counters().move_number) +
               ((ply - 1 + index_of(game_.start().side_to_move())) / 2);
    }

    [[nodiscard]] std::string heading() const {
        const auto player = [this](Colour side) {
            const std::string_view name = game_.tag(name_of(side));
            return name.empty() ? name_of(side) : name;
        };
        return svg_label(kPlotLeft, 24, "heading",
                         fmt::format("{} – {}, {}", player(Colour::Red), player(Colour::Black),
                                     pgn_text(game_.result()))) +
               svg_label(kPlotLeft, 42, "left", "Red's winning chances, by move");
    }

    [[nodiscard]] std::string axes() const {
        std::string svg;
        for (int percent = 0; percent <= 100; percent += 25) {
            const double y = y_of(percent / 100.0);
            svg += fmt::format("<path d='M{} {}h{}' class='grid'/>\n", kPlotLeft, y, kPlotWidth) +
                   svg_label(kPlotLeft - 8, y + 4, "right", fmt::format("{}%", percent));
        }
        const std::size_t step =
            review_.moves.size() <= 30 ? 1 : 5 * ((review_.moves.size() / 160) + 1);
        for (std::size_t ply = 1; ply <= review_.moves.size(); ++ply) {
            if (review_.moves[ply - 1].mover == Colour::Red && move_number(ply) % step == 0) {
                svg += svg_label(x_of(ply), kPlotBottom + 20, "middle",
                                 std::to_string(move_number(ply)));
            }
        }
        return svg;
    }

    [[nodiscard]] std::string curve() const {
        if (review_.moves.empty()) {
            return "";
        }
        const MoveReview& first = review_.moves.front();
        const double at_start =
            winning_chance(first.mover == Colour::Red ? first.best.score : -first.best.score);
        std::string points = fmt::format("{:.1f},{:.1f}", x_of(0), y_of(at_start));
        for (std::size_t ply = 1; ply <= review_.moves.size(); ++ply) {
            points += fmt::format(" {:.1f},{:.1f}", x_of(ply),
                                  y_of(winning_chance(review_.moves[ply - 1].score_for_red())));
        }
        return fmt::format(
            "<polygon points='{0},{2} {3} {1},{2}' class='area'/>\n"
            "<polyline points='{3}' class='curve'/>\n",
            kPlotLeft, kPlotLeft + kPlotWidth, kPlotBottom, points);
    }

    [[nodiscard]] std::string dots(Notation notation) const {
        std::string svg;
        Position position = game_.start();
        for (std::size_t ply = 1; ply <= review_.moves.size(); ++ply) {
            const MoveReview& move = review_.moves[ply - 1];
            svg +=
                svg_dot(x_of(ply), y_of(winning_chance(move.score_for_red())), move.judgement,
                        fmt::format("{}{} {}: {}, {}", move_number(ply),
                                    move.mover == Colour::Red ? "." : "...",
                                    move_text(position, move.move, notation),
                                    red_score_text(move.score_for_red()), name_of(move.judgement)));
            position.make(move.move);
        }
        return svg;
    }

    [[nodiscard]] std::string legend() const {
        std::string svg;
        double y = kPlotBottom + 48;
        for (const Colour side : kColours) {
            svg += svg_label(
                kPlotLeft, y, "left",
                fmt::format("{}: {}", name_of(side), summary_text(review_.summary(side))));
            y += 20;
        }
        double x = kPlotLeft + kPlotWidth - 270;
        for (const Judgement fault :
             {Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder}) {
            svg += svg_dot(x, 38, fault, name_of(fault)) +
                   svg_label(x + 12, 42, "left", name_of(fault));
            x += 100;
        }
        return svg;
    }

    const GameTree& game_;
    const Review& review_;
};

}  // namespace

void Chart::add(const GameTree& game, const Review& review, Notation notation) {
    panels_ += fmt::format("<g transform='translate(0 {})'>\n{}</g>\n", kPanelHeight * count_++,
                           Panel{game, review}.draw(notation));
}

std::string Chart::svg() const {
    constexpr std::string_view kStyle = R"(<style>
text { font: 12px sans-serif; fill: #444 }
.heading { font: bold 16px sans-serif; fill: #111 }
.middle { text-anchor: middle }
.right { text-anchor: end }
.grid { stroke: #ddd }
.area { fill: #c0392b; fill-opacity: 0.15 }
.curve { fill: none; stroke: #c0392b; stroke-width: 2; stroke-linejoin: round }
.best, .good { fill-opacity: 0 }
.inaccuracy { fill: #56b4e9; stroke: #fff }
.mistake { fill: #e69f00; stroke: #fff }
.blunder { fill: #111; stroke: #fff }
</style>)";
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}'>\n"
        "<title>The course of the game</title>\n{2}\n"
        "<rect width='100%' height='100%' fill='#fff'/>\n{3}</svg>\n",
        kPanelWidth, kPanelHeight * std::max<std::size_t>(count_, 1), kStyle, panels_);
}

}  // namespace chuhe
