#include "tools/cli/commands/tuning_chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "records/plot/plot.h"
#include "support/mapped.h"

namespace chuhe::cli {
namespace {

constexpr double kCourseWidth = 400;
constexpr double kCourseHeight = 230;

void draw_course(plot::Svg& svg, plot::Point corner, const match::Parameter& parameter,
                 std::size_t index, std::span<const match::Tuner::Waypoint> course) {
    // At least a step to each side, so that noise does not look like a trend.
    double low = parameter.start - parameter.step;
    double high = parameter.start + parameter.step;
    for (const match::Tuner::Waypoint& point : course) {
        low = std::min(low, point.values[index]);
        high = std::max(high, point.values[index]);
    }
    const double games = 2 * static_cast<double>(course.back().pairs);
    const plot::Axes axes{.x = {0, games, corner.x + 70, corner.x + kCourseWidth - 30},
                          .y = {low, high, corner.y + kCourseHeight - 40, corner.y + 45}};
    svg.text({corner.x + 70, corner.y + 28},
             fmt::format("{}: {} to {}", parameter.name, parameter.text_of(parameter.start),
                         parameter.text_of(course.back().values[index])),
             {.colour = "#111", .size = 14, .bold = true});
    axes.draw_grid(svg, std::clamp(2 - static_cast<int>(std::ceil(std::log10(high - low))), 0, 8));
    axes.label_x(svg, 0, "0");
    axes.label_x(svg, games, fmt::format("{} games", games));
    svg.line({axes.at(0, parameter.start), axes.at(games, parameter.start)}, "#66717e");
    const auto point_of = [&](const match::Tuner::Waypoint& point) {
        return axes.at(2 * static_cast<double>(point.pairs), point.values[index]);
    };
    svg.line(mapped(course, point_of), "#b5342a", 2);
}

}  // namespace

std::string tuning_chart(const match::Tuner& tuner) {
    const std::vector<match::Parameter>& parameters = tuner.parameters();
    const std::vector<match::Tuner::Waypoint> course = tuner.course();
    const std::size_t columns = std::min<std::size_t>(parameters.size(), 3);
    plot::Svg svg;
    plot::Point corner;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const std::size_t row = index / columns;
        corner = {kCourseWidth * static_cast<double>(index % columns),
                  kCourseHeight * static_cast<double>(row)};
        draw_course(svg, corner, parameters[index], index, course);
    }
    return svg.document(kCourseWidth * static_cast<double>(columns), corner.y + kCourseHeight,
                        "The course of each parameter");
}

}  // namespace chuhe::cli
