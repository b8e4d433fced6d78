#include <array>
#include <iterator>

#include "bindings/cpp/bridge.h"
#include "chuhe/record.h"
#include "records/folder.h"
#include "records/reader.h"
#include "records/writer.h"
#include "support/mapped.h"
#include "support/text.h"
#include "support/utf8.h"

namespace chuhe::v1 {
namespace {

constexpr std::array kFormats{chuhe::Format::Pgn, chuhe::Format::Xqf, chuhe::Format::DhtmlXq};

void require_utf8(std::string_view text) {
    if (valid_utf8_length(text) < text.size()) {
        refuse("{} is not UTF-8", in_quotes(text));
    }
}

Notes notes_of(const RecordedMove& recorded) {
    require_utf8(recorded.comment);
    require_utf8(recorded.preface);
    Notes notes{.comment = recorded.comment, .preface = recorded.preface};
    for (const int mark : recorded.marks) {
        detail::require_range(mark, 0, UINT8_MAX, "a mark");
        notes.marks.push_back(static_cast<Mark>(mark));
    }
    return notes;
}

GameTree::Node main_line_node(const GameTree& tree, std::size_t ply) {
    GameTree::Node node = GameTree::kRoot;
    while (tree.ply(node) < ply) {
        const std::optional<GameTree::Node> next = tree.next(node);
        if (!next) {
            refuse("there is no ply {} in a game of {}", ply, tree.ply(node));
        }
        node = *next;
    }
    return node;
}

}  // namespace

Record::Record(const Game& game)
    : Record{detail::Access::wrap<Record>(GameTree{detail::Access::inner(game)})} {
    set_result(game.verdict().result);
}

Record::Record(std::unique_ptr<State> state) : state_{std::move(state)} {}
Record::Record(const Record& other) : state_{std::make_unique<State>(*other.state_)} {}
Record::Record(Record&& other) noexcept = default;
Record& Record::operator=(Record&& other) noexcept = default;
Record::~Record() = default;

Record& Record::operator=(const Record& other) {
    *this = Record{other};
    return *this;
}

Game Record::game() const {
    return detail::Access::wrap<Game>(state_->inner.game());
}

std::string Record::start_fen() const {
    return state_->inner.start_fen();
}

std::vector<RecordedMove> Record::tree() const {
    const GameTree& inner = state_->inner;
    std::vector<RecordedMove> moves;
    moves.reserve(inner.size());
    for (std::size_t number = 1; number <= inner.size(); ++number) {
        const auto node = static_cast<GameTree::Node>(number);
        const Notes& notes = inner.notes(node);
        RecordedMove& recorded = moves.emplace_back();
        if (inner.parent(node) != GameTree::kRoot) {
            recorded.parent = static_cast<std::size_t>(inner.parent(node)) - 1;
        }
        recorded.move = detail::to_public(inner.move(node));
        recorded.comment = notes.comment;
        recorded.preface = notes.preface;
        recorded.marks = mapped(notes.marks, [](Mark mark) { return static_cast<int>(mark); });
    }
    return moves;
}

void Record::set_tree(const std::vector<RecordedMove>& moves) {
    const GameTree& old = state_->inner;
    GameTree fresh{old.start(), old.start_counters()};
    fresh.set_result(old.result());
    fresh.notes(GameTree::kRoot) = old.notes(GameTree::kRoot);
    for (const auto& [name, value] : old.tags()) {
        fresh.set_tag(name, value);
    }
    std::vector positions{fresh.start()};
    for (const RecordedMove& recorded : moves) {
        if (recorded.parent && *recorded.parent >= fresh.size()) {
            refuse("the parent of move {} does not come before it", fresh.size());
        }
        const std::size_t parent = recorded.parent ? *recorded.parent + 1 : 0;
        const chuhe::Move move = detail::to_inner(recorded.move);
        chuhe::Position position = positions[parent];
        const GameTree::Node node = fresh.add(static_cast<GameTree::Node>(parent), position, move);
        fresh.notes(node) = notes_of(recorded);
        position.make(move);
        positions.push_back(position);
    }
    state_->inner = std::move(fresh);
}

Result Record::result() const {
    return detail::to_public<Result>(detail::kResults, state_->inner.result());
}

void Record::set_result(Result result) {
    state_->inner.set_result(detail::to_inner(detail::kResults, result, "result"));
}

std::vector<Tag> Record::tags() const {
    return mapped(state_->inner.tags(), [](const auto& tag) { return Tag{tag.name, tag.value}; });
}

std::string Record::tag(std::string_view name) const {
    return std::string{state_->inner.tag(name)};
}

void Record::set_tag(std::string_view name, std::string_view value) {
    require_utf8(value);
    state_->inner.set_tag(name, value);
}

std::string Record::comment(std::size_t ply) const {
    return state_->inner.notes(main_line_node(state_->inner, ply)).comment;
}

void Record::set_comment(std::size_t ply, std::string_view text) {
    require_utf8(text);
    state_->inner.notes(main_line_node(state_->inner, ply)).comment = text;
}

WrittenRecord Record::write(Format format, Notation notation) const {
    GameWriter writer{{.format = detail::to_inner(kFormats, format, "format"),
                       .notation = detail::to_inner(detail::kNotations, notation, "notation")}};
    auto [bytes, warnings] = writer.write(state_->inner);
    return {.bytes = std::move(bytes), .warnings = std::move(warnings)};
}

struct RecordReader::State {
    explicit State(std::string_view encoding) {
        if (!encoding.empty()) {
            choice.forced = encoding_named(encoding);
        }
    }

