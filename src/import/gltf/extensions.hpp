#pragma once

#include "import/gltf/json.hpp"

namespace raypool::importer::gltf {

// Refuses a file that requires an extension which is not read, and reports those that it only uses.
void checkExtensions(const Json& root, Report& report);

}  // namespace raypool::importer::gltf
