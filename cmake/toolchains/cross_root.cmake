# Libraries come only from where scripts/cross_libraries.sh puts them, never from the host.
cmake_path(SET cross_root NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../build-cross/${cross_platform}")
set(CMAKE_FIND_ROOT_PATH ${cross_root})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${cross_root}/lib/pkgconfig)
set(PKG_CONFIG_ARGN --static CACHE STRING "")
