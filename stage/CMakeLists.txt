find_package(SDL2 CONFIG REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

# Makes the library stage_NAME from the calling folder's sources. Further arguments are libraries to link.
function(stage_add_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(stage_${name} STATIC ${sources})
  target_link_libraries(stage_${name} PUBLIC stage_frame ${ARGN})
endfunction()

# sori-stage and the tests link the library stage_NAME of each folder that has one.
add_library(stage_libraries INTERFACE)
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  add_subdirectory(${folder})
  if(TARGET stage_${name})
    target_link_libraries(stage_libraries INTERFACE stage_${name})
  endif()
endforeach()

# With sanitizers these compile in little over half the time unoptimised, and none of them has a hot loop.
foreach(name editors menu mixer rhythm scenes soundboard units)
  target_compile_options(stage_${name} PRIVATE $<$<CONFIG:Checked>:-O0>)
endforeach()
