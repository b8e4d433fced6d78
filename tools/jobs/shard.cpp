#include "tools/jobs/shard.h"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "support/path.h"
#include "support/refuse.h"
#include "support/text.h"
#include "tools/os/environment.h"

namespace chuhe::jobs {
namespace {

constexpr int kMostShards = 1'000'000;

std::optional<int> scheduler_number(const char* name) {
    const std::optional<std::string> text = os::environment_value(name);
    const std::optional<int> number = parse_integer<int>(text.value_or("0"));
    if (!number || *number < 0 || *number > 100 * kMostShards) {
        refuse("{} is {}, which is no task number", name, in_quotes(*text));
    }
    return text ? number : std::nullopt;
}

/// A task's place, from 0, among a number of tasks.
struct TaskPlace {
    long long index = 0;
    long long count = 1;
};

std::optional<TaskPlace> rank_among_tasks(const char* rank_name, const char* count_name) {
    const std::optional<int> rank = scheduler_number(rank_name);
    const std::optional<int> count = scheduler_number(count_name);
    return rank && count ? std::optional{TaskPlace{*rank, *count}} : std::nullopt;
}

std::optional<TaskPlace> place_in_slurm_array() {
    const std::optional<TaskPlace> task =
        rank_among_tasks("SLURM_ARRAY_TASK_ID", "SLURM_ARRAY_TASK_COUNT");
    if (!task) {
        return std::nullopt;
    }
    const int first = scheduler_number("SLURM_ARRAY_TASK_MIN").value_or(0);
    const int step = scheduler_number("SLURM_ARRAY_TASK_STEP").value_or(1);
    const long long last = first + ((task->count - 1) * step);
    if (step == 0 || scheduler_number("SLURM_ARRAY_TASK_MAX").value_or(last) != last) {
        refuse("the Slurm array has gaps; give each task its --shard K/N");
    }
    if (task->count == 1 && task->index > 1) {
        refuse(
            "task {} is alone in its Slurm array, so the size of the job is unknown; to run it "
            "again, give --shard K/N, and its own folder as --out",
            task->index);
    }
    return TaskPlace{(task->index - first) / step, task->count};
}

/// MPI comes first, since Slurm's numbers are then those of the helper that starts a node's ranks.
std::optional<TaskPlace> rank_among_processes() {
    for (const auto& [rank_name, count_name] :
         {std::pair{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"}, {"PMI_RANK", "PMI_SIZE"}}) {
        if (const std::optional<TaskPlace> rank = rank_among_tasks(rank_name, count_name)) {
            return rank;
        }
        if (scheduler_number(rank_name)) {
            refuse("{} is set, but {} is not", rank_name, count_name);
        }
    }
    // A batch script sees SLURM_NTASKS too, but only a step that srun started has that many tasks.
    return rank_among_tasks("SLURM_PROCID", "SLURM_STEP_NUM_TASKS");
}

Shard shard_from_scheduler() {
    const std::optional<TaskPlace> array = place_in_slurm_array();
    const std::optional<TaskPlace> rank = rank_among_processes();
    if (!array && !rank) {
        refuse("'auto' works only under mpirun, srun or a Slurm array; give K/N instead");
    }
    // Each task of an array may itself start several ranks.
    const TaskPlace outer = array.value_or(TaskPlace{});
    const TaskPlace inner = rank.value_or(TaskPlace{});
    const long long number = (outer.index * inner.count) + inner.index + 1;
    const long long count = outer.count * inner.count;
    if (number < 1 || number > count || count > kMostShards) {
        refuse("the scheduler calls this task {} of {}", number, count);
    }
    return {static_cast<int>(number), static_cast<int>(count), true};
}

std::string shard_name(const Shard& shard) {
    return fmt::format("shard-{}-of-{}", shard.number, shard.count);
}

}  // namespace

Shard Shard::parse(std::string_view text) {
    if (equals_ignoring_case(text, "auto")) {
        return shard_from_scheduler();
    }
    if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
        const int number = parse_integer<int>(text.substr(0, slash)).value_or(0);
        const int count = parse_integer<int>(text.substr(slash + 1)).value_or(0);
        if (number >= 1 && number <= count && count <= kMostShards) {
            return {number, count};
        }
    }
    refuse("expected 'auto', or K/N with K from 1 to N and N up to {}, not {}", kMostShards,
           in_quotes(text));
}

std::string Shard::text() const {
    return fmt::format("{}/{}", number, count);
}

std::filesystem::path Shard::folder(const std::filesystem::path& out) const {
    return automatic ? out / shard_name(*this) : out;
}

std::filesystem::path Shard::file(std::filesystem::path path) const {
    if (automatic) {
        path.replace_extension(utf8_path(shard_name(*this) + path.extension().string()));
    }
    return path;
}

}  // namespace chuhe::jobs
