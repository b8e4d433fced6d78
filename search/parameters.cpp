#include "search/parameters.h"

#include <array>

namespace chuhe::param {

std::span<const Tunable> tunables() {
#ifdef CHUHE_TUNING
#define CHUHE_LIST_PARAMETER(name, value, least, most) Tunable{#name, #value, least, most, &name},
    static constexpr std::array kTunables{CHUHE_PARAMETERS(CHUHE_LIST_PARAMETER)};
    return kTunables;
#else
    return {};
#endif
}

}  // namespace chuhe::param
