#include "records/plot/plot.h"

#include <fmt/format.h>

#include "support/utf8.h"

namespace chuhe::plot {
namespace {

/// XML forbids control characters and two non-characters even as references.
std::string xml_text(std::string_view bytes) {
    std::string result;
    while (!bytes.empty()) {
        const auto [code, length] = first_character(bytes);
        bytes.remove_prefix(length);
        if (code == '<' || code == '>' || code == '&') {
            result += fmt::format("&#{};", static_cast<int>(code));
        } else {
            const bool forbidden = code < ' ' || code == 0xFFFE || code == 0xFFFF;
            append_utf8(result, forbidden ? U' ' : code);
        }
    }
    return result;
}

std::string point_list(const std::vector<Point>& points) {
    std::string list;
    for (const Point point : points) {
        list += fmt::format("{}{:.1f},{:.1f}", list.empty() ? "" : " ", point.x, point.y);
    }
    return list;
}

}  // namespace

void Svg::text(Point at, std::string_view words, const TextStyle& style) {
    shapes_ += fmt::format(
        "<text x='{:.1f}' y='{:.1f}' text-anchor='{}' fill='{}' font-size='{}'{}>{}</text>\n", at.x,
        at.y, style.anchor, style.colour, style.size, style.bold ? " font-weight='bold'" : "",
        xml_text(words));
}

void Svg::line(const std::vector<Point>& points, std::string_view colour, double width) {
    shapes_ += fmt::format("<polyline points='{}' fill='none' stroke='{}' stroke-width='{}'/>\n",
                           point_list(points), colour, width);
}

void Svg::polygon(const std::vector<Point>& points, std::string_view colour) {
    shapes_ += fmt::format("<polygon points='{}' fill='{}'/>\n", point_list(points), colour);
}

void Svg::rectangle(Point corner, Point opposite, std::string_view colour) {
    polygon({corner, {opposite.x, corner.y}, opposite, {corner.x, opposite.y}}, colour);
}

void Svg::dot(Point at, double radius, std::string_view colour, std::string_view tooltip) {
    shapes_ +=
        fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}' fill='{}'><title>{}</title></circle>\n",
                    at.x, at.y, radius, colour, xml_text(tooltip));
}

std::string Svg::document(double width, double height, std::string_view title) const {
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "font-family='sans-serif' stroke-linejoin='round' role='img'>\n<title>{2}</title>\n"
        "<rect width='100%' height='100%' fill='#fff'/>\n{3}</svg>\n",
        width, height, xml_text(title), shapes_);
}

void Axes::draw_grid(Svg& svg, int decimals, std::string_view unit) const {
    for (int quarter = 0; quarter <= 4; ++quarter) {
        const double value = y.low + ((y.high - y.low) * quarter / 4);
        svg.line({{x.start, y(value)}, {x.end, y(value)}}, "#ddd");
        svg.text({x.start - 8, y(value) + 4}, fmt::format("{:.{}f}{}", value, decimals, unit),
                 {.anchor = "end"});
    }
}

void Axes::label_x(Svg& svg, double across, std::string_view words) const {
    svg.text({x(across), y.start + 20}, words, {.anchor = "middle"});
}

}  // namespace chuhe::plot
