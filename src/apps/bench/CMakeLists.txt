raypool_library(bench PUBLIC raypool_jobs PRIVATE raypool_pool nlohmann_json::nlohmann_json)
target_compile_definitions(raypool_bench PRIVATE RAYPOOL_VERSION="${PROJECT_VERSION}")
# The time goes to the library, and optimising the JSON writer doubles the build.
target_compile_options(raypool_bench PRIVATE ${RAYPOOL_COLD_CODE_FLAGS})
