#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/writer.h"
#include "tools/cli/arguments.h"
#include "tools/cli/move_style.h"

namespace chuhe::cli {

/// What `convert` and `annotate` share: their inputs, their output, and the flags for both.
struct GameFileFlags {
    std::vector<std::string> inputs;
    std::string output;
    std::string format;
    std::optional<Encoding> encoding;
    std::optional<Encoding> input_encoding;
    std::optional<Encoding> output_encoding;
    MoveStyle style;
    bool keep_partial = false;
    bool json = false;

    void declare(Command& command);
    [[nodiscard]] WriteOptions write_options() const;
};

/// In any letter case.
[[nodiscard]] bool has_extension(const std::filesystem::path& path,
                                 std::initializer_list<std::string_view> extensions);

}  // namespace chuhe::cli
