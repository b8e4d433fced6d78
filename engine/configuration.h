#pragma once

#include <memory>
#include <utility>

#include "engine/book_play.h"
#include "eval/built_in_network.h"
#include "search/searcher.h"

namespace chuhe {

/// The part of an engine that its options set.
struct Configuration {
    Searcher searcher;
    SearchSettings settings{.network = &built_in_network(), .move_overhead = Milliseconds{10}};
    /// Kept while the hand-written evaluation is in use.
    std::unique_ptr<const Network> loaded_network;
    BookPlay books;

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
