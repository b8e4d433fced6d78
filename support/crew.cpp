#include "support/crew.h"

#include <string>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "support/error.h"

namespace chuhe {

void Crew::run(const std::function<void(const Member&)>& work) const {
    std::stop_source source;
    const std::stop_callback pass_on{stop, [&source] { source.request_stop(); }};
    std::atomic<bool> has_failed = false;
    std::exception_ptr failure;
    const auto fail = [&](std::exception_ptr cause) {
        if (!has_failed.exchange(true)) {
            failure = std::move(cause);
        }
        source.request_stop();
    };
    const auto work_as = [&](std::size_t number) {
        try {
            work({number, source.get_token()});
        } catch (...) {
            fail(std::current_exception());
        }
    };
    {
        std::vector<std::jthread> helpers;
        try {
            while (std::ssize(helpers) + 1 < threads) {
                helpers.emplace_back(work_as, helpers.size() + 1);
            }
            work_as(0);
        } catch (const std::system_error& error) {
            fail(std::make_exception_ptr(InputError{"cannot start " + std::to_string(threads) +
                                                    " threads: " + error.what()}));
        }
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace chuhe
