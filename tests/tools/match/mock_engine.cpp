// An engine that answers at once, with a move that depends only on the position. Its arguments give
// it a protocol, a dialect and a vice:
//
//     mock_engine speaks=uci|ucci|xboard rank=0|1 letters=NB|HE name=N score=POINTS
//                 vice=V at=SEARCH setboard=1 reuse=0 idfile=FILE search=no clock=no
//                 from=FILE rebuilds=FILE
//                 best.OPTION=VALUE scale=TIMES wdl=W,D,L mate=MOVES pv=MOVE,MOVE
//                 perft=right|timid|unpinned|legless|miscounts|crash|hang
//     mock_engine speaks=perftree needsmoves=1 ... DEPTH FEN [MOVES]
//
// The further its options are from their best values, the more often it resigns.
// With scale= it scores material, at that many times 100 for a piece.
// from= reads more arguments from a file, and rebuilds= changes a file at the third start.
// It shares no code with the runner's clients, so that the two cannot agree on a mistake.

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "bitboard/attacks.h"
#include "engine/game.h"
#include "support/error.h"
#include "support/random.h"

namespace chuhe {
namespace {

using namespace std::chrono_literals;

class MockEngine {
public:
    explicit MockEngine(std::span<char*> arguments) {
        for (const std::string argument : arguments) {
            take(argument);
        }
        std::ifstream more{settings_["from"]};
        for (std::string argument; more >> std::quoted(argument, '\'');) {
            take(argument);
        }
        if (settings_.contains("rebuilds")) {
            std::ofstream{"starts", std::ios::app} << '.';
            if (std::filesystem::file_size("starts") == 3) {
                std::ofstream{settings_["rebuilds"], std::ios::app} << '\n';
            }
        }
    }

    void run() {
        std::cout << std::unitbuf;
        if (settings_["speaks"] == "perftree") {
            answer_as_script();
            return;
        }
        for (std::string line; std::getline(std::cin, line) && line != "quit";) {
            std::istringstream words{line};
            std::string command;
            words >> command;
            if (settings_["clock"] == "no" && line.find("wtime") != std::string::npos) {
                return;
            }
            if (command == settings_["speaks"]) {
                greet();
            } else if (line.starts_with("go perft ") && settings_.contains("perft")) {
                divide(std::stoi(line.substr(line.rfind(' '))), ": ", "Nodes searched: ");
            } else if (command == "go" && !settings_.contains("search")) {
                go();
            } else if (settings_["speaks"] == "xboard") {
                obey_xboard(command, words);
            } else {
                obey_uci(command, words);
            }
        }
    }

private:
    void take(const std::string& argument) {
        const std::size_t equals = argument.find('=');
        if (equals == std::string::npos) {
            operands_.push_back(argument);
        } else {
            settings_[argument.substr(0, equals)] = argument.substr(equals + 1);
        }
    }

    void answer_as_script() {
        set_fen(operands_.at(1));
        const bool reads_moves = operands_.size() > 2 || settings_.contains("needsmoves");
        std::istringstream moves{reads_moves ? operands_.at(2) : ""};
        for (std::string move; moves >> move;) {
            play(move);
        }
        divide(std::stoi(operands_[0]), " ", "");
    }

    void greet() {
        if (settings_["speaks"] == "xboard") {
            std::cout << "feature done=0\nfeature myname=\"" << settings_["name"]
                      << R"(" variants="xiangqi" usermove=1 ping=1 setboard=)"
                      << (settings_.contains("setboard") ? 1 : 0)
                      << (settings_.contains("reuse") ? " reuse=0" : "")
                      << R"( option="Book -check 1" done=1)" << '\n';
        } else {
            for (const auto& [name, best] : best_values()) {
                std::cout << "option name " << name << " type spin default 50 min -500 max 500\n";
            }
            if (settings_["speaks"] == "uci") {
                std::cout << "option name Weights type string default weights.bin\n"
                          << "option name Style type combo default Calm var Calm var Very Wild\n";
            }
            std::cout << "A banner\r\nid name " << settings_["name"] << "\r\n"
                      << (settings_["speaks"] == "uci" ? "option name Move Overhead type spin"
                                                       : "option hashsize type spin")
                      << "\r\n"
                      << settings_["speaks"] << "ok\r\n";
        }
    }

    void obey_uci(const std::string& command, std::istream& words) {
        if (command == "isready") {
            std::cout << "readyok\n";
        } else if (command == "setoption") {
            std::string name;
            std::string word;
            words >> word >> name >> word;
            if (name == "Weights" && words >> word && !std::ifstream{word}) {
                std::cerr << "Failed to open " << word << '\n';
            } else if (name == "Weights" && word.ends_with(".log")) {
                std::ofstream{word, std::ios::app} << "I was here\n";
            } else {
                words >> options_[name];
            }
        } else if (command == "position") {
            std::string fen;
            std::string word;
            for (words >> word; words >> word && word != "moves";) {
                fen += word + ' ';
            }
            set_fen(fen);
            while (words >> word) {
                play(word);
            }
        }
    }

