cmake_minimum_required(VERSION 3.18)
project(TreasureMaze VERSION 2.0.0 LANGUAGES C
        DESCRIPTION "A maze game server for browsers, curl and bots")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(TREASURE_MAZE_SERVER "Build the server as well as the core library" ON)
option(TREASURE_MAZE_PYTHON "Build the Python package's extension, as pip does" OFF)
option(TREASURE_MAZE_TESTS "Build the C tests, which need cmocka" OFF)

include(CheckIPOSupported)
include(CheckPIESupported)
include(GNUInstallDirs)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wformat-security)

# Hardening. _FORTIFY_SOURCE needs the optimiser, and some compilers come with it defined.
check_pie_supported()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fstack-protector-strong -fstack-clash-protection
                    "$<$<NOT:$<CONFIG:Debug>>:-U_FORTIFY_SOURCE;-D_FORTIFY_SOURCE=3>")
add_link_options(LINKER:-z,relro,-z,now)

# Position-independent code would otherwise inline no function that has external linkage.
add_compile_options(-fno-semantic-interposition)

add_subdirectory(core)

# Link-time optimisation starts after the core, whose installed archive must suit any compiler.
check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE)
# It would compile the server again for each test, so GCC also keeps machine code for them to link.
if(TREASURE_MAZE_TESTS AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  add_compile_options($<$<CONFIG:Release>:-ffat-lto-objects>)
endif()

if(TREASURE_MAZE_SERVER OR TREASURE_MAZE_TESTS)
  find_package(PkgConfig REQUIRED)
endif()
if(TREASURE_MAZE_SERVER)
  add_subdirectory(server)
  add_subdirectory(server/packaging)
endif()
if(TREASURE_MAZE_PYTHON)
  add_subdirectory(python)
endif()
if(TREASURE_MAZE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
