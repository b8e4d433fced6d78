#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <utility>

#include "tools/cli/console.h"

namespace chuhe::cli {

/// Keeps keys in the order in which they were added.
using Json = nlohmann::ordered_json;

template <class T>
[[nodiscard]] Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

/// On one line. Invalid UTF-8 becomes U+FFFD.
[[nodiscard]] inline std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

inline void print_json(const Json& document) {
    show("{}\n", json_text(document));
}

/// Prints a document that starts with a list, item by item, so that its memory does not grow.
class JsonList {
public:
    explicit JsonList(std::string_view key) : opening_{fmt::format("{{\"{}\":[", key)} {}

    [[nodiscard]] bool is_begun() const { return is_begun_; }

    void add(const Json& item) {
        show("{}\n{}", std::exchange(is_begun_, true) ? "," : opening_, json_text(item));
    }

    /// `rest` has the document's other keys, and at least one.
    void finish(const Json& rest) const {
        show("{}\n],{}\n", is_begun_ ? "" : opening_, json_text(rest).substr(1));
    }

private:
    std::string opening_;
    bool is_begun_ = false;
};

}  // namespace chuhe::cli
