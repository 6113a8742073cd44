# What find_package(raypool) reads: raypool::raypool, raypool::pool and raypool_embed_kernel.
include(${CMAKE_CURRENT_LIST_DIR}/raypool-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/shaders.cmake)
