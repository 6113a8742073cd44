# A project of its own. It uses the installed raypool, or fetches the one that RAYPOOL_URL names.
cmake_minimum_required(VERSION 3.25)
project(first_picture LANGUAGES CXX)

if(RAYPOOL_URL)
    include(FetchContent)
    FetchContent_Declare(raypool GIT_REPOSITORY ${RAYPOOL_URL} GIT_TAG main)
    FetchContent_MakeAvailable(raypool)
else()
    find_package(raypool 0.1 REQUIRED)
endif()

add_executable(first_picture main.cpp)
target_link_libraries(first_picture PRIVATE raypool::raypool)
