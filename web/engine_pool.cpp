#include "web/engine_pool.h"

#include <fmt/format.h>

namespace chuhe::web {

void EnginePool::add() {
    auto engine = std::make_unique<PooledEngine>();
    if (setup_) {
        setup_(*engine);
    }
    idle_.push_back(engines_.emplace_back(std::move(engine)).get());
}

void EnginePool::fill() {
    const std::scoped_lock lock{mutex_};
    while (engines_.size() < size_) {
        add();
    }
}

std::shared_ptr<PooledEngine> EnginePool::borrow() {
    constexpr Milliseconds kPatience{1000};
    std::unique_lock lock{mutex_};
    if (idle_.empty() && engines_.size() < size_) {
        add();
    }
    if (!returned_.wait_for(lock, kPatience, [this] { return !idle_.empty(); })) {
        throw EnginesBusy{fmt::format("all {} engines are busy; try again later", engines_.size())};
    }
    PooledEngine* const engine = idle_.back();
    idle_.pop_back();
    lock.unlock();
    return {engine, [this](PooledEngine* lent) {
                const std::scoped_lock guard{mutex_};
                idle_.push_back(lent);
                returned_.notify_one();
            }};
}

std::size_t EnginePool::in_use() const {
    const std::scoped_lock lock{mutex_};
    return engines_.size() - idle_.size();
}

}  // namespace chuhe::web
