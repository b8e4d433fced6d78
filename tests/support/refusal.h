#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "support/error.h"

namespace chuhe::test {

/// Matches a function that throws an InputError which mentions `cause`.
inline auto refuses_with(std::string_view cause) {
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(std::string{cause}));
}

}  // namespace chuhe::test
