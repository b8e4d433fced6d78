// Perft's last four plies. Call them the first, second, third and fourth; the enemy makes the odd
// ones, and the replier the even ones.
//
// Each lane holds a pair of enemy moves, a first and a third. The planes are built once from those
// pairs, and then serve for every second move, which changes only two points of them:
//
//     lane              0     1     2    ..    57    58    ..
//     first move       h2e2  h2e2  h2e2       b0c2  b0c2
//     third move       e2e6  h0g2  i0i1       a0b0  h2h9
//     second h7e7       1     1     1          1     0       in which lanes all three are legal;
//     second h9g7       1     1     1          1     0       there the fourth moves are counted
//
// Every line of play has its own lane and second move, so none stands in for another.

#include "bitboard/perft.h"

#include <algorithm>
#include <memory>

#include "bitboard/movegen.h"
#include "bitboard/sliced/candidates.h"
#include "bitboard/sliced/replies.h"

namespace chuhe::sliced {
namespace {

/// The lanes in which a line of three moves is legal, and those in which the third captures.
struct Leaves {
    Lanes legal;
    Lanes capture;
};

/// Whether each lane's third move can be made after some second move, check aside. It compares
/// what the second move does with how things stood after the first.
class ThirdMoves {
public:
    ThirdMoves(const SlicedMoves& moves, const SlicedBoard& after_first)
        : moves_{moves},
          path_{moves.path()},
          is_cannon_{moves.from.meets(after_first.cannons)},
          ends_on_replier_{~moves.to.meets(after_first.room)},
          ends_on_own_piece_{~moves.to.meets(after_first.open) & ~ends_on_replier_} {
        CountToThree blockers;
        for_each_point([&](int file, int rank) {
            blockers.add(path_.covers(file, rank) &
                         ~(after_first.open[cell_at(file, rank)] | moves.from.covers(file, rank)));
        });
        blockers_ = {~blockers.one_or_more, blockers.one_or_more & ~blockers.two_or_more,
                     blockers.two_or_more & ~blockers.three_or_more};
    }

    /// The second move is legal in `lanes`, and captures nothing in `quiet`.
    [[nodiscard]] Leaves after(Cell from, Cell to, Lanes lanes, Lanes quiet) const {
        const Lanes lost = path_.covers(from);
        const Lanes gained = path_.covers(to) & quiet;
        const auto& [none, one, two] = blockers_;
        const Lanes is_clear = ~gained & (none | (one & lost));
        const Lanes has_one_screen = choose(lost ^ gained, choose(gained, none, two), one);

        const Lanes retakes = moves_.to.covers(to);
        const Lanes capture = retakes | (ends_on_replier_ & ~moves_.to.covers(from));
        const Lanes is_barred = moves_.from.covers(to) | (ends_on_own_piece_ & ~retakes);
        return {
            .legal = lanes & ~is_barred & choose(is_cannon_ & capture, has_one_screen, is_clear),
            .capture = capture};
    }

private:
    const SlicedMoves& moves_;
    Area path_;
    Lanes is_cannon_;
    Lanes ends_on_replier_;
    Lanes ends_on_own_piece_;
    /// The lanes with no piece on the path, with one, and with two.
    std::array<Lanes, 3> blockers_;
};

/// Walks three plies, and hands the positions that they reach to a `Counter`, a vector at a time.
template <class Counter>
class Walk {
public:
    /// `Counter` may add a ply of its own.
    static constexpr int kDepth = 3 + Counter::kPlies;

    [[nodiscard]] auto result() const { return counter_.result(); }

    /// `depth` is at least kDepth - 1. No pairs are left waiting after a call.
    void count(Position& position, int depth) {
        if (depth < kDepth) {
            // As if the other side had passed.
            add_pairs(position, kNoMove);
            position.pass();
            count_pairs(position, 1);
            position.pass();
            return;
        }
        const Key key = position.key();
        for (const Move move : legal_moves(position)) {
            const Change change = position.make(move);
            if (depth > kDepth) {
                count(position, depth - 1);
            } else {
                add_pairs(position, move);
            }
            position.unmake(change, key);
            count_pairs(position, kLanes);
        }
        count_pairs(position, 1);
    }

private:
    struct Second {
        Move move;
        Leaves leaves;
    };

    void add_pairs(const Position& after_first, Move first) {
        const auto size = static_cast<std::size_t>(list_candidates(after_first, &thirds_[size_]) -
                                                   thirds_.data());
        std::fill(&firsts_[size_], &firsts_[size], first);
        size_ = size;
    }

    /// Counts from the waiting pairs, if there are at least `fewest`. Any that do not fit the lanes
    /// go on waiting.
    void count_pairs(const Position& root, std::size_t fewest) {
        if (size_ < fewest) {
            return;
        }
        const std::size_t taken = std::min(size_, kLanes);
        std::fill(&thirds_[taken], &thirds_[kLanes], kNoMove);
        count_lanes(root);
        std::copy(&firsts_[taken], &firsts_[size_], firsts_.begin());
        std::copy(&thirds_[taken], &thirds_[size_], thirds_.begin());
        size_ -= taken;
    }

