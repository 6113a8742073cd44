raypool_test(bvh raypool_bvh)
target_compile_options(test_bvh PRIVATE -O1)  # under sanitizers too, or the audits take minutes
