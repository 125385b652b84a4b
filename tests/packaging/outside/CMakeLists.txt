# A project of its own, which knows the library only as it is installed.
cmake_minimum_required(VERSION 3.18)
project(Outside C)

find_package(TreasureMaze 2.0 REQUIRED)
add_executable(outside main.c)
target_link_libraries(outside PRIVATE TreasureMaze::core)
