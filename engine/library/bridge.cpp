#include "engine/library/bridge.h"

#include <algorithm>
#include <string>

// Enumerators are matched by name, so that the engine's may change and the public ones stay.
namespace chuhe::v1::detail {

Move to_public(chuhe::Move move) {
    return {.from = {.file = move.from().file(), .rank = move.from().rank()},
            .to = {.file = move.to().file(), .rank = move.to().rank()}};
}

std::vector<Move> to_public(std::span<const chuhe::Move> moves) {
    std::vector<Move> converted(moves.size());
    std::ranges::transform(moves, converted.begin(),
                           [](chuhe::Move move) { return to_public(move); });
    return converted;
}

Result to_public(chuhe::Result result) {
    switch (result) {
        case chuhe::Result::RedWins: return Result::RedWins;
        case chuhe::Result::BlackWins: return Result::BlackWins;
        case chuhe::Result::Draw: return Result::Draw;
        case chuhe::Result::Ongoing: break;
    }
    return Result::Ongoing;
}

chuhe::Square to_inner(Square square) {
    if (!chuhe::Square::exists(square.file, square.rank)) {
        throw InputError{"there is no point at file " + std::to_string(square.file) + ", rank " +
                         std::to_string(square.rank) + "; files are 0-8 and ranks 0-9"};
    }
    return {square.file, square.rank};
}

chuhe::Move to_inner(Move move) {
    return {to_inner(move.from), to_inner(move.to)};
}

chuhe::Notation to_inner(Notation notation) {
    switch (notation) {
        case Notation::Iccs: return chuhe::Notation::Iccs;
        case Notation::Wxf: return chuhe::Notation::Wxf;
        case Notation::Chinese: return chuhe::Notation::Chinese;
        case Notation::Traditional: return chuhe::Notation::Traditional;
    }
    throw InputError{"there is no such notation"};
}

chuhe::Result to_inner(Result result) {
    switch (result) {
        case Result::Ongoing: return chuhe::Result::Ongoing;
        case Result::RedWins: return chuhe::Result::RedWins;
        case Result::BlackWins: return chuhe::Result::BlackWins;
        case Result::Draw: return chuhe::Result::Draw;
    }
    throw InputError{"there is no such result"};
}

}  // namespace chuhe::v1::detail
