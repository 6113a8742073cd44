#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "raypool/scene.hpp"

// Between the option `animation` and the list of a scene's clips, which must not be empty.
namespace raypool::viewer {

// The option tries names first, so the index serves only if the name is empty or an earlier clip
// has it too.
inline std::string selectorOf(const std::vector<AnimationInfo>& clips, size_t index) {
    const std::string& name = clips[index].name;
    const bool isOwn = &*std::ranges::find(clips, name, &AnimationInfo::name) == &clips[index];
    return isOwn && !name.empty() ? name : std::to_string(index);
}

// The size of `clips` means none, and one more means all.
inline size_t clipOf(const LoadOptions& pose, const std::vector<AnimationInfo>& clips) {
    if (!pose.animation) return pose.atSeconds ? 0 : clips.size();
    size_t index = std::ranges::find(clips, *pose.animation, &AnimationInfo::name) - clips.begin();
    for (size_t i = 0; i < clips.size() && index == clips.size(); ++i) {
        if (std::to_string(i) == *pose.animation) index = i;
    }
    return index == clips.size() && pose.animation == "all" ? index + 1 : index;
}

// The length of what the pose plays.
inline double secondsOf(const LoadOptions& pose, const std::vector<AnimationInfo>& clips) {
    const size_t clip = clipOf(pose, clips);
    if (clip <= clips.size()) return clips[clip % clips.size()].seconds;
    return std::ranges::max_element(clips, {}, &AnimationInfo::seconds)->seconds;
}

}  // namespace raypool::viewer
