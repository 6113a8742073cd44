raypool_library(scene PUBLIC raypool_core)
