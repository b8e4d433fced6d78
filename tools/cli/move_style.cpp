#include "tools/cli/move_style.h"

namespace chuhe::cli {

void MoveStyle::declare(Command& command) {
    std::vector<std::string> names;
    names.reserve(kNotations.size());
    for (const Notation known : kNotations) {
        names.emplace_back(name_of(known));
    }
    command.choice("--notation", notation_, names, "How to print moves (default: iccs)");
}

Notation MoveStyle::notation() const {
    return notation_named(notation_).value();
}

std::string MoveStyle::text(const Position& position, Move move) const {
    return move_text(position, move, notation());
}

std::vector<std::string> MoveStyle::texts(const Position& position,
                                          std::span<const Move> moves) const {
    return move_texts(position, moves, notation());
}

}  // namespace chuhe::cli
