raypool_test(render raypool_render raypool_test_support raypool_vulkan_checks)
raypool_embed_kernel(test_render ask.comp)
raypool_embed_kernel(test_render echo.comp)
# At this width lavapipe reports 32 lanes and runs 16.
add_test(NAME render_1024_bits COMMAND test_render --gtest_filter=Device.AnySchedule*)
set_tests_properties(render_1024_bits PROPERTIES ENVIRONMENT LP_NATIVE_VECTOR_WIDTH=1024)
