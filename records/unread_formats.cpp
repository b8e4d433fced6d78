#include "records/unread_formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/text.h"

namespace chuhe {
namespace {

struct UnreadFormat {
    /// A signature, or an extension.
    std::string_view mark;
    std::string_view name;
    std::string_view advice;
};

constexpr std::string_view kUnpackIt = "; unpack it first";
constexpr std::string_view kSaveItAsText = "; save it as plain text first";
constexpr std::string_view kSaveItAsPgn = "; save it as PGN or XQF first";

constexpr std::array<UnreadFormat, 10> kUnreadSignatures{{
    {"PK\x03\x04", "a ZIP archive or an office document", "; unpack it or save it as plain text"},
    {"Rar!\x1A\x07", "a RAR archive", kUnpackIt},
    {"7z\xBC\xAF\x27\x1C", "a 7-Zip archive", kUnpackIt},
    {"\x1F\x8B\x08", "a gzip file", kUnpackIt},
    {"BZh91AY&SY", "a bzip2 file", kUnpackIt},
    {"\xFD\x37zXZ", "an xz file", kUnpackIt},
    {"\x28\xB5\x2F\xFD", "a Zstandard file", kUnpackIt},
    {"%PDF-", "a PDF document", kSaveItAsText},
    {"\xD0\xCF\x11\xE0\xA1\xB1", "an office document", kSaveItAsText},
    {"SQLite format 3", "an SQLite database, such as an opening book", ""},
}};

constexpr std::array<UnreadFormat, 5> kUnreadExtensions{{
    {".che", "a CHE record (QQ)", kSaveItAsPgn},
    {".mxq", "an MXQ record (弈天)", kSaveItAsPgn},
    {".ccm", "a CCM record (中国游戏中心)", kSaveItAsPgn},
    {".chn", "a CHN record (联众)", kSaveItAsPgn},
    {".pfc", "a PFC record (鹏飞)", kSaveItAsPgn},
}};

std::string refusal_of(const UnreadFormat& format) {
    return fmt::format("it is {}, from which no games are read{}", format.name, format.advice);
}

}  // namespace

std::optional<std::string> unread_format_of_bytes(std::string_view bytes) {
    for (const UnreadFormat& format : kUnreadSignatures) {
        if (bytes.starts_with(format.mark)) {
            return refusal_of(format);
        }
    }
    return std::nullopt;
}

std::optional<std::string> unread_format_of_name(std::string_view name) {
    const std::string_view extension = name.substr(std::min(name.rfind('.'), name.size()));
    for (const UnreadFormat& format : kUnreadExtensions) {
        if (equals_ignoring_case(extension, format.mark)) {
            return refusal_of(format);
        }
    }
    return std::nullopt;
}

}  // namespace chuhe
