#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <future>
#include <stop_token>
#include <vector>

namespace chuhe::tablebase {

/// Thrown by a crew whose work has been stopped.
struct Stopped : std::exception {};

/// The threads that share a piece of work.
struct Crew {
    int threads = 1;
    std::stop_token stop{};

    /// Calls `work(item)` for each item below `count`, and passes on an exception of any. A thread
    /// takes `batch` items at a time.
    template <class Work>
    void for_each(std::size_t count, std::size_t batch, const Work& work) const {
        std::atomic<std::size_t> next = 0;
        const auto take_batches = [&] {
            for (std::size_t first = 0; (first = next.fetch_add(batch)) < count;) {
                if (stop.stop_requested()) {
                    throw Stopped{};
                }
                for (std::size_t item = first; item < std::min(first + batch, count); ++item) {
                    work(item);
                }
            }
        };
        std::vector<std::future<void>> helpers;
        while (std::ssize(helpers) + 1 < threads && (helpers.size() + 1) * batch < count) {
            helpers.push_back(std::async(std::launch::async, take_batches));
        }
        take_batches();
        std::ranges::for_each(helpers, &std::future<void>::get);
    }
};

}  // namespace chuhe::tablebase
