raypool_library(bvh PUBLIC raypool_core)
