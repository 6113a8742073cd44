raypool_test(cli raypool_image nlohmann_json::nlohmann_json)
target_compile_definitions(test_cli PRIVATE
    RAYPOOL_PROGRAM="$<TARGET_FILE:raypool>" RAYPOOL_ASSETS="${PROJECT_SOURCE_DIR}/assets")
add_dependencies(test_cli raypool)
