#include "tools/cli/commands/fastchess.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <span>
#include <string_view>
#include <thread>

#include "support/error.h"
#include "support/path.h"
#include "support/text.h"

namespace chuhe::cli {
namespace fastchess {
namespace {

using Words = std::span<const std::string>;

enum class Treatment : std::uint8_t {
    /// Its words become one argument of ours.
    Rename,
    /// Of its words, the file becomes our argument.
    File,
    /// It counts the games of a round.
    Games,
    /// It asks for what is always done.
    Drop,
    Refuse
};

struct Flag {
    std::string_view name;
    Treatment treatment;
    /// Our flag, or for a refusal the advice.
    std::string_view ours{};
};

constexpr std::string_view kNone = "has no equivalent; leave it out";
constexpr std::string_view kTimeout = "is -each timeout=SECONDS here";
constexpr std::string_view kAlwaysPairs =
    "has no equivalent: each opening is played with both colours";

constexpr auto kFlags = std::to_array<Flag>({
    {"-engine", Treatment::Rename, "--engine"},
    {"-each", Treatment::Rename, "--each"},
    {"-rounds", Treatment::Rename, "--rounds"},
    {"-concurrency", Treatment::Rename, "--concurrency"},
    {"-tournament", Treatment::Rename, "--tournament"},
    {"-openings", Treatment::Rename, "--openings"},
    {"-srand", Treatment::Rename, "--seed"},
    {"-sprt", Treatment::Rename, "--sprt"},
    {"-draw", Treatment::Rename, "--draw"},
    {"-resign", Treatment::Rename, "--resign"},
    {"-maxmoves", Treatment::Rename, "--maxmoves"},
    {"-ratinginterval", Treatment::Rename, "--rating-interval"},
    {"-strict", Treatment::Rename, "--strict"},
    {"-pgnout", Treatment::File, "--pgn"},
    {"-log", Treatment::File, "--log"},
    {"-games", Treatment::Games},
    {"-repeat", Treatment::Games},
    {"-recover", Treatment::Drop},
    {"-report", Treatment::Drop},
    {"-scoreinterval", Treatment::Drop},
    {"-force-concurrency", Treatment::Drop},
    {"-config", Treatment::Refuse,
     "is --out DIR --resume here, with the rest of the command as before"},
    {"-autosaveinterval", Treatment::Refuse,
     "is --out DIR here, which keeps every game as it ends"},
    {"-output", Treatment::Refuse, "has no equivalent; --json is the output for scripts"},
    {"-epdout", Treatment::Refuse, "is --pgn FILE here, and then `chuhe convert FILE --to fen`"},
    {"-use-affinity", Treatment::Refuse, "has no equivalent; start the match under taskset"},
    {"-variant", Treatment::Refuse, "is not needed, for every game is Xiangqi"},
    {"-noswap", Treatment::Refuse, kAlwaysPairs},
    {"-reverse", Treatment::Refuse, kAlwaysPairs},
    {"-quick", Treatment::Refuse, kNone},
    {"-seeds", Treatment::Refuse, kNone},
    {"-event", Treatment::Refuse, kNone},
    {"-site", Treatment::Refuse, kNone},
    {"-wait", Treatment::Refuse, kNone},
    {"-tb", Treatment::Refuse, kNone},
    {"-crc32", Treatment::Refuse, kNone},
    {"-check-mate-pvs", Treatment::Refuse, kNone},
    {"-show-latency", Treatment::Refuse, kNone},
    {"-startup-ms", Treatment::Refuse, kTimeout},
    {"-ucinewgame-ms", Treatment::Refuse, kTimeout},
    {"-ping-ms", Treatment::Refuse, kTimeout},
});

const Flag* flag_named(std::string_view word) {
    const auto* const found = std::ranges::find(kFlags, word, &Flag::name);
    return found == kFlags.end() ? nullptr : found;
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

std::string file_in(const Flag& flag, Words words) {
    constexpr std::string_view kKey = "file=";
    const auto found = std::ranges::find_if(
        words, [kKey](const std::string& word) { return word.starts_with(kKey); });
    if (found == words.end()) {
        throw InputError{
            fmt::format("{} needs file=FILE; here it is {} FILE", flag.name, flag.ours)};
    }
    std::string file = found->substr(kKey.size());
    if (std::error_code ignored; std::filesystem::is_regular_file(utf8_path(file), ignored) &&
                                 std::ranges::count(words, "append=false") == 0) {
        throw InputError{fmt::format(
            "{} would add to {}, and Chuhe does not; name a new file, or replace it with {} FILE",
            flag.name, in_quotes(file), flag.ours)};
    }
    return file;
}

void translate(const Flag& flag, Words words, std::vector<std::string>& ours) {
    switch (flag.treatment) {
        case Treatment::Rename:
            if (flag.name == "-concurrency" && parse_integer<int>(joined(words)).value_or(1) < 1) {
                throw InputError{
                    fmt::format("-concurrency {} counts from this machine's {} threads in "
                                "fastchess; here, give "
                                "the number of games to play at once, such as -concurrency {}",
                                joined(words), std::thread::hardware_concurrency(),
                                std::max(static_cast<int>(std::thread::hardware_concurrency()) +
                                             *parse_integer<int>(joined(words)),
                                         1))};
            }
            ours.emplace_back(flag.ours);
            if (!words.empty()) {
                ours.push_back(joined(words));
            }
            break;
        case Treatment::File:
            ours.insert(ours.end(), {std::string{flag.ours}, file_in(flag, words)});
            break;
        case Treatment::Games:
            if (!words.empty() && joined(words) != "2") {
                throw InputError{fmt::format(
                    "{} {}: a round always has 2 games; give --rounds N for N openings, or "
                    "--games N for N games in all",
                    flag.name, joined(words))};
            }
            break;
        case Treatment::Drop: break;
        case Treatment::Refuse: throw InputError{fmt::format("{} {}", flag.name, flag.ours)};
    }
}

}  // namespace
}  // namespace fastchess

std::vector<std::string> from_fastchess(std::vector<std::string> arguments) {
    if (!arguments.empty() && fastchess::flag_named(arguments[0]) != nullptr) {
        arguments.insert(arguments.begin(), "match");
    }
    if (arguments.empty() || (arguments[0] != "match" && arguments[0] != "tune")) {
        return arguments;
    }
    std::vector<std::string> ours;
    for (auto word = arguments.cbegin(); word != arguments.cend();) {
        const auto end = std::find_if(word + 1, arguments.cend(), fastchess::starts_flag);
        if (const fastchess::Flag* const flag = fastchess::flag_named(*word)) {
            fastchess::translate(*flag, {word + 1, end}, ours);
        } else {
            ours.insert(ours.end(), word, end);
        }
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
