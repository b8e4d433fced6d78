#pragma once

#include <stdexcept>

namespace chuhe {

/// Outside input was refused. The message names the cause and is fit to show to a person.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace chuhe
