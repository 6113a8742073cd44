raypool_test(bvh raypool_bvh)
