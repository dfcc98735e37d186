find_package(tl-expected CONFIG REQUIRED)

add_library(sori)
add_library(sori::sori ALIAS sori)
target_compile_features(sori PUBLIC cxx_std_20)
target_include_directories(sori PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sori PUBLIC tl::expected PRIVATE fmt::fmt Threads::Threads)

# Adds every source file of the calling folder to the library.
function(sori_add_layer_sources)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  target_sources(sori PRIVATE ${sources})
endfunction()

# A layer includes only those before it; scripts/check_layers.sh reads this list.
set(layers base dsp codec pack assets effects spatial music mixer meters bank device engine)
foreach(layer IN LISTS layers)
  add_subdirectory(${layer})
endforeach()
