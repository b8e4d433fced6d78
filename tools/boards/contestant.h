// The boards, for code that picks one by name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "bitboard/position.h"
#include "tools/boards/counts.h"

namespace chuhe::boards {

enum class BoardKind : std::uint8_t { Bitboard, Mailbox };

[[nodiscard]] constexpr std::string_view name_of(BoardKind kind) {
    return kind == BoardKind::Bitboard ? "bitboard" : "mailbox";
}

/// One board, with the shared walks compiled for it. A board with large tables builds them on its
/// first walk. All of the functions are safe to call from several threads.
struct Contestant {
    std::string_view name;
    BoardKind kind = BoardKind::Bitboard;
    std::string_view description;

    /// Perft with bulk counting, with every leaf move made, and with every leaf examined.
    std::uint64_t (*count)(const Position&, int depth) = nullptr;
    LeafSum (*play)(const Position&, int depth) = nullptr;
    LeafStats (*inspect)(const Position&, int depth) = nullptr;
    SearchResult (*search)(const Position&, int depth) = nullptr;
    std::size_t (*table_bytes)() = nullptr;
};

[[nodiscard]] std::vector<Contestant> bitboard_entries();
[[nodiscard]] std::vector<Contestant> mailbox_entries();

/// A constant of this type, in any file of the program, adds a board to contestants().
struct AddedBoard {
    explicit AddedBoard(const Contestant& board);
};

/// The bitboards, with the production board first, then the mailboxes, and then any added boards.
[[nodiscard]] std::span<const Contestant> contestants();

/// Throws InputError if no board has this name.
[[nodiscard]] const Contestant& contestant_named(std::string_view name);

}  // namespace chuhe::boards
