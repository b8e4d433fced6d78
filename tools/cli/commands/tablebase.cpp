#include <fmt/format.h>

#include <new>
#include <system_error>

#include "engine/options.h"
#include "search/tablebase/tablebases.h"
#include "support/refuse.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/json_output.h"
#include "tools/cli/progress.h"
#include "tools/jobs/output_file.h"
#include "tools/os/interrupt.h"
#include "tools/os/memory.h"
#include "tools/tablebase/plan.h"
#include "tools/tablebase/verify.h"

namespace chuhe::cli {
namespace {

std::string size_text(std::uint64_t bytes) {
    const double megabytes = static_cast<double>(bytes) / (1 << 20);
    return megabytes < 10'000 ? fmt::format("{:.1f} MB", megabytes)
                              : fmt::format("{:.0f} GB", megabytes / 1024);
}

/// The flags that both commands take, and the list of tables that both print.
class TableList {
public:
    void declare(Command& command) {
        command.number("--threads", threads_, 1, kMaxThreads, "Threads to work with (default: 1)");
        command.flag("--json", json_, "Print one JSON document");
    }

    [[nodiscard]] Crew crew() const { return {threads_, os::interrupt_token()}; }

    void add(const tablebase::TableFile& file, ProgressBar& bar) {
        const std::string name = file.layout().material().name();
        std::string line = fmt::format("{:<14}{:>11}", name, size_text(file.bytes()));
        for (const Colour mover : kColours) {
            const tablebase::Census& census = file.censuses()[index_of(mover)];
            const auto longest = [](std::uint64_t count, std::uint64_t plies) {
                return count > 0 ? Json(plies) : Json();
            };
            rows_.push_back({{"material", name},
                             {"to_move", mover == Colour::Red ? "armed" : "unarmed"},
                             {"wins", census.wins},
                             {"draws", census.draws},
                             {"losses", census.losses},
                             {"longest_win", longest(census.wins, census.longest_win)},
                             {"longest_loss", longest(census.losses, census.longest_loss)},
                             {"sum_of_plies", census.sum_of_plies}});
            const std::uint64_t won = mover == Colour::Red ? census.wins : census.losses;
            line += fmt::format(
                "{:>15.2f}%", 100.0 * static_cast<double>(won) /
                                  static_cast<double>(census.wins + census.draws + census.losses));
        }
        if (!json_) {
            bar.clear();
            show(rows_.size() == 2 ? "Table                Size   Won, moving first  Won, second"
                                     "  Longest, in plies\n"
                                   : "");
            show("{}{:>19}\n", line, file.censuses()[0].longest_win);
            flush_output();
        }
    }

    [[nodiscard]] Exit finish(const std::vector<std::string>& faults) const {
        if (json_) {
            print_json({{"tables", rows_},
                        {"faults", faults},
                        {"complete", faults.empty() && !os::is_interrupted()}});
        }
        return unless_interrupted(faults.empty() ? Exit::Success : Exit::CheckFailed);
    }

private:
    int threads_ = 1;
    bool json_ = false;
    Json::array_t rows_;
};

/// Tells what the work needs, refuses what does not fit, and makes the folder.
void prepare(const tablebase::Plan& plan, std::size_t tables, const std::filesystem::path& folder) {
    for (const std::string& damage : plan.damage) {
        warn("{}; it is made again", damage);
    }
    tell("{} of {} tables to make, in {} of memory and up to about {} of disk", plan.missing.size(),
         tables, size_text(plan.memory), size_text(plan.disk));
    if (const std::uint64_t memory = os::available_memory(); plan.memory > memory) {
        refuse("that does not fit: {} of memory is available", size_text(memory));
    }
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        refuse("cannot make the folder {}: {}", folder.string(), error.message());
    }
    if (const auto space = std::filesystem::space(folder, error); plan.disk > space.available) {
        refuse("that does not fit: the disk of {} has {} free", folder.string(),
               size_text(space.available));
    }
}

void generate(const tablebase::Plan& plan, const std::vector<tablebase::Material>& sets,
              const std::filesystem::path& folder, TableList& list) {
    ProgressBar bar;
    double done = 0;
    for (const tablebase::Material& material : sets) {
        const std::filesystem::path path = folder / file_name_of(material);
        if (std::ranges::count(plan.missing, material) > 0) {
            const double share = static_cast<double>(tablebase::Layout{material}.size()) /
                                 static_cast<double>(plan.entries);
            const auto advance = [&, name = material.name()](double part) {
                bar.update(done + (part * share), name);
            };
            jobs::OutputFile file{path};
            try {
                file.write(solve_table(material, folder, list.crew(), advance));
            } catch (const std::bad_alloc&) {
                refuse("there is not enough memory for {}", material.name());
            }
            file.commit();
            done += share;
        }
        list.add(tablebase::TableFile{path}, bar);
    }
}

}  // namespace

Exit tablebase_generate_command(Command& command) {
    std::vector<std::string> names;
    std::filesystem::path folder;
    TableList list;
    command.list("SET", "NAME", names, "A material such as KRKAABB, or basic or one-attacker")
        .required();
    command.text("--out", "DIR", folder, "The tables' folder; those that it has are kept")
        .required();
    list.declare(command);
    command.parse();

    const std::vector<tablebase::Material> sets = tablebase::sets_named(names);
    try {
        const tablebase::Plan plan{sets, folder, list.crew()};
        prepare(plan, sets.size(), folder);
        generate(plan, sets, folder, list);
    } catch (const Stopped&) {
        tell("stopped; the finished tables are in {}, and the same command goes on from there",
             folder.string());
    }
    return list.finish({});
}

Exit tablebase_verify_command(Command& command) {
    std::filesystem::path folder;
    TableList list;
    command.text("DIR", "PATH", folder, "The tables' folder").required();
    list.declare(command);
    command.parse();

    std::vector<std::filesystem::path> paths = tablebase::files_in(folder);
    std::erase_if(paths, [](const std::filesystem::path& path) {
        const bool is_other = path.extension() != tablebase::kExtension;
        if (is_other) {
            warn("{} is no table; it is left out", path.string());
        }
        return is_other;
    });
    if (paths.empty()) {
        refuse("there is no table in {}", folder.string());
    }

    ProgressBar bar;
    std::vector<std::string> faults;
    for (std::size_t index = 0; index < paths.size() && !os::is_interrupted(); ++index) {
        const auto advance = [&, name = paths[index].stem().string()](double part) {
            bar.update((static_cast<double>(index) + part) / static_cast<double>(paths.size()),
                       name);
        };
        try {
            tablebase::verify_table(paths[index], list.crew(), advance);
            list.add(tablebase::TableFile{paths[index]}, bar);
        } catch (const InputError& fault) {
            bar.warn(faults.emplace_back(fault.what()));
        } catch (const Stopped&) {
            bar.warn("stopped before " + paths[index].string() + " was checked");
        }
    }
    return list.finish(faults);
}

}  // namespace chuhe::cli
