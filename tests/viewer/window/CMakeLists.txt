raypool_test(window raypool_image)
target_sources(test_window PRIVATE ${PROJECT_SOURCE_DIR}/tests/cli/program.cpp)
target_compile_definitions(test_window PRIVATE
    RAYPOOL_PROGRAM="$<TARGET_FILE:raypool>" RAYPOOL_ASSETS="${PROJECT_SOURCE_DIR}/assets"
    RAYPOOL_FIXTURES="${PROJECT_SOURCE_DIR}/tests/cli/fixtures")
add_dependencies(test_window raypool)
