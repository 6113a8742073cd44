#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "jobs/description.hpp"

namespace raypool::jobs {

// A release that corrects a picture gives other samples for the same settings. These name the
// releases that did, so they change less often than the program's version.
constexpr std::string_view kFirstRelease = "0.1";
constexpr std::string_view kThisRelease = "0.2";

// What a checkpoint or a part says of its samples.
struct Label {
    Description settings;
    Description look;  // values for options that a later command leaves open
    std::string release{kThisRelease};
    std::string corrections;  // what the first release would have rendered otherwise, if anything
};

// The first difference in their settings, but for those that one's release did not have.
std::optional<std::string> findChangedSetting(const Label& earlier, const Label& now);

// Why their releases give unlike pictures for the same settings, if they do.
std::optional<std::string> findChangedPicture(const Label& earlier, const Label& now);

}  // namespace raypool::jobs
