raypool_test(scene raypool_scene raypool_test_support)
target_compile_options(test_scene PRIVATE -O1)  # under sanitizers too, where it doubles the speed
