raypool_library(reference PUBLIC raypool_core PRIVATE raypool_scene embree)
