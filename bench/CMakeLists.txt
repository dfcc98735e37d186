file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(bench_support STATIC ${support_sources})
target_include_directories(bench_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(bench_support PUBLIC sori::sori fmt::fmt PRIVATE hwy::hwy ${CMAKE_DL_LIBS})
# Only OpenAL's headers are needed here: each version of the library is loaded at run time.
find_package(OpenAL REQUIRED)

# Each source here is a program. NAME.cmake beside it adds what only that one needs.
file(GLOB programs CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE bench_support)
  include(${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake OPTIONAL)
endforeach()
