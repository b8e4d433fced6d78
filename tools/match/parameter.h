// The options that `tune` varies. Every failure throws InputError.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/clients/listed_option.h"

namespace chuhe::match {

struct Parameter {
    std::string name;
    bool is_whole = true;
    double start = 0;
    double min = 0;
    double max = 0;
    /// How far it is tried to each side at the end of the run: OpenBench's c_end.
    double step = 0;
    /// The share of that step which one more win than losses moves it: OpenBench's r_end. Without
    /// one, it is chosen by the length of the run.
    std::optional<double> rate{};

    /// As the engine is told it.
    [[nodiscard]] std::string text_of(double value) const;
};

/// A parameter as the user gave it. The engine's own list of options fills the gaps.
struct ParameterWish {
    std::string name{};
    std::optional<bool> is_whole{};
    std::optional<double> start{};
    std::optional<double> min{};
    std::optional<double> max{};
    std::optional<double> step{};
    std::optional<double> rate{};

    /// Reads "name=N start=S min=A max=B step=C rate=R type=int".
    [[nodiscard]] static ParameterWish parse(std::string_view words);
    /// Reads a file of such lines, or of OpenBench's: "name, int, start, min, max, c_end, r_end".
    [[nodiscard]] static std::vector<ParameterWish> read(const std::filesystem::path& path);

    [[nodiscard]] Parameter for_engine(std::span<const clients::ListedOption> options) const;
};

}  // namespace chuhe::match
