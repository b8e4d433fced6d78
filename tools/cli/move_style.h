#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "engine/notation/notation.h"
#include "tools/cli/arguments.h"

namespace chuhe::cli {

/// The choices of a flag that picks one of `values`.
std::vector<std::string> names_of(const auto& values) {
    std::vector<std::string> names(values.size());
    std::ranges::transform(values, names.begin(), [](auto value) { return name_of(value); });
    return names;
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

}  // namespace chuhe::cli
