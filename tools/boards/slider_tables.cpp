#include "tools/boards/slider_tables.h"

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include "support/random.h"

namespace chuhe::boards {
namespace {

enum class Axis : std::uint8_t { Rank, File };

/// The points of one line through `from` that can hide another: all but itself and the two ends.
Bitboard blocking_points(Square from, Axis axis) {
    const Bitboard inner = axis == Axis::Rank ? on_rank_of(from, (kWholeRank >> 1) & ~1U)
                                              : on_file_of(from, (kWholeFile >> 1) & ~1U);
    return inner.without(Bitboard{from});
}

Word blocking_mask(Square from, Colour half) {
    return (blocking_points(from, Axis::Rank) | blocking_points(from, Axis::File)).half(half);
}

std::vector<Bitboard> subsets_of(Bitboard set) {
    std::vector<Bitboard> subsets(1);
    for (const Square square : set) {
        for (std::size_t index = 0, end = subsets.size(); index < end; ++index) {
            subsets.push_back(subsets[index] | Bitboard{square});
        }
    }
    return subsets;
}

Sight sight_along(Square from, Axis axis, Bitboard occupied) {
    Sight sight;
    for (const int sign : {-1, 1}) {
        const int across = axis == Axis::Rank ? sign : 0;
        const int up = axis == Axis::File ? sign : 0;
        int passed = 0;
        for (int file = from.file() + across, rank = from.rank() + up;
             passed < 2 && Square::exists(file, rank); file += across, rank += up) {
            const Square square{file, rank};
            (passed == 0 ? sight.direct : sight.screened).toggle(square);
            passed += occupied.contains(square) ? 1 : 0;
        }
    }
    return sight;
}

/// Calls `visit(occupied, sight)` for every way of placing blockers for `from` within `region`.
template <class Visit>
void for_each_blocking(Square from, Bitboard region, Visit visit) {
    // The rank and the file do not affect each other, so each is walked once and they are paired.
    std::vector<std::pair<Bitboard, Sight>> files;
    for (const Bitboard on_file : subsets_of(blocking_points(from, Axis::File) & region)) {
        files.emplace_back(on_file, sight_along(from, Axis::File, on_file));
    }
    for (const Bitboard on_rank : subsets_of(blocking_points(from, Axis::Rank) & region)) {
        const Sight rank = sight_along(from, Axis::Rank, on_rank);
        for (const auto& [on_file, file] : files) {
            visit(on_rank | on_file, Sight{.direct = rank.direct | file.direct,
                                           .screened = rank.screened | file.screened});
        }
    }
}

/// Tells whether a magic keeps apart all blockers on one half that give different sights. Those
/// that give the same sight while the other half is empty do so whatever it holds.
class MagicTrial {
public:
    MagicTrial(Square from, Colour half) {
        for_each_blocking(from, Bitboard::seen_by(half, kHalfPoints),
                          [&](Bitboard occupied, const Sight& sight) {
                              cases_.push_back({.blockers = occupied.half(half), .sight = sight});
                          });
        // In a random order a bad magic meets its first clash much sooner.
        Random random{1};
        shuffle(std::span{cases_}, random);
        slots_.resize(cases_.size());
    }

    bool passes(const MagicIndex& index) {
        ++trial_;
        return std::ranges::all_of(cases_, [&](const Case& next) {
            Slot& slot = slots_[index(next.blockers)];
            if (slot.trial != trial_) {
                slot = {.trial = trial_, .sight = &next.sight};
            }
            return *slot.sight == next.sight;
        });
    }

private:
    struct Case {
        Word blockers = 0;
        Sight sight;
    };
    /// Stamped with the trial that filled it, so that nothing needs clearing.
    struct Slot {
        std::uint64_t trial = 0;
        const Sight* sight = nullptr;
    };

    std::vector<Case> cases_;
    std::vector<Slot> slots_;
    std::uint64_t trial_ = 0;
};

}  // namespace

PextIndex PextIndex::find(Square from, Colour half) {
    const Word mask = blocking_mask(from, half);
    return {.mask = mask, .bits = static_cast<unsigned>(count_bits(mask))};
}

MagicIndex MagicIndex::find(Square from, Colour half) {
    const auto [mask, bits] = PextIndex::find(from, half);
    MagicIndex index{.mask = mask, .magic = 0, .bits = bits, .shift = 64 - bits};
    MagicTrial trial{from, half};
    Random random{from.index()};
    while (true) {
        // A good magic has few bits set, and brings most of the mask into the index.
        index.magic = random.next();
        index.magic &= random.next();
        index.magic &= random.next();
        if (count_bits(index(mask)) + 3 >= static_cast<int>(bits) && trial.passes(index)) {
            return index;
        }
    }
}

template <class Index>
void TableSliders<Index>::prepare() {
    static const std::pmr::vector<Sight> table = [] {
        std::size_t size = 0;
        for (const Square from : kSquares) {
            // Red's points come first, and Black sees its half just as Red does.
            const Lookup& twin = lookups[from.flipped().index()];
            lookups[from.index()] = from.half() == Colour::Red
                                        ? Lookup{.red = Index::find(from, Colour::Red),
                                                 .black = Index::find(from, Colour::Black)}
                                        : Lookup{.red = twin.black, .black = twin.red};
            size += lookups[from.index()].size();
        }
        std::pmr::vector<Sight> sights(size);
        Sight* next = sights.data();
        for (const Square from : kSquares) {
            Lookup& lookup = lookups[from.index()];
            for_each_blocking(from, Bitboard::all(), [&](Bitboard occupied, const Sight& sight) {
                next[lookup.index_of(occupied)] = sight;
            });
            lookup.sights = next;
            next += lookup.size();
        }
        return sights;
    }();
}

template <class Index>
std::size_t TableSliders<Index>::table_bytes() {
    prepare();
    std::size_t bytes = sizeof lookups;
    for (const Square from : kSquares) {
        bytes += lookups[from.index()].size() * sizeof(Sight);
    }
    return bytes;
}

template class TableSliders<PextIndex>;
template class TableSliders<MagicIndex>;

}  // namespace chuhe::boards
