#include "jobs/label.hpp"

#include <fmt/core.h>

#include "core/printable.hpp"

namespace raypool::jobs {

std::optional<std::string> findChangedSetting(const Label& earlier, const Label& now) {
    Description was = earlier.settings;
    Description is = now.settings;
    if (earlier.release == kFirstRelease || now.release == kFirstRelease) {
        // A near plane that hides anything is among the corrections.
        was.erase(keyOf("near"));
        is.erase(keyOf("near"));
    }
    return findChange(was, is);
}

std::optional<std::string> findChangedPicture(const Label& earlier, const Label& now) {
    if (earlier.release == now.release) return std::nullopt;
    const Label& older = now.release == kFirstRelease ? now : earlier;
    const Label& newer = now.release == kFirstRelease ? earlier : now;
    if (older.release != kFirstRelease || newer.release != kThisRelease) {
        return fmt::format("the pictures of releases {} and {} may differ", excerpt(older.release),
                           excerpt(newer.release));
    }
    if (newer.corrections.empty()) return std::nullopt;
    return fmt::format("release {} has corrected {}", newer.release, newer.corrections);
}

}  // namespace raypool::jobs
