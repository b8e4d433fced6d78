// DhtmlXQ, the text of the viewer on dpxq.com and on many forums: fields such as
// [DhtmlXQ_movelist]7747[/DhtmlXQ_movelist] inside a [DhtmlXQ] block. A point is two digits, its
// file and then its rank counted from Black's side.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "records/game_source.h"
#include "records/writer.h"

namespace chuhe {

/// Where the first "[DhtmlXQ" or "[/DhtmlXQ" of `text` is, in any letter case, or npos.
[[nodiscard]] std::size_t find_dhtmlxq_marker(std::string_view text);

/// One game for each block. `in_page` tells that the text around them is HTML.
[[nodiscard]] GameSource dhtmlxq_source(TextStream& text, bool in_page);

/// One line. The value is not escaped.
[[nodiscard]] std::string dhtmlxq_field(std::string_view name, std::string_view value);

/// As UTF-8.
[[nodiscard]] WrittenGame write_dhtmlxq(const GameTree& game);

struct DhtmlXqField {
    std::string_view name;
    std::string_view tag;
};

inline constexpr std::array<DhtmlXqField, 25> kDhtmlXqFields{{
    {"title", "Title"},
    {"event", "Event"},
    {"class", "Class"},
    {"group", "Group"},
    {"date", "Date"},
    {"place", "Site"},
    {"round", "Round"},
    {"table", "Table"},
    {"red", "Red"},
    {"redteam", "RedTeam"},
    {"redrating", "RedElo"},
    {"redtime", "RedTime"},
    {"black", "Black"},
    {"blackteam", "BlackTeam"},
    {"blackrating", "BlackElo"},
    {"blacktime", "BlackTime"},
    {"open", "Opening"},
    {"type", "Type"},
    {"gametype", "GameType"},
    {"timerule", "TimeControl"},
    {"endtype", "Termination"},
    {"judge", "Arbiter"},
    {"record", "Recorder"},
    {"remark", "Annotator"},
    {"author", "Author"},
}};

}  // namespace chuhe
