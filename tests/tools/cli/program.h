// The real program, as a person or a script runs it. The build defines CHUHE_PROGRAM.
#pragma once

#include <gtest/gtest.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/scratch_folder.h"
#include "tools/os/child_process.h"

namespace chuhe::test {

using Arguments = std::vector<std::string>;

inline Arguments operator+(Arguments first, const Arguments& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

struct Finished {
    std::string output;
    std::string errors;
    /// Such as "exit status 0".
    std::string ending;
};

inline Finished finish(os::ChildProcess& process) {
    Finished run;
    for (;;) {
        const os::ChildProcess::Line line = process.read_line(os::in(std::chrono::minutes{2}));
        if (line.status != os::ChildProcess::Status::Done) {
            run.ending = process.end(os::in(std::chrono::minutes{1}));
            return run;
        }
        (line.on_standard_error ? run.errors : run.output) += std::string{line.text} + '\n';
    }
}

inline Finished run_chuhe(const Arguments& arguments) {
    os::ChildProcess process{{CHUHE_PROGRAM, arguments}};
    return finish(process);
}

inline std::string output_of(const Arguments& arguments, int status = 0) {
    const Finished run = run_chuhe(arguments);
    EXPECT_EQ(run.ending, "exit status " + std::to_string(status)) << run.errors;
    return run.output;
}

inline nlohmann::json document_of(const Arguments& arguments, int status = 0) {
    return nlohmann::json::parse(output_of(arguments + Arguments{"--json"}, status));
}

/// Whether it prints no result, names the cause, and ends with status 2.
inline testing::AssertionResult refuses(const Arguments& arguments, std::string_view cause) {
    const Finished run = run_chuhe(arguments);
    return run.ending == "exit status 2" && run.output.empty()
               ? holds_text(run.errors, cause)
               : testing::AssertionFailure() << run.ending << ": " << run.output;
}

}  // namespace chuhe::test
