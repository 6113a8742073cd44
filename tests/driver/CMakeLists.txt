raypool_test(driver raypool_api raypool_render raypool_test_support raypool_vulkan_checks)

# Debian's lavapipe traces no rays, so it can show only that this is refused.
# `tools/test --all` installs Mesa 26's, which runs all of these tests and is a second driver for
# other folders. Without --all, tools/test says that they were left out.
set_tests_properties(driver PROPERTIES ENVIRONMENT GTEST_FILTER=AnyDevice.*)
# Of the two long suites, those parts that lean on the compiler's handling of lanes and addresses.
set(on_mesa_26_pool --gtest_filter=-ModelCheck.*)
set(on_mesa_26_render
    --gtest_filter=Interop.*:Traversal.*:Wavefront*:Instances.*:Guiding.NoSchedule*:Adaptive.Reach*)
foreach(suite driver gpu pool render device_bvh)
    add_test(NAME ${suite}_mesa_26 CONFIGURATIONS All COMMAND test_${suite} ${on_mesa_26_${suite}})
    set_tests_properties(${suite}_mesa_26 PROPERTIES
        ENVIRONMENT "VK_DRIVER_FILES=${RAYPOOL_MESA_26};LP_NATIVE_VECTOR_WIDTH=256")
endforeach()
