raypool_test(driver raypool_api raypool_render raypool_test_support raypool_vulkan_checks)

# Debian's lavapipe has no ray-tracing pipelines, so it can show only that they are refused.
# `tools/test --all` installs Mesa 26's, which runs all of these tests and is a second driver for
# other folders. Without --all, tools/test says that they were left out.
set_tests_properties(driver PROPERTIES ENVIRONMENT GTEST_FILTER=AnyDevice.*)
set(mesa ${PROJECT_BINARY_DIR}/mesa-26/share/vulkan/icd.d/lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json)
foreach(suite driver gpu pool render device_bvh)
    add_test(NAME ${suite}_mesa_26 CONFIGURATIONS All COMMAND test_${suite})
    set_tests_properties(${suite}_mesa_26 PROPERTIES
        ENVIRONMENT "VK_DRIVER_FILES=${mesa};LP_NATIVE_VECTOR_WIDTH=256")
endforeach()
