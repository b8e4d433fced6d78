#pragma once

#include <string>

#include "support/error.h"

namespace chuhe {

/// Returns `action()`. An InputError from it has `place` put first, as in "--tc: ...".
decltype(auto) naming_errors(const std::string& place, const auto& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError{place + ": " + error.what()};
    }
}

}  // namespace chuhe
