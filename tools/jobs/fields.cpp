#include "tools/jobs/fields.h"

#include <utility>

namespace chuhe::jobs {
namespace {

constexpr std::string_view kSpecialBytes = "\t\n\r\\";
constexpr std::string_view kEscapeLetters = "tnr\\";

}  // namespace

std::string join_fields(const std::vector<std::string>& fields) {
    std::string line;
    for (const std::string& field : fields) {
        if (&field != fields.data()) {
            line += '\t';
        }
        for (const char byte : field) {
            if (const std::size_t at = kSpecialBytes.find(byte); at != std::string_view::npos) {
                line += {'\\', kEscapeLetters[at]};
            } else {
                line += byte;
            }
        }
    }
    return line;
}

std::vector<std::string> split_fields(std::string_view line) {
    std::vector<std::string> fields(1);
    bool escaped = false;
    for (const char byte : line) {
        if (std::exchange(escaped, false)) {
            const std::size_t at = kEscapeLetters.find(byte);
            fields.back() += at != std::string_view::npos ? kSpecialBytes[at] : byte;
        } else if (byte == '\\') {
            escaped = true;
        } else if (byte == '\t') {
            fields.emplace_back();
        } else if (byte != '\r') {  // A copy made on Windows may have gained these.
            fields.back() += byte;
        }
    }
    return fields;
}

}  // namespace chuhe::jobs
