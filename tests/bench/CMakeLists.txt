add_executable(ceiling EXCLUDE_FROM_ALL ceiling.c)
target_link_libraries(ceiling PRIVATE PkgConfig::MICROHTTPD)
