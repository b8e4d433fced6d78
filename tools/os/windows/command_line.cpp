#include "tools/os/command_line.h"

#include <windows.h>
// It needs windows.h first.
#include <shellapi.h>

#include <cstddef>
#include <deque>
#include <new>
#include <string>
#include <vector>

namespace chuhe::os {

std::span<const char* const> utf8_arguments(int /*argc*/, const char* const* /*argv*/) {
    static std::deque<std::string> texts;
    static std::vector<const char*> pointers;
    int count = 0;
    wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
    if (words == nullptr) {
        throw std::bad_alloc{};
    }
    pointers.clear();
    for (const wchar_t* const word : std::span{words, static_cast<std::size_t>(count)}) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, word, -1, nullptr, 0, nullptr, nullptr);
        std::string& text = texts.emplace_back(static_cast<std::size_t>(size), '\0');
        WideCharToMultiByte(CP_UTF8, 0, word, -1, text.data(), size, nullptr, nullptr);
        pointers.push_back(text.c_str());
    }
    LocalFree(words);
    return pointers;
}

}  // namespace chuhe::os