    void obey_xboard(const std::string& command, std::istream& words) {
        std::string rest;
        std::getline(words >> std::ws, rest);
        if (command == "ping") {
            std::cout << "pong " << rest << '\n';
        } else if (command == "new") {
            if (searches_ > 0 && settings_.contains("reuse")) {
                throw InputError{"one game is all that I can play"};
            }
            game_ = Game{};
        } else if (command == "setboard") {
            set_fen(rest);
        } else if (command == "usermove") {
            play(rest);
        } else if (command == "edit") {
            Setup setup{.board = {}, .side_to_move = game_.position().side_to_move()};
            Colour colour = Colour::Red;
            while (std::getline(std::cin, rest) && rest != ".") {
                if (rest.size() == 3) {
                    setup.board[*Square::parse(rest.substr(1))] =
                        Piece{colour, Piece::from_letter(rest[0])->type()};
                }
                colour = rest == "c" ? opposite(colour) : colour;
            }
            game_ = Game{Position{setup}};
        }
    }

    void set_fen(const std::string& fen) {
        const char* const foreign = settings_["letters"] == "NB" ? "HEhe" : "NBnb";
        if (fen.find_first_of(foreign) < fen.find(' ')) {
            throw InputError{"unknown piece"};
        }
        game_ = Game::from_fen(fen);
        if (game_.counters().clock > 119) {
            throw InputError{"the clock is out of range"};
        }
    }

    void play(const std::string& text) {
        std::istringstream parts{text};
        const auto square = [&] {
            char file = 0;
            int rank = 0;
            parts >> file >> rank;
            return Square{file - 'a', rank - std::stoi(settings_["rank"])};
        };
        const Square from = square();
        game_.play(Move{from, square()});
    }

    std::string text_of(Square square) {
        return square.text()[0] + std::to_string(square.rank() + std::stoi(settings_["rank"]));
    }

    /// A timid generator forgets the captures of Black's cannons. An unpinned one lets Black's
    /// horses expose their general, and a legless one lets b0 go to d1. A crash or a hang comes
    /// with a Red cannon on e2 and a Black horse on g7.
    std::vector<Move> generate(const Position& position) {
        const std::string& flaw = settings_["perft"];
        if (position.at({4, 2}) == Piece{Colour::Red, PieceType::Cannon} &&
            position.at({6, 7}) == Piece{Colour::Black, PieceType::Horse}) {
            indulge(flaw);
        }
        const MoveList legal = legal_moves(position);
        std::vector<Move> moves{legal.begin(), legal.end()};
        if (flaw == "legless" && position == Position::start()) {
            moves.emplace_back(Square{1, 0}, Square{3, 1});
        }
        std::erase_if(moves, [&](Move move) {
            return flaw == "timid" && position.at(move.to()) &&
                   position.at(move.from()) == Piece{Colour::Black, PieceType::Cannon};
        });
        if (flaw == "unpinned" && position.side_to_move() == Colour::Black) {
            for (const Square from : position.pieces(Colour::Black, PieceType::Horse)) {
                for (const Square to : horse_targets(position, from)) {
                    if (!position.at(to) && !is_legal(position, {from, to})) {
                        moves.emplace_back(from, to);
                    }
                }
            }
        }
        return moves;
    }

    std::size_t count_after(Position position, Move move, int depth) {
        if (depth == 0) {
            return 1;
        }
        position.make(move);
        std::size_t nodes = settings_["perft"] == "miscounts" ? 1 : 0;
        for (const Move reply : generate(position)) {
            nodes += count_after(position, reply, depth - 1);
        }
        return nodes;
    }

    void divide(int depth, std::string_view separator, std::string_view total_lead) {
        std::size_t total = 0;
        for (const Move move : generate(game_.position())) {
            const std::size_t nodes = count_after(game_.position(), move, depth - 1);
            std::cout << text_of(move.from()) << text_of(move.to()) << separator << nodes << '\n';
            total += nodes;
        }
        std::cout << '\n' << total_lead << total << '\n';
    }

    [[nodiscard]] std::map<std::string, double> best_values() const {
        std::map<std::string, double> values;
        for (const auto& [key, value] : settings_) {
            if (key.starts_with("best.")) {
                values[key.substr(key.find('.') + 1)] = std::stod(value);
            }
        }
        return values;
    }

