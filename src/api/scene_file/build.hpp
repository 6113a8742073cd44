#pragma once

#include "api/scene_file/document.hpp"
#include "api/scene_file/model_cache.hpp"

namespace raypool::api {

// Adds all but its settings and its pose. An edit whose name is unknown becomes an orphan, with a
// warning.
void addDocument(Contents& contents, const Document& document, ModelCache& models,
                 Provenance& provenance);

}  // namespace raypool::api
