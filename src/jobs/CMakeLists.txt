raypool_library(jobs PUBLIC raypool_api
    PRIVATE raypool_labels raypool_render nlohmann_json::nlohmann_json)
# The time goes to the renderer and the encoders, and optimising the parsers doubles the build.
target_compile_options(raypool_jobs PRIVATE ${RAYPOOL_COLD_CODE_FLAGS})
