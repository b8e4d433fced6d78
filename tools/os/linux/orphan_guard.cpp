#include "tools/os/linux/orphan_guard.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <new>

#include "support/error.h"
#include "tools/os/descriptor.h"

namespace chuhe::os {
namespace {

constexpr int kFreePlace = 0;
constexpr int kReservedPlace = -1;
using GroupTable = std::array<std::atomic<int>, 8192>;

/// Runs after a fork in a threaded program, so it makes nothing but system calls.
[[noreturn]] void stand_guard(int pipe, const GroupTable& groups) {
    // Whatever is aimed at the parent's terminal, group or name must miss the guard.
    setsid();
    prctl(PR_SET_NAME, "engine-guard");
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, nullptr);
    // It must hold none of the parent's locks or pipes.
    dup2(pipe, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);

    char byte = 0;
    while (read(STDIN_FILENO, &byte, 1) > 0) {
    }
    for (const int group : groups) {
        if (group > 0) {
            kill(-group, SIGKILL);
        }
    }
    _exit(0);
}

class GuardProcess {
public:
    GuardProcess() {
        void* const memory = mmap(nullptr, sizeof(GroupTable), PROT_READ | PROT_WRITE,
                                  MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED) {
            throw std::bad_alloc{};
        }
        groups_ = new (memory) GroupTable{};
        id_ = fork();
        if (id_ < 0) {
            throw InputError{"cannot start a process: " + last_error()};
        }
        if (id_ == 0) {
            stand_guard(pipe_.read_end.number(), *groups_);
        }
    }
    GuardProcess(const GuardProcess&) = delete;
    GuardProcess& operator=(const GuardProcess&) = delete;
    ~GuardProcess() {
        pipe_.write_end.close();
        waitpid(id_, nullptr, 0);
    }

    [[nodiscard]] GroupTable& groups() { return *groups_; }

private:
    Pipe pipe_ = Pipe::open();
    GroupTable* groups_ = nullptr;
    pid_t id_ = 0;
};

}  // namespace

OrphanGuard::OrphanGuard() {
    static GuardProcess guard;
    for (std::atomic<int>& place : guard.groups()) {
        if (int expected = kFreePlace; place.compare_exchange_strong(expected, kReservedPlace)) {
            place_ = &place;
            return;
        }
    }
    throw InputError{"too many programs are running at once"};
}

OrphanGuard::~OrphanGuard() {
    *place_ = kFreePlace;
}

void OrphanGuard::watch(int process_group) {
    *place_ = process_group;
}

void OrphanGuard::forget() {
    *place_ = kReservedPlace;
}

}  // namespace chuhe::os
