#include "records/plot/plot.h"

#include <gmock/gmock.h>

namespace chuhe::plot {
namespace {

using testing::HasSubstr;

TEST(Plot, MakesAnyBytesWellFormedText) {
    Svg svg;
    svg.text({}, "<车&>\x01\xEF\xBF\xBF\xFF");
    EXPECT_THAT(svg.document(1, 1, ""), HasSubstr(">&#60;车&#38;&#62;  \uFFFD</text>"));
}

TEST(Plot, PlacesValuesOnItsAxesEvenIfAllAreEqual) {
    const Axes axes{.x = {10, 20, 100, 200}, .y = {5, 5, 50, 0}};
    Svg svg;
    svg.line({axes.at(10, 5), axes.at(15, 5)}, "red");
    EXPECT_THAT(svg.document(1, 1, ""), HasSubstr("points='100.0,50.0 150.0,50.0'"));
}

}  // namespace
}  // namespace chuhe::plot