    void read(std::istream& input, std::string name) {
        inner.emplace(input, ReadOptions{.name = std::move(name), .encoding = choice});
    }

    /// Goes on from file to file, and passes over what a folder holds besides games.
    std::optional<Reading> next() {
        for (;;) {
            std::optional<Reading> reading = inner ? inner->next() : std::nullopt;
            if (!reading && opened < paths.size()) {
                inner.reset();
                const std::filesystem::path& path = paths[opened++];
                file = open_input(path);
                read(file, path.string());
            } else if (!reading || !is_folder ||
                       !(reading->is_page || is_other_file(paths[opened - 1], *reading))) {
                return reading;
            } else if (reading->is_page || reading->is_unread_format) {
                warnings.push_back("passed over " + reading->error);
            }
        }
    }

    EncodingChoice choice;
    bool is_folder = false;
    std::vector<std::filesystem::path> paths;
    std::size_t opened = 0;
    std::ifstream file;
    std::optional<GameReader> inner;
    std::vector<std::string> warnings;
};

RecordReader::RecordReader(std::istream& input, std::string_view name, std::string_view encoding)
    : state_{std::make_unique<State>(encoding)} {
    state_->read(input, std::string{name});
}

RecordReader::RecordReader(const std::filesystem::path& path, std::string_view encoding)
    : state_{std::make_unique<State>(encoding)} {
    std::error_code error;
    state_->is_folder = std::filesystem::is_directory(path, error);
    state_->paths = state_->is_folder ? files_under(path, error) : std::vector{path};
    if (error) {
        refuse("cannot read {}: {}", path.string(), error.message());
    }
    if (state_->is_folder) {
        std::erase_if(state_->paths, is_named_as_no_games);
    }
}

RecordReader::RecordReader(RecordReader&& other) noexcept = default;
RecordReader& RecordReader::operator=(RecordReader&& other) noexcept = default;
RecordReader::~RecordReader() = default;

std::optional<Record> RecordReader::next() {
    state_->warnings.clear();
    std::optional<Reading> reading = state_->next();
    if (!reading) {
        return std::nullopt;
    }
    std::ranges::move(reading->warnings, std::back_inserter(state_->warnings));
    if (!reading->is_good()) {
        refuse("{}{}", reading->error,
               reading->needs_encoding ? ", which here is the argument `encoding`" : "");
    }
    return detail::Access::wrap<Record>(std::move(*reading->game));
}

std::vector<std::string> RecordReader::warnings() const {
    return state_->warnings;
}

}  // namespace chuhe::v1
