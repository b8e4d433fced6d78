// Part of <chuhe/chuhe.h>, and the one class that the public library shares with the engine.
#pragma once

#include <stdexcept>

namespace chuhe {

/// Outside input was refused, and nothing was changed. The message names the cause and is fit to
/// show to a person.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace chuhe
