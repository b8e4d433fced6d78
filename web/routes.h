// The JSON interface, which docs/browser.md describes. It keeps nothing between requests, so no
// client can disturb another. Each route throws InputError or Refusal for a request that it
// refuses.
#pragma once

#include <string_view>

#include "engine/book.h"
#include "search/tablebase/tablebases.h"
#include "web/engine_pool.h"
#include "web/reply.h"

namespace chuhe::web {

struct Request {
    std::string_view body;
    /// The query parameter "game", or "".
    std::string_view game;
    /// False with the query parameter "titles=no".
    bool wants_titles;
    EnginePool* searchers;
    /// For work of a few milliseconds, which should not wait for the searches.
    EnginePool* explainers;
    const Guest* guest;
    SharedBook book;
    /// Null for none.
    tablebase::SharedTablebases tablebases;
};

// position_routes.cpp
[[nodiscard]] Reply answer_about(const Request& request);
[[nodiscard]] Reply answer_position(const Request& request);
[[nodiscard]] Reply answer_move(const Request& request);
[[nodiscard]] Reply answer_line(const Request& request);
[[nodiscard]] Reply answer_setup(const Request& request);
[[nodiscard]] Reply answer_book(const Request& request);
[[nodiscard]] Reply answer_tablebase(const Request& request);

// engine_routes.cpp
[[nodiscard]] Reply answer_search(const Request& request);
[[nodiscard]] Reply answer_review(const Request& request);
[[nodiscard]] Reply answer_eval(const Request& request);
[[nodiscard]] Reply answer_tree(const Request& request);

// record_routes.cpp
[[nodiscard]] Reply answer_import(const Request& request);
[[nodiscard]] Reply answer_games(const Request& request);
[[nodiscard]] Reply answer_export(const Request& request);
[[nodiscard]] Reply answer_diagram(const Request& request);

}  // namespace chuhe::web
