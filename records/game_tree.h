#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.h"

namespace chuhe {

/// PGN's numeric annotation glyphs. The first six have signs: ! ? !! ?? !? ?!
enum class Mark : std::uint8_t { Good = 1, Mistake, Brilliant, Blunder, Interesting, Dubious };

/// Such as "?!", or "$14" for a mark that has no sign.
[[nodiscard]] std::string text_of(Mark mark);

/// What was written about a move.
struct Notes {
    /// Follows the move. On the root it is about the whole game.
    std::string comment{};
    /// Comes before the first move of a variation.
    std::string preface{};
    std::vector<Mark> marks{};

    bool operator==(const Notes&) const = default;
};

struct Tag {
    std::string name;
    std::string value;

    bool operator==(const Tag&) const = default;
};

inline constexpr std::size_t kLongestTagName = 100;
/// Whether a tag's name may hold this character, which is already folded.
[[nodiscard]] bool is_tag_character(char32_t code);
/// Whether the tag describes the file, or the game holds it in another form, as it does FEN and
/// Result. Writers make their own.
[[nodiscard]] bool is_derived_tag(std::string_view name);

/// A recorded game: tags, a result, and a tree of legal moves with notes. All text is UTF-8.
///
/// A node is a move and the position after it. Its first child continues its line, and its other
/// children are variations on that child.
class GameTree {
public:
    /// Nodes are numbered from 1 to size(), in the order in which they were added.
    enum class Node : std::uint32_t {};
    /// The starting position.
    static constexpr Node kRoot{};

    static constexpr std::size_t kMaxMoves = 1'000'000;
    static constexpr std::size_t kMaxNesting = 1'000;
    /// Room is made for this many at once, since most games have fewer.
    static constexpr std::size_t kUsualMoves = 128;

    GameTree() : GameTree{Position::start()} {}
    explicit GameTree(const Position& start, MoveCounters counters = {});
    /// The moves of `game` as the main line. The result is left open.
    explicit GameTree(const Game& game);

    [[nodiscard]] const Position& start() const { return start_; }
    [[nodiscard]] MoveCounters start_counters() const { return counters_; }
    [[nodiscard]] std::string start_fen() const { return to_fen(start_, counters_); }

    /// The result as recorded: most games end by resignation or agreement, not on the board.
    [[nodiscard]] Result result() const { return result_; }
    void set_result(Result result) { result_ = result; }

    /// Tags have their PGN names, such as Event, Red and Black. The result and the start are not
    /// among them.
    [[nodiscard]] std::span<const Tag> tags() const { return tags_; }
    /// The value of the tag with this name in any letter case, or "".
    [[nodiscard]] std::string_view tag(std::string_view name) const;
    /// Adds or replaces a tag. An empty value removes it. Throws InputError for a derived tag, and
    /// for a name that would not be read back from PGN, so that no writer can be made to forge one.
    void set_tag(std::string_view name, std::string_view value);

    /// Adds `move` as the last child of `parent`, whose position the caller has at hand. Throws
    /// InputError, naming the ply, if the move is illegal or the tree would pass a limit.
    Node add(Node parent, const Position& position, Move move);
    /// The same for a reader that has just found the move legal.
    Node add_legal(Node parent, Move move);

    /// Removes the nodes whose numbers are not set in `kept`, which has the parent of each that it
    /// has. The others are numbered afresh.
    void keep_only(const std::vector<bool>& kept);

    /// The number of moves, with those in variations.
    [[nodiscard]] std::size_t size() const { return nodes_.size() - 1; }
    [[nodiscard]] Move move(Node node) const { return at(node).move; }
    /// The number of moves from the start to `node`, with its own.
    [[nodiscard]] std::size_t ply(Node node) const { return at(node).ply; }
    [[nodiscard]] Node parent(Node node) const { return at(node).parent; }
    /// The first child.
    [[nodiscard]] std::optional<Node> next(Node node) const { return link(at(node).first_child); }
    /// The next child of the same parent.
    [[nodiscard]] std::optional<Node> alternative(Node node) const {
        return link(at(node).next_sibling);
    }
    [[nodiscard]] const Notes& notes(Node node) const { return at(node).notes; }
    [[nodiscard]] Notes& notes(Node node) { return at(node).notes; }

    /// One node for each ply of the main line; the root is not among them.
    [[nodiscard]] std::vector<Node> main_line() const;
    /// The moves from the start to `node`.
    [[nodiscard]] Game game_to(Node node) const;
    /// The whole main line.
    [[nodiscard]] Game game() const;

private:
    /// The root is no node's child or sibling, so as a link it stands for "none".
    struct Entry {
        Move move{};
        std::uint16_t ply = 0;
        std::uint16_t nesting = 0;
        Node parent = kRoot;
        Node first_child = kRoot;
        Node last_child = kRoot;
        Node next_sibling = kRoot;
        Notes notes{};
    };

    [[nodiscard]] static std::optional<Node> link(Node node) {
        return node == kRoot ? std::nullopt : std::optional{node};
    }
    [[nodiscard]] const Entry& at(Node node) const {
        return nodes_[static_cast<std::size_t>(node)];
    }
    [[nodiscard]] Entry& at(Node node) { return nodes_[static_cast<std::size_t>(node)]; }

    Position start_;
    MoveCounters counters_;
    Result result_ = Result::Ongoing;
    std::vector<Tag> tags_;
    std::vector<Entry> nodes_;
};

/// Adds `more` to a comment, after a blank if there is text already.
void append_comment(std::string& comment, std::string_view more);

}  // namespace chuhe
