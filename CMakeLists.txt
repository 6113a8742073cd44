cmake_minimum_required(VERSION 3.25)
project(raypool VERSION 0.2.0 LANGUAGES C CXX
    DESCRIPTION "A path tracer in Vulkan compute shaders, scheduled by a work pool")

include(CMakeDependentOption)
option(RAYPOOL_PROGRAM "Build the program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(RAYPOOL_INSTALL "Add the rules that install raypool" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(RAYPOOL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} RAYPOOL_PROGRAM OFF)
cmake_dependent_option(RAYPOOL_VIEWER "Give the viewer its window, with GLFW and Dear ImGui"
    ${PROJECT_IS_TOP_LEVEL} RAYPOOL_PROGRAM OFF)
cmake_dependent_option(RAYPOOL_PYTHON "Build the Python package, with nanobind" OFF RAYPOOL_PROGRAM OFF)
option(RAYPOOL_FUZZERS "Build the libFuzzer program, which needs Clang and the tests" OFF)
option(RAYPOOL_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
include(cmake/pool.cmake)

set(RAYPOOL_FOLDERS platform core image scene import bvh gpu pool device_bvh pack denoise render
    reference api labels jobs)
include(cmake/library.cmake)
if(RAYPOOL_PROGRAM)
    list(APPEND RAYPOOL_FOLDERS apps/bench apps/viewer apps/cli)
endif()
if(RAYPOOL_PYTHON)
    list(APPEND RAYPOOL_FOLDERS python)
endif()
foreach(folder IN LISTS RAYPOOL_FOLDERS)
    add_subdirectory(src/${folder})
endforeach()

if(RAYPOOL_INSTALL)
    include(cmake/install.cmake)
    if(PROJECT_IS_TOP_LEVEL)
        include(cmake/package.cmake)
    endif()
endif()

if(RAYPOOL_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
