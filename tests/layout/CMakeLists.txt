raypool_test(layout)
target_compile_definitions(test_layout PRIVATE RAYPOOL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
