#pragma once

#include <optional>
#include <string>

#include "search/tablebase/tablebases.h"
#include "tools/cli/arguments.h"
#include "tools/cli/console.h"

namespace chuhe::cli {

struct TablebaseFlag {
    std::optional<std::string> folders;

    void declare(Command& command) {
        command.text("--tablebases", "DIR", folders, "Use the endgame tables in this folder");
    }

    /// Null without the flag. A file that is left out gets a warning.
    [[nodiscard]] tablebase::SharedTablebases open() const {
        const auto on_fault = [](const std::string& fault) { warn("{}", fault); };
        return folders ? std::make_shared<tablebase::Tablebases>(path_list(*folders), on_fault)
                       : nullptr;
    }
};

}  // namespace chuhe::cli
