#include "tools/cli/commands/suite_report.h"

#include <fmt/format.h>

#include <utility>

#include "tools/cli/commands/perft_report.h"
#include "tools/cli/console.h"

namespace chuhe::cli {

void SuiteReport::add(const deep_perft::SuiteCount& count) {
    const boards::PerftCase& subject = *count.subject;
    if (json_) {
        write_json(",", json_text(with_tally(
                            {{"origin", subject.origin},
                             {"fen", to_fen(subject.position)},
                             {"depth", count.depth},
                             {"expected", count.expected ? Json(*count.expected) : Json()}},
                            count.tally, stats_)));
    } else if (shows(count)) {
        fmt::print("{}: depth {} gives {}{}\n", subject.origin, count.depth,
                   tally_text(count.tally, stats_),
                   count.is_wrong() ? fmt::format(", but the file says {}: {}", *count.expected,
                                                  to_fen(subject.position))
                                    : "");
    }
}

Exit SuiteReport::finish(const deep_perft::SuiteResult& result) {
    if (json_) {
        end_document(result);
    } else {
        fmt::print("{}Counts checked: {}, wrong: {}\nNodes searched: {}\n",
                   result.complete ? "" : "Stopped early\n", result.checked, result.wrong,
                   result.nodes);
        print_perft_time(result.nodes, result.seconds);
    }
    if (result.unchecked > 0) {
        print_warning(
            fmt::format("warning: {}: no count such as ';D2 1920' is given for {} of the positions",
                        result.checked == 0 ? "nothing was checked" : "not everything was checked",
                        result.unchecked));
    }
    return result.wrong == 0 && result.complete ? Exit::Success : Exit::CheckFailed;
}

void SuiteReport::abandon(const deep_perft::SuiteResult& result) {
    if (is_document_begun_) {
        end_document(result);
    }
}

void SuiteReport::write_json(std::string_view separator, std::string_view text) {
    fmt::print("{}{}", std::exchange(is_document_begun_, true) ? separator : R"({"counts":[)",
               text);
}

void SuiteReport::end_document(const deep_perft::SuiteResult& result) {
    const std::string totals = json_text({{"nodes", result.nodes},
                                          {"seconds", result.seconds},
                                          {"nps", perft_speed(result.nodes, result.seconds)},
                                          {"checked", result.checked},
                                          {"wrong", result.wrong},
                                          {"unchecked", result.unchecked},
                                          {"complete", result.complete}});
    // The totals' keys join the object that is already open.
    write_json("", "]," + totals.substr(1) + '\n');
}

}  // namespace chuhe::cli
