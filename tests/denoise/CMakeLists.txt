raypool_test(denoise raypool_api raypool_render raypool_test_support raypool_vulkan_checks)

# As in tests/cli, what needs tools/install-denoiser runs only in the configuration All.
set_tests_properties(denoise PROPERTIES ENVIRONMENT GTEST_FILTER=-Shaders.*)
add_test(NAME denoiser-shaders COMMAND test_denoise --gtest_filter=Shaders.* CONFIGURATIONS All)
set_tests_properties(denoiser-shaders PROPERTIES
    ENVIRONMENT RAYPOOL_OIDN_DIR=${PROJECT_BINARY_DIR}/oidn)
