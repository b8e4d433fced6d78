#pragma once

#include <gtest/gtest.h>

#include "search/tablebase/tablebases.h"
#include "tests/tools/cli/program.h"

namespace chuhe::test {

/// A folder of tables, which each test fills as it needs.
class WithTables : public testing::Test {
protected:
    [[nodiscard]] Arguments generating(const Arguments& sets) const {
        return Arguments{"tablebase", "generate", "--out", path_} + sets;
    }

    tablebase::SharedTablebases open() {
        return std::make_shared<tablebase::Tablebases>(
            std::vector<std::filesystem::path>{path_},
            [this](const std::string& fault) { faults_ += fault + '\n'; });
    }

    tablebase::SharedTablebases generate(const Arguments& sets) {
        output_of(generating(sets));
        return open();
    }

    ScratchFolder folder_;
    const std::string path_ = folder_ / "";
    std::string faults_;
};

/// The horse takes the advisor and wins, in 33 plies.
inline const std::string kHorseWins = "3ak4/9/9/9/9/4N4/9/9/9/4K4 w";

}  // namespace chuhe::test
