#include "records/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "engine/notation/characters.h"
#include "records/dhtmlxq/dhtmlxq.h"
#include "records/game_source.h"
#include "records/pgn/tags.h"
#include "records/xqf/xqf.h"
#include "support/refuse.h"

namespace chuhe {
namespace {

enum class Signature : std::uint8_t { None, Pgn, Wxf, DhtmlXq };

/// The first signature decides, since a comment may quote another.
Signature find_signature(std::string_view text) {
    for (const std::string_view line : split_at(text, '\n')) {
        Scanner scanner{line};
        scanner.take_blanks();
        if (starts_tag(scanner.rest())) {
            return Signature::Pgn;
        }
        if (wxf_start_length(scanner.rest()) > 0) {
            return Signature::Wxf;
        }
        if (find_dhtmlxq_marker(line) != std::string_view::npos) {
            return Signature::DhtmlXq;
        }
    }
    return Signature::None;
}

}  // namespace

struct GameReader::State {
    std::istream& input;
    ReadOptions options;
    std::optional<TextStream> text{};
    GameSource source{};
    bool has_ended = false;
    /// Whether the format may have pages, which only a look at the next reading shows.
    bool is_book = false;
    std::optional<Reading> ahead{};
    std::size_t count = 0;

    GameSource choose_source() {
        std::string bytes;
        read_block(input, bytes);
        if (std::optional<Reading> refusal = refusal_of_format(bytes, "")) {
            return single(std::move(*refusal));
        }
        if (is_ccbridge(bytes)) {
            is_book = true;
            return ccbridge_source({input, std::move(bytes)}, options.encoding);
        }
        if (is_xqf(bytes)) {
            return single(read_xqf(ByteStream{input, std::move(bytes)}.take(kLargestGame + 1),
                                   options.encoding));
        }
        // Only UTF-16 has zero bytes, and that needs its mark or its name.
        if (std::ranges::count(bytes, '\0') > 4 && !bytes.starts_with("\xFF\xFE") &&
            !bytes.starts_with("\xFE\xFF") &&
            !is_utf16(options.encoding.forced.value_or(Encoding::Utf8)) &&
            find_signature(bytes) == Signature::None) {
            return single({.error = "no game found, for it is not text; if it is UTF-16 without a "
                                    "byte-order mark, name the encoding with --input-encoding",
                           .found_nothing = true,
                           .needs_encoding = true});
        }
        return choose_text_source(text.emplace(input, options.encoding, std::move(bytes)));
    }

    GameSource choose_text_source(TextStream& stream) {
        constexpr std::size_t kSample = std::size_t{1} << 16;
        std::string_view sample = stream.peek(kSample).substr(0, kSample);
        if (is_cbf(sample)) {
            is_book = true;
            return cbf_source(stream);
        }
        const Signature signature = find_signature(sample);
        Scanner start{sample};
        while (!start.at_end() && start.peek() <= ' ') {
            start.take();
        }
        const bool is_html = start.peek() == '<' && sample.find('>') != std::string_view::npos;
        // A saved page can have any amount of script above its game.
        if (signature == Signature::DhtmlXq || (is_html && signature == Signature::None)) {
            is_book = true;
            return dhtmlxq_source(stream, is_html);
        }
        if (sample.size() == kSample) {
            sample = sample.substr(0, sample.rfind('\n'));
        }
        return signature == Signature::None && is_list(sample, options.prefer_game_per_line)
                   ? list_source(stream)
                   : pgn_source(stream, signature == Signature::Wxf);
    }

    /// An exception of the source is its last reading.
    std::optional<Reading> pull() {
        std::optional<Reading> reading;
        try {
            if (!has_ended) {
                reading = (source ? source : source = choose_source())();
                has_ended = !reading || input.bad();
            }
        } catch (const InputError& error) {
            const auto* const unknown = dynamic_cast<const UnknownEncoding*>(&error);
            has_ended = true;
            reading = {.error = error.what(),
                       .needs_encoding = unknown != nullptr,
                       .decodings = unknown ? unknown->decodings : std::vector<Decoding>{}};
        }
        return reading;
    }

    /// The headings and prefaces of a book become warnings on the game beside them. If it has no
    /// game, the first of them is the error.
    std::optional<Reading> next_game() {
        constexpr std::size_t kMostWarnings = 50;
        std::optional<Reading> game = ahead ? std::exchange(ahead, {}) : pull();
        while (is_book && game && (ahead = pull()) && (game->is_page || ahead->is_page)) {
            if (!ahead->is_page) {
                game.swap(ahead);
            }
            if (game->warnings.size() < kMostWarnings) {
                // A heading needs no position, so the warning gives only its name or its line.
                game->warnings.push_back(
                    "passed over a page without moves: " +
                    ahead->error.substr(0, ahead->error.find(": bad starting position")));
                std::ranges::move(ahead->warnings, std::back_inserter(game->warnings));
            }
        }
        return game;
    }

    [[nodiscard]] std::string place(bool with_game) const {
        return (options.name.empty() ? "" : options.name + ": ") +
               (with_game && count > 1 ? fmt::format("game {}: ", count) : "");
    }
};

GameReader::GameReader(std::istream& input, ReadOptions options)
    : state_{std::make_unique<State>(State{.input = input, .options = std::move(options)})} {}

GameReader::~GameReader() = default;

std::optional<Reading> GameReader::next() {
    std::optional<Reading> reading = state_->next_game();
    if (!reading && state_->count > 0) {
        return std::nullopt;
    }
    if (!reading) {
        reading = Reading{
            .error = "no game found; expected PGN, WXF, DhtmlXQ, XQF, CBR, CBL, CBF, moves or FEN",
            .found_nothing = true};
    }
    // A name counts only where the content has led to no move.
    if (++state_->count == 1 && !reading->is_good() &&
        (!reading->game || reading->game->size() == 0)) {
        const std::string& name = state_->options.name;
        if (auto refusal =
                refusal_of_format("", name.substr(std::min(name.rfind('.'), name.size())))) {
            reading = std::move(refusal);
            state_->has_ended = true;
        }
    }
    if (reading->game) {
        // It was about these bytes, and is not about the game.
        reading->game->set_tag(kEncodingLabel, "");
    }
    if (!reading->is_good()) {
        reading->error.insert(0, state_->place(true));
    }
    for (std::string& warning : reading->warnings) {
        warning.insert(0, state_->place(true));
    }
    if (const auto warning = state_->text ? state_->text->take_warning() : std::nullopt) {
        reading->warnings.push_back(state_->place(false) + *warning);
    }
    return reading;
}

std::ifstream open_input(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        refuse("cannot read {}: it is a folder", path.string());
    }
    std::ifstream input{path, std::ios::binary};
    if (!input) {
        const std::string cause = std::generic_category().message(errno);
        refuse("cannot read {}: {}", path.string(), cause);
    }
    return input;
}

Game read_game(const std::filesystem::path& path, std::size_t number) {
    std::ifstream input = open_input(path);
    GameReader reader{input, {.name = path.string(), .encoding = kMovesOnly}};
    std::size_t count = 0;
    while (std::optional<Reading> reading = reader.next()) {
        if (++count == number || reading->found_nothing) {
            if (!reading->is_good()) {
                throw InputError{reading->error};
            }
            return reading->game->game();
        }
    }
    refuse("{}: there is no game {}; the last is game {}", path.string(), number, count);
}

}  // namespace chuhe
