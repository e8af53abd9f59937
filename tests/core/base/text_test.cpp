#include "core/base/format.h"
#include "core/base/hex.h"
#include "tests/support/testing.h"

#include <cmath>

namespace hashlamp {
namespace {

TEST(Hex, RoundTripsInEitherCase)
{
    std::mt19937 random(1);
    for (int size = 0; size < 100; ++size) {
        const QByteArray bytes = test::randomBytes(random, size);
        EXPECT_EQ(*parseHex(toHex(bytes)), bytes);
        EXPECT_EQ(*parseHex(toHex(bytes).toUpper(), size), bytes);
    }
}

TEST(Hex, NamesWhatIsWrong)
{
    EXPECT_EQ(parseHex(u"12g4").error().message, "has 'g' at position 3, which is not a hex digit");
    EXPECT_EQ(parseHex(u"123").error().message, "has an odd number of hex digits (3)");
    EXPECT_EQ(parseHex(u"1234", 4).error().message, "has 4 hex digits, not 8");
    EXPECT_EQ(*parseHexWord(u"2"), 2U);
    EXPECT_FALSE(parseHexWord(u""));
    EXPECT_FALSE(parseHexWord(u"-1"));
    EXPECT_FALSE(parseHexWord(u"123456789"));
}

TEST(Format, RatesAndDifficultiesCarryUnits)
{
    EXPECT_EQ(formatHashrate(0), "0 H/s");
    EXPECT_EQ(formatHashrate(9.81e9), "9.81 GH/s");
    EXPECT_EQ(formatHashrate(999.9e6), "1.00 GH/s");
    EXPECT_EQ(formatDifficulty(0.00123), "0.00123");
    EXPECT_EQ(formatDifficulty(16384), "16.4 k");
    EXPECT_EQ(formatDifficulty(1.48e14), "148 T");
}

TEST(Format, DurationsAreHuman)
{
    EXPECT_EQ(formatDuration(0.25), "250 ms");
    EXPECT_EQ(formatDuration(8), "8 s");
    EXPECT_EQ(formatDuration(3.2 * 3600), "3 hours");
    EXPECT_EQ(formatDuration(2.1e6 * 365.25 * 86400), "2.1 million years");
    EXPECT_EQ(formatDuration(HUGE_VAL), "forever");
}

TEST(Format, OutsideTextCannotDriveATerminal)
{
    EXPECT_EQ(singleLine("a\x1b[2J\r\nb"), "a [2J  b");
}

} // namespace
} // namespace hashlamp
