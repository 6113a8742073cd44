raypool_test(import raypool_import raypool_api nlohmann_json::nlohmann_json PkgConfig::stb
    PkgConfig::draco PkgConfig::webp meshoptimizer::meshoptimizer ${MODP_BASE64_LIBRARY})
