#include "tools/cli/commands/commands.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <thread>
#include <utility>

#include "support/path.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe::cli {
namespace fastchess {
namespace {

using Words = std::span<const std::string>;

using Entry = std::pair<std::string_view, std::string_view>;

/// The flags that have a twin of ours. Their words become its one argument.
constexpr auto kTwins = std::to_array<Entry>({{"-engine", "--engine"},
                                              {"-each", "--each"},
                                              {"-rounds", "--rounds"},
                                              {"-concurrency", "--concurrency"},
                                              {"-tournament", "--tournament"},
                                              {"-openings", "--openings"},
                                              {"-srand", "--seed"},
                                              {"-sprt", "--sprt"},
                                              {"-draw", "--draw"},
                                              {"-resign", "--resign"},
                                              {"-maxmoves", "--maxmoves"},
                                              {"-ratinginterval", "--rating-interval"},
                                              {"-strict", "--strict"},
                                              {"-pgnout", "--pgn"},
                                              {"-log", "--log"}});

constexpr std::string_view kTimeout = "is -each timeout=SECONDS here";
constexpr std::string_view kAlwaysPairs =
    "has no equivalent: each opening is played with both colours";
/// The flags that are refused, with what to do instead.
constexpr auto kAdvice = std::to_array<Entry>(
    {{"-config", "is --out DIR --resume here, with the rest of the command as before"},
     {"-autosaveinterval", "is --out DIR here, which keeps every game as it ends"},
     {"-output", "has no equivalent; --json is the output for scripts"},
     {"-epdout", "is --pgn FILE here, and then `chuhe convert FILE --to fen`"},
     {"-use-affinity", "has no equivalent; start the match under taskset"},
     {"-variant", "is not needed, for every game is Xiangqi"},
     {"-noswap", kAlwaysPairs},
     {"-reverse", kAlwaysPairs},
     {"-startup-ms", kTimeout},
     {"-ucinewgame-ms", kTimeout},
     {"-ping-ms", kTimeout}});

/// These ask for what is always done, and these for what never is.
constexpr std::string_view kNeedless =
    "-games -repeat -recover -report -scoreinterval -force-concurrency";
constexpr std::string_view kUnmatched =
    "-quick -seeds -event -site -wait -tb -crc32 -check-mate-pvs -show-latency";

/// Empty if the flag is not in the table.
std::string entry_for(std::string_view flag, std::span<const Entry> table) {
    const auto found = std::ranges::find(table, flag, &Entry::first);
    return std::string{found == table.end() ? "" : found->second};
}

bool is_among(std::string_view flag, std::string_view list) {
    return std::ranges::count(split_words(list), flag) > 0;
}

bool starts_flag(const std::string& word) {
    return word.size() > 1 && word[0] == '-' && (word[1] < '0' || word[1] > '9');
}

/// The shell has taken the words' quotes away, so a value gets new ones.
std::string joined(Words words) {
    std::string text;
    for (const std::string& word : words) {
        const std::size_t equals = word.find('=');
        const char quote = word.find("\" ") == std::string::npos ? '"' : '\'';
        text += text.empty() ? "" : " ";
        text += equals == std::string::npos
                    ? word
                    : word.substr(0, equals + 1) + quote + word.substr(equals + 1) + quote;
    }
    return text;
}

std::string file_in(std::string_view flag, Words words) {
    constexpr std::string_view kKey = "file=";
    const auto found = std::ranges::find_if(
        words, [kKey](const std::string& word) { return word.starts_with(kKey); });
    if (found == words.end()) {
        refuse("{} needs file=FILE; here it is {} FILE", flag, entry_for(flag, kTwins));
    }
    std::string file = found->substr(kKey.size());
    if (std::error_code ignored; std::filesystem::is_regular_file(utf8_path(file), ignored) &&
                                 std::ranges::count(words, "append=false") == 0) {
        refuse(
            "{} would add to {}, and Chuhe does not; name a new file, or replace it with {} FILE",
            flag, in_quotes(file), entry_for(flag, kTwins));
    }
    return file;
}

/// Our arguments for one flag and its words. Nothing if it is not one of fastchess's.
std::optional<std::vector<std::string>> translate(const std::string& flag, Words words) {
    const std::string value = joined(words);
    const std::string advice =
        is_among(flag, kUnmatched) ? "has no equivalent; leave it out" : entry_for(flag, kAdvice);
    if (!advice.empty()) {
        throw InputError{flag + ' ' + advice};
    }
    if (is_among(flag, "-games -repeat") && !words.empty() && value != "2") {
        refuse(
            "{} {}: a round always has 2 games; give --rounds N for N openings, or --games N for N "
            "games in all",
            flag, value);
    }
    if (const int spare = parse_integer<int>(value).value_or(1);
        flag == "-concurrency" && spare < 1) {
        const int games = static_cast<int>(std::thread::hardware_concurrency()) + spare;
        refuse(
            "-concurrency {} counts from the machine's threads in fastchess; here, give the number "
            "of games to play at once, such as -concurrency {}",
            value, std::max(games, 1));
    }
    const std::string twin = entry_for(flag, kTwins);
    if (twin.empty()) {
        return is_among(flag, kNeedless) ? std::optional{std::vector<std::string>{}} : std::nullopt;
    }
    if (is_among(flag, "-pgnout -log")) {
        return std::vector{twin, file_in(flag, words)};
    }
    return words.empty() ? std::vector{twin} : std::vector{twin, value};
}

}  // namespace
}  // namespace fastchess

std::vector<std::string> from_fastchess(std::vector<std::string> arguments) {
    if (!arguments.empty() &&
        (fastchess::is_among(arguments[0], "-config -quick") ||
         (fastchess::starts_flag(arguments[0]) && std::ranges::count(arguments, "-engine") > 0))) {
        arguments.insert(arguments.begin(), "match");
    }
    if (arguments.empty() || (arguments[0] != "match" && arguments[0] != "tune")) {
        return arguments;
    }
    std::vector<std::string> ours;
    for (auto word = arguments.cbegin(); word != arguments.cend();) {
        const auto end = std::find_if(word + 1, arguments.cend(), fastchess::starts_flag);
        std::ranges::copy(
            fastchess::translate(*word, {word + 1, end}).value_or(std::vector(word, end)),
            std::back_inserter(ours));
        word = end;
    }
    const auto has = [&ours](std::string_view flag) { return std::ranges::count(ours, flag) > 0; };
    if (arguments[0] == "match" && std::ranges::count(arguments, "-engine") > 0 &&
        !has("--rounds") && !has("--games") && !has("--sprt")) {
        ours.insert(ours.end(), {"--rounds", "2"});  // It is fastchess's default.
    }
    return ours;
}

}  // namespace chuhe::cli
