find_package(Threads REQUIRED)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET GLOBAL libmicrohttpd>=0.9.75)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.13)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET GLOBAL sqlite3>=3.34)
pkg_check_modules(UUID REQUIRED IMPORTED_TARGET uuid>=2.36)
pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng>=1.6)
pkg_check_modules(QRENCODE REQUIRED IMPORTED_TARGET libqrencode)
find_library(UNISTRING_LIBRARY unistring REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(UTHASH_INCLUDE_DIR uthash.h REQUIRED)

# Each folder is a layer, and links only the layers below it and the libraries that are its own.
function(add_layer name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
  add_library(server_${name} STATIC ${sources})
  target_link_libraries(server_${name} ${ARGN})
endfunction()

add_layer(base PUBLIC Threads::Threads)
target_include_directories(server_base PUBLIC .)
target_include_directories(server_base SYSTEM PUBLIC ${UTHASH_INCLUDE_DIR})
target_compile_definitions(server_base PUBLIC _GNU_SOURCE)

add_layer(store PUBLIC server_base treasure_maze_core PRIVATE PkgConfig::SQLITE)
add_layer(games PUBLIC server_base treasure_maze_core PkgConfig::UUID PkgConfig::NETTLE
                PRIVATE server_store)
add_layer(contests PUBLIC server_games
                   PRIVATE server_store PkgConfig::NETTLE ${CSV_LIBRARY} ${UNISTRING_LIBRARY})
add_layer(http PUBLIC server_base PRIVATE PkgConfig::MICROHTTPD)
add_layer(render PUBLIC server_base treasure_maze_core PRIVATE PkgConfig::PNG m)
add_layer(ops PUBLIC server_contests server_render PkgConfig::JANSSON
              PRIVATE PkgConfig::PNG PkgConfig::QRENCODE ${UNISTRING_LIBRARY} m)
add_layer(mcp PUBLIC server_ops PRIVATE PkgConfig::NETTLE)
target_compile_definitions(server_mcp PRIVATE TREASURE_MAZE_VERSION="${PROJECT_VERSION}")
add_layer(rest PUBLIC server_http server_mcp)

file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ../static/*.css ../static/*.html ../static/*.js ../static/*.png ../static/*.svg
     ../static/*.webmanifest rest/*.json rest/*.txt)
list(TRANSFORM assets PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE asset_paths)
add_custom_command(
  OUTPUT embedded_assets.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${assets}"
          -DOUTPUT=embedded_assets.c -P ${CMAKE_CURRENT_SOURCE_DIR}/http/embed.cmake
  DEPENDS ${asset_paths} http/embed.cmake
  VERBATIM)
target_sources(server_http PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_assets.c)

add_executable(treasure-maze main.c options.c)
target_link_libraries(treasure-maze PRIVATE server_rest server_store)
target_compile_definitions(treasure-maze PRIVATE TREASURE_MAZE_VERSION="${PROJECT_VERSION}")
set_target_properties(treasure-maze PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
