include(${PROJECT_SOURCE_DIR}/cmake/dependencies.cmake)
if(NOT TARGET tl::expected)
  find_package(tl-expected CONFIG REQUIRED)
endif()

add_library(sori)
add_library(sori::sori ALIAS sori)
if(PROJECT_IS_TOP_LEVEL OR game_has_cxx)
  target_compile_features(sori PUBLIC cxx_std_20)
else()
  # CMake cannot ask for a version of C++ in a project that has only C.
  target_compile_features(sori INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
endif()
target_include_directories(sori PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sori PUBLIC tl::expected PRIVATE Threads::Threads)
sori_link_package(fmt fmt)
if(NOT PROJECT_IS_TOP_LEVEL)
  # A game's warnings are not for Sori's headers.
  set_target_properties(sori PROPERTIES SYSTEM ON)
endif()

# Only what is marked SORI_API is exported. The static library is position-independent too, so that it can go into a
# game's own shared library.
set_target_properties(sori PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON DEFINE_SYMBOL "")
if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set_target_properties(sori PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
if(BUILD_SHARED_LIBS)
  # Before 1.0, each minor version may break the one before.
  set_target_properties(sori PROPERTIES VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(WIN32)
    target_compile_definitions(sori PRIVATE SORI_BUILDING_DLL INTERFACE SORI_DLL)
  elseif(NOT APPLE)
    set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
    target_link_options(sori PRIVATE LINKER:--version-script=${exports} LINKER:-Bsymbolic-functions)
    set_target_properties(sori PROPERTIES LINK_DEPENDS ${exports})
  endif()
endif()

# Adds the calling folder's source files to the library, with those that any further patterns match. In a unity build
# they are one unit, named after the folder, so a new file can clash only within its layer.
function(sori_add_layer_sources)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${ARGN})
  target_sources(sori PRIVATE ${sources})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME layer)
  set_source_files_properties(${sources} TARGET_DIRECTORY sori PROPERTIES UNITY_GROUP ${layer})
endfunction()

# A layer includes only those before it; scripts/check_layers.sh reads this list.
set(layers base dsp codec pack assets effects spatial music mixer meters bank device engine capi)
foreach(layer IN LISTS layers)
  add_subdirectory(${layer})
endforeach()
if(NOT BUILD_SHARED_LIBS)
  sori_link_run_time()
endif()

# The sources that depend on an option make a unit for each folder.
get_target_property(sources sori SOURCES)
foreach(source IN LISTS sources)
  get_source_file_property(group ${source} UNITY_GROUP)
  if(NOT group)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()
set_target_properties(sori PROPERTIES UNITY_BUILD_MODE GROUP)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(sori PROPERTIES UNITY_BUILD ON)
endif()

# Lets an exported function be inlined into its neighbours, as it is in a program.
target_compile_options(sori PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<NOT:$<PLATFORM_ID:Windows>>>:-fno-semantic-interposition>)

# By default g++ clears small structs and rows with `rep stos`, which takes longer to start than the clearing does.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(sori PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-mstringop-strategy=libcall>)
endif()
