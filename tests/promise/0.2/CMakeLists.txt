# Never edit this file: see ../README.md.
cmake_minimum_required(VERSION 3.25)
project(client LANGUAGES CXX)

find_package(raypool 0.2 REQUIRED)
add_executable(client client.cpp)
target_link_libraries(client PRIVATE raypool::raypool)
