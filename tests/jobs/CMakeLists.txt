raypool_test(jobs raypool_jobs)
target_compile_definitions(test_jobs PRIVATE RAYPOOL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
