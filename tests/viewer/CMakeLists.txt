raypool_test(viewer raypool_viewer raypool_vulkan_checks)
target_compile_definitions(test_viewer PRIVATE
    RAYPOOL_FIXTURES="${PROJECT_SOURCE_DIR}/tests/cli/fixtures")

# As in tests/cli, what needs Open Image Denoise runs only in the configuration All.
set_tests_properties(viewer PROPERTIES ENVIRONMENT GTEST_FILTER=-*Denoised*)
add_test(NAME viewer-denoiser COMMAND test_viewer --gtest_filter=*Denoised* CONFIGURATIONS All)
set_tests_properties(viewer-denoiser PROPERTIES
    ENVIRONMENT RAYPOOL_OIDN_DIR=${PROJECT_BINARY_DIR}/oidn)

if(RAYPOOL_VIEWER)
    add_subdirectory(window)
endif()
