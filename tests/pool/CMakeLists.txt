raypool_test(pool raypool_api raypool_render raypool_test_support raypool_vulkan_checks)
raypool_embed_pool_kernel(test_pool append.comp)
raypool_embed_kernel(test_pool summarise.comp)
set_tests_properties(pool PROPERTIES ENVIRONMENT LP_NATIVE_VECTOR_WIDTH=256)
foreach(bits 128 512 1024)
    add_test(NAME pool_${bits}_bits COMMAND test_pool --gtest_filter=AnyLanes.*)
    set_tests_properties(pool_${bits}_bits PROPERTIES ENVIRONMENT LP_NATIVE_VECTOR_WIDTH=${bits})
endforeach()

# The example is built here for the warnings and the linters, and by the test on its own.
set(example ${PROJECT_SOURCE_DIR}/examples/hardest_composite)
add_subdirectory(${example} example)
raypool_compile_options(hardest_composite)
add_test(NAME pool_example COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${example} ${CMAKE_CURRENT_BINARY_DIR}/example_alone
    --build-generator ${CMAKE_GENERATOR} --test-command hardest_composite)
# Below a million there are 78,498 primes, and 997 is the last whose square is.
set_tests_properties(pool_example PROPERTIES
    ENVIRONMENT VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
    FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)"
    PASS_REGULAR_EXPRESSION "Of 921500 composites, the hardest is 994009, whose least factor is 997")
