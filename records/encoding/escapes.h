// PGN and DhtmlXQ cannot quote their own delimiters. Both get HTML's numeric references, such as
// "&#125;" for a closing brace: other programs pass them through, and they can be undone exactly.
#pragma once

#include <string>
#include <string_view>

namespace chuhe {

/// Such as "&#125;".
[[nodiscard]] std::string character_reference(char32_t code);

/// Whether the character that `rest` starts with needs escaping, given what came `before`.
using EscapeRule = bool (*)(std::string_view before, std::string_view rest);

/// Escapes what `rule` asks for, control characters but for tab and line feed, and any "&#".
[[nodiscard]] std::string escaped(std::string_view text, EscapeRule rule);

/// Undoes escaped().
[[nodiscard]] std::string unescaped(std::string_view text);

}  // namespace chuhe
