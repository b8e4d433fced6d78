#include "tools/jobs/work_folder.h"

#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/system.h"

namespace chuhe::jobs {
namespace {

using test::refuses_with;
using test::ScratchFolder;

Job job_with(const std::string& depth) {
    return {"perft", {{"depth", depth}, {"odd\tname", "a\\n\nb\r"}}};
}

/// The shard that "auto" gives with these variables set.
std::string automatic_shard(const std::map<std::string, std::string>& variables) {
    for (const auto& [name, value] : variables) {
        test::set_variable(name, value);
    }
    std::string text;
    try {
        text = Shard::parse("auto").text();
    } catch (const InputError&) {
        text = "refused";
    }
    for (const auto& [name, value] : variables) {
        test::set_variable(name, "");
    }
    return text;
}

TEST(Shard, ReadsKOfN) {
    const Shard shard = Shard::parse("2/3");
    EXPECT_TRUE(shard.owns(1) && shard.owns(4) && !shard.owns(0) && !shard.owns(2));
    EXPECT_EQ(shard.folder("out"), "out");
    for (const char* const bad : {"0/3", "4/3", "1/0", "1", "a/b", "-1/2", "1/2/3", ""}) {
        EXPECT_THAT([bad] { std::ignore = Shard::parse(bad); }, refuses_with("K from 1 to N"))
            << bad;
    }
}

TEST(Shard, ReadsTheScheduler) {
    const auto array = [](const char* id, const char* min, const char* max, const char* count,
                          const char* step) {
        return automatic_shard({{"SLURM_ARRAY_TASK_ID", id},
                                {"SLURM_ARRAY_TASK_MIN", min},
                                {"SLURM_ARRAY_TASK_MAX", max},
                                {"SLURM_ARRAY_TASK_COUNT", count},
                                {"SLURM_ARRAY_TASK_STEP", step}});
    };
    EXPECT_EQ(array("0", "0", "7", "8", "1"), "1/8");
    EXPECT_EQ(array("8", "1", "8", "8", "1"), "8/8");
    EXPECT_EQ(array("14", "10", "16", "4", "2"), "3/4");
    EXPECT_EQ(array("3", "1", "9", "3", "1"), "refused");
    EXPECT_EQ(automatic_shard({{"OMPI_COMM_WORLD_RANK", "2"}, {"OMPI_COMM_WORLD_SIZE", "4"}}),
              "3/4");
    EXPECT_EQ(automatic_shard({{"SLURM_PROCID", "1"}, {"SLURM_STEP_NUM_TASKS", "2"}}), "2/2");
    EXPECT_EQ(automatic_shard({{"OMPI_COMM_WORLD_RANK", "4"}, {"OMPI_COMM_WORLD_SIZE", "4"}}),
              "refused");
    EXPECT_EQ(automatic_shard({}), "refused");
    // MPICH has Slurm start one helper on each node, whose numbers all its ranks inherit.
    EXPECT_EQ(automatic_shard({{"PMI_RANK", "2"},
                               {"PMI_SIZE", "4"},
                               {"SLURM_PROCID", "0"},
                               {"SLURM_STEP_NUM_TASKS", "1"}}),
              "3/4");
    EXPECT_EQ(
        automatic_shard({{"PMI_RANK", "2"}, {"SLURM_PROCID", "0"}, {"SLURM_STEP_NUM_TASKS", "1"}}),
        "refused");
    EXPECT_EQ(array("3", "3", "3", "1", "1"), "refused");

    const Shard shard{.number = 2, .count = 4, .automatic = true};
    EXPECT_EQ(shard.folder("out"), "out/shard-2-of-4");
    EXPECT_EQ(shard.file("a/games.pgn"), "a/games.shard-2-of-4.pgn");
}

TEST(Journal, KeepsWholeLinesWhereverItIsCut) {
    const ScratchFolder folder;
    const Journal::Entry odd{"tab\tand\nline", "", "\\n\xFF"};
    {
        Journal journal{folder / "whole", Journal::Mode::Append};
        journal.add(7, odd);
        journal.add(3, {"three"});
    }
    const std::string whole = folder.read("whole");
    for (std::size_t length = 0; length <= whole.size(); ++length) {
        folder.write("cut", whole.substr(0, length));
        Journal{folder / "cut", Journal::Mode::Append}.add(5, {"five"});
        const Journal journal{folder / "cut", Journal::Mode::Read};
        EXPECT_EQ(journal.find(7), length > whole.find('\n') ? std::optional{odd} : std::nullopt);
        EXPECT_EQ(journal.contains(3), length == whole.size());
        EXPECT_EQ(journal.find(5), Journal::Entry{"five"});
    }
}

TEST(Journal, RefusesDamageAndDoubles) {
    const ScratchFolder folder;
    Journal{folder / "journal", Journal::Mode::Append}.add(1, {"1234"});
    const std::string line = folder.read("journal");
    const auto open = [&] { Journal{folder / "journal", Journal::Mode::Append}; };
    folder.write("journal", line + "2" + line.substr(1));
    EXPECT_THAT(open, refuses_with("journal:2: the line is damaged"));
    folder.write("journal", line + line);
    EXPECT_THAT(open, refuses_with("twice"));
    EXPECT_EQ(folder.read("journal"), line + line);
}

TEST(Journal, PassesOverBlankLines) {
    const ScratchFolder folder;
    Journal{folder / "journal", Journal::Mode::Append}.add(1, {"one"});
    folder.write("journal", "\r\n" + folder.read("journal") + "\n \n");
    Journal{folder / "journal", Journal::Mode::Append}.add(2, {"two"});
    const Journal journal{folder / "journal", Journal::Mode::Read};
    EXPECT_EQ(journal.find(1), Journal::Entry{"one"});
    EXPECT_EQ(journal.find(2), Journal::Entry{"two"});
}

TEST(WorkFolder, RefusesTheJournalOfAnotherJob) {
    const ScratchFolder folder;
    for (const std::string depth : {"5", "6"}) {
        WorkFolder{folder / depth, job_with(depth), {}, false}.journal().add(0, {"44"});
    }
    folder.write("6/journal.tsv", folder.read("5/journal.tsv"));
    EXPECT_THAT([&] { WorkFolder(folder / "6", job_with("6"), {}, true); },
                refuses_with("other settings"));
    EXPECT_THAT([&] { ShardSet{std::vector{folder / "6"}}; }, refuses_with("other settings"));
}

TEST(WorkFolder, RefusesASchedulersTaskOfAnotherSplit) {
    const ScratchFolder folder;
    WorkFolder{folder / "out", job_with("5"), {1, 16, true}, true}.journal().add(0, {"44"});
    EXPECT_THAT([&] { WorkFolder(folder / "out", job_with("5"), {1, 1, true}, true); },
                refuses_with("shard-1-of-16"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out/shard-1-of-1"));
}

TEST(WorkFolder, ResumesOnlyTheSameWork) {
    const ScratchFolder folder;
    const auto opening = [&](const Job& job, Shard shard, bool resume) {
        return [=, &folder] { WorkFolder{folder / "out", job, shard, resume}; };
    };
    {
        WorkFolder first{folder / "out", job_with("5"), {}, false};
        first.journal().add(0, {"44"});
        EXPECT_THAT(opening(job_with("5"), {}, true), refuses_with("in use"));
    }
    EXPECT_THAT(opening(job_with("5"), {}, false), refuses_with("--resume"));
    EXPECT_THAT(opening(job_with("6"), {}, true), refuses_with("depth is '5' there, and '6' here"));
    EXPECT_THAT(opening({"match"}, {}, true), refuses_with("'perft' there"));
    EXPECT_THAT(opening(job_with("5"), {1, 2}, true), refuses_with("shard 1/1, not 1/2"));
    EXPECT_TRUE(WorkFolder(folder / "out", job_with("5"), {}, true).journal().contains(0));

    folder.write("out/manifest.tsv", "chuhe-work\t4\n");
    EXPECT_THAT(opening(job_with("5"), {}, true), refuses_with("from 1 to 3, not '4'"));
    std::filesystem::remove(folder / "out/manifest.tsv");
    EXPECT_THAT(opening(job_with("5"), {}, true), refuses_with("no manifest.tsv"));
}

TEST(ShardSet, NeedsEachShardOnce) {
    const ScratchFolder folder;
    WorkFolder{folder / "all/a", job_with("5"), {1, 2}, false}.journal().add(0, {"zero"});
    WorkFolder{folder / "all/b", job_with("5"), {2, 2}, false}.journal().add(1, {"one"});
    WorkFolder{folder / "deeper", job_with("6"), {2, 2}, false}.journal().add(1, {"one"});
    WorkFolder{folder / "third", job_with("5"), {2, 3}, false}.journal().add(1, {"one"});
    const auto merging = [&](std::vector<std::string> paths) {
        for (std::string& path : paths) {
            path = folder / path;
        }
        return [paths] { ShardSet{paths}; };
    };
    EXPECT_THAT(merging({"all/a"}), refuses_with("shard 2/2 is missing"));
    EXPECT_THAT(merging({"all", "all/b"}), refuses_with("shard 2/2 is given twice"));
    EXPECT_THAT(merging({"all/a", "deeper"}), refuses_with("other settings"));
    EXPECT_THAT(merging({"all/a", "third"}), refuses_with("one of 3 shards"));
    EXPECT_THAT(merging({"nowhere"}), refuses_with("not a folder made with --out"));

    const ShardSet shards{std::vector{folder / "all"}};
    EXPECT_EQ(shards.job().settings, job_with("5").settings);
    EXPECT_EQ(shards.find(1, 1), Journal::Entry{"one"});
    EXPECT_THAT([&] { std::ignore = shards.find(2, 2); }, refuses_with("a is unfinished"));
}

}  // namespace
}  // namespace chuhe::jobs
