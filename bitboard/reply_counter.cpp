#include "bitboard/reply_counter.h"

#include <utility>

#include "bitboard/sibling_moves.h"

namespace chuhe {
namespace {

/// The order of the rays. Opposite ways differ in their lowest bit.
constexpr std::array kLineSteps{kForward, -kForward, kSideways, -kSideways};

}  // namespace

PieceType ReplyCounter::type_at(Cell cell) const {
    const Square square{static_cast<int>((cell % kForward) - kBorder),
                        static_cast<int>((cell / kForward) - kBorder)};
    return parent_->at(square.seen_by(replier_)).type();
}

ReplyCounter::Incoming ReplyCounter::passed(Incoming incoming, Cell cell) const {
    const Lanes open = board_.open[cell];
    const Lanes unscreened = incoming.cannon & open;
    return {
        .attack = board_.chariots[cell] | (incoming.attack & open) | (incoming.cannon ^ unscreened),
        .cannon = board_.cannons[cell] | unscreened};
}

Lanes ReplyCounter::attack_along(Cell point, Cell step, int length) const {
    Incoming incoming;
    for (Cell cell = point + (length * step); cell != point; cell -= step) {
        incoming = passed(incoming, cell);
    }
    return incoming.attack;
}

Lanes ReplyCounter::attack_by_leapers(Cell point) const {
    const Plane& soldiers = board_.soldiers;
    Lanes attack =
        soldiers[point + kForward] | soldiers[point + kSideways] | soldiers[point - kSideways];
    for_each_diagonal([&](Cell sideways, Cell forward) {
        const Cell leg = point + sideways + forward;
        attack |= (board_.horses[leg + sideways] | board_.horses[leg + forward]) & board_.open[leg];
    });
    return attack;
}

void ReplyCounter::scan(Ray& ray, Cell step, int length) const {
    Incoming incoming;
    Lanes manned = 0;
    for (int place = length; place > 0; --place) {
        ray.incoming[static_cast<std::size_t>(place)] = incoming;
        incoming = passed(incoming, general_ + (place * step));
        manned |= incoming.attack | incoming.cannon;
    }
    const Lanes soldier = step == -kForward ? 0 : board_.soldiers[general_ + step];
    ray.step = step;
    ray.length = length;
    ray.incoming[0] = incoming;
    ray.manned = manned | soldier;
    ray.check = incoming.attack | soldier;
}

int ReplyCounter::count_general_steps(Lanes lanes) const {
    int count = 0;
#pragma GCC unroll 4
    for (std::size_t way = 0; way < 4; ++way) {
        const Cell to = general_ + kLineSteps[way];
        const Lanes stepping = lanes & board_.room[to] & kPointsOf<PieceType::General>[to];
        if (stepping == 0) {
            continue;
        }
        // The rays have told of the line along which it steps. The one across it is as long.
        const std::size_t across = (way & 2) ^ 2;
        const Lanes attack = rays_[way].incoming[1].attack | rays_[way ^ 1].incoming[0].attack |
                             attack_along(to, kLineSteps[across], rays_[across].length) |
                             attack_along(to, -kLineSteps[across], rays_[across + 1].length) |
                             attack_by_leapers(to);
        count += count_bits(stepping & ~attack);
    }
    return count;
}

Lanes ReplyCounter::attack_after_capture(const Ray& ray, Cell from, Cell to) {
    const Lanes left = std::exchange(board_.open[from], ~Lanes{0});
    const Lanes chariots = std::exchange(board_.chariots[to], 0);
    const Lanes cannons = std::exchange(board_.cannons[to], 0);
    const Lanes attack = attack_along(general_, ray.step, ray.length);
    board_.open[from] = left;
    board_.chariots[to] = chariots;
    board_.cannons[to] = cannons;
    return attack;
}

[[gnu::noinline, gnu::flatten]] int ReplyCounter::count_tied(const Ray& ray, Cell from, Lanes tied,
                                                             Lanes rescuing) {
    const PieceType type = type_at(from);
    if (rescuing == 0 && type < PieceType::Chariot) {
        return 0;
    }
    const bool on_file = ray.step % kForward == 0;
    return count_moves(type, board_.open, from, tied, [&](Cell to, Lanes lanes) {
        const Cell offset = to - general_;
        const bool stays = offset * ray.step > 0 &&
                           (on_file ? offset % kForward == 0 : to / kForward == from / kForward);
        lanes &= board_.room[to];
        if (!stays) {
            return lanes & rescuing;
        }
        // A slide keeps the order of the pieces on the ray, and so makes no check and ends none.
        const Lanes slides = lanes & board_.open[to] & calm_;
        const Lanes captures = lanes & ~board_.open[to] & (calm_ | ray.check);
        return captures == 0 ? slides : slides | (captures & ~attack_after_capture(ray, from, to));
    });
}

int ReplyCounter::restrain_along(const Ray& ray, Lanes lanes) {
    if (ray.step != -kForward) {
        // Nothing can come between, so from here on a soldier next to the general is a chariot.
        board_.chariots[general_ + ray.step] |= board_.soldiers[general_ + ray.step];
    }
    const Lanes curable = calm_ | ray.check;
    int count = 0;
    // The lanes with no piece between the general and the point, and those with one.
    Lanes first = lanes;
    Lanes second = 0;
    Lanes nearer_attack = 0;
    Cell cell = general_;
    for (int place = 1; place <= ray.length; ++place) {
        cell += ray.step;
        const auto [attack, cannon] = ray.incoming[static_cast<std::size_t>(place)];
        const Lanes room = board_.room[cell];
        // A piece here would be, or is, a cannon's only screen; or all that stops an attack.
        const Lanes screening = first & cannon;
        const Lanes shielding = (first & attack) | (second & cannon);
        // Behind the second piece nothing answers a check.
        const Lanes beyond = ray.check & ~(first | second);
        landing_[cell] = room & curable & ~(nearer_attack | screening | beyond);
        if (const Lanes tied = (screening | shielding) & ~room; tied != 0) {
            tied_[cell] = tied;
            count += count_tied(ray, cell, tied, screening & ~shielding & tied);
        }
        nearer_attack |= (first & board_.chariots[cell]) | (second & board_.cannons[cell]);
        const Lanes open = board_.open[cell];
        second = (second & open) | (first & ~open);
        first &= open;
    }
    return count;
}

int ReplyCounter::restrain_by_horses(Cell sideways, Cell forward, Lanes lanes) {
    const Cell leg = general_ + sideways + forward;
    const Plane& horses = board_.horses;
    const Lanes manned = horses[leg + sideways] | horses[leg + forward];
    if (manned == 0) {
        return 0;
    }
    landing_[leg] |= manned & board_.open[leg];
    landing_[leg + sideways] |= horses[leg + sideways] & board_.open[leg];
    landing_[leg + forward] |= horses[leg + forward] & board_.open[leg];
    const Lanes tied = lanes & manned & ~board_.room[leg];
    if (tied == 0) {
        return 0;
    }
    tied_[leg] = tied;
    // The piece on the leg may only take the horse, if there is just one.
    const Lanes alone = tied & calm_ & (horses[leg + sideways] ^ horses[leg + forward]);
    const PieceType type = type_at(leg);
    if (type == PieceType::Chariot) {
        return count_bits(alone);
    }
    return type == PieceType::Soldier && forward > 0 ? count_bits(alone & horses[leg + forward])
                                                     : 0;
}

[[gnu::flatten]] ReplyCounter::Result ReplyCounter::count(const Position& parent,
                                                          std::span<const Move> moves) {
    board_.assign(parent, moves);
    parent_ = &parent;
    replier_ = opposite(parent.side_to_move());
    const Square home = parent.general(replier_).seen_by(replier_);
    general_ = cell_at(home.file(), home.rank());

    // Step 1. Find the checks. One answer seldom meets two threats, so those lanes are left out.
    scan(rays_[0], kLineSteps[0], kRanks - 1 - home.rank());
    scan(rays_[1], kLineSteps[1], home.rank());
    scan(rays_[2], kLineSteps[2], kFiles - 1 - home.file());
    scan(rays_[3], kLineSteps[3], home.file());
    Lanes check = 0;
    Lanes twofold = 0;
    Lanes facing_cannon = 0;
    const auto add_check = [&](Lanes lanes) {
        twofold |= check & lanes;
        check |= lanes;
    };
#pragma GCC unroll 4
    for (const Ray& ray : rays_) {
        add_check(ray.check);
        facing_cannon |= ray.incoming[0].cannon;
    }
    for_each_diagonal([&](Cell sideways, Cell forward) {
        const Cell leg = general_ + sideways + forward;
        add_check(board_.horses[leg + sideways] & board_.open[leg]);
        add_check(board_.horses[leg + forward] & board_.open[leg]);
    });
    const Lanes unsettled = board_.all & (twofold | (check & facing_cannon));
    const Lanes lanes = board_.all & ~unsettled;
    calm_ = ~check;

    // Step 2. Count the general's moves and those of the pieces that are tied to it, and work out
    // where the others may land.
    int replies = count_general_steps(lanes);
    landing_.assign(board_.room, calm_);
#pragma GCC unroll 4
    for (const Ray& ray : rays_) {
        if (ray.manned != 0) {
            replies += restrain_along(ray, lanes);
        }
    }
    for_each_diagonal([&](Cell sideways, Cell forward) {
        replies += restrain_by_horses(sideways, forward, lanes);
    });

    // Step 3. Count the others' moves. Where a piece's own point has room, it has been captured.
    const auto add_pieces = [&]<PieceType Type> {
        parent.pieces(replier_, Type).for_each([&](Square square) {
            const Cell from = cell_of(square, replier_);
            const Lanes free = lanes & ~(board_.room[from] | std::exchange(tied_[from], 0));
            replies += count_moves<Type>(board_.open, from, free, [this](Cell to, Lanes reaching) {
                return reaching & landing_[to];
            });
        });
    };
    add_pieces.template operator()<PieceType::Chariot>();
    add_pieces.template operator()<PieceType::Cannon>();
    add_pieces.template operator()<PieceType::Horse>();
    add_pieces.template operator()<PieceType::Elephant>();
    add_pieces.template operator()<PieceType::Advisor>();
    add_pieces.template operator()<PieceType::Soldier>();
    return {.replies = replies, .unsettled = unsettled};
}

}  // namespace chuhe
