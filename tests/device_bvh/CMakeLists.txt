raypool_test(device_bvh raypool_jobs raypool_render raypool_bvh raypool_test_support
    raypool_vulkan_checks)
set_tests_properties(device_bvh PROPERTIES ENVIRONMENT LP_NATIVE_VECTOR_WIDTH=256)
foreach(bits 128 512)
    add_test(NAME device_bvh_${bits}_bits COMMAND test_device_bvh --gtest_filter=AnyLanes.*)
    set_tests_properties(device_bvh_${bits}_bits PROPERTIES
        ENVIRONMENT LP_NATIVE_VECTOR_WIDTH=${bits})
endforeach()
