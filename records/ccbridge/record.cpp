#include "records/ccbridge/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.h"

namespace chuhe::ccbridge {
namespace {

Reading titled_reading_of(RawGame record) {
    const auto tag = std::ranges::find(record.tags, "Title", &Tag::name);
    const std::string title = tag == record.tags.end() ? "" : tag->value;
    const Colour side = record.start ? record.start->side_to_move : Colour::Red;
    const bool has_moves = !record.steps.empty();
    Reading reading = reading_of(std::move(record));
    if (has_moves && reading.game && reading.game->start().side_to_move() != side) {
        reading.warnings.emplace_back(
            "the first move is not by the side that the record names; the move is trusted");
    }
    // A title finds a game in a library more surely than its number does.
    if (!reading.is_good() && !title.empty()) {
        reading.error.insert(0, in_quotes(title) + ": ");
    }
    return reading;
}

}  // namespace

void set_result(RawGame& record, std::uint32_t code) {
    constexpr std::array kResults{Result::Ongoing, Result::RedWins, Result::BlackWins, Result::Draw,
                                  Result::Ongoing};
    if (code < kResults.size()) {
        record.result = kResults[code];
    } else {
        record.warnings.push_back(
            fmt::format("the result's code {} is not known, and is left out", code));
    }
}

void set_kind(RawGame& record, std::uint32_t code) {
    constexpr std::array<std::string_view, 5> kKinds{"", "played game", "composed game",
                                                     "played ending", "composed ending"};
    record.add_tag("Type", code < kKinds.size() ? std::string{kKinds[code]} : std::to_string(code));
}

void set_move_number(RawGame& record, std::uint32_t number) {
    constexpr std::uint32_t kLargest = 0xFFFF;
    if (number > kLargest) {
        record.warnings.push_back(fmt::format("the first move's number {} is read as 1", number));
    } else {
        record.counters.move_number = std::max(static_cast<int>(number), 1);
    }
}

std::optional<Square> square_at(std::uint32_t column, std::uint32_t row) {
    if (std::cmp_greater_equal(column, kFiles) || std::cmp_greater_equal(row, kRanks)) {
        return std::nullopt;
    }
    return Square{static_cast<int>(column), kRanks - 1 - static_cast<int>(row)};
}

GameSource games_of(RecordSource records) {
    return without_pages([records = std::move(records), is_first = true]() mutable {
        std::optional<RawGame> record = records();
        if (std::exchange(is_first, false) && !record) {
            return std::optional{
                Reading{.error = "the library holds no games", .found_nothing = true}};
        }
        return record ? std::optional{titled_reading_of(std::move(*record))} : std::nullopt;
    });
}

}  // namespace chuhe::ccbridge
