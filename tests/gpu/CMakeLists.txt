add_library(raypool_vulkan_checks OBJECT checks/validation.cpp)
target_link_libraries(raypool_vulkan_checks PUBLIC raypool_gpu GTest::gtest)
raypool_compile_options(raypool_vulkan_checks)

raypool_test(gpu raypool_vulkan_checks)
raypool_embed_kernel(test_gpu add.comp)
