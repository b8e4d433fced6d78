#pragma once

#include <atomic>

namespace chuhe::os {

/// Has a process group killed when this process ends, however it ends.
///
/// A process that gets `kill -9` cannot clean up, and the kernel's parent-death signal would miss
/// the engine behind a wrapper script. So one small guard process waits for the end of a pipe that
/// only we hold open, and then kills the groups listed in a table that it shares with us.
class OrphanGuard {
public:
    /// Takes a place in the table, so that watch() cannot fail. Throws InputError if there is none.
    OrphanGuard();
    OrphanGuard(const OrphanGuard&) = delete;
    OrphanGuard& operator=(const OrphanGuard&) = delete;
    ~OrphanGuard();

    void watch(int process_group);
    /// Call before the group's number can pass to another process.
    void forget();

private:
    std::atomic<int>* place_ = nullptr;
};

}  // namespace chuhe::os
