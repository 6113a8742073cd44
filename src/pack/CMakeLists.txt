raypool_library(pack PUBLIC raypool_scene PRIVATE raypool_bvh)
