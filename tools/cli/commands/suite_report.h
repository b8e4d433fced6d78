#pragma once

#include <string_view>

#include "tools/cli/arguments.h"
#include "tools/perft/suite_check.h"

namespace chuhe::cli {

/// What `perft --suite` prints. Each count goes out as it is made, in the JSON document too.
class SuiteReport {
public:
    SuiteReport(bool json, bool stats) : json_{json}, stats_{stats} {}

    /// Whether add() would print anything.
    [[nodiscard]] bool shows(const deep_perft::SuiteCount& count) const {
        return json_ || stats_ || count.is_wrong() || !count.expected;
    }
    void add(const deep_perft::SuiteCount& count);
    [[nodiscard]] Exit finish(const deep_perft::SuiteResult& result);
    /// After an error, it ends a document that has been begun.
    void abandon(const deep_perft::SuiteResult& result);

private:
    void write_json(std::string_view separator, std::string_view text);
    void end_document(const deep_perft::SuiteResult& result);

    bool json_;
    bool stats_;
    bool is_document_begun_ = false;
};

}  // namespace chuhe::cli
