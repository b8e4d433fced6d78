// Spreading work over threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <stop_token>

namespace chuhe {

/// Thrown by Crew::for_each() when its work has been stopped.
struct Stopped : std::exception {};

/// The threads that share a piece of work. The calling thread is one of them, and each call returns
/// when all have ended. The first exception stops the others, and is then thrown again.
struct Crew {
    int threads = 1;
    std::stop_token stop{};

    /// What the work knows of the thread that it runs on.
    struct Member {
        /// From 0, which is the calling thread.
        std::size_t number = 0;
        /// Requested when the crew is stopped, or another thread has failed.
        std::stop_token stop{};
    };

    /// Calls `work` once on each thread. Throws InputError if the system has too few to give.
    void run(const std::function<void(const Member&)>& work) const;

    /// Calls `work(item, member)` for each item below `count`, until it is stopped. A thread that
    /// is free takes the next `batch` items.
    template <class Work>
    void for_each_until_stopped(std::size_t count, std::size_t batch, const Work& work) const {
        std::atomic<std::size_t> next = 0;
        const auto needed =
            std::min((count + batch - 1) / batch, static_cast<std::size_t>(threads));
        Crew{static_cast<int>(needed), stop}.run([&](const Member& member) {
            for (std::size_t first = 0;
                 !member.stop.stop_requested() && (first = next.fetch_add(batch)) < count;) {
                for (std::size_t item = first; item < std::min(first + batch, count); ++item) {
                    work(item, member);
                }
            }
        });
    }

    /// The same for a `work(item)` that is of no use unless all of it is done: it throws Stopped.
    template <class Work>
    void for_each(std::size_t count, std::size_t batch, const Work& work) const {
        for_each_until_stopped(count, batch, [&](std::size_t item, const Member&) { work(item); });
        if (stop.stop_requested()) {
            throw Stopped{};
        }
    }
};

}  // namespace chuhe
