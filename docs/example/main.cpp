#include <chuhe/chuhe.h>

#include <iostream>

int main() try {
    chuhe::Game game;
    game.play("炮二平五 h9g7");
    std::cout << game.position().legal_moves().size() << " legal moves\n";

    chuhe::Engine engine;
    const chuhe::Report report = engine.search(game, {.depth = 8}, [](const chuhe::Report& step) {
        std::cout << "depth " << step.depth << ", score " << step.lines[0].score << '\n';
    });
    game.play(*report.best_move());

    chuhe::Record record{game};
    record.set_tag("Event", "Example");
    std::cout << record.write(chuhe::Format::Pgn, chuhe::Notation::Chinese).bytes;
} catch (const chuhe::InputError& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
