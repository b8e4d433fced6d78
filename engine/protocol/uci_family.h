#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/protocol/coordinates.h"
#include "engine/protocol/go_command.h"
#include "engine/protocol/protocol.h"

namespace chuhe::protocol {

/// What UCI and its offshoot UCCI share: the GUI sends the whole game before each search, and every
/// `go` gets exactly one answer.
class UciFamily : public Protocol {
public:
    [[nodiscard]] Priority priority_of(std::string_view command) const override;
    void execute(Words words) final;
    void report_refusal(Words words, std::string_view cause) final;

protected:
    enum class Dialect : std::uint8_t { Uci, Ucci };

    UciFamily(Context& context, Dialect dialect)
        : context_{context}, is_ucci_{dialect == Dialect::Ucci} {}

    /// Returns false for a command that it does not know.
    virtual bool execute_own(std::string_view command, Words& words) = 0;
    /// One line of `report`, counted from zero. Called on the search's thread too.
    [[nodiscard]] virtual std::string info_line(const Report& report, std::size_t index) const = 0;
    /// What follows the moves in the answer.
    [[nodiscard]] virtual std::string conclude(const Report& /*report*/) { return ""; }
    virtual void on_new_position() {}

    [[nodiscard]] Context& context() const { return context_; }
    [[nodiscard]] Coordinates coordinates() const { return coordinates_; }
    void set_coordinates(Coordinates coordinates) { coordinates_ = coordinates; }

    /// Reads `startpos` or `fen F`, and then any `moves`.
    [[nodiscard]] Game read_game(Words& words) const;
    /// Throws InputError if the last position sent was refused.
    [[nodiscard]] const Game& game();
    /// The last position that was accepted. It does not change during a search.
    [[nodiscard]] const Position& position() const { return game_.position(); }
    /// The handshake, which offers these options.
    void introduce(std::span<const OptionSpec> options) const;
    void remark(std::string_view text) const;
    void search(const GoCommand& go);

private:
    /// The answer to a `go` that finds no move.
    [[nodiscard]] const char* no_move() const {
        return is_ucci_ ? "nobestmove" : "bestmove (none)";
    }
    void print_lines(const Report& report) const;
    void answer(const Report& report);

    Context& context_;
    bool is_ucci_;
    Coordinates coordinates_;
    Game game_;
    /// Why the last position was refused, if it was.
    std::string refusal_;
};

}  // namespace chuhe::protocol
