// docs/example/board.cpp is part of this program, and nothing here refers to it.
#include <gtest/gtest.h>

#include "tests/support/positions.h"
#include "tools/boards/contestant.h"
#include "tools/boards/suite.h"

namespace chuhe::boards {
namespace {

TEST(ExampleBoard, EntersItselfAndAgreesInEveryEvent) {
    const Contestant& example = contestant_named("example");
    const Contestant& production = contestants().front();
    for (const PerftCase& subject : standard_suite()) {
        EXPECT_EQ(example.count(subject.position, 2), subject.counts.at(2)) << subject.origin;
        EXPECT_EQ(example.play(subject.position, 2), production.play(subject.position, 2));
        EXPECT_EQ(example.search(subject.position, 1), production.search(subject.position, 1));
    }
    for (const Position& position : test::random_positions(13, 40)) {
        EXPECT_EQ(example.inspect(position, 1), production.inspect(position, 1));
    }
}

}  // namespace
}  // namespace chuhe::boards
