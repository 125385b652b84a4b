pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# The tests link the machine code in the fat objects that the top CMakeLists.txt asks for.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
  add_link_options(-fno-lto)
endif()

# Makes a test program of one file, linked with the libraries that follow.
function(add_cmocka_test name source)
  add_executable(${name} ${source})
  target_compile_definitions(${name} PRIVATE TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE ${ARGN} PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# The same for each test_*.c in a folder.
function(add_cmocka_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS unit/${folder}/test_*.c)
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    string(REPLACE test_ ${folder}_ name ${name})
    add_cmocka_test(${name} ${source} ${ARGN})
  endforeach()
endfunction()

add_cmocka_tests(core treasure_maze_core)
add_cmocka_test(core_out_of_memory unit/core/out_of_memory.c treasure_maze_core)
set(wrap_allocation LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
target_link_options(core_out_of_memory PRIVATE ${wrap_allocation})

if(NOT TREASURE_MAZE_SERVER)
  return()
endif()

# What the tests of a layer share: the C files in its folder that are not tests.
function(add_test_support folder)
  file(GLOB sources CONFIGURE_DEPENDS unit/${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/test_[^/]*$")
  add_library(${folder}_support STATIC ${sources})
  target_link_libraries(${folder}_support PUBLIC ${ARGN} treasure_maze_core PkgConfig::CMOCKA)
  add_cmocka_tests(${folder} ${folder}_support)
endfunction()

add_cmocka_tests(base server_base treasure_maze_core)
add_cmocka_tests(render server_render)
add_test_support(store server_store PkgConfig::SQLITE)
target_link_options(store_support INTERFACE LINKER:--wrap=fdatasync)
target_link_options(store_refusals PRIVATE LINKER:--wrap=fstatfs)
add_test_support(games server_contests store_support)
add_cmocka_tests(contests games_support)
add_test_support(http server_http store_support)
add_test_support(rest server_rest http_support m)
target_link_options(rest_out_of_memory PRIVATE ${wrap_allocation}
                    LINKER:--wrap=reallocarray,--wrap=strdup)

add_subdirectory(fuzz)
add_subdirectory(bench)
