set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME server)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/treasure-maze)

install(TARGETS treasure-maze)
install(FILES treasure-maze.service DESTINATION lib/systemd/system)
install(FILES nginx.conf DESTINATION ${CMAKE_INSTALL_DOCDIR})

configure_file(treasure-maze.1.in treasure-maze.1 @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/treasure-maze.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# cpack makes one tarball of everything, and a .deb each of the server and the library.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME treasure-maze)
set(CPACK_PACKAGE_CONTACT "The Treasure Maze project")
set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME treasure-maze)
set(CPACK_DEBIAN_SERVER_PACKAGE_SECTION games)
set(CPACK_DEBIAN_SERVER_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA
    ${CMAKE_CURRENT_SOURCE_DIR}/debian/postinst ${CMAKE_CURRENT_SOURCE_DIR}/debian/prerm)
set(CPACK_DEBIAN_SERVER_DESCRIPTION
    "Race an agent in a browser, train bots over HTTP and hold contests.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libtreasure-maze-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libc6-dev | libc-dev")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
    "The rules, generators, solvers and agent as a static C library.")

include(CPack)
