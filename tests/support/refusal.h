#pragma once

#include <gmock/gmock.h>

#include <string>

#include "bitboard/error.h"

namespace chuhe::test {

/// Matches a function that throws an InputError which mentions `cause`.
inline auto refuses_with(const std::string& cause) {
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(cause));
}

}  // namespace chuhe::test
