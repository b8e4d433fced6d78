#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

namespace chuhe::test {

/// An empty folder that is removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directories(path_); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] std::string operator/(std::string_view name) const {
        return (path_ / name).generic_string();
    }

    [[nodiscard]] std::string read(std::string_view name) const {
        std::ostringstream text;
        text << std::ifstream{path_ / name, std::ios::binary}.rdbuf();
        return text.str();
    }
    void write(std::string_view name, std::string_view text) const {
        std::ofstream{path_ / name, std::ios::binary} << text;
    }

private:
    std::filesystem::path path_ = std::filesystem::path{testing::TempDir()} /
                                  ("chuhe-test-" + std::to_string(std::random_device{}()));
};

inline testing::AssertionResult holds_text(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "'" << part << "' is not in '" << text << "'";
}

}  // namespace chuhe::test
