raypool_library(gpu PUBLIC raypool_core PRIVATE ${CMAKE_DL_LIBS})
# Debian ships volk as source.
target_sources(raypool_gpu PRIVATE ${VOLK_SOURCE})
