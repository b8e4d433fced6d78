#include "records/review/chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "records/review/annotation.h"
#include "records/writer.h"

namespace chuhe {
namespace {

constexpr double kPanelHeight = 380;
constexpr double kLeft = 60;
constexpr double kRight = 830;

/// Graver faults are larger as well as darker, for those who do not see the colours.
void draw_dot(plot::Svg& svg, plot::Point at, Judgement judgement, std::string_view tooltip) {
    constexpr std::array kRadii{4, 4, 4, 5, 7};
    constexpr std::array kFills{"transparent", "transparent", "#56b4e9", "#e69f00", "#111"};
    const auto index = static_cast<std::size_t>(judgement);
    svg.dot(at, kRadii[index], kFills[index], tooltip);
}

void draw_captions(plot::Svg& svg, double top, const GameTree& game, const Review& review) {
    const auto player = [&game](Colour side) {
        const std::string_view name = game.tag(name_of(side));
        return name.empty() ? name_of(side) : name;
    };
    svg.text({kLeft, top + 24},
             fmt::format("{} – {}, {}", player(Colour::Red), player(Colour::Black),
                         pgn_text(game.result())),
             {.colour = "#111", .size = 16, .bold = true});
    svg.text({kLeft, top + 42}, "Red's winning chances, by move");
    double x = kRight - 270;
    for (const Judgement fault : {Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder}) {
        draw_dot(svg, {x, top + 38}, fault, name_of(fault));
        svg.text({x + 12, top + 42}, name_of(fault));
        x += 100;
    }
    for (const Colour side : kColours) {
        svg.text({kLeft, top + (side == Colour::Red ? 338 : 358)},
                 fmt::format("{}: {}", name_of(side), summary_text(review.summary(side))));
    }
}

/// Red's chances at the start, and after each move. There is at least one move.
std::vector<plot::Point> course_of(const Review& review, const plot::Axes& axes) {
    std::vector<plot::Point> points;
    const auto add = [&](Score for_red) {
        points.push_back(
            axes.at(static_cast<double>(points.size()), 100 * winning_chance(for_red)));
    };
    const MoveReview& first = review.moves.front();
    add(first.mover == Colour::Red ? first.best.score : -first.best.score);
    for (const MoveReview& move : review.moves) {
        add(move.score_for_red());
    }
    return points;
}

}  // namespace

void Chart::add(const GameTree& game, const Review& review, Notation notation) {
    const double top = kPanelHeight * panels_++;
    const std::size_t plies = review.moves.size();
    const plot::Axes axes{.x = {0, static_cast<double>(plies), kLeft, kRight},
                          .y = {0, 100, top + 290, top + 50}};
    draw_captions(svg_, top, game, review);
    axes.draw_grid(svg_, 0, "%");
    if (plies == 0) {
        return;
    }
    const std::vector<plot::Point> course = course_of(review, axes);
    std::vector<plot::Point> area = course;
    area.insert(area.end(), {{kRight, axes.y.start}, {kLeft, axes.y.start}});
    svg_.polygon(area, "rgba(192,57,43,0.15)");
    svg_.line(course, "#c0392b", 2);

    const int moves_per_label = plies <= 30 ? 1 : 5 * ((static_cast<int>(plies) / 160) + 1);
    Position position = game.start();
    int number = game.start_counters().move_number;
    for (std::size_t ply = 1; ply <= plies; ++ply) {
        const MoveReview& move = review.moves[ply - 1];
        const bool red = move.mover == Colour::Red;
        if (red && number % moves_per_label == 0) {
            axes.label_x(svg_, static_cast<double>(ply), std::to_string(number));
        }
        draw_dot(svg_, course[ply], move.judgement,
                 fmt::format("{}{} {}: {}, {}", number, red ? "." : "...",
                             move_text(position, move.move, notation),
                             red_score_text(move.score_for_red()), name_of(move.judgement)));
        position.make(move.move);
        number += red ? 0 : 1;
    }
}

std::string Chart::svg() const {
    return svg_.document(kRight + 30, kPanelHeight * std::max(panels_, 1),
                         "The course of the game");
}

}  // namespace chuhe