    bool loses_heart() {
        double chance = 0;
        std::uint64_t seed = game_.position().key();
        for (const auto& [name, best] : best_values()) {
            chance += std::abs(options_[name] - best) / 200;
            seed = Random{seed}.next() + static_cast<std::uint64_t>(std::llround(options_[name]));
        }
        return static_cast<double>(Random{seed}.below(1000)) < 1000 * chance;
    }

    /// What follows "score" in a line of UCI.
    std::string uci_score() {
        const Position& position = game_.position();
        if (settings_.contains("wdl")) {
            std::ranges::replace(settings_["wdl"], ',', ' ');
            return "cp " + settings_["score"] + " wdl " + settings_["wdl"];
        }
        int surplus = 0;
        for (const Square square : kSquares) {
            if (const Piece piece = position.at(square)) {
                surplus += piece.colour() == position.side_to_move() ? 100 : -100;
            }
        }
        return "cp " + (settings_.contains("scale")
                            ? std::to_string(surplus * std::stoi(settings_["scale"]))
                            : settings_["score"]);
    }

    /// Gives the line `pv`, as a mate or as level, wherever it can be played.
    bool shows_line() {
        std::string line = settings_["pv"];
        std::ranges::replace(line, ',', ' ');
        if (line.empty() || !is_legal(game_.position(), *Move::parse(line.substr(0, 4)))) {
            return false;
        }
        std::cout << "info depth 7 score "
                  << (settings_.contains("mate") ? "mate " + settings_["mate"] : "cp 0") << " pv "
                  << line << "\nbestmove " << line.substr(0, 4) << '\n';
        return true;
    }

    void go() {
        if (shows_line()) {
            return;
        }
        // It always moves when it is tried out.
        if (!game_.moves().empty() && loses_heart()) {
            std::cout << "nobestmove\n";
            return;
        }
        const MoveList moves = legal_moves(game_.position());
        Move move = moves[game_.position().key() % moves.size()];
        const std::string vice = ++searches_ == std::stoi(settings_["at"]) ? settings_["vice"] : "";
        if (!indulge(vice)) {
            return;
        }
        if (vice == "illegal") {
            move = {move.from(), move.from()};
        }
        const std::string text =
            vice == "none" ? "(none)" : text_of(move.from()) + text_of(move.to());
        const std::string& score = settings_["score"];
        if (settings_["speaks"] == "xboard") {
            std::cout << "7 " << score << " 0 1 " << text << "\nmove " << text << '\n';
            game_.play(move);
        } else {
            std::cout << "info depth 7 score "
                      << (settings_["speaks"] == "uci" ? uci_score() : score) << " pv " << text
                      << "\ninfo multipv 2 depth 3 score cp 9999\n"
                      << "info string depth 1 bestmove a0a0\nbestmove " << text << '\n';
        }
        if (vice == "twice") {
            std::cout << "bestmove a0a0\n";
        }
    }

    /// Whether the engine goes on to move.
    bool indulge(const std::string& vice) {
        if (vice == "crash") {
            std::cerr << "out of luck\n";
            std::_Exit(3);
        }
        if (vice == "excuse") {
            std::cout << "info string no weights\ninfo string give a path\nbye\n";
            std::_Exit(1);
        }
        if (vice == "hang") {
            if (settings_.contains("idfile")) {
                std::ofstream{settings_["idfile"]} << getpid() << '\n';
            }
            std::this_thread::sleep_for(10min);
        }
        if (vice == "flood" || vice == "endless") {
            const std::string noise = std::string(4000, 'x') + (vice == "flood" ? "\n" : "");
            while (std::cout << noise) {
            }
        }
        for (int line = 0; vice == "chatter" && line < 500; ++line) {
            std::cerr << std::string(4000, 'x') << "\nbestmove a0a0\n";
        }
        if (vice == "slow") {
            std::this_thread::sleep_for(1200ms);
        }
        if (vice == "resign") {
            std::cout << (settings_["speaks"] == "xboard" ? "resign\n" : "nobestmove\n");
        }
        if (vice == "claim") {
            std::cout << "1/2-1/2 {by a rule of my own}\n";
        }
        if (vice == "concede") {
            const bool is_red = game_.position().side_to_move() == Colour::Red;
            std::cout << (is_red ? "0-1 {White resigns}\n" : "1-0 {Black Resigns}\n");
        }
        return vice != "resign" && vice != "claim" && vice != "concede";
    }

    std::map<std::string, std::string> settings_{{"speaks", "uci"}, {"rank", "0"},
                                                 {"letters", "NB"}, {"name", "Mock"},
                                                 {"score", "0"},    {"at", "3"}};
    std::vector<std::string> operands_;
    std::map<std::string, double> options_;
    Game game_;
    int searches_ = 0;
};

}  // namespace
}  // namespace chuhe

int main(int argc, char** argv) {
    try {
        chuhe::MockEngine{std::span{argv, static_cast<std::size_t>(argc)}.subspan(1)}.run();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
