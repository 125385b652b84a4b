option(TREASURE_MAZE_FUZZ "Link the fuzz targets with libFuzzer, as scripts/fuzz does" OFF)

# Without libFuzzer, a target is a test that replays the files in its corpus.
function(add_fuzz_target name)
  add_executable(fuzz_${name} fuzz_${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  if(TREASURE_MAZE_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_replay)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name})
  endif()
endfunction()

add_library(fuzz_replay STATIC replay.c)
target_link_libraries(fuzz_replay PRIVATE store_support)

add_fuzz_target(fields rest_support)
add_fuzz_target(read treasure_maze_core)
add_fuzz_target(records games_support server_http)
add_fuzz_target(requests rest_support)
add_fuzz_target(history_chunks store_support)
