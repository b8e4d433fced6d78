#include "tools/train/loss_chart.h"

#include <algorithm>

#include "records/plot/plot.h"

namespace chuhe::train {

std::string draw_losses(std::span<const EpochLoss> losses) {
    plot::Axes axes{.x = {1, static_cast<double>(losses.size()), 70, 600},
                    .y = {losses[0].training, losses[0].training, 320, 40}};
    for (const EpochLoss& loss : losses) {
        axes.y.low = std::min({axes.y.low, loss.training, loss.validation});
        axes.y.high = std::max({axes.y.high, loss.training, loss.validation});
    }
    plot::Svg svg;
    axes.draw_grid(svg, 5);
    axes.label_x(svg, 1, "epoch 1");
    axes.label_x(svg, axes.x.high, "epoch " + std::to_string(losses.size()));
    const auto curve = [&](double EpochLoss::* which, const char* name, const char* colour,
                           double x) {
        std::vector<plot::Point> points;
        for (const EpochLoss& loss : losses) {
            points.push_back(axes.at(static_cast<double>(points.size() + 1), loss.*which));
        }
        svg.line(points, colour, 2);
        svg.text({x, 24}, name, {.anchor = "end", .colour = colour});
    };
    curve(&EpochLoss::training, "training loss", "#2166ac", 490);
    curve(&EpochLoss::validation, "validation loss", "#b2182b", 600);
    return svg.document(640, 360, "Loss by epoch");
}

}  // namespace chuhe::train
