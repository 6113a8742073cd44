raypool_test(driver raypool_api raypool_render raypool_test_support raypool_vulkan_checks)
set_tests_properties(driver PROPERTIES ENVIRONMENT GTEST_FILTER=AnyDevice.*)

# Debian's lavapipe has no ray-tracing pipelines. `tools/test --all` installs Mesa 26's, which has,
# and which is also a second driver for other suites.
set(mesa ${PROJECT_BINARY_DIR}/mesa-26/share/vulkan/icd.d)
function(raypool_mesa_26_test name)
    add_test(NAME ${name}_mesa_26 CONFIGURATIONS All COMMAND ${ARGN})
    set_tests_properties(${name}_mesa_26 PROPERTIES
        ENVIRONMENT VK_DRIVER_FILES=${mesa}/lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json)
endfunction()

raypool_mesa_26_test(driver test_driver)
