// Every command, flag, JSON key, protocol command and engine option of each release.

#include <algorithm>
#include <regex>

#include "tests/released/release.h"

namespace chuhe::test {
namespace {

/// Words such as a|b|c are choices. The nth command takes the nth choice of each such word.
std::vector<Arguments> commands_of(const std::string& request) {
    std::vector<Arguments> choices;
    std::size_t most = 0;
    for (std::string word : words_of(request)) {
        std::ranges::replace(word, '|', '\n');
        most = std::max(most, choices.emplace_back(lines_of(word)).size());
    }
    std::vector<Arguments> commands(most);
    for (std::size_t index = 0; index < most; ++index) {
        for (const Arguments& choice : choices) {
            commands[index].push_back(choice[index % choice.size()]);
        }
    }
    return commands;
}

/// A release, and the name of one of its lists.
using List = std::tuple<std::string, std::string>;

class ReleasedList : public testing::WithParamInterface<List>, public ReleasedFiles {
protected:
    ReleasedList() : ReleasedFiles{std::get<0>(GetParam())} {}

    [[nodiscard]] static std::vector<Exchange> exchanges(const std::string& suffix = "") {
        return released_exchanges(std::get<0>(GetParam()), std::get<1>(GetParam()) + suffix);
    }
};

std::string name_of_list(const testing::TestParamInfo<List>& info) {
    std::string name = std::get<1>(info.param) + '_' + std::get<0>(info.param);
    std::ranges::replace(name, '.', '_');
    return name;
}

using ReleasedCommands = ReleasedList;

TEST_P(ReleasedCommands, TakeTheirFlagsAndGiveTheirKeys) {
    for (const Exchange& released : exchanges()) {
        const bool fails = std::ranges::count(released.facts, "exit=1") > 0;
        for (const Arguments& command : commands_of(released.request)) {
            os::ChildProcess process{launch(command)};
            const Finished finished = finish(process);
            ASSERT_EQ(finished.ending, fails ? "exit status 1" : "exit status 0")
                << testing::PrintToString(command) << finished.errors;
            if (!released.facts.empty()) {
                Facts facts{"exit=1"};
                add_facts(facts, nlohmann::json::parse(finished.output));
                expect_facts(facts, released);
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Ee5019a, ReleasedCommands,
                         testing::Combine(testing::Values("ee5019a"),
                                          testing::Values("counting", "analysis", "records",
                                                          "matches", "training")),
                         name_of_list);
INSTANTIATE_TEST_SUITE_P(Release010, ReleasedCommands,
                         testing::Combine(testing::Values("0.1.0"),
                                          testing::Values("counting", "analysis", "books",
                                                          "matches", "training")),
                         name_of_list);

struct OfferedOption {
    /// Its name and type.
    std::string kind{};
    Facts choices{};
    long long min = 0;
    long long max = 0;
};

/// Reads an option's line in the handshake of any of the three protocols.
OfferedOption option_in(const std::string& line) {
    static const std::regex kind{R"(^option .* type \w+|^feature option=".*? -\w+)"};
    static const std::regex range{R"((?:min|-spin \d+) (\d+) (?:max )?(\d+))"};
    static const std::regex choice{R"((?:var|-combo|///) \*?(\w+))"};
    OfferedOption option;
    std::smatch found;
    if (std::regex_search(line, found, kind)) {
        option.kind = found[0];
    }
    if (std::regex_search(line, found, range)) {
        option.min = std::stoll(found[1]);
        option.max = std::stoll(found[2]);
    }
    for (std::sregex_iterator next{line.begin(), line.end(), choice}, end; next != end; ++next) {
        option.choices.insert((*next)[1]);
    }
    return option;
}

class ReleasedProtocols : public ReleasedList {
protected:
    /// Sends the request, and listens until each of its facts has been part of a line.
    std::vector<std::string> converse(Exchange exchange) {
        const os::Deadline deadline = os::in(std::chrono::minutes{1});
        EXPECT_EQ(engine.write(exchange.request + '\n', deadline), os::ChildProcess::Status::Done);
        std::vector<std::string> heard;
        while (!exchange.facts.empty()) {
            const os::ChildProcess::Line line = engine.read_line(deadline);
            if (line.status != os::ChildProcess::Status::Done) {
                ADD_FAILURE() << "no '" << exchange.facts[0] << "' after " << exchange.request;
                break;
            }
            const std::string& text = heard.emplace_back(line.text);
            for (const char* const complaint : {"error", "Error", "unknown", "Illegal"}) {
                EXPECT_FALSE(holds_text(text, complaint)) << text;
            }
            std::erase_if(exchange.facts,
                          [&](const std::string& fact) -> bool { return holds_text(text, fact); });
        }
        return heard;
    }

    os::ChildProcess engine{launch({"./chuhe"})};
};

TEST_P(ReleasedProtocols, OfferTheirOptions) {
    // A conversation starts with its handshake.
    std::vector<OfferedOption> offered;
    for (const Exchange& released : exchanges()) {
        std::ranges::transform(converse(released), std::back_inserter(offered), option_in);
        if (!released.facts.empty()) {
            break;
        }
    }
    for (const Exchange& line : exchanges("-options")) {
        const OfferedOption released = option_in(line.request);
        ASSERT_NE(released.kind, "") << line.request;
        const auto today = std::ranges::find(offered, released.kind, &OfferedOption::kind);
        ASSERT_TRUE(today != offered.end()) << line.request;
        EXPECT_LE(today->min, released.min) << line.request;
        EXPECT_GE(today->max, released.max) << line.request;
        EXPECT_TRUE(std::ranges::includes(today->choices, released.choices)) << line.request;
    }
}

TEST_P(ReleasedProtocols, TakeTheirCommands) {
    for (const Exchange& released : exchanges()) {
        converse(released);
        ASSERT_FALSE(HasFailure());
    }
    EXPECT_EQ(finish(engine).ending, "exit status 0");
}

INSTANTIATE_TEST_SUITE_P(, ReleasedProtocols,
                         testing::Combine(testing::Values("ee5019a", "0.1.0"),
                                          testing::Values("uci", "ucci", "xboard")),
                         name_of_list);

}  // namespace
}  // namespace chuhe::test
