#include "bitboard/sliced/replies.h"

namespace chuhe::sliced {
namespace {

struct Diagonal {
    Cell sideways;
    Cell forward;
};
constexpr std::array<Diagonal, 4> kDiagonals{{{kSideways, kForward},
                                              {-kSideways, kForward},
                                              {kSideways, -kForward},
                                              {-kSideways, -kForward}}};

}  // namespace

constexpr std::array<Replies::Geometry, 9> Replies::kGeometries = [] {
    std::array<Geometry, 9> all;
    for (int point = 0; Geometry & around : all) {
        const int file = 3 + (point % 3);
        const int rank = point++ / 3;
        around.general = cell_at(file, rank);
        around.ray_lengths = {kRanks - 1 - rank, rank, kFiles - 1 - file, file};
        for (Cell cell = 0; cell < Cell{kCells}; ++cell) {
            around.line_of[cell] = kNoLine;
        }
        for (std::uint8_t way = 0; way < kRays; ++way) {
            for (int place = 1; place <= around.ray_lengths[way]; ++place) {
                around.line_of[around.general + (place * kRaySteps[way])] = way;
            }
            const auto [sideways, forward] = kDiagonals[way];
            for (const Cell beyond_leg : {Cell{0}, sideways, forward}) {
                around.line_of[around.general + sideways + forward + beyond_leg] = kRays + way;
            }
        }
    }
    return all;
}();

Replies::Incoming Replies::passed(Incoming incoming, Cell cell) const {
    const Lanes open = board_.open[cell];
    return {.attack = board_.chariots[cell] | choose(open, incoming.attack, incoming.cannon),
            .cannon = board_.cannons[cell] | (incoming.cannon & open)};
}

Lanes Replies::scan_ray(std::size_t ray, Findings& found) const {
    const Cell general = geometry_->general;
    const Cell step = kRaySteps[ray];
    const auto length = static_cast<std::size_t>(geometry_->ray_lengths[ray]);

    // Inward from the edge, to learn what comes onto each point from beyond it.
    std::array<Lanes, kRanks> attacks;
    std::array<Lanes, kRanks> cannons;
    Incoming incoming;
    Cell cell = general + (static_cast<Cell>(length) * step);
    for (std::size_t place = length; place > 0; --place, cell -= step) {
        attacks[place] = incoming.attack;
        cannons[place] = incoming.cannon;
        incoming = passed(incoming, cell);
    }
    found.attack_onto[ray] = {incoming.attack, length > 0 ? attacks[1] : no_lanes()};

    // Then outward, with the lanes that have no piece between the general and the point, those
    // that have one, and those in which a nearer piece gives check.
    const Lanes soldier = step == -kForward ? no_lanes() : board_.soldiers[general + step];
    Lanes none_between = all_lanes();
    Lanes one_between = no_lanes();
    Lanes nearer_check = no_lanes();
    for (std::size_t place = 1; place <= length; ++place) {
        cell += step;
        found.landing[cell] = board_.room[cell] & ~(nearer_check | (none_between & cannons[place]));
        found.pinned[cell] =
            nearer_check | (none_between & attacks[place]) | (one_between & cannons[place]);
        nearer_check |=
            soldier | (none_between & board_.chariots[cell]) | (one_between & board_.cannons[cell]);
        one_between = choose(board_.open[cell], one_between, none_between);
        none_between &= board_.open[cell];
    }
    return nearer_check;
}

Lanes Replies::scan_leg(std::size_t line, Findings& found) const {
    const auto [sideways, forward] = kDiagonals[line - kRays];
    const Cell leg = geometry_->general + sideways + forward;
    const Cell wide = leg + sideways;
    const Cell deep = leg + forward;
    const Lanes wide_check = board_.horses[wide] & board_.open[leg];
    const Lanes deep_check = board_.horses[deep] & board_.open[leg];
    found.landing[leg] = board_.room[leg];
    found.landing[wide] = board_.room[wide] & ~deep_check;
    found.landing[deep] = board_.room[deep] & ~wide_check;
    found.pinned[leg] = board_.horses[wide] | board_.horses[deep];
    found.pinned[wide] = deep_check;
    found.pinned[deep] = wide_check;
    return wide_check | deep_check;
}

Lanes Replies::scan(std::size_t line, Findings& found) const {
    return line < kRays ? scan_ray(line, found) : scan_leg(line, found);
}

void Replies::find_checks() {
    const Square general = board_.general();
    geometry_ = &kGeometries[static_cast<std::size_t>((3 * general.rank()) + general.file() - 3)];
    for_each_point([this](int file, int rank) {
        found_.landing[cell_at(file, rank)] = board_.room[cell_at(file, rank)];
    });
    CountToThree checks;
#pragma GCC unroll 8
    for (std::size_t line = 0; line < kLines; ++line) {
        checks.add(check_along_[line] = scan(line, found_));
    }
#pragma GCC unroll 9
    for (std::size_t line = 0; line <= kLines; ++line) {
        safe_elsewhere_[line] = ~choose(check_along_[line], checks.two_or_more, checks.one_or_more);
    }
    checks_ = checks;
}

Lanes Replies::attacks_after_step(std::size_t ray) const {
    const Cell to = geometry_->general + kRaySteps[ray];
    // Opposite rays differ in their lowest bit. The scans have covered the line along which the
    // general steps, and the rays across that line are as long from either point.
    Lanes attack = found_.attack_onto[ray][1] | found_.attack_onto[ray ^ 1][0];
    for (const std::size_t across : {(ray & 2) ^ 2, (ray & 2) ^ 3}) {
        const Cell step = kRaySteps[across];
        Incoming incoming;
        for (Cell cell = to + (geometry_->ray_lengths[across] * step); cell != to; cell -= step) {
            incoming = passed(incoming, cell);
        }
        attack |= incoming.attack;
    }
    const Plane& soldiers = board_.soldiers;
    attack |= soldiers[to + kForward] | soldiers[to + kSideways] | soldiers[to - kSideways];
    for_each_diagonal([&](Cell sideways, Cell forward) {
        const Cell leg = to + sideways + forward;
        attack |= (board_.horses[leg + sideways] | board_.horses[leg + forward]) & board_.open[leg];
    });
    return attack;
}

}  // namespace chuhe::sliced
