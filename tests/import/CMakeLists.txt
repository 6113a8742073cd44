raypool_test(import raypool_import nlohmann_json::nlohmann_json PkgConfig::stb ${MODP_BASE64_LIBRARY})
