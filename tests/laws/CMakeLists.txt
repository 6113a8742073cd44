raypool_test(laws raypool_api raypool_image raypool_test_support raypool_vulkan_checks)

# Three parts, which ctest can run side by side.
set_tests_properties(laws PROPERTIES ENVIRONMENT "GTEST_FILTER=-*/reference:AgainstReference.*")
add_test(NAME laws_reference COMMAND test_laws --gtest_filter=*/reference)
add_test(NAME laws_agreement COMMAND test_laws --gtest_filter=AgainstReference.*)
