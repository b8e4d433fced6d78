// The positions of the built-in suite that each test one rule.
#pragma once

#include <array>
#include <string_view>

namespace chuhe::deep_perft {

struct RulePosition {
    /// FEN letters with their points. Red is to move.
    std::string_view pieces;
    std::string_view rule;
};

/// Each holds no more than its rule needs, and a rule comes after those that it builds on. So the
/// first position in which a generator goes wrong is the one that names its bug.
inline constexpr auto kRulePositions = std::to_array<RulePosition>({
    // How the pieces move.
    {"Ke1 kd9 ad7", "the general takes one step, along a line"},
    {"Kd1 kf9", "the general stays in the palace, at its side"},
    {"Kd2 kf9", "the general stays in the palace, at its front"},
    {"Kd1 Ae1 kf9", "an advisor takes one step, diagonally"},
    {"Kd1 Ad0 Af2 kf9", "an advisor stays in the palace"},
    {"Kd0 Pa3 Pc4 kf9", "a soldier short of the river only goes forward"},
    {"Kd0 Pa5 Pe5 Pi6 kf9", "a soldier across the river also goes sideways, but never back"},
    {"Kd0 Pa9 Pc9 kf9", "a soldier on the last rank only goes sideways"},
    {"Kd0 Pc4 pb4 pc3 nc5 nd5 kf9", "a soldier short of the river only takes ahead"},
    {"Kd0 Pc6 nb6 pc5 nd7 cc7 kf9", "a soldier across the river takes ahead and beside"},
    {"Kd0 Be2 kf9", "an elephant goes two points diagonally"},
    {"Kd0 Ba2 Bg0 kf9", "an elephant stays on the board"},
    {"Kd0 Bc4 kf9", "an elephant does not cross the river"},
    {"Kd0 Be2 Cd3 Cf1 kf9", "a friend blocks an elephant's eye"},
    {"Kd0 Ba2 pb3 pb1 kf9", "an enemy blocks an elephant's eye"},
    {"Kd0 Bc4 Pc3 pb4 pd4 kf9", "only a piece on its eye blocks an elephant"},
    {"Kd0 Ne4 kf9", "a horse has eight leaps"},
    {"Kd0 Na0 Ni8 kf9", "a horse stays on the board"},
    {"Kd0 Ne4 Pe5 pe3 kf9", "a horse's leg is blocked on its file"},
    {"Kd0 Nc4 Cb4 pd4 kf9", "a horse's leg is blocked on its rank"},
    {"Kd0 Nc4 Pb5 Pd5 pb3 pd3 kf9", "only a piece on its leg blocks a horse"},
    {"Kd0 Ra0 Ri8 kf9", "a chariot goes as far as the edge"},
    {"Kd0 Rc4 Pc6 pe4 pg4 kf9", "a chariot stops before a friend, and on an enemy"},
    {"Kd0 Cc4 pc6 pg4 kf9", "a cannon takes nothing without a screen"},
    {"Kd0 Cc2 Pc3 pc6 Be2 pi2 kf9", "a cannon takes over a friend"},
    {"Kd0 Cc4 pc5 nc9 pe4 pf4 kf9", "a cannon takes over an enemy"},
    {"Kd0 Cc4 pc5 nc6 nc9 Pe4 pf4 pi4 kf9", "a cannon takes only the first piece past its screen"},
    {"Kd0 Cc4 pc5 Pc7 nc9 kf9", "a friend past its screen stops a cannon"},
    {"Kd0 Ca0 Pa4 na9 ni0 kf9", "a cannon takes from edge to edge, and over its general"},
    {"Kd1 Ad0 Ae1 Bc4 Be2 Nd2 Pc3 kf9", "no piece takes a friend"},
    {"Ke0 Ad0 Af0 Bc0 Bg0 Ra1 Rb2 Ch3 Ci4 Nc6 Ng6 Pc8 Pd7 Pe6 Pf7 Pg8 kd9", "over 100 moves"},

    // The generals may not face each other on an open file.
    {"Kd0 ke9", "the general may not step out to face the other"},
    {"Ke0 kd9", "the general may not face the other on a side file"},
    {"Kd2 ke7", "the general may not face the other from close by"},
    {"Kd0 Pe5 ke9", "generals do not face with a friend between"},
    {"Kd0 pe5 ke9", "generals do not face with an enemy between"},
    {"Ke0 Ne4 ke9", "a horse may not leave the generals facing"},
    {"Ke0 Ae1 ke9", "an advisor may not leave the generals facing"},
    {"Ke0 Be2 ke9", "an elephant may not leave the generals facing"},
    {"Ke0 Ce4 ke9", "a cannon between facing generals may move along their file"},
    {"Ke0 Pe5 ke9", "a soldier between facing generals may go forward"},
    {"Ke0 Be2 Ne4 ke9", "either of two friends may leave facing generals"},
    {"Ke0 Pe5 pe6 ke9", "a friend and an enemy part facing generals, and one may take the other"},
    {"Ke0 Ra5 ne5 ke9", "the only piece between facing generals may be taken"},
    {"Ke0 ne1 ke9", "the general may not take the piece that keeps it from facing"},
    {"Ke1 Ce4 ne0 ke9", "a cannon may not jump its general and leave it facing"},
    {"Ke1 Ne0 Ne4 ke8 ne9", "a piece behind a general does not keep it from facing"},

    // Where the general may step.
    {"Kd0 re5 kf9", "the general may not step onto a chariot's file"},
    {"Kd0 ra1 kf9", "the general may not step onto a chariot's rank"},
    {"Kd0 pe3 ce5 kf9", "the general may not step behind a cannon's screen"},
    {"Kd0 ce5 kf9", "the general may step before a cannon with no screen"},
    {"Kd0 Pe3 pe5 ce7 kf9", "the general may step behind a cannon's two screens"},
    {"Ke1 ce5 kd9 ad7", "the general is no screen when it steps back from a cannon"},
    {"Kd0 ng1 kf9", "the general may not step where a horse attacks"},
    {"Kd0 Cf1 ng1 kf9", "the general may step where a horse's leg is blocked"},
    {"Kd0 pd2 kf9", "the general may not step before a soldier"},
    {"Kd0 pf0 kf9", "the general may not step beside a soldier"},
    {"Kd2 pe1 kf9", "the general may step behind a soldier"},
    {"Kd0 nd1 rd5 kf9", "the general may not take what a chariot protects"},
    {"Kd0 nd1 pd3 cd5 kf9", "the general may not take what a cannon protects"},
    {"Ke2 Nd1 nd2 cd0 kf9", "the general may not take what a cannon protects from behind"},
    {"Ke0 Nc1 ne1 ca1 kf9", "the general may not take what a cannon protects on the rank"},
    {"Kd0 nd1 nb2 kf9", "the general may not take what a horse protects"},
    {"Kd0 pe1 kf9", "stalemate leaves no move"},

    // Checks, and the ways out of them.
    {"Kd1 Pa3 rd5 kf9", "a chariot checks on the file, and through the general"},
    {"Ke1 Pa3 ra1 kd9 ad7", "a chariot checks on the rank, and through the general"},
    {"Ke0 Ad0 Bc0 Nc3 Ra5 Ch4 Pd6 re7 kf9", "any piece may block a chariot's check on the file"},
    {"Kf0 Ae1 Be2 Na2 Rb5 Cc5 ra0 ke9", "any piece may block a chariot's check on the rank"},
    {"Ke0 Nc4 Ra5 Ci5 Pf5 re5 kd9", "any piece may take a checking chariot"},
    {"Ke0 Ad0 re1 kf9", "the general or an advisor takes a checking chariot"},
    {"Ke0 Bc0 re2 kf9", "an elephant takes a checking chariot"},
    {"Kd1 Pa3 pd3 cd6 kf9", "a cannon checks over an enemy, and through the general"},
    {"Ke0 Ne3 Pa3 ce6 kf9", "a cannon checks over a friend, which may step aside"},
    {"Ke0 Ad0 Pa3 ca0 kf9", "a cannon checks on the rank"},
    {"Ke0 Re3 ce6 kf9", "the screen may take a checking cannon, but not slide toward it"},
    {"Ke0 Ce3 ce6 ne8 kf9", "the screen may jump over a checking cannon"},
    {"Ke0 Ra2 Cb5 pe4 ce7 kf9", "a second screen blocks a cannon's check, on either side"},
    {"Ke0 Ra4 pe4 ce7 kf9", "to take the screen does not end a cannon's check"},
    {"Ke0 ne1 ce5 kf9", "the general may take a checking cannon's screen"},
    {"Ke1 Rh2 nd3 kf9", "a horse checks from ahead, until its leg is blocked"},
    {"Ke1 Rd5 nc2 kf9", "a horse checks from the side, until its leg is blocked"},
    {"Ke1 Rd5 nc0 kf9", "a horse checks from the back rank, until its leg is blocked"},
    {"Ke2 Ra1 nd0 kf9", "a horse checks from behind, until its leg is blocked"},
    {"Kd1 Bg0 nf2 kf9", "an elephant blocks a checking horse's leg"},
    {"Kd1 Ba2 nb0 kf9", "an elephant blocks a checking horse's leg, behind the general"},
    {"Kd0 Rc5 Nc3 nb1 kf9", "a horse checks with its leg outside the palace, and may be taken"},
    {"Ke0 Ra1 cd1 nd2 kf9", "a horse gives no check when its own side blocks its leg"},
    {"Ke0 Ne1 Pa3 nd2 kf9", "a piece next to the general is not on a checking horse's leg"},
    {"Ke0 Ad0 Ra1 pe1 kf9", "a soldier checks from ahead"},
    {"Ke2 Ra5 pe3 kf9", "a soldier checks from outside the palace"},
    {"Ke0 Ra5 pd0 kf9", "a soldier checks from the side"},
    {"Ke1 Ra5 pe0 kf9", "a soldier does not check backwards"},
    {"Ke0 Ra5 pd1 kf9", "a soldier does not check diagonally"},
    {"Kd0 Ra5 rd1 re1 kf9", "checkmate leaves no move"},

    // Pins by a chariot, by a cannon, and on a horse's leg.
    {"Ke0 Ne3 re7 kf9", "a chariot pins a horse"},
    {"Ke0 Ae1 re7 kf9", "a chariot pins an advisor"},
    {"Ke0 Bc0 ra0 kf9", "a chariot pins an elephant on the rank"},
    {"Ke2 Ae1 re0 kf9", "a chariot pins from behind"},
    {"Ke0 Re3 re7 kf9", "a pinned chariot may slide along the pin, and take the pinner"},
    {"Ke0 Pe5 re7 kf9", "a pinned soldier may go forward along the pin"},
    {"Ke0 Ce3 re7 ne9 pc3 pa3 kf9", "a pinned cannon may slide along the pin, but not jump"},
    {"Ke0 Re2 ne5 re7 kf9", "a chariot does not pin through a second piece"},
    {"Ke0 Nc0 ra0 re7 kf9", "a pinned piece may not block another check"},
    {"Ke0 Be2 ra0 ke9", "a piece may not block a check and leave the generals facing"},
    {"Ke0 Ad0 Bc0 Nc3 Ra8 Ch4 Pd6 ce7 kf9", "no piece may become a cannon's screen on the file"},
    {"Ke0 Ae1 Be2 ca0 kf9", "no piece may become a cannon's screen on the rank"},
    {"Kd2 Ra1 cd0 kf9", "no piece may become a cannon's screen behind the general"},
    {"Ke0 Ae1 Ne4 Pa3 ce7 kf9", "a cannon pins both of two screens"},
    {"Ke0 Ad0 Bc0 ca0 kf9", "a cannon pins both of two screens on the rank"},
    {"Ke0 pe2 Ne4 ce7 kf9", "a cannon pins a screen that stands beyond one of its own"},
    {"Ke0 Re2 pe4 ce7 kf9", "one of a cannon's two screens may not take the other"},
    {"Ke0 Ae1 Re4 ce7 kf9", "one of a cannon's two screens may slide, and take the cannon"},
    {"Ke0 Ce2 pe4 ce7 kf9", "one of a cannon's two screens may jump the other, and take it"},
    {"Ke0 Ae1 Ra4 pe4 ce7 kf9", "a third piece may take one of a cannon's two screens"},
    {"Ke0 Ae1 Be2 Ne4 ce7 kf9", "a cannon pins none of three screens"},
    {"Ke0 Re2 re5 ce7 kf9", "a pinned piece may not take a pinner that screens a cannon"},
    {"Kd0 Ae1 ne2 kf9", "a piece is pinned on a horse's leg, on the file"},
    {"Kd0 Ae1 nf1 kf9", "a piece is pinned on a horse's leg, on the rank"},
    {"Ke2 Nd1 nd0 kf9", "a piece is pinned on a horse's leg, behind the general"},
    {"Kd1 Be2 nf2 kf9", "an elephant is pinned on a horse's leg"},
    {"Kd1 Bc0 nb0 kf9", "an elephant is pinned on a horse's leg, behind the general"},
    {"Ke0 Rd1 nd2 kf9", "a chariot pinned on a horse's leg may take the horse"},
    {"Kd2 Pc3 nc4 kf9", "a soldier pinned on a horse's leg may take the horse"},
    {"Ke0 Rd1 nd2 nc1 kf9", "a piece pinned on two horses' legs may take neither"},

    // Double checks. Unlike in chess, a piece other than the general can often meet both.
    {"Ke0 Ra2 re5 nd2 kd9", "double check by a chariot and a horse"},
    {"Ke0 Ra2 Rb6 re6 ce8 kf9", "one block meets a double check by a chariot and a cannon"},
    {"Kf0 Rc5 rb0 ca0 ke9", "one block meets a double check on the rank"},
    {"Ke0 Re1 ce5 nd2 kf9", "in a double check, the cannon's screen blocks the horse's leg"},
    {"Ke0 Ae1 ce5 nd2 kf9", "in a double check, the cannon's screen takes the horse"},
    {"Ke0 Ne2 ce5 cb0 nc0 kf9", "in a double check, one cannon's screen blocks the other cannon"},
    {"Ke0 Ra2 Rb5 ce4 ce7 kf9", "a cannon checks over another cannon"},
    {"Ke0 Ne2 ce5 ce7 kf9", "the screen may not leave a check by the first of two cannons"},
    {"Ke0 Ad0 pe1 ce5 kf9", "double check by a soldier and the cannon that it screens"},
    {"Ke0 Ra1 nd2 nf2 kd9", "double check by two horses with a leg each"},
    {"Ke0 Rh1 nd2 nc1 kf9", "one block meets a double check by two horses with one leg"},
    {"Ke0 Ad0 re1 ce7 nd2 nc1 kf9", "quadruple check"},
});

/// These test what a generator may carry from one ply to the next, so depth 1 shows nothing.
inline constexpr auto kDeepRulePositions = std::to_array<RulePosition>({
    {"Ke1 Pa3 re2 kf9", "general takes chariot, and its unmake"},
    {"Kd0 Ra8 Pi3 kf9", "general takes chariot in reply, and its unmake"},
    {"Kd0 Rf2 Nf5 na9 kf9", "a move uncovers a chariot's check"},
    {"Kd0 Cf2 Ng5 na9 kf9", "a move gives a cannon its screen for a check"},
    {"Kd0 Cf2 Nf4 nf6 kf9", "a move leaves a cannon one screen for a check"},
    {"Kd0 Ne7 Ce8 na9 kf9", "a move frees a horse's leg for a check"},
    {"Kd0 Rc5 pc4 pc6 kf9", "a capture of a soldier on each side of the river, and its unmake"},
    {"Kd0 Ra5 Pc4 pc5 rc8 kf9", "three captures on one point, and their unmakes"},
});

}  // namespace chuhe::deep_perft
