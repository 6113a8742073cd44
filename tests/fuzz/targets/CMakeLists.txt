raypool_library(fuzz_targets
    PUBLIC raypool_core
    PRIVATE raypool_import raypool_pack raypool_jobs nlohmann_json::nlohmann_json GTest::gmock
        PkgConfig::stb PkgConfig::draco PkgConfig::webp meshoptimizer::meshoptimizer
        ${MODP_BASE64_LIBRARY})
set(samples ${PROJECT_SOURCE_DIR}/tests/import/samples.cpp)
target_sources(raypool_fuzz_targets PRIVATE ${samples})
set_source_files_properties(${samples} PROPERTIES UNITY_GROUP targets)
target_include_directories(raypool_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(raypool_fuzz_targets PRIVATE -O0)
