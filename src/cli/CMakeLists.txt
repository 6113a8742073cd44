file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(raypool ${sources})
set_target_properties(raypool PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(raypool PRIVATE
    raypool_api raypool_batch raypool_render
    CLI11::CLI11 nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
set_source_files_properties(main.cpp PROPERTIES
    COMPILE_DEFINITIONS RAYPOOL_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and optimising the parsers' headers doubles the build.
target_compile_options(raypool PRIVATE -O1)
raypool_warnings(raypool)
