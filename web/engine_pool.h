#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/engine.h"

namespace chuhe::web {

using EngineSetup = std::function<void(Engine&)>;

/// Another program to analyse with.
struct Guest {
    std::string name{};
    /// Null for none.
    std::function<std::unique_ptr<Analyst>()> make{};
};

struct PooledEngine : Engine {
    /// Made when it is first needed.
    std::unique_ptr<Analyst> guest;
};

struct EnginesBusy : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A fixed number of engines, each lent to one request at a time. That bounds both the searches
/// that run at once and the memory that they take.
class EnginePool {
public:
    /// `setup` may be empty. An engine is made when it is first needed, so that the routes that
    /// need none also need no network.
    EnginePool(std::size_t size, EngineSetup setup) : size_{size}, setup_{std::move(setup)} {}

    /// Makes them all now, so that what `setup` throws is known before any request.
    void fill();

    /// The engine comes back when the last copy of the pointer goes. Waits a moment for a search
    /// whose client has just left, and then throws EnginesBusy.
    [[nodiscard]] std::shared_ptr<PooledEngine> borrow();
    [[nodiscard]] std::size_t in_use() const;

private:
    void add();

    std::size_t size_;
    EngineSetup setup_;
    std::vector<std::unique_ptr<PooledEngine>> engines_;
    /// A stack, so that one user keeps to one engine, and the others never allocate their tables.
    std::vector<PooledEngine*> idle_;
    mutable std::mutex mutex_;
    std::condition_variable returned_;
};

}  // namespace chuhe::web
