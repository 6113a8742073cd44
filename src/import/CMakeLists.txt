raypool_library(import
    PUBLIC raypool_scene
    PRIVATE raypool_image nlohmann_json::nlohmann_json
        meshoptimizer::meshoptimizer PkgConfig::draco PkgConfig::uriparser PkgConfig::utf8proc
        ${MODP_BASE64_LIBRARY})
