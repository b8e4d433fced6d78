#include <gtest/gtest.h>

#include <array>
#include <thread>

#include "support/binary_file.h"
#include "support/crew.h"
#include "support/text.h"
#include "support/values.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace chuhe::test {
namespace {

TEST(Text, IsSplitAtASeparatorWithItsEmptyParts) {
    using Parts = std::vector<std::string_view>;
    EXPECT_EQ(split_at("a;;b c;", ';'), (Parts{"a", "", "b c", ""}));
    EXPECT_EQ(split_at("", ';'), Parts{""});
}

TEST(Text, IsMadePrintableAndCutOnlyWhenAsked) {
    EXPECT_EQ(printable("车\x1b[2J\xff"), R"(车\x1b[2J\xff)");
    EXPECT_EQ(printable(std::string(500, 'a')).size(), 500U);
    EXPECT_EQ(printable("车马炮", 4), "车马...");
}

TEST(Crew, DoesEachItemOnce) {
    for (const std::size_t count : {0U, 1U, 100U}) {
        std::vector<int> visits(count);
        Crew{3}.for_each(count, 7, [&](std::size_t item) { ++visits.at(item); });
        EXPECT_EQ(std::ranges::count(visits, 1), count);
    }
}

TEST(Crew, StopsTheOthersAtTheFirstFailureAndThrowsIt) {
    std::atomic<int> stopped = 0;
    const auto work = [&](const Crew::Member& member) {
        if (member.number == 2) {
            throw InputError{"the first"};
        }
        while (!member.stop.stop_requested()) {
            std::this_thread::yield();
        }
        ++stopped;
        throw InputError{"a later one"};
    };
    EXPECT_THAT([&] { Crew{3}.run(work); }, refuses_with("the first"));
    EXPECT_EQ(stopped, 2);
}

TEST(Crew, TakesNoMoreItemsOnceItIsStopped) {
    std::stop_source source;
    const Crew crew{1, source.get_token()};
    int done = 0;
    crew.for_each_until_stopped(10, 1, [&](std::size_t, const Crew::Member&) {
        if (++done == 3) {
            source.request_stop();
        }
    });
    EXPECT_EQ(done, 3);
    EXPECT_THROW(crew.for_each(10, 1, [&](std::size_t) { ++done; }), Stopped);
    EXPECT_EQ(done, 3);
}

TEST(Values, AreReadInEverySpelling) {
    EXPECT_TRUE(read_switch("1") && read_switch("On") && read_switch("TRUE"));
    EXPECT_FALSE(read_switch("0") || read_switch("off") || read_switch("False"));
    EXPECT_EQ(read_whole("+5", -5, 5), 5);
    EXPECT_EQ(read_whole("-5", -5, 5), -5);
    EXPECT_EQ(read_real("+0.25", 0, 1), 0.25);
    EXPECT_EQ(read_choice("he", {"NB", "HE"}), 1U);
}

TEST(Values, AreRefusedWithWhatWasExpected) {
    for (const char* const text : {"6", "+-5", "++5", "5x", "", "+", "99999999999"}) {
        EXPECT_THAT([&] { return read_whole(text, -5, 5, "Hash"); },
                    refuses_with("Hash must be a whole number from -5 to 5"));
    }
    EXPECT_THAT([] { return read_real("nan", 0.001, 1e6); },
                refuses_with("expected a number from 0.001 to 1000000, not 'nan'"));
    EXPECT_THAT([] { return read_switch("2"); }, refuses_with("true or false, not '2'"));
    EXPECT_THAT([] { return read_choice("c", {"a", "b"}); }, refuses_with("one of a, b, not 'c'"));
}

TEST(BinaryFile, IsRefusedWithAnyByteChangedLostOrAdded) {
    constexpr BinaryFormat kFormat{"CHUHETST", "test", 2};
    std::string bytes = kFormat.head(2);
    append_values(bytes, std::uint16_t{0x0102});
    EXPECT_EQ(bytes, std::string("CHUHETST\2\0\0\0\2\1", 14));
    bytes = sealed(bytes);
    const auto read = [&](const std::string& file) {
        BinaryReader reader{kFormat, file};
        reader.require_sealed(2);
        return reader.take<std::uint16_t>();
    };
    EXPECT_EQ(read(bytes), 0x0102);
    EXPECT_THAT([&] { return read(bytes + 'x'); }, refuses_with("too long"));
    for (std::size_t place = 0; place < bytes.size(); ++place) {
        std::string changed = bytes;
        ++changed[place];
        EXPECT_THROW(read(changed), InputError) << place;
        EXPECT_THROW(read(bytes.substr(0, place)), InputError) << place;
    }
}

TEST(BinaryFile, IsReadInPartAndOnlyIfItIsAFile) {
    const ScratchFolder folder;
    folder.write("file", "abcdef");
    EXPECT_EQ(read_bytes(folder / "file", 2, 1), "bc");
    EXPECT_EQ(read_bytes(folder / "file", 9, 4), "ef");
    EXPECT_EQ(read_bytes(folder / "file", 9, 7), "");
    EXPECT_THAT([&] { return read_bytes(folder / "", 1); }, refuses_with("not a file"));
}

}  // namespace
}  // namespace chuhe::test
