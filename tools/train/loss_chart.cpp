#include "tools/train/loss_chart.h"

#include <fmt/format.h>

#include <algorithm>

namespace chuhe::train {

std::string draw_losses(std::span<const EpochLoss> losses) {
    constexpr double kLeft = 70;
    constexpr double kRight = 620;
    constexpr double kTop = 40;
    constexpr double kBottom = 320;
    double least = losses[0].training;
    double most = least + 1e-6;
    for (const EpochLoss& loss : losses) {
        least = std::min({least, loss.training, loss.validation});
        most = std::max({most, loss.training, loss.validation});
    }
    const auto y_of = [&](double loss) {
        return kBottom - ((kBottom - kTop) * (loss - least) / (most - least));
    };

    std::string svg = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 360" )"
                      R"(font-family="sans-serif" font-size="12">)"
                      R"(<rect width="640" height="360" fill="white"/>)";
    const auto label = [&svg](double x, double y, std::string_view colour, std::string_view text) {
        svg += fmt::format(R"(<text x="{}" y="{:.1f}" text-anchor="end" fill="{}">{}</text>)", x, y,
                           colour, text);
    };
    for (int line = 0; line <= 4; ++line) {
        const double loss = least + ((most - least) * line / 4);
        svg += fmt::format(R"(<path d="M{} {:.1f}H{}" stroke="#ddd"/>)", kLeft, y_of(loss), kRight);
        label(kLeft - 6, y_of(loss) + 4, "#444", fmt::format("{:.5f}", loss));
    }
    const auto curve = [&](double EpochLoss::* which, std::string_view colour) {
        svg +=
            fmt::format(R"(<polyline fill="none" stroke="{}" stroke-width="2" points=")", colour);
        const double step =
            (kRight - kLeft) / std::max(static_cast<double>(losses.size() - 1), 1.0);
        for (std::size_t epoch = 0; epoch < losses.size(); ++epoch) {
            svg += fmt::format("{:.1f},{:.1f} ", kLeft + (step * static_cast<double>(epoch)),
                               y_of(losses[epoch].*which));
        }
        svg += R"("/>)";
    };
    curve(&EpochLoss::training, "#2166ac");
    curve(&EpochLoss::validation, "#b2182b");
    label(kRight - 100, 24, "#2166ac", "training loss");
    label(kRight, 24, "#b2182b", "validation loss");
    label(kLeft + 20, kBottom + 22, "#444", "epoch 1");
    label(kRight, kBottom + 22, "#444", fmt::format("epoch {}", losses.size()));
    return svg + "</svg>\n";
}

}  // namespace chuhe::train
