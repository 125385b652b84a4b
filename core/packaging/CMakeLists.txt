include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/TreasureMaze)

install(TARGETS treasure_maze_core EXPORT TreasureMaze
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)

install(EXPORT TreasureMaze NAMESPACE TreasureMaze:: FILE TreasureMazeConfig.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(TreasureMazeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/TreasureMazeConfigVersion.cmake
        DESTINATION ${package_folder})

# The .pc file finds the rest from its own place, so it is right under any prefix.
file(RELATIVE_PATH pc_to_headers
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(treasure-maze.pc.in treasure-maze.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/treasure-maze.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
