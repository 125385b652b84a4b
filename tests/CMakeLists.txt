pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Makes a test program of each test_*.c in a folder, linked with the libraries that follow.
function(add_cmocka_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/test_*.c)
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    string(REPLACE test_ ${folder}_ name ${name})
    add_executable(${name} ${source})
    target_compile_definitions(${name} PRIVATE TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${name} PRIVATE ${ARGN} PkgConfig::CMOCKA)
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endfunction()

add_cmocka_tests(core treasure_maze_core)
