# CPack reads this once for each kind of package. A .deb's files start at /usr, not in a folder of their own.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY OFF)
endif()
