// Charts as SVG. Nothing here knows the game. Colours are those of CSS, such as "#c0392b".
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chuhe::plot {

/// In pixels from the top left corner.
struct Point {
    double x = 0;
    double y = 0;
};

struct TextStyle {
    /// Which part of the baseline lies on the point: "start", "middle" or "end".
    std::string_view anchor = "start";
    std::string_view colour = "#444";
    int size = 12;
    bool bold = false;
};

/// Each shape covers the earlier ones. Text may hold any bytes.
class Svg {
public:
    void text(Point at, std::string_view words, const TextStyle& style = {});
    void line(const std::vector<Point>& points, std::string_view colour, double width = 1);
    void polygon(const std::vector<Point>& points, std::string_view colour);
    void rectangle(Point corner, Point opposite, std::string_view colour);
    /// A "transparent" dot still shows its tooltip.
    void dot(Point at, double radius, std::string_view colour, std::string_view tooltip);

    [[nodiscard]] std::string document(double width, double height, std::string_view title) const;

private:
    std::string shapes_;
};

/// Lays the values from `low` to `high` over the pixels from `start` to `end`.
struct Scale {
    double low = 0;
    double high = 1;
    double start = 0;
    double end = 0;

    [[nodiscard]] double operator()(double value) const {
        return high == low ? start : start + ((end - start) * (value - low) / (high - low));
    }
};

/// The frame of a chart. A bar is the rectangle between two of its points.
struct Axes {
    Scale x;
    Scale y;

    [[nodiscard]] Point at(double across, double up) const { return {x(across), y(up)}; }
    /// Rules five level lines, from the lowest value to the highest, and labels them on the left.
    void draw_grid(Svg& svg, int decimals, std::string_view unit = "") const;
    void label_x(Svg& svg, double across, std::string_view words) const;
};

}  // namespace chuhe::plot