    [[gnu::noinline, gnu::flatten]] void count_lanes(const Position& root) {
        const Colour replier = opposite(root.side_to_move());
        const SlicedMoves thirds{std::span{thirds_}.template first<kLanes>(), replier};
        board_.assign(root);
        board_.play({std::span{firsts_}.template first<kLanes>(), replier});

        const ThirdMoves third_moves{thirds, board_};
        Second* end = seconds_.data();
        replies_.generate(thirds.present(), [&](Cell from, Cell to, Lanes lanes) {
            list_second(end, from, to, third_moves, lanes);
        });

        board_.play(thirds);
        for (const Second& second : std::span{seconds_.data(), end}) {
            board_.with_earlier_move(second.move, thirds.to, [&] {
                const Lanes legal = second.leaves.legal & ~board_.enemy_in_check();
                if (any(legal)) {
                    counter_.add(replies_, {.legal = legal, .capture = second.leaves.capture});
                }
            });
        }
    }

    [[gnu::noinline]] void list_second(Second*& end, Cell from, Cell to, const ThirdMoves& thirds,
                                       Lanes lanes) {
        const Colour replier = board_.replier();
        *end = {{kSquareOfCell[from].seen_by(replier), kSquareOfCell[to].seen_by(replier)},
                thirds.after(from, to, lanes, board_.open[to])};
        end += any(end->leaves.legal) ? 1 : 0;
    }

    static_assert(MoveList::kCapacity <= kLanes);
    static constexpr std::size_t kMostPairs = kLanes + MoveList::kCapacity + MoveList::kSpare;

    std::size_t size_ = 0;
    std::array<Move, kMostPairs> firsts_{};
    std::array<Move, kMostPairs> thirds_{};
    std::array<Second, MoveList::kCapacity> seconds_;
    SlicedBoard board_;
    Replies replies_{board_};
    Counter counter_;
};

/// Counts the replies, which are perft's last ply.
class ReplyCounter {
public:
    static constexpr int kPlies = 1;

    void add(Replies& replies, Leaves leaves) {
        struct Writer {
            Lanes* next;
            void operator()(Cell /*from*/, Cell /*to*/, Lanes lanes) { *next++ = lanes; }
        };
        static_assert(MoveList::kCapacity <= Tally::kRoom);
        tally_.end_at(replies.generate(leaves.legal, Writer{tally_.next()}).next);
    }
    [[nodiscard]] std::uint64_t result() const { return tally_.total(); }

private:
    Tally tally_;
};

/// Takes the third moves as the last ply. The replies only tell whether the game is over.
class LeafInspector {
public:
    static constexpr int kPlies = 0;

    void add(Replies& replies, Leaves leaves) {
        struct AnyReply {
            Lanes found = no_lanes();
            void operator()(Cell /*from*/, Cell /*to*/, Lanes lanes) { found |= lanes; }
        };
        const Lanes lost = leaves.legal & ~replies.generate(leaves.legal, AnyReply{}).found;
        const Lanes check = leaves.legal & replies.in_check();
        stats_.nodes += count(leaves.legal);
        stats_.captures += count(leaves.legal & leaves.capture);
        stats_.checks += count(check);
        stats_.mates += count(lost & check);
        stats_.stalemates += count(lost & ~check);
    }
    [[nodiscard]] LeafStats result() const { return stats_; }

private:
    LeafStats stats_;
};

template <class Counter>
auto count_tree(Position position, int depth) {
    // It is too large for a small stack.
    const auto walk = std::make_unique<Walk<Counter>>();
    walk->count(position, depth);
    return walk->result();
}

}  // namespace
}  // namespace chuhe::sliced

namespace chuhe {

std::uint64_t perft(const Position& position, int depth) {
    if (depth >= kSlicedPlies - 1) {
        return sliced::count_tree<sliced::ReplyCounter>(position, depth);
    }
    if (depth <= 1) {
        return depth == 1 ? static_cast<std::uint64_t>(count_legal_moves(position)) : 1;
    }
    std::uint64_t nodes = 0;
    Position next = position;
    for (const Move move : legal_moves(position)) {
        const Change change = next.make(move);
        nodes += perft(next, 1);
        next.unmake(change, position.key());
    }
    return nodes;
}

LeafStats perft_stats(const Position& position, int depth) {
    if (depth >= 2) {
        return sliced::count_tree<sliced::LeafInspector>(position, depth);
    }
    LeafStats stats;
    const auto add_leaf = [&stats](const Position& leaf) {
        const bool check = in_check(leaf);
        ++stats.nodes;
        stats.checks += check ? 1 : 0;
        (check ? stats.mates : stats.stalemates) += has_legal_move(leaf) ? 0U : 1U;
    };
    if (depth == 0) {
        add_leaf(position);
        return stats;
    }
    for (const Move move : legal_moves(position)) {
        Position leaf = position;
        stats.captures += leaf.make(move).captured ? 1U : 0U;
        add_leaf(leaf);
    }
    return stats;
}

}  // namespace chuhe
