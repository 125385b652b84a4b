cmake_minimum_required(VERSION 3.18)
project(TreasureMaze VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "A maze game server for browsers, curl and bots")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(TREASURE_MAZE_SERVER "Build the server as well as the core library" ON)
option(TREASURE_MAZE_TESTS "Build the C tests, which need cmocka" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes)

find_package(PkgConfig REQUIRED)

add_subdirectory(core)
if(TREASURE_MAZE_SERVER)
  add_subdirectory(server)
endif()
if(TREASURE_MAZE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
