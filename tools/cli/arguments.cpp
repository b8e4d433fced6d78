#include "tools/cli/arguments.h"

#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <new>

#include "support/refuse.h"
#include "tools/cli/console.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {

Exit unless_interrupted(Exit status) {
    return os::is_interrupted() ? Exit::CheckFailed : status;
}

Option& Option::required() {
    option_->required();
    return *this;
}

Option& Option::excludes(std::initializer_list<Option> others) {
    for (const Option other : others) {
        option_->excludes(other.option_);
    }
    return *this;
}

Option& Option::needs(Option other) {
    option_->needs(other.option_);
    return *this;
}

std::size_t Command::flags_given() const {
    return app_->parse_order().size();
}

Option Command::flag(const std::string& name, bool& target, const std::string& help) {
    return Option{app_->add_flag_callback(name, [&target] { target = true; }, help)};
}

Option Command::value(const std::string& name, const std::string& placeholder, Reader read,
                      const std::string& help) {
    const auto read_named = [name, read = std::move(read)](const CLI::results_t& texts) {
        naming_errors(name, [&] { read(texts.front()); });
        return true;
    };
    return Option{
        app_->add_option(name, CLI::callback_t{read_named}, help)->type_name(placeholder)};
}

Option Command::list(const std::string& name, const std::string& placeholder,
                     std::vector<std::string>& target, const std::string& help) {
    return Option{app_->add_option(name, target, help)
                      ->type_name(placeholder)
                      ->allow_extra_args(!name.starts_with('-'))};
}

Option Command::choice(const std::string& name, std::string& target,
                       const std::vector<std::string>& choices, const std::string& help) {
    const auto read = [&target, choices](const std::string& text) {
        target = choices[read_choice(text, {choices.begin(), choices.end()})];
    };
    return value(name, fmt::format("{}", fmt::join(choices, "|")), read, help);
}

Program::Program(const std::string& name, const std::string& description,
                 std::function<std::string()> version)
    : app_{std::make_unique<CLI::App>(description, name)} {
    // Or on Windows a path such as /games would pass for a flag.
    app_->allow_windows_style_options(false);
    app_->set_version_flag("--version", std::move(version), "Print the version and exit");
    app_->require_subcommand(0, 1);
}

Program::~Program() = default;

void Program::add_parent(const std::string& name, const std::string& description,
                         const std::string& example) {
    app_->add_subcommand(name, description)
        ->group(group_)
        ->require_subcommand(1)
        ->footer("Example:\n  " + example);
}

void Program::add(const std::string& name, Action action, const std::string& description,
                  const std::string& example) {
    const std::size_t blank = name.find(' ');
    CLI::App* const command = blank == std::string::npos
                                  ? app_->add_subcommand(name, description)->group(group_)
                                  : app_->get_subcommand(name.substr(0, blank))
                                        ->add_subcommand(name.substr(blank + 1), description)
                                        ->group("Commands");
    command->footer("Example:\n  " + example);
    commands_[name] = {command, action};
}

Exit Program::dispatch(int argc, const char* const* argv) {
    if (argc <= 1 && default_action_) {
        return default_action_();
    }
    std::vector<std::string> arguments = translator_({argv + std::min(argc, 1), argv + argc});
    // Only the command that is named declares its flags, so it is found before any are parsed.
    std::string name;
    for (const std::string& word : arguments) {
        if (!word.starts_with('-') && !commands_.contains(name)) {
            name += (name.empty() ? "" : " ") + word;
        }
    }
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    try {
        if (commands_.contains(name)) {
            const auto [app, action] = commands_.at(name);
            Command command{app, [&] { app_->parse(arguments); }};
            return action(command);
        }
        app_->parse(arguments);
    } catch (const CLI::ParseError& error) {
        return app_->exit(error) == 0 ? Exit::Success : Exit::BadInput;
    }
    refuse("name a command; --help lists them");
}

int Program::run(int argc, const char* const* argv) {
    os::survive_file_size_limit();
    std::string cause;
    try {
        const Exit status = dispatch(argc, argv);
        flush_output();
        require_output();
        return static_cast<int>(status);
    } catch (const std::bad_alloc&) {
        cause = "out of memory";
    } catch (const std::exception& error) {
        cause = error.what();
    }
    print_message(app_->get_name(), cause);
    // The signal that stops a run may also take away its terminal, or the reader of its pipe.
    return static_cast<int>(unless_interrupted(Exit::BadInput));
}

}  // namespace chuhe::cli
