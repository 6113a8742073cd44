raypool_library(batch PUBLIC raypool_api PRIVATE nlohmann_json::nlohmann_json)
# The time goes to the renderer and the encoders, and optimising the JSON headers doubles the build.
target_compile_options(raypool_batch PRIVATE -O1)
