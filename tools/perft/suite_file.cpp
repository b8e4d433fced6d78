#include "tools/perft/suite_file.h"

#include <fmt/format.h>

#include <string_view>

#include "engine/records/positions/position_list.h"
#include "support/error.h"
#include "support/text.h"

namespace chuhe::deep_perft {
namespace {

bool names_a_depth(std::string_view name) {
    return name.size() > 1 && (name[0] == 'D' || name[0] == 'd') && name[1] >= '0' &&
           name[1] <= '9';
}

void read_count(const Operation& operation, boards::PerftCase& subject) {
    const std::optional<int> depth = parse_integer<int>(std::string_view{operation.name}.substr(1));
    const std::optional<std::uint64_t> count = parse_integer<std::uint64_t>(operation.value);
    if (!depth || !count) {
        throw InputError{fmt::format(
            "{}: expected a depth and a count in plain digits that fits 64 bits, as in 'D2 1920', "
            "not {}",
            subject.origin, in_quotes(operation.name + ' ' + operation.value))};
    }
    if (subject.counts.emplace(*depth, *count).first->second != *count) {
        throw InputError{fmt::format("{}: depth {} has two counts", subject.origin, *depth)};
    }
}

}  // namespace

std::vector<boards::PerftCase> read_suite(const std::filesystem::path& path) {
    std::vector<boards::PerftCase> suite;
    for (const ListedPosition& listed : read_positions(path)) {
        suite.push_back({.position = listed.game.position(),
                         .counts = {},
                         .origin = fmt::format("{}:{}", path.string(), listed.line)});
        for (const Operation& operation : listed.operations) {
            if (names_a_depth(operation.name)) {
                read_count(operation, suite.back());
            }
        }
    }
    return suite;
}

std::vector<Game> games_of(const std::vector<boards::PerftCase>& suite) {
    std::vector<Game> games;
    games.reserve(suite.size());
    for (const boards::PerftCase& subject : suite) {
        games.emplace_back(subject.position);
    }
    return games;
}

}  // namespace chuhe::deep_perft
