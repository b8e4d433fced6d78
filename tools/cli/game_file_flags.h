#pragma once

#include <optional>
#include <string>
#include <vector>

#include "records/writer.h"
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
    /// Throws InputError if the name after -o promises what will not be in the file.
    void require_fitting_output() const;
};

}  // namespace chuhe::cli
