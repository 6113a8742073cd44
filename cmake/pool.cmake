# The work pool for any Vulkan program. It needs glslang and none of the renderer's libraries:
#
#     include(path/to/raypool/cmake/pool.cmake)           # or find_package(raypool)
#     target_link_libraries(app PRIVATE raypool::pool)    # "pool/plan.hpp"
#     raypool_embed_kernel(app kernel.comp)               # "pool/pool.glsl" and the rest
include_guard(GLOBAL)

include(${CMAKE_CURRENT_LIST_DIR}/shaders.cmake)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH raypool_root)
add_library(raypool_pool_headers INTERFACE)
add_library(raypool::pool ALIAS raypool_pool_headers)
set_target_properties(raypool_pool_headers PROPERTIES EXPORT_NAME pool)
target_include_directories(raypool_pool_headers INTERFACE
    $<BUILD_INTERFACE:${raypool_root}/src> $<BUILD_INTERFACE:${raypool_root}/shaders>)
target_compile_features(raypool_pool_headers INTERFACE cxx_std_20)
