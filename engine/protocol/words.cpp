#include "engine/protocol/words.h"

namespace chuhe::protocol {

bool Words::accept(std::string_view word) {
    if (empty() || peek() != word) {
        return false;
    }
    ++next_;
    return true;
}

std::string_view Words::take_until(std::string_view end) {
    std::string_view text;
    while (!empty() && !accept(end)) {
        const std::string_view word = take();
        text = text.empty() ? word : std::string_view{text.begin(), word.end()};
    }
    return text;
}

}  // namespace chuhe::protocol
