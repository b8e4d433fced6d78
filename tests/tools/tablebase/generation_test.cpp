#include <fmt/format.h>

#include <set>

#include "tests/support/positions.h"
#include "tests/support/refusal.h"
#include "tests/support/shared_data.h"
#include "tests/tools/tablebase/tables.h"
#include "tools/tablebase/plan.h"

namespace chuhe::test {
namespace {

using tablebase::Dtm;
using tablebase::Material;
using Generation = WithTables;

TEST(Material, IsNamedInAnyOrderAndRefusedWithTheCause) {
    EXPECT_EQ(Material::parse("kaebKPh").name(), "KNPKABB");
    const auto parsing = [](const char* name) { return [name] { return Material::parse(name); }; };
    EXPECT_THAT(parsing("KRKN"), refuses_with("repetition rules"));
    EXPECT_THAT(parsing("KAKB"), refuses_with("neither side"));
    EXPECT_THAT(parsing("KRKAAA"), refuses_with("at most 2 advisors"));
    for (const char* const name : {"", "RK", "KR", "KRKK", "KQK"}) {
        EXPECT_THAT(parsing(name), refuses_with("as in KRKAABB")) << name;
    }
    EXPECT_EQ(tablebase::sets_named(Arguments{"one-attacker", "KRK"}).size(), 324U);
}

TEST(Layout, NumbersEachFormationOnce) {
    for (const char* const name : {"KRK", "KNNK", "KCPK", "KPPPK"}) {
        const tablebase::Layout layout{Material::parse(name)};
        for (std::size_t formation = 0; formation < layout.formations(); ++formation) {
            ASSERT_EQ(layout.formation_of(layout.attackers_in(formation)), formation) << name;
        }
    }
    EXPECT_EQ(tablebase::Layout{Material::parse("KRKAABB")}.size(), 2 * 578'340U);
}

/// A row of the JSON, as the published counts have it.
std::string counts_in(const nlohmann::json& row) {
    std::string text;
    for (const char* const key : {"material", "to_move", "wins", "draws", "losses", "longest_win",
                                  "longest_loss", "sum_of_plies"}) {
        const nlohmann::json& value = row.at(key);
        text += (value.is_string() ? value.get<std::string>() : value.dump()) + ' ';
    }
    return text;
}

TEST_F(Generation, GivesThePublishedCountsAndPassesItsOwnCheck) {
    const auto made =
        document_of(generating({"KNAAK", "KPPK", "KRKAB", "KCBKB", "--threads", "3"}));
    std::set<std::string> rows;
    for (const auto& row : made.at("tables")) {
        rows.insert(counts_in(row));
    }
    for (const char* const published :
         {"KNAAK armed 38823 0 3 15 0 253529 ", "KNAAK unarmed 9 1028 40633 1 16 343125 ",
          "KPPK armed 70524 1566 0 19 null 465582 ",
          "KRKAB unarmed 0 8700 148410 null 16 1659690 "}) {
        EXPECT_TRUE(rows.contains(published)) << published;
    }
    EXPECT_EQ(document_of({"tablebase", "verify", path_}).at("tables").size(), rows.size());
}

TEST_F(Generation, MatchesEveryPublishedRowOfTheSmallerSets) {
    SKIP_WITHOUT_SHARED("endgames/counts.tsv");
    Arguments sets;
    std::set<std::string> published;
    for (const auto& row : shared_rows("endgames/counts.tsv")) {
        if (row[0] != "material" && tablebase::Layout{Material::parse(row[0])}.size() < 1'200'000) {
            sets.push_back(row[0]);
            published.insert(fmt::format("{} {} {}", row[0], row[1], row.back()));
        }
    }
    const auto made = document_of(generating(sets));
    for (const auto& row : made.at("tables")) {
        published.erase(fmt::format("{} {} {}", row.at("material").get<std::string>(),
                                    row.at("to_move").get<std::string>(),
                                    row.at("sum_of_plies").dump()));
    }
    EXPECT_EQ(published, std::set<std::string>{});

    const tablebase::SharedTablebases tables = open();
    int found = 0;
    for (const char* const name : {"endgames/positions.tsv", "endgames/longest.tsv"}) {
        for (const auto& row : shared_rows(name)) {
            if (std::ranges::count(sets, row.back()) > 0) {
                const Dtm expected = row[1] == "draw" ? Dtm{} : Dtm::in_plies(std::stoi(row[2]));
                EXPECT_EQ(tables->probe(position_of(row[0])), expected) << row[0];
                ++found;
            }
        }
    }
    EXPECT_GT(found, 300);
}

TEST_F(Generation, ServesBothColoursAndBothFlanks) {
    const tablebase::SharedTablebases tables = generate({"KNKA", "KNKB", "KNAAK"});
    const auto setup = position_of(kHorseWins).setup();
    for (const auto& image :
         {setup, setup.mirrored(), setup.flipped(), setup.flipped().mirrored()}) {
        EXPECT_EQ(tables->probe(Position{image}), Dtm::in_plies(33));
    }
    EXPECT_EQ(tables->probe(position_of("2b1k4/9/9/9/9/4N4/9/9/9/4K4 w")), Dtm{});
    EXPECT_EQ(tables->probe(position_of("9/9/4k4/9/9/9/9/9/4N4/3AKA3 w")), Dtm::in_plies(0));
    EXPECT_EQ(tables->probe(position_of("3k5/9/9/9/9/9/9/9/R8/4K4 w")), std::nullopt);
    EXPECT_EQ(tables->probe(Position::start()), std::nullopt);
    EXPECT_EQ(faults_, "");
}

TEST_F(Generation, GoesOnFromWhatIsThereWithAnyThreads) {
    generate({"KNKAB"});
    const std::string whole = folder_.read("KNKAB.ctb");
    folder_.write("KNKAB.ctb", whole.substr(0, whole.size() / 2));
    std::filesystem::remove(folder_ / "KNKA.ctb");
    const Finished again = run_chuhe(generating({"KNKAB", "--threads", "4"}));
    EXPECT_TRUE(holds_text(again.errors, "KNKAB.ctb: it is damaged"));
    EXPECT_TRUE(holds_text(again.errors, "2 of 4 tables to make"));
    EXPECT_EQ(folder_.read("KNKAB.ctb"), whole);

    folder_.write("KNK.ctb", "A file of somebody else's");
    EXPECT_TRUE(refuses(generating({"KNK"}), "move it out of the way"));
    EXPECT_TRUE(refuses(generating({"KRRNNCAABBKAABB"}), "does not fit"));
}

TEST_F(Generation, ADamagedOrForeignFileIsNamedAndLeftOut) {
    generate({"KNKA"});
    const std::string whole = folder_.read("KNKA.ctb");
    for (std::size_t place = 0; place < whole.size(); place += place < 200 ? 1 : 97) {
        std::string damaged = whole;
        damaged[place] = static_cast<char>(damaged[place] ^ 0x10);
        folder_.write("KNKA.ctb", damaged);
        faults_.clear();
        const tablebase::SharedTablebases tables = open();
        ASSERT_EQ(tables->probe(position_of(kHorseWins)), std::nullopt) << place;
        ASSERT_TRUE(holds_text(faults_, "KNKA.ctb")) << place;
        ASSERT_TRUE(tables->probe(position_of("3k5/9/9/9/9/4N4/9/9/9/4K4 w")));
    }
    folder_.write("KRK.ctb", whole);
    folder_.write("notes.txt", "Mine");
    const Finished run =
        run_chuhe({"search", "--fen", kHorseWins, "--depth", "3", "--tablebases", path_});
    EXPECT_EQ(run.ending, "exit status 0");
    for (const char* const fault : {"KNKA.ctb: it is damaged", "KRK.ctb: it is misnamed",
                                    "notes.txt: it is not a Chuhe table"}) {
        EXPECT_TRUE(holds_text(run.errors, fault));
    }
    EXPECT_EQ(document_of({"tablebase", "verify", path_}, 1).at("faults").size(), 2U);
}

TEST_F(Generation, ATableThatGoesBadWhileInUseIsNamedOnce) {
    const tablebase::SharedTablebases tables = generate({"KNKA"});
    folder_.write("KNKA.ctb", "");
    EXPECT_EQ(tables->probe(position_of(kHorseWins)), std::nullopt);
    EXPECT_EQ(tables->probe(position_of(kHorseWins)), std::nullopt);
    EXPECT_TRUE(holds_text(faults_, "KNKA.ctb: it is damaged"));
    EXPECT_EQ(std::ranges::count(faults_, '\n'), 1);
}

TEST_F(Generation, VerifyFindsOneWrongEntry) {
    generate({"KNKA"});
    const tablebase::TableFile file{folder_ / "KNKA.ctb"};
    std::vector<Dtm> entries(file.layout().size());
    ASSERT_EQ(blocks_in(file.layout()), 2U);
    file.read_block(0, entries);
    file.read_block(1, std::span{entries}.subspan(tablebase::kBlockSize));
    entries[file.layout().entry_of(position_of(kHorseWins), Colour::Red)] = Dtm::in_plies(35);
    folder_.write("KNKA.ctb",
                  table_bytes(file.layout().material(), file.censuses(),
                              {pack_block(std::span{entries}.first(tablebase::kBlockSize)),
                               pack_block(std::span{entries}.subspan(tablebase::kBlockSize))}));
    const Finished run = run_chuhe({"tablebase", "verify", path_});
    EXPECT_EQ(run.ending, "exit status 1");
    EXPECT_TRUE(holds_text(run.errors, "KNKA.ctb is wrong"));
}

}  // namespace
}  // namespace chuhe::test
