# The headers are the same for every system, and linux/ implements them.
raypool_library(platform PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(raypool_platform PUBLIC ${PROJECT_SOURCE_DIR}/src)
