file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(raypool_cli OBJECT ${sources})
target_link_libraries(raypool_cli PRIVATE
    raypool_jobs raypool_bench raypool_viewer
    CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(main.cpp PROPERTIES
    COMPILE_DEFINITIONS RAYPOOL_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and optimising the parsers' headers doubles the build.
target_compile_options(raypool_cli PRIVATE ${RAYPOOL_COLD_CODE_FLAGS})
raypool_compile_options(raypool_cli)

add_executable(raypool)
target_link_libraries(raypool PRIVATE
    raypool_cli $<IF:$<BOOL:${RAYPOOL_VIEWER}>,raypool_window,raypool_no_window>)
# For bundles: the same program, with no window library.
add_executable(raypool_headless EXCLUDE_FROM_ALL)
target_link_libraries(raypool_headless PRIVATE raypool_cli raypool_no_window)
set_target_properties(raypool raypool_headless PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
