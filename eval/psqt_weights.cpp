// The hand-written weights. Each table is added to the piece's material value, and shows files a to
// e as Red sees them, with the enemy's back rank on top; the other flank is its mirror image.

#include <algorithm>
#include <array>

#include "eval/piece_values.h"
#include "eval/psqt.h"

namespace chuhe::psqt {
namespace {

using Table = std::array<std::array<int, 5>, kRanks>;

struct Tables {
    Table opening;
    Table endgame;
};

// clang-format off

// Its corner is the worst point: bring it out. It likes the rib files, d and f, and the river.
constexpr Tables kChariot{
    {{{ 52,  56,  52,  64,  62},
      { 54,  64,  60,  74,  78},
      { 50,  56,  54,  66,  64},
      { 56,  68,  70,  76,  74},
      { 54,  64,  62,  72,  72},
      { 54,  68,  62,  72,  70},
      { 42,  58,  50,  64,  62},
      { 30,  54,  44,  60,  46},
      { 38,  54,  46,  60,  20},
      { 12,  50,  38,  56,  20}}},
    {{{ 68,  70,  70,  74,  74},
      { 70,  72,  72,  78,  80},
      { 70,  72,  72,  78,  78},
      { 72,  76,  78,  82,  86},
      { 70,  74,  76,  80,  84},
      { 70,  74,  76,  80,  84},
      { 68,  72,  74,  78,  82},
      { 62,  66,  66,  72,  72},
      { 60,  64,  64,  70,  62},
      { 56,  62,  62,  68,  62}}}};

// It needs room, and gains as the board empties. From c8 and d7 it checks a general at home; in
// the centre of its own palace it smothers its own.
constexpr Tables kHorse{
    {{{-22, -14, -12,   0, -20},
      {-14,   2,  36,  10,  -8},
      { -4,  12,  14,  32,  12},
      { -4,  24,  18,  28,  16},
      {-10,  10,  18,  20,  22},
      {-14,   6,  14,  12,  16},
      {-14,  -6,   4,   0,   6},
      {-12, -10,   4,   0, -10},
      {-34, -22, -16, -12, -52},
      {-42, -30, -28, -30, -44}}},
    {{{-14,  -2,   4,   8,   0},
      { -4,  12,  28,  22,  16},
      {  4,  20,  28,  36,  28},
      {  6,  26,  32,  38,  36},
      {  2,  20,  30,  34,  36},
      { -2,  14,  24,  28,  30},
      { -8,   6,  14,  18,  20},
      {-16,  -4,   4,   8,   6},
      {-26, -14,  -6,  -4, -12},
      {-38, -24, -20, -18, -22}}}};

// It works from a distance: on the centre file, or sunk to the enemy's back rank. Late in the game
// screens are few, and it does best behind its own advisors.
constexpr Tables kCannon{
    {{{ 34,  30,  12,  -4, -10},
      { 16,  16,   8,   0, -12},
      { 14,  14,  10,  -2,   4},
      { 12,  16,  18,  12,  40},
      { 10,  12,  10,  12,  38},
      { 10,  14,  16,  14,  38},
      { 10,  10,  10,  12,  26},
      { 16,  14,  24,  24,  34},
      { 10,  14,  16,  18,  24},
      {  6,   8,  14,  18,  14}}},
    {{{ -4,  -6, -12, -18, -20},
      {-12, -12, -14, -14, -20},
      {-12, -12, -12, -12, -10},
      {-12, -10, -10,  -6,   2},
      {-12, -10, -10,  -6,   2},
      {-12, -10, -10,  -6,   2},
      {-12, -10, -10,  -4,   2},
      {-12, -10,  -6,   0,   6},
      {-12, -10,  -6,   2,   8},
      {-12, -10,  -6,   4,   8}}}};

// Crossing the river doubles it. It is best at the palace gate, and nearly spent on the last rank.
constexpr Tables kSoldier{
    {{{-50, -48, -40, -28, -20},
      {-14,  10,  44,  78,  90},
      { -8,  16,  44,  66,  70},
      { -2,  18,  36,  48,  52},
      {-10,   0,  18,  26,  34},
      {-38,   0, -20,   0,  -8},
      {-42,   0, -38,   0, -14}}},
    {{{-46, -42, -36, -28, -24},
      {  0,  16,  36,  56,  62},
      { 22,  38,  56,  70,  74},
      { 36,  52,  66,  76,  80},
      { 30,  42,  52,  58,  62},
      { -2,   0,   8,   0,  14},
      {-10,   0,  -6,   0,   4}}}};

// The general, the advisors and the elephants share their tables, as they seldom share a point.
constexpr Tables kGuards{
    {{{}, {}, {}, {}, {},
      {  0,   0, -30,   0,   0},
      {},
      {-36,   0,   0, -30,  -4},
      {  0,   0,   0,   0,  -8},
      {  0,   0, -18, -16,   0}}},
    {{{}, {}, {}, {}, {},
      {  0,   0, -56,   0,   0},
      {},
      {-64,   0,   0, -52, -48},
      {  0,   0,   0,   0, -46},
      {  0,   0, -58, -54,   0}}}};

constexpr Tables kGeneral{
    {{{}, {}, {}, {}, {}, {}, {},
      {  0,   0,   0, -110, -120},
      {  0,   0,   0,  -64,  -66},
      {  0,   0,   0,  -20,    0}}},
    {{{}, {}, {}, {}, {}, {}, {},
      {  0,   0,   0,  -16,   -6},
      {  0,   0,   0,   -8,    2},
      {  0,   0,   0,   -4,    4}}}};

// clang-format on

constexpr const Tables& tables_of(PieceType type) {
    switch (type) {
        case PieceType::Chariot: return kChariot;
        case PieceType::Horse: return kHorse;
        case PieceType::Cannon: return kCannon;
        case PieceType::Soldier: return kSoldier;
        case PieceType::General: return kGeneral;
        default: return kGuards;
    }
}

constexpr int force_of(PieceType type, int rank) {
    switch (type) {
        case PieceType::Chariot: return 12;
        case PieceType::Horse:
        case PieceType::Cannon: return 6;
        case PieceType::Soldier: return rank < kRanks - 1 ? 1 : 0;
        default: return 0;
    }
}

constexpr int defence_of(PieceType type) {
    switch (type) {
        case PieceType::Advisor: return 3;
        case PieceType::Elephant: return 2;
        default: return 0;
    }
}

/// How fully a piece takes part on the left flank, from 0 to 4.
constexpr int left_share(int file) {
    constexpr std::array<int, kFiles> kShares{3, 4, 4, 4, 3, 2, 1, 1, 0};
    return kShares[static_cast<std::size_t>(file)];
}

constexpr int pressure_of(PieceType type, int file, int rank) {
    const bool crossed = rank >= kRanksPerHalf;
    switch (type) {
        case PieceType::Chariot: return crossed ? 4 : 2;
        case PieceType::Horse: return crossed ? 3 + (rank > kRanksPerHalf ? 1 : 0) : rank / 4;
        case PieceType::Cannon: return file == 4 || rank == kRanks - 1 ? 3 : 1;
        case PieceType::Soldier:
            return crossed && rank < kRanks - 1 && file >= 2 && file <= 6 ? 2 : 0;
        default: return 0;
    }
}

constexpr int cover_of(PieceType type, int rank) {
    switch (type) {
        case PieceType::Chariot: return rank < kRanksPerHalf ? 2 : 1;
        case PieceType::Horse:
        case PieceType::Cannon: return rank < kRanksPerHalf ? 1 : 0;
        default: return 0;
    }
}

constexpr Row<kWidth> row_of(Piece piece, Square square) {
    const PieceType type = piece.type();
    const int rank = square.rank_for(piece.colour());
    const int file = square.file();
    const int other_flank = kFiles - 1 - file;
    const auto table_row = static_cast<std::size_t>(kRanks - 1 - rank);
    const auto column = static_cast<std::size_t>(std::min(file, other_flank));

    Row<kWidth> row{};
    const auto set = [&](Lane lane, int weight) {
        row.lanes[lane_of(piece.colour(), lane)] = static_cast<std::int16_t>(weight);
    };
    set(Lane::Opening, value_of(type) + tables_of(type).opening[table_row][column]);
    set(Lane::Endgame, value_of(type) + tables_of(type).endgame[table_row][column]);
    set(Lane::Force, force_of(type, rank));
    set(Lane::Defence, defence_of(type));
    set(Lane::LeftPressure, pressure_of(type, file, rank) * left_share(file));
    set(Lane::RightPressure, pressure_of(type, file, rank) * left_share(other_flank));
    set(Lane::LeftCover, cover_of(type, rank) * left_share(file));
    set(Lane::RightCover, cover_of(type, rank) * left_share(other_flank));
    return row;
}

}  // namespace

constexpr Weights kWeights = [] {
    Weights weights{};
    for_each_placement([&](Piece piece, Square square) {
        weights[Placement{piece, square}.index()] = row_of(piece, square);
    });
    return weights;
}();

}  // namespace chuhe::psqt
