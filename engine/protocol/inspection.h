// The commands that people and scripts type, and GUIs do not: d, eval, go perft and bench. They run
// to their end before the next line is read, so a script may follow them with `quit`.
#pragma once

#include "engine/protocol/coordinates.h"
#include "engine/protocol/protocol.h"

namespace chuhe::protocol {

void print_board(const Context& context, const Game& game, Coordinates coordinates);
void print_evaluation(Context& context, const Position& position);
void print_perft(const Context& context, const Position& position, Words& words,
                 Coordinates coordinates);
/// `bench [HASH [THREADS [LIMIT [default|current [depth|nodes|movetime]]]]]`
void print_bench(const Context& context, const Game& current, Words& words);

}  // namespace chuhe::protocol
