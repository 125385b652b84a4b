file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(treasure_maze_core STATIC ${sources})
target_include_directories(treasure_maze_core
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE .)
