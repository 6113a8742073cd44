# A project of its own, which uses the installed raypool.
cmake_minimum_required(VERSION 3.25)
project(moving_object LANGUAGES CXX)

find_package(raypool 0.2 REQUIRED)

add_executable(moving_object main.cpp)
target_link_libraries(moving_object PRIVATE raypool::raypool)
