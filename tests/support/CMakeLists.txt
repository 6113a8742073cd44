raypool_library(test_support PUBLIC raypool_core GTest::gtest PRIVATE raypool_image)
target_include_directories(raypool_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
