// The groups of flags that several commands share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "engine/game.h"
#include "engine/notation/notation.h"
#include "records/books/open.h"
#include "search/tablebase/tablebases.h"
#include "support/mapped.h"
#include "tools/cli/arguments.h"
#include "tools/cli/console.h"

namespace chuhe::cli {

/// The flags that name a position: --fen or --game with --ply, and then --moves.
class PositionFlags {
public:
    void declare(Command& command);

    /// Whether any of the flags was given.
    [[nodiscard]] bool given() const { return fen_ || file_ || moves_; }
    [[nodiscard]] const std::optional<std::string>& file() const { return file_; }
    /// Throws InputError for a bad FEN, file or move.
    [[nodiscard]] Game game() const;

private:
    [[nodiscard]] Game game_from_file() const;

    std::optional<std::string> fen_;
    std::optional<std::string> file_;
    std::size_t game_number_ = 1;
    std::optional<std::size_t> ply_;
    std::optional<std::string> moves_;
};

/// The choices of a flag that picks one of `values`.
std::vector<std::string> names_of(const auto& values) {
    return mapped(values, [](auto value) { return std::string{name_of(value)}; });
}

/// How a command prints moves.
class MoveStyle {
public:
    void declare(Command& command) {
        command.choice("--notation", notation_, names_of(kNotations),
                       "How to print moves (default: iccs)");
    }

    [[nodiscard]] Notation notation() const { return notation_named(notation_).value(); }

    /// `move` is legal in `position`.
    [[nodiscard]] std::string text(const Position& position, Move move) const {
        return move_text(position, move, notation());
    }
    /// `moves` are played one after another from `position`.
    [[nodiscard]] std::vector<std::string> texts(const Position& position,
                                                 std::span<const Move> moves) const {
        return move_texts(position, moves, notation());
    }

private:
    std::string notation_ = "iccs";
};

/// The flags that limit a search: --depth, --nodes and --movetime.
struct LimitFlags {
    std::optional<int> depth;
    std::optional<std::uint64_t> nodes;
    std::optional<int> move_time;

    void declare(Command& command);
    [[nodiscard]] bool given() const { return depth || nodes || move_time; }
    /// `fallback` is the time for a move when no flag was given.
    [[nodiscard]] Limits limits(Milliseconds fallback) const;
};

/// The flags that set up the built-in engine: --eval, --threads and --hash.
struct EngineFlags {
    std::string eval;
    std::optional<int> threads;
    std::optional<int> hash;

    void declare(Command& command);
    /// Only the flag that picks the evaluation.
    void declare_evaluation(Command& command);
    /// The engine's options for the flags that were given.
    [[nodiscard]] std::map<std::string, std::string> options() const;
    void apply(Engine& engine) const;
};

struct BookFlag {
    std::optional<std::filesystem::path> path;

    void declare(Command& command, const std::string& name = "--book") {
        command.text(name, "FILE", path,
                     "An OBK, PFBook, XQB or BOOK.DAT (default: the built-in book)");
    }
    /// Throws InputError as open_book() does.
    [[nodiscard]] SharedBook open() const { return path ? open_book(*path) : built_in_book(); }
};

struct TablebaseFlag {
    std::optional<std::string> folders;

    void declare(Command& command) {
        command.text("--tablebases", "DIR", folders, "Use the endgame tables in this folder");
    }

    /// Null without the flag. A file that is left out gets a warning.
    [[nodiscard]] tablebase::SharedTablebases open() const {
        const auto on_fault = [](const std::string& fault) { warn("{}", fault); };
        return folders ? std::make_shared<tablebase::Tablebases>(path_list(*folders), on_fault)
                       : nullptr;
    }
};

}  // namespace chuhe::cli
