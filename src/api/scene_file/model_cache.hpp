#pragma once

#include <map>
#include <string>

#include "api/scene/model.hpp"

namespace raypool::api {

// Reads each model once, however often it is named.
class ModelCache {
public:
    std::shared_ptr<const Source> source(const std::filesystem::path& path,
                                         const LoadOptions& options);
    std::shared_ptr<const Model> model(const std::filesystem::path& path,
                                       const LoadOptions& options);

private:
    std::map<std::string, std::shared_ptr<const Source>> sources_;
    std::map<std::pair<const Source*, std::string>, std::shared_ptr<const Model>> models_;
};

}  // namespace raypool::api
