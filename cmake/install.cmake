# The component `sori`: the library, its headers, the sori command and the manual. Every path in it is relative, so an
# install can be moved.
include(CMakePackageConfigHelpers)

install(TARGETS sori EXPORT sori-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/sori TYPE INCLUDE)
install(DIRECTORY schema DESTINATION ${CMAKE_INSTALL_DATADIR}/sori)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
if(TARGET sori_cli)
  install(TARGETS sori_cli)
endif()

block()
  if(NOT BUILD_SHARED_LIBS)
    get_target_property(find_commands sori SORI_FIND)
    string(APPEND find_commands "find_dependency(Threads)")
    # In Requires and Libs rather than their private forms, so that a game links with or without --static.
    get_target_property(pc_requires sori SORI_PC_REQUIRES)
    get_property(pc_libs TARGET sori PROPERTY SORI_PC_LIBS)
    string(JOIN " " pc_libs "${pc_libs}" ${CMAKE_THREAD_LIBS_INIT})
  elseif(WIN32)
    set(pc_cflags " -DSORI_DLL")
  endif()

  set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sori)
  configure_file(cmake/sori-config.cmake.in package/sori-config.cmake @ONLY)
  write_basic_package_version_file(package/sori-config-version.cmake COMPATIBILITY SameMinorVersion)
  install(EXPORT sori-targets NAMESPACE sori:: DESTINATION ${package_dir})
  install(FILES ${PROJECT_BINARY_DIR}/package/sori-config.cmake ${PROJECT_BINARY_DIR}/package/sori-config-version.cmake
          DESTINATION ${package_dir})

  cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
             OUTPUT_VARIABLE pc_to_prefix)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE prefix_to_lib)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
             OUTPUT_VARIABLE prefix_to_include)
  configure_file(cmake/sori.pc.in package/sori.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package/sori.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endblock()
