#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "support/values.h"

namespace chuhe::protocol {

/// The words of one line, taken from left to right. The line must outlive it.
class Words {
public:
    explicit Words(std::string_view line) : words_{split_words(line)} {}

    [[nodiscard]] bool empty() const { return next_ == words_.size(); }
    /// The next word, or an empty one at the end.
    [[nodiscard]] std::string_view peek() const { return empty() ? "" : words_[next_]; }
    std::string_view take() { return empty() ? "" : words_[next_++]; }
    /// Takes the next word if it is `word`.
    bool accept(std::string_view word) { return peek() == word && !take().empty(); }

    /// Takes the text up to the word `end`, with its inner blanks, and then `end` itself.
    std::string_view take_until(std::string_view end) {
        std::string_view text;
        while (!empty() && !accept(end)) {
            const std::string_view word = take();
            text = text.empty() ? word : std::string_view{text.begin(), word.end()};
        }
        return text;
    }
    std::string_view take_rest() { return take_until(""); }

private:
    std::vector<std::string_view> words_;
    std::size_t next_ = 0;
};

}  // namespace chuhe::protocol
