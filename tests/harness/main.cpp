// The main function of every test program. GoogleTest passes a run in which a test is skipped or
// disabled, or whose filter matches nothing. This fails it.
#include <fnmatch.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <sstream>
#include <string>
#include <vector>

namespace {

// Of this process and of the children that it has waited for.
double processorSeconds() {
    double seconds = 0;
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        ::getrusage(who, &usage);
        for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
            seconds += static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
        }
    }
    return seconds;
}

std::vector<std::string> testNames(const testing::UnitTest& program) {
    std::vector<std::string> names;
    for (int i = 0; i < program.total_test_suite_count(); ++i) {
        const testing::TestSuite& suite = *program.GetTestSuite(i);
        for (int j = 0; j < suite.total_test_count(); ++j) {
            names.push_back(std::string(suite.name()) + '.' + suite.GetTestInfo(j)->name());
        }
    }
    return names;
}

class Guard : public testing::EmptyTestEventListener {
public:
    bool failed() const { return failed_; }

    void OnTestStart(const testing::TestInfo&) override { start_ = processorSeconds(); }

    // The clock's time depends on what else runs, so it cannot say which tests are the dear ones.
    void OnTestEnd(const testing::TestInfo& test) override {
        const double seconds = processorSeconds() - start_;
        if (seconds < 1) return;
        std::printf("[      CPU ] %.1f s %s.%s\n", seconds, test.test_suite_name(), test.name());
    }

    void OnTestProgramEnd(const testing::UnitTest& program) override {
        if (program.test_to_run_count() == 0) fail("no test ran");
        if (program.skipped_test_count() > 0) fail("a test was skipped");
        if (program.reportable_disabled_test_count() > 0) fail("a test is disabled");

        const std::vector<std::string> names = testNames(program);
        std::string filter = GTEST_FLAG_GET(filter);
        std::ranges::replace(filter, '-', ':');
        std::istringstream patterns(filter);
        for (std::string pattern; std::getline(patterns, pattern, ':');) {
            const auto matches = [&](const std::string& name) {
                return ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
            };
            if (pattern.empty() || std::ranges::any_of(names, matches)) continue;
            fail("no test matches " + pattern);
        }
    }

private:
    void fail(const std::string& reason) {
        std::printf("[  FAILED  ] %s\n", reason.c_str());
        failed_ = true;
    }

    double start_ = 0;
    bool failed_ = false;
};

}  // namespace

int main(int argc, char** argv) {
    testing::InitGoogleMock(&argc, argv);
    auto* const guard = new Guard;  // GoogleTest owns it
    testing::UnitTest::GetInstance()->listeners().Append(guard);
    const int status = RUN_ALL_TESTS();
    return guard->failed() ? 1 : status;
}
