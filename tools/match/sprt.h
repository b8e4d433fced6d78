#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tools/match/elo.h"

namespace chuhe::match {

/// The generalized sequential probability ratio test: is the first engine `elo0` stronger than the
/// second (H0), or `elo1` (H1)?
struct Sprt {
    enum class Model : std::uint8_t { Normalized, Logistic };
    enum class Decision : std::uint8_t { Open, H0, H1 };

    double elo0 = 0;
    double elo1 = 5;
    /// The chances of wrongly accepting H1, and H0.
    double alpha = 0.05;
    double beta = 0.05;
    Model model = Model::Normalized;

    /// Reads "elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized". Throws InputError.
    [[nodiscard]] static Sprt parse(std::string_view text);
    [[nodiscard]] std::string text() const;

    /// The log-likelihood ratio of H1 to H0. Always finite.
    [[nodiscard]] double llr(const Pentanomial& pairs) const;
    [[nodiscard]] double lower_bound() const;
    [[nodiscard]] double upper_bound() const;
    [[nodiscard]] Decision decide(const Pentanomial& pairs) const;
};

/// "normalized" or "logistic".
[[nodiscard]] std::string_view name_of(Sprt::Model model);

}  // namespace chuhe::match
