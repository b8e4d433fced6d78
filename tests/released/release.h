// Today's programs among a released commit's files, and the lists of what that commit answered.
#pragma once

#include <filesystem>
#include <fstream>
#include <iomanip>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/system.h"
#include "tests/tools/cli/program.h"

namespace chuhe::test {

/// Cuts at blanks, except between double quotes.
inline Arguments words_of(const std::string& line) {
    Arguments words;
    std::istringstream input{line};
    for (std::string word; input >> std::quoted(word);) {
        words.push_back(word);
    }
    return words;
}

inline std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream input{text};
    for (std::string line; std::getline(input, line);) {
        lines.push_back(line);
    }
    return lines;
}

struct Exchange {
    std::string request;
    /// What the release's answer held.
    std::vector<std::string> facts{};
};

/// Reads a list of a release's interface/, in which a request is followed by indented facts.
inline std::vector<Exchange> released_exchanges(const std::string& release,
                                                const std::string& name) {
    std::vector<Exchange> exchanges;
    std::ifstream file{CHUHE_RELEASED "/" + release + "/interface/" + name + ".txt"};
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(' ')) {
            exchanges.back().facts = exchanges.back().facts + words_of(line);
        } else if (!line.empty() && !line.starts_with('#')) {
            exchanges.push_back({line});
        }
    }
    EXPECT_FALSE(exchanges.empty()) << name;
    return exchanges;
}

using Facts = std::set<std::string>;

/// Adds `path`, `path:type` and `path=value` for the value and for all that is nested in it.
inline void add_facts(Facts& facts, const nlohmann::json& value, const std::string& path = "") {
    facts.insert({path, path + ':' + value.type_name()});
    if (value.is_primitive()) {
        facts.insert(path + '=' + (value.is_string() ? value.get<std::string>() : value.dump()));
        return;
    }
    const std::string lead = path.empty() ? "" : path + '.';
    for (const auto& item : value.items()) {
        add_facts(facts, item.value(), value.is_array() ? path + "[]" : lead + item.key());
    }
}

inline void expect_facts(const Facts& facts, const Exchange& released) {
    for (const std::string& fact : released.facts) {
        EXPECT_TRUE(facts.contains(fact)) << "no " << fact << " from " << released.request;
    }
}

/// Expects each value of the JSON document `released` in `today`, which may have more keys.
inline void expect_values_of(const std::string& released, const std::string& today) {
    const nlohmann::json found = nlohmann::json::parse(today).flatten();
    const nlohmann::json wanted = nlohmann::json::parse(released).flatten();
    for (const auto& [path, value] : wanted.items()) {
        if (value.is_number_float()) {
            EXPECT_NEAR(found.at(path).get<double>(), value.get<double>(), 1e-6) << path;
        } else {
            EXPECT_EQ(found.at(path), value) << path;
        }
    }
}

/// A scratch copy of a release's files, with today's programs beside them.
class ReleasedFiles : public testing::Test {
protected:
    /// `release` is the name of a folder in tests/released/.
    explicit ReleasedFiles(const std::string& release) {
        namespace fs = std::filesystem;
        // MinGW's fs::copy() does not copy these folders.
        for (const fs::path source :
             {CHUHE_RELEASED "/" + release + "/files", CHUHE_UNPACKED "/" + release}) {
            for (const fs::directory_entry& entry : fs::recursive_directory_iterator{source}) {
                const fs::path copy =
                    fs::path{folder / ""} / entry.path().lexically_relative(source);
                if (entry.is_directory()) {
                    create_directory(copy);
                } else {
                    std::ofstream{copy, std::ios::binary}
                        << std::ifstream{entry.path(), std::ios::binary}.rdbuf();
                    permissions(copy, entry.status().permissions());
                }
            }
        }
        place_program(CHUHE_PROGRAM, folder / "");
        place_program(CHUHE_TRAINER, folder / "");
    }

    [[nodiscard]] os::Launch launch(const Arguments& words) const {
        return {words.front(), {words.begin() + 1, words.end()}, folder / ""};
    }

    /// The output of a command that must succeed.
    [[nodiscard]] std::string run(const std::string& command) const {
        os::ChildProcess process{launch(words_of(command))};
        const Finished finished = finish(process);
        EXPECT_EQ(finished.ending, "exit status 0") << command << '\n' << finished.errors;
        return finished.output;
    }

    /// What `eval` prints as the score of each position, such as "startpos", with a network.
    [[nodiscard]] Arguments scores_with(const std::string& network,
                                        const Arguments& positions) const {
        std::string script = "setoption name EvalFile value " + network + '\n';
        for (const std::string& position : positions) {
            script += "position " + position + "\neval\n";
        }
        os::ChildProcess engine{launch({"./chuhe"})};
        EXPECT_EQ(engine.write(script + "quit\n", os::in(std::chrono::minutes{1})),
                  os::ChildProcess::Status::Done);
        Arguments scores;
        for (const std::string& line : lines_of(finish(engine).output)) {
            scores.push_back(words_of(line).at(1));
        }
        return scores;
    }

    ScratchFolder folder;
};

}  // namespace chuhe::test
