#pragma once

#include <string>
#include <utility>

namespace chuhe::os {

/// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_{number} {}
    Descriptor(Descriptor&& other) noexcept : number_{std::exchange(other.number_, -1)} {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    void close();
    /// Negative when closed.
    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] bool is_open() const { return number_ >= 0; }

private:
    int number_ = -1;
};

/// Neither end is inherited by a program that this one starts.
struct Pipe {
    Descriptor read_end;
    Descriptor write_end;

    /// Throws InputError when the process has run out of descriptors.
    [[nodiscard]] static Pipe open();
};

/// What `errno` says, for a message.
[[nodiscard]] std::string last_error();

}  // namespace chuhe::os
