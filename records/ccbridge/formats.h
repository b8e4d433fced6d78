// The reader of each of CCBridge's formats, and the codes and fields that they share.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "records/game_source.h"
#include "records/raw_game.h"

namespace chuhe::ccbridge {

inline constexpr std::string_view kCbrSignature{"CCBridge Record\0", 16};
inline constexpr std::string_view kCblSignature{"CCBridgeLibrary\0", 16};
inline constexpr std::string_view kOlderCblSignature{"CCBridge\x15\0\0\0", 12};
inline constexpr std::string_view kCbfRoot = "ChineseChessRecord";

/// These throw InputError for a code that has no meaning.
void set_result(RawGame& record, std::uint32_t code);
void set_kind(RawGame& record, std::uint32_t code);
void set_move_number(RawGame& record, std::uint32_t number);

/// Replays a record, and names it by its title if it is bad.
[[nodiscard]] Reading titled_reading_of(RawGame record);

/// A whole CBR, whether it is a file or lies in a library.
[[nodiscard]] Reading read_cbr(std::string_view bytes);

/// The index is read once for each `batch` of records, and so never held whole.
[[nodiscard]] GameSource cbl_source(ByteStream bytes, std::size_t batch = std::size_t{1} << 16);
[[nodiscard]] GameSource older_cbl_source(ByteStream bytes, EncodingChoice encoding);

/// A text about the game: an element of CBF, and a field of CBR.
struct TagField {
    std::string_view tag;
    std::string_view element;
    /// In versions 1 and 2. Zero where a version lacks the field.
    std::array<std::size_t, 2> offsets;
    std::size_t size;
};

inline constexpr std::array<TagField, 27> kTagFields{{
    {"Title", "Name", {52, 180}, 128},
    {"Category", "URL", {180, 308}, 256},
    {"Source", "From", {436, 564}, 64},
    {"Class", "ContestType", {500, 628}, 64},
    {"Event", "Contest", {564, 692}, 64},
    {"Round", "Round", {628, 756}, 64},
    {"Group", "Group", {692, 820}, 32},
    {"Table", "Table", {724, 852}, 32},
    {"Date", "Date", {756, 884}, 64},
    {"Site", "Site", {820, 948}, 64},
    {"TimeControl", "TimeRule", {884, 1012}, 64},
    {"Red", "Red", {948, 1076}, 64},
    {"RedTeam", "RedTeam", {1012, 1140}, 64},
    {"RedTime", "RedTime", {1076, 1204}, 64},
    {"RedElo", "RedRating", {1140, 1268}, 32},
    {"Black", "Black", {1172, 1300}, 64},
    {"BlackTeam", "BlackTeam", {1236, 1364}, 64},
    {"BlackTime", "BlackTime", {1300, 1428}, 64},
    {"BlackElo", "BlackRating", {1364, 1492}, 32},
    {"Arbiter", "Referee", {0, 1524}, 64},
    {"Recorder", "Recorder", {0, 1588}, 64},
    {"Annotator", "Commentator", {1396, 1652}, 64},
    {"AnnotatorContact", "CommentatorURL", {1460, 1716}, 64},
    {"Author", "Creator", {1524, 1780}, 64},
    {"AuthorContact", "CreatorURL", {1588, 1844}, 64},
    {"GameType", "RecordKind", {1788, 2044}, 32},
    {"Termination", "ResultType", {1824, 2080}, 32},
}};

}  // namespace chuhe::ccbridge
