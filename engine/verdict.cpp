#include "engine/verdict.h"

#include <fmt/format.h>

#include <array>
#include <optional>
#include <span>
#include <utility>

#include "bitboard/material.h"

namespace chuhe {
namespace {

std::optional<Offence> offence_of(Colour side, const Position& position,
                                  std::span<const Ply> window, std::size_t plies_played) {
    const Evidence evidence = repetition_evidence(position, window, side);
    if (evidence.conduct == Conduct::Allowed) {
        return std::nullopt;
    }
    const std::size_t last_ply = plies_played - (side == position.side_to_move() ? 1 : 0);
    Offence offence{.offender = side,
                    .conduct = evidence.conduct,
                    .victim = {position.at(evidence.victim), evidence.victim},
                    .threat = evidence.threat,
                    .first_ply = last_ply + 2 - window.size(),
                    .last_ply = last_ply};
    for (const Square square : evidence.attackers) {
        offence.attackers.push_back({position.at(square), square});
    }
    return offence;
}

/// Such as "the horse on c3, the cannon on a0 and the cannon on e4".
std::string list_pieces(std::span<const PlacedPiece> pieces) {
    std::string list;
    for (const PlacedPiece& placed : pieces) {
        if (!list.empty()) {
            list += &placed == &pieces.back() ? " and " : ", ";
        }
        list += fmt::format("the {} on {}", name_of(placed.piece.type()), placed.square.text());
    }
    return list;
}

std::string_view victim_adjective(const Offence& offence) {
    if (offence.conduct == Conduct::PinnedChariotChase) {
        return "horse-pinned";
    }
    switch (offence.threat) {
        case Threat::FalselyProtected: return "falsely protected";
        case Threat::Outranked: return "more valuable";
        default: return "unprotected";
    }
}

std::string describe_offence(const Offence& offence) {
    const std::string deed =
        offence.conduct == Conduct::Check
            ? "gave check"
            : fmt::format("chased the {} {} on {}", victim_adjective(offence),
                          name_of(offence.victim.piece.type()), offence.victim.square.text());
    return fmt::format("{} {} on every move from ply {} to {}", list_pieces(offence.attackers),
                       deed, offence.first_ply, offence.last_ply);
}

std::string explain_loss(std::span<const Offence> offences) {
    const Offence& worst = offences.front();
    std::string text =
        fmt::format("{} loses because {}.", name_of(worst.offender), describe_offence(worst));
    if (offences.size() > 1) {
        text += fmt::format(
            " {} also chased on every move, but {} is the worse offence.",
            name_of(offences.back().offender),
            worst.conduct == Conduct::Check ? "perpetual check" : "chasing a horse-pinned chariot");
    }
    return text;
}

std::string explain_draw(std::span<const Offence> offences) {
    if (offences.empty()) {
        return "Draw: the position has occurred three times, and neither side checked on every "
               "move or chased one piece on every move.";
    }
    return fmt::format("Draw: both sides are equally at fault. For {}, {}. For {}, {}.",
                       name_of(offences[0].offender), describe_offence(offences[0]),
                       name_of(offences[1].offender), describe_offence(offences[1]));
}

Verdict judge_repetition(const Position& position, std::span<const Ply> window,
                         std::size_t plies_played) {
    const std::optional<Colour> loser = repetition_loser(position, window);
    const Colour first = loser.value_or(Colour::Red);
    Verdict verdict{.result = Result::Draw, .reason = Reason::Repetition};
    for (const Colour side : {first, opposite(first)}) {
        if (std::optional<Offence> offence = offence_of(side, position, window, plies_played)) {
            verdict.offences.push_back(std::move(*offence));
        }
    }
    if (loser) {
        verdict.result = win_for(opposite(*loser));
        verdict.reason = verdict.offences.front().conduct == Conduct::Check
                             ? Reason::PerpetualCheck
                             : Reason::PerpetualChase;
    }
    verdict.explanation = loser ? explain_loss(verdict.offences) : explain_draw(verdict.offences);
    return verdict;
}

}  // namespace

std::string_view name_of(Result result) {
    constexpr std::array<std::string_view, 4> kNames{"ongoing", "red_wins", "black_wins", "draw"};
    return kNames.at(static_cast<std::size_t>(result));
}

std::string_view name_of(Reason reason) {
    constexpr std::array<std::string_view, 8> kNames{"none",
                                                     "checkmate",
                                                     "stalemate",
                                                     "perpetual check",
                                                     "perpetual chase",
                                                     "repetition",
                                                     "move limit",
                                                     "insufficient material"};
    return kNames.at(static_cast<std::size_t>(reason));
}

std::string_view name_of(Conduct conduct) {
    constexpr std::array<std::string_view, 4> kNames{"allowed", "chase", "pinned_chariot_chase",
                                                     "check"};
    return kNames.at(static_cast<std::size_t>(conduct));
}

std::string_view name_of(Threat threat) {
    constexpr std::array<std::string_view, 4> kNames{"none", "unprotected", "falsely_protected",
                                                     "outranked"};
    return kNames.at(static_cast<std::size_t>(threat));
}

Verdict judge(const Position& position, const History& history, const Rules& rules) {
    const Colour mover = position.side_to_move();
    if (!has_legal_move(position)) {
        const Reason reason = history.in_check() ? Reason::Checkmate : Reason::Stalemate;
        return {win_for(opposite(mover)), reason,
                fmt::format("{} wins by {}: {} has no legal move.", name_of(opposite(mover)),
                            name_of(reason), name_of(mover))};
    }
    if (const std::size_t window = history.earlier_occurrences().before_that; window != 0) {
        return judge_repetition(position, history.last(window), history.size());
    }
    if (rules.clock_has_run_out(history.clock())) {
        return {Result::Draw, Reason::MoveLimit,
                fmt::format("Draw: {} plies have passed without a capture.", rules.move_limit)};
    }
    if (has_insufficient_material(position)) {
        return {Result::Draw, Reason::InsufficientMaterial,
                "Draw: neither side has a piece that can cross the river."};
    }
    return {};
}

}  // namespace chuhe
