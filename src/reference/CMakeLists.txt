raypool_library(reference PUBLIC raypool_core PRIVATE embree)
