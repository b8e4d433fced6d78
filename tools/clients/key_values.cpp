#include "tools/clients/key_values.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "support/refuse.h"

namespace chuhe::clients {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

/// Where the quote that `text` starts with ends: at the same mark before a blank or the end.
std::size_t closing_quote(std::string_view text) {
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] == text[0] &&
            (at + 1 == text.size() || kBlanks.find(text[at + 1]) != std::string_view::npos)) {
            return at;
        }
    }
    throw InputError{fmt::format("the quote in {} is never closed", in_quotes(text))};
}

bool starts_with_quote(std::string_view text) {
    return text.starts_with('"') || text.starts_with('\'');
}

}  // namespace

std::vector<std::string> split_quoted(std::string_view text) {
    std::vector<std::string> words;
    for (;;) {
        text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
        if (text.empty()) {
            return words;
        }
        const std::string_view word = text.substr(0, text.find_first_of(kBlanks));
        const std::size_t equals = word.find('=');
        const std::size_t open =
            starts_with_quote(word) || equals == std::string_view::npos ? 0 : equals + 1;
        if (starts_with_quote(word.substr(open))) {
            const std::size_t length = closing_quote(text.substr(open));
            words.emplace_back(word.substr(0, open)).append(text.substr(open + 1, length - 1));
            text.remove_prefix(open + length + 1);
        } else {
            words.emplace_back(word);
            text.remove_prefix(word.size());
        }
    }
}

void read_key_values(std::string_view text, const Keys& keys) {
    constexpr std::string_view kOptionLead = "option.";
    std::vector<std::string> items;
    for (std::string& word : split_quoted(text)) {
        const bool is_option = word.starts_with(kOptionLead);
        const bool continues =
            !items.empty() && !is_option &&
            (word.find('=') == std::string::npos || (items.back().starts_with(kOptionLead) &&
                                                     items.back().find('=') == std::string::npos));
        if (continues) {
            items.back() += ' ' + word;
        } else {
            items.push_back(std::move(word));
        }
    }
    for (const std::string& item : items) {
        const std::size_t equals = item.find('=');
        const std::string key = item.substr(0, equals);
        const bool is_option = key.starts_with(kOptionLead);
        const auto known = keys.find(is_option ? kOptionKey : key);
        if (known == keys.end() || equals == std::string::npos) {
            throw InputError{fmt::format("expected key=value, not {}; the keys are {}",
                                         in_quotes(item), fmt::join(std::views::keys(keys), ", "))};
        }
        const std::string value = item.substr(is_option ? kOptionLead.size() : equals + 1);
        naming_errors(key, [&] { known->second(value); });
    }
}

Milliseconds read_seconds(std::string_view text, bool may_be_zero) {
    constexpr double kShortest = 0.001;
    const double seconds = read_real(text, may_be_zero ? 0 : kShortest, 1'000'000);
    if (seconds > 0 && seconds < kShortest) {
        throw InputError{fmt::format("{} is less than a millisecond", in_quotes(text))};
    }
    return Milliseconds{std::llround(seconds * 1000)};
}

std::string seconds_text(Milliseconds time) {
    return fmt::format("{}", static_cast<double>(time.count()) / 1000);
}

}  // namespace chuhe::clients
