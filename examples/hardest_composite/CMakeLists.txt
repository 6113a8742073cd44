# A project of its own, which takes nothing from raypool but the pool.
cmake_minimum_required(VERSION 3.25)
project(hardest_composite LANGUAGES CXX)

find_package(Vulkan REQUIRED)
# From the sources if this is in them, and else from the installed package.
include(../../cmake/pool.cmake OPTIONAL RESULT_VARIABLE in_sources)
if(NOT in_sources)
    find_package(raypool 0.1 REQUIRED)
endif()

add_executable(hardest_composite main.cpp device.cpp)
target_link_libraries(hardest_composite PRIVATE raypool::pool Vulkan::Vulkan)
raypool_embed_kernel(hardest_composite evaluate.comp)
raypool_embed_kernel(hardest_composite choose.comp)
