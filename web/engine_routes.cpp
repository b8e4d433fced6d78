#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "engine/book_play.h"
#include "records/review/annotation.h"
#include "support/error.h"
#include "web/documents.h"

namespace chuhe::web {
namespace {

struct NamedAnalyst {
    std::shared_ptr<Analyst> analyst;
    std::string name;
};

std::int64_t seed_of(const Fields& fields) {
    return fields.integer("seed", 0, std::numeric_limits<int>::max()).value_or(0);
}

/// One that keeps nothing from the request before. Chuhe itself plays, and a guest only analyses.
NamedAnalyst fresh_searcher(Services& services, const Fields& fields) {
    const auto lines = fields.integer("multipv", 1, kMaxLines).value_or(1);
    const auto level = fields.integer("level", 0, kMaxSkillLevel);
    const std::int64_t seed = seed_of(fields);
    const bool plays = level || fields.flag("book") || !fields.list("exclude").empty();
    const std::shared_ptr<PooledEngine> engine = services.searchers.borrow();
    NamedAnalyst searcher{engine, "Chuhe"};
    if (services.resources.guest.make && !plays) {
        engine->guest = engine->guest ? std::move(engine->guest) : services.resources.guest.make();
        searcher = {{engine, engine->guest.get()}, services.resources.guest.name};
    } else {
        engine->set_option("Skill Level", std::to_string(level.value_or(kMaxSkillLevel)));
        engine->set_option("Seed", std::to_string(seed));
        engine->use_tablebases(services.resources.tablebases);
    }
    searcher.analyst->set_lines(static_cast<int>(lines));
    searcher.analyst->new_game();
    return searcher;
}

Limits limits_of(const Fields& fields, Milliseconds usual, Milliseconds longest) {
    Limits limits;
    limits.move_time =
        Milliseconds{fields.integer("movetime", 1, longest.count()).value_or(usual.count())};
    if (const auto depth = fields.integer("depth", 1, kMaxSearchDepth)) {
        limits.depth = static_cast<int>(*depth);
    }
    limits.nodes = fields.integer("nodes", 1, std::numeric_limits<std::int64_t>::max());
    return limits;
}

Json report_json(const Report& report, const Position& root, const std::string& engine, bool done) {
    const Json lines = list_json(report.lines, [&root](const Variation& line) -> Json {
        return {{"score", score_json(line.score, root.side_to_move())},
                {"pv", line_json(root, line.moves)}};
    });
    return {{"depth", report.depth}, {"nodes", report.nodes}, {"nps", report.nodes_per_second()},
            {"lines", lines},        {"engine", engine},      {"remarks", report.remarks},
            {"done", done}};
}

std::size_t count_below(const TreeNode& node) {
    std::size_t count = node.children.size();
    for (const TreeNode& child : node.children) {
        count += count_below(child);
    }
    return count;
}

/// A leaf's value is its evaluation. Above the leaves, a value outside the window is only a bound.
std::string_view bound_of(const TreeNode& node) {
    if (node.children.empty() || (node.value > node.alpha && node.value < node.beta)) {
        return "exact";
    }
    return node.value <= node.alpha ? "at_most" : "at_least";
}

Json branch_json(const TreeNode& node, const Position& before) {
    const auto edge = [](Score limit) {
        return limit >= Score::infinite() || limit <= -Score::infinite() ? Json()
                                                                         : score_json(limit);
    };
    return {{"move", node.move ? move_json(before, node.move) : Json()},
            {"value", score_json(node.value)},
            {"bound", bound_of(node)},
            {"alpha", edge(node.alpha)},
            {"beta", edge(node.beta)},
            {"nodes", count_below(node)},
            {"cut_count", node.cut.size()}};
}

/// `node` with one level below it. A whole tree would run to many megabytes.
Json fork_json(const TreeNode& node, const Position& before) {
    Position position = before;
    if (node.move) {
        position.make(node.move);
    }
    Json fork = branch_json(node, before);
    fork["children"] = list_json(
        node.children, [&](const TreeNode& child) { return branch_json(child, position); });
    fork["cut"] = list_json(node.cut, [&](Move move) { return move_json(position, move); });
    const auto best = std::ranges::find(node.children, node.value, &TreeNode::value);
    fork["best"] = best == node.children.end() ? Json() : Json(best->move.text());
    return fork;
}

Reply answer_search(Services& services, Request& request) {
    const Fields fields{request,
                        {"fen", "moves", "movetime", "depth", "nodes", "multipv", "level", "seed",
                         "exclude", "book"}};
    const Game game = fields.game();
    Limits limits = limits_of(fields, kMaxSearchTime, kMaxSearchTime);
    limits.banned_moves = fields.moves("exclude");
    if (fields.flag("book")) {
        BookPlay{services.resources.book}.steer(game, limits,
                                                static_cast<std::uint64_t>(seed_of(fields)));
    }
    const auto engine = fresh_searcher(services, fields);

    return reply_in_lines(
        [engine, game, limits](const SendJson& send, const std::stop_token& stop) {
            const auto on_progress = [&](const Report& report) {
                send(report_json(report, game.position(), engine.name, false));
            };
            const Report last = engine.analyst->search(game, limits, on_progress, stop);
            send(report_json(last, game.position(), engine.name, true));
        });
}

Reply answer_review(Services& services, Request& request) {
    const Fields fields{request, {"fen", "moves", "movetime", "depth", "nodes"}};
    const Game game = fields.game();
    const Limits limits = limits_of(fields, Milliseconds{200}, kMaxReviewTimePerMove);
    const auto engine = fresh_searcher(services, fields);

    return reply_in_lines([engine, book = services.resources.book, game, limits](
                              const SendJson& send, const std::stop_token& stop) {
        Position position = game.start_position();
        Review so_far;
        const auto on_move = [&](const MoveReview& move, std::size_t done, std::size_t /*total*/) {
            so_far.moves.push_back(move);
            const std::span line{move.best.moves};
            send({{"ply", done},
                  {"score", score_json(move.score, move.mover)},
                  {"best", move_json(position, line.front())},
                  {"best_score", score_json(move.best.score, move.mover)},
                  {"line",
                   line_json(position, line.first(std::min(line.size(), kLongestBetterLine)))},
                  {"judgement", name_of(move.judgement)},
                  {"lost_chance", move.lost_chance},
                  {"accuracy", so_far.summary(move.mover).accuracy()},
                  {"book", move.is_in_book},
                  {"leaves_book", move.leaves_book},
                  {"remarks", move.remarks}});
            position.make(move.move);
        };
        const Review review = review_game(*engine.analyst, *book, game, limits, on_move, stop);
        if (!review.complete) {
            throw InputError{fmt::format("the review was cut short after {} plies of {}",
                                         review.moves.size(), game.moves().size())};
        }
    });
}

Reply answer_eval(Services& services, Request& request) {
    const Position position = Fields{request, {"fen", "moves"}}.game().position();
    const auto engine = services.explainers.borrow();
    Json shares = Json::array();
    for (const Contribution& share : engine->explain(position)) {
        shares.push_back(piece_json(share.piece, share.square));
        shares.back()["points"] = share.points;
    }
    return reply_with({{"score", score_json(engine->evaluate(position), position.side_to_move())},
                       {"shares", shares}});
}

Reply answer_tree(Services& services, Request& request) {
    const Fields fields{request, {"fen", "moves", "algorithm", "depth", "path"}};
    const Game game = fields.game();
    const std::string name = fields.text("algorithm", "alphabeta");
    if (name != "alphabeta" && name != "minimax") {
        Fields::refuse("algorithm", "one of alphabeta, minimax");
    }
    const Algorithm algorithm = name == "minimax" ? Algorithm::Minimax : Algorithm::AlphaBeta;
    const auto depth = fields.integer("depth", 1, Engine::kMaxTraceDepth).value_or(2);
    const std::vector<Move> path = fields.moves("path");

    const auto engine = services.explainers.borrow();
    const TreeNode root = engine->trace(game, algorithm, static_cast<int>(depth));
    const TreeNode* node = &root;
    Position before = game.position();
    for (const Move move : path) {
        const auto child = std::ranges::find(node->children, move, &TreeNode::move);
        if (child == node->children.end()) {
            throw InputError{fmt::format("the search did not visit {} on that path", move.text())};
        }
        if (node->move) {
            before.make(node->move);
        }
        node = &*child;
    }
    return reply_with(fork_json(*node, before));
}

}  // namespace

RouteTable engine_routes() {
    return {{"search", answer_search},
            {"review", answer_review},
            {"eval", answer_eval},
            {"tree", answer_tree}};
}

}  // namespace chuhe::web
