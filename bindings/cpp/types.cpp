#include "chuhe/types.h"

#include <optional>

#include "bindings/cpp/bridge.h"
#include "engine/engine.h"
#include "support/text.h"

namespace chuhe::v1 {

std::string_view version() {
    return chuhe::version();
}

Move Move::parse(std::string_view text) {
    const std::optional<chuhe::Move> move = chuhe::Move::parse(text);
    if (!move) {
        throw InputError{in_quotes(text) +
                         " is not a move like h2e2, with files a-i and ranks 0-9"};
    }
    return detail::to_public(*move);
}

std::string Move::text() const {
    return detail::to_inner(*this).text();
}

}  // namespace chuhe::v1
