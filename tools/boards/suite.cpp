#include "tools/boards/suite.h"

#include <array>
#include <string_view>

#include "bitboard/fen.h"

namespace chuhe::boards {
namespace {

struct StandardRow {
    std::string_view fen;
    std::array<std::uint64_t, kDeepestStandardCount> counts;
};

constexpr std::array<StandardRow, 11> kStandardRows{{
    {"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
     {44, 1920, 79666, 3290240, 133312995, 5392831844}},
    {"r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w",
     {38, 1128, 43929, 1339047, 53112976, 1663640378}},
    {"1cbak4/9/n2a5/2p1p3p/5cp2/2n2N3/6PCP/3AB4/2C6/3A1K1N1 w",
     {7, 281, 8620, 326201, 10369923, 380156340}},
    {"5a3/3k5/3aR4/9/5r3/5n3/9/3A1A3/5K3/2BC2B2 w", {25, 424, 9850, 202884, 4739553, 100055401}},
    {"CRN1k1b2/3ca4/4ba3/9/2nr5/9/9/4B4/4A4/4KA3 w", {28, 516, 14808, 395483, 11842230, 367168327}},
    {"R1N1k1b2/9/3aba3/9/2nr5/2B6/9/4B4/4A4/4KA3 w", {21, 364, 7626, 162837, 3500505, 81195154}},
    {"C1nNk4/9/9/9/9/9/n1pp5/B3C4/9/3A1K3 w", {28, 222, 6241, 64971, 1914306, 23496493}},
    {"4ka3/4a4/9/9/4N4/p8/9/4C3c/7n1/2BK5 w", {23, 345, 8124, 149272, 3513104, 71287903}},
    {"2b1ka3/9/b3N4/4n4/9/9/9/4C4/2p6/2BK5 w", {21, 195, 3883, 48060, 933096, 12250386}},
    {"1C2ka3/9/C1Nab1n2/p3p3p/6p2/9/P3P3P/3AB4/3p2c2/c1BAK4 w",
     {30, 830, 22787, 649866, 17920736, 517687990}},
    {"CnN1k1b2/c3a4/4ba3/9/2nr5/9/9/4C4/4A4/4KA3 w", {19, 583, 11714, 376467, 8148177, 270587571}},
}};

}  // namespace

std::vector<PerftCase> standard_suite() {
    std::vector<PerftCase> suite;
    for (const StandardRow& row : kStandardRows) {
        PerftCase next{.position = parse_fen(row.fen).position,
                       .origin = "standard position " + std::to_string(suite.size() + 1)};
        for (int depth = 1; const std::uint64_t count : row.counts) {
            next.counts[depth++] = count;
        }
        suite.push_back(next);
    }
    return suite;
}

}  // namespace chuhe::boards
