#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "engine/book_play.h"
#include "eval/built_in_network.h"
#include "search/searcher.h"
#include "search/tablebase/tablebases.h"

namespace chuhe {

/// What a person should be told, from any thread, until it is fetched.
class Remarks {
public:
    void add(std::string text) {
        const std::scoped_lock lock{mutex_};
        texts_.push_back(std::move(text));
    }
    [[nodiscard]] std::vector<std::string> take() {
        const std::scoped_lock lock{mutex_};
        return std::exchange(texts_, {});
    }

private:
    std::mutex mutex_;
    std::vector<std::string> texts_;
};

/// The part of an engine that its options set.
struct Configuration {
    Searcher searcher;
    SearchSettings settings{.network = &built_in_network(), .move_overhead = Milliseconds{10}};
    /// Kept while the hand-written evaluation is in use.
    std::unique_ptr<const Network> loaded_network;
    BookPlay books;
    tablebase::SharedTablebases tablebases;
    Remarks remarks;
    std::function<bool()> should_stop;

    void use_tablebases(tablebase::SharedTablebases tables) {
        change_evaluation(settings.tablebases, tables.get());
        tablebases = std::move(tables);
    }

    void use_nnue(bool wanted) {
        const Network* const network = loaded_network ? loaded_network.get() : &built_in_network();
        change_evaluation(settings.network, wanted ? network : nullptr);
    }

    /// The table holds evaluations, which a setting that changes them makes wrong.
    template <class T>
    void change_evaluation(T& setting, T value) {
        if (std::exchange(setting, value) != value) {
            searcher.clear();
        }
    }
};

}  // namespace chuhe
