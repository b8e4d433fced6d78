// How texts cross between a WebAssembly module and JavaScript, whose side is chuhe/instance.js.
// Neither side keeps a pointer of the other's, so there is nothing to free.
#pragma once

#include <emscripten/em_macros.h>

#include <array>
#include <exception>
#include <string>
#include <string_view>

#define CHUHE_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE

namespace chuhe::js {

/// The arguments of the call in hand.
inline std::array<std::string, 3> texts;

/// Resizes an argument, and gives the place to write it.
CHUHE_EXPORT inline char* room(std::size_t index, std::size_t size) {
    texts[index].resize(size);
    return texts[index].data();
}

EM_IMPORT(give) void give_bytes(const char* bytes, std::size_t size);
EM_IMPORT(refuse) void refuse_call(const char* cause, std::size_t size);

/// Hands over the answer, or the next part of it.
inline void give(std::string_view part) {
    give_bytes(part.data(), part.size());
}

/// An exception that left the module would leave its stack unusable, so JavaScript is told instead.
void guarded(const auto& work) {
    try {
        work();
    } catch (const std::exception& error) {
        const std::string_view cause = error.what();
        refuse_call(cause.data(), cause.size());
    }
}

}  // namespace chuhe::js
