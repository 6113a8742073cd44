// What guard-test tries the guard on.
#include <gtest/gtest.h>

TEST(Sample, Passes) {}

TEST(Sample, Skips) {
    GTEST_SKIP();
}

TEST(Sample, DISABLED_Waits) {}
