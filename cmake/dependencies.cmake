# A game that links to the static library has to link to its dependencies too. These functions note each one on the
# target, and install.cmake writes them into the CMake package and the pkg-config file.

# Links the library to pkg-config modules, as the target PkgConfig::SORI_<name>.
function(sori_link_modules name)
  pkg_check_modules(SORI_${name} REQUIRED IMPORTED_TARGET GLOBAL ${ARGN})
  target_link_libraries(sori PRIVATE PkgConfig::SORI_${name})
  list(JOIN ARGN " " modules)
  set_property(TARGET sori APPEND_STRING PROPERTY SORI_FIND "sori_find_modules(${name} ${modules})\n")
  string(REPLACE ">=" " >= " modules "${modules}")
  set_property(TARGET sori APPEND_STRING PROPERTY SORI_PC_REQUIRES " ${modules}")
endfunction()

# Links the library to the target NAME::NAME of the CMake package NAME. A second argument names its pkg-config module.
function(sori_link_package name)
  if(NOT TARGET ${name}::${name})
    find_package(${name} CONFIG REQUIRED)
  endif()
  target_link_libraries(sori PRIVATE ${name}::${name})
  set_property(TARGET sori APPEND_STRING PROPERTY SORI_FIND "find_dependency(${name} CONFIG)\n")
  if(ARGC GREATER 1)
    set_property(TARGET sori APPEND_STRING PROPERTY SORI_PC_REQUIRES " ${ARGV1}")
  else()
    set_property(TARGET sori APPEND_STRING PROPERTY SORI_PC_LIBS " -l${name}")
  endif()
endfunction()

# Has a game in C link to the C++ run time, which it does not do by itself.
function(sori_link_run_time)
  set(run_time ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER run_time INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
  foreach(library IN LISTS run_time)
    target_link_libraries(sori INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
    set_property(TARGET sori APPEND_STRING PROPERTY SORI_PC_LIBS " -l${library}")
  endforeach()
endfunction()
