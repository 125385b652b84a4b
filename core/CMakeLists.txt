file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(treasure_maze_core STATIC ${sources})
add_library(TreasureMaze::core ALIAS treasure_maze_core)
set_target_properties(treasure_maze_core PROPERTIES OUTPUT_NAME treasure_maze EXPORT_NAME core)
target_compile_features(treasure_maze_core PUBLIC c_std_11)
# A fused multiply-add rounds differently, and would make learning differ between machines.
target_compile_options(treasure_maze_core PRIVATE -ffp-contract=off)
target_include_directories(treasure_maze_core
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE .)

add_subdirectory(packaging)
