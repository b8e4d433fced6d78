#include "web/engine_pool.h"

#include <fmt/format.h>

namespace chuhe::web {

EnginePool::EnginePool(std::size_t size, const EngineSetup& setup) : engines_(size) {
    for (PooledEngine& engine : engines_) {
        if (setup) {
            setup(engine);
        }
        idle_.push_back(&engine);
    }
}

std::shared_ptr<PooledEngine> EnginePool::borrow() {
    constexpr Milliseconds kPatience{1000};
    std::unique_lock lock{mutex_};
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
