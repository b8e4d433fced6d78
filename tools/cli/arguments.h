// A narrow front for CLI11, which takes so long to compile that only one file includes it.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/path.h"
#include "support/values.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace chuhe::cli {

enum class Exit : std::uint8_t { Success = 0, CheckFailed = 1, BadInput = 2 };

/// `status`, or the one of a run that a signal has stopped.
[[nodiscard]] Exit unless_interrupted(Exit status);

class Option {
public:
    explicit Option(CLI::Option* option) : option_{option} {}

    Option& required();
    Option& excludes(std::initializer_list<Option> others);
    Option& needs(Option other);

private:
    CLI::Option* option_;
};

/// One command's flags. A name without dashes, such as "DEPTH", is positional. A command declares
/// them, calls parse(), and then does its work.
class Command {
public:
    /// May throw InputError; the message is then shown after the flag's name.
    using Reader = std::function<void(const std::string&)>;

    Command(CLI::App* app, std::function<void()> parser) : app_{app}, parse_{std::move(parser)} {}

    /// Fills the targets from the command line. After --help or a mistake it throws, and the
    /// program ends.
    void parse() { parse_(); }
    /// How many flags parse() has met.
    [[nodiscard]] std::size_t flags_given() const;

    /// Makes a group of flags that several commands share, such as PositionFlags, and declares it.
    template <class Flags>
    [[nodiscard]] const Flags& shared() {
        const auto flags = std::make_shared<Flags>();
        groups_.push_back(flags);
        flags->declare(*this);
        return *flags;
    }

    /// Declares --json. The result is known after parse().
    [[nodiscard]] const bool& json_flag() {
        flag("--json", json_, "Print one JSON document");
        return json_;
    }

    Option flag(const std::string& name, bool& target, const std::string& help);
    Option value(const std::string& name, const std::string& placeholder, Reader read,
                 const std::string& help);
    /// A flag that may be given many times, or a positional list.
    Option list(const std::string& name, const std::string& placeholder,
                std::vector<std::string>& target, const std::string& help);

    /// `Target` is a string, a path, or an optional one.
    template <class Target>
    Option text(const std::string& name, const std::string& placeholder, Target& target,
                const std::string& help) {
        const auto read = [&target](const std::string& text) {
            if constexpr (std::assignable_from<Target&, std::u8string>) {
                target = utf8_path(text);
            } else {
                target = text;
            }
        };
        return value(name, placeholder, read, help);
    }

    /// `convert` turns the text into the target's value, and may throw InputError.
    Option parsed(const std::string& name, const std::string& placeholder, auto& target,
                  auto convert, const std::string& help) {
        const auto read = [&target, convert](const std::string& text) { target = convert(text); };
        return value(name, placeholder, read, help);
    }

    /// `Target` is an integer or an optional one.
    template <class Target, std::integral Number = decltype(std::optional{Target{}})::value_type>
    Option number(const std::string& name, Target& target, std::type_identity_t<Number> min,
                  std::type_identity_t<Number> max, const std::string& help) {
        const auto convert = [min, max](const std::string& text) {
            return read_whole(text, min, max);
        };
        return parsed(name, "N", target, convert, help);
    }

    /// Stores the choice as it is spelt in `choices`, whatever the letter case it was given in.
    Option choice(const std::string& name, std::string& target,
                  const std::vector<std::string>& choices, const std::string& help);

private:
    CLI::App* app_;
    std::function<void()> parse_;
    std::vector<std::shared_ptr<void>> groups_;
    bool json_ = false;
};

class Program {
public:
    using Action = Exit (*)(Command&);

    /// `version` is called only for --version, so that it adds nothing to the start-up time.
    Program(const std::string& name, const std::string& description,
            std::function<std::string()> version);

    ~Program();

    /// The heading under which --help lists the commands that are added from now on.
    void start_group(std::string heading) { group_ = std::move(heading); }
    /// A command that only holds others, which are then added as "book show".
    void add_parent(const std::string& name, const std::string& description,
                    const std::string& example);

    /// `example` is a whole command line, shown at the end of the command's help.
    void add(const std::string& name, Action action, const std::string& description,
             const std::string& example);

    /// What to do when there are no arguments. Without it the program asks for a command.
    void set_default(std::function<Exit()> action) { default_action_ = std::move(action); }

    /// May throw InputError.
    using Translator = std::function<std::vector<std::string>(std::vector<std::string>)>;
    /// It gets the arguments first, and returns them in this program's own words.
    void set_translator(Translator translator) { translator_ = std::move(translator); }

    /// Runs the command that the arguments name, reports any exception, and gives the exit status.
    int run(int argc, const char* const* argv);

private:
    Exit dispatch(int argc, const char* const* argv);

    std::unique_ptr<CLI::App> app_;
    /// By name, such as "book show".
    std::map<std::string, std::pair<CLI::App*, Action>> commands_;
    std::function<Exit()> default_action_;
    Translator translator_ = std::identity{};
    std::string group_ = "Commands";
};

}  // namespace chuhe::cli
