raypool_library(test_support PUBLIC raypool_core)
target_include_directories(raypool_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
