#include "tools/cli/move_style.h"

namespace chuhe::cli {

void MoveStyle::declare(Command& command) {
    command.choice("--notation", notation_, {"iccs"}, "How to print moves (default: iccs)");
}

std::string MoveStyle::text(const Position& /*position*/, Move move) const {
    return notation_ == "iccs" ? move.text() : "";
}

std::vector<std::string> MoveStyle::texts(Position position, std::span<const Move> moves) const {
    std::vector<std::string> result;
    for (const Move move : moves) {
        result.push_back(text(position, move));
        position.make(move);
    }
    return result;
}

}  // namespace chuhe::cli
