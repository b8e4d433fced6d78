// Files that may well hold games, but in a format that is not read. They deserve to be named.
#include <fmt/format.h>

#include <array>

#include "records/game_source.h"
#include "support/text.h"

namespace chuhe {
namespace {

struct UnreadFormat {
    /// A signature, or for a format that has none, an extension.
    std::string_view mark;
    std::string_view name;
    std::string_view advice;
};

constexpr std::string_view kUnpackIt = "; unpack it first";
constexpr std::string_view kSaveItAsText = "; save it as plain text first";
constexpr std::string_view kSaveItAsPgn = "; save it as PGN or XQF first";

constexpr auto kUnreadFormats = std::to_array<UnreadFormat>({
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
    {".che", "a CHE record (QQ)", kSaveItAsPgn},
    {".mxq", "an MXQ record (弈天)", kSaveItAsPgn},
    {".ccm", "a CCM record (中国游戏中心)", kSaveItAsPgn},
    {".chn", "a CHN record (联众)", kSaveItAsPgn},
    {".pfc", "a PFC record (鹏飞)", kSaveItAsPgn},
});

}  // namespace

std::optional<Reading> refusal_of_format(std::string_view bytes, std::string_view extension) {
    for (const auto& [mark, name, advice] : kUnreadFormats) {
        if (mark[0] == '.' ? equals_ignoring_case(extension, mark) : bytes.starts_with(mark)) {
            return Reading{
                .error = fmt::format("it is {}, from which no games are read{}", name, advice),
                .found_nothing = true,
                .is_unread_format = true};
        }
    }
    return std::nullopt;
}

}  // namespace chuhe
