// The rules of adjudication, in fastchess's words. Both readers throw InputError.
#pragma once

#include <string_view>

#include "engine/play/adjudication.h"

namespace chuhe::match {

/// Such as "movecount=3 score=600 twosided=true".
[[nodiscard]] ResignRule read_resign_rule(std::string_view text);
/// Such as "movenumber=40 movecount=8 score=10".
[[nodiscard]] DrawRule read_draw_rule(std::string_view text);

}  // namespace chuhe::match
