# Each folder here becomes a folder of the stage's content. Its text files are copied, and its .cpp files make a
# program that generates its art and sound. sori-stage looks for the result in ../share/sori/stage.
set(content ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
if(NOT content)
  set(content ${PROJECT_BINARY_DIR}/stage/program)
endif()
cmake_path(SET content NORMALIZE ${content}/../share/sori/stage)
install(DIRECTORY ${content} DESTINATION share/sori COMPONENT stage EXCLUDE_FROM_ALL)

# Every build makes the same content, so a second one can be told where the first has put it.
if(DEFINED ENV{SORI_STAGE_CONTENT})
  add_custom_target(stage_files VERBATIM COMMAND ${CMAKE_COMMAND} -E copy_directory $ENV{SORI_STAGE_CONTENT} ${content})
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(stage_generator STATIC ${sources})
target_link_libraries(stage_generator PUBLIC sori_synth PRIVATE PkgConfig::stb)

if(NOT SORI_STAGE_FONTS)
  message(FATAL_ERROR "The stage needs Roboto. Set SORI_STAGE_FONTS to the folder with Roboto-Medium.ttf.")
endif()
foreach(weight Regular Medium)
  configure_file(${SORI_STAGE_FONTS}/Roboto-${weight}.ttf ${content}/fonts/Roboto-${weight}.ttf COPYONLY)
endforeach()

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*)
file(GLOB_RECURSE texts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER texts INCLUDE REGEX "/")
list(FILTER texts EXCLUDE REGEX "\\.[ch]pp$")
foreach(text IN LISTS texts)
  add_custom_command(OUTPUT ${content}/${text} DEPENDS ${text} COMMENT "Copying ${text}" VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${text} ${content}/${text})
  list(APPEND made ${content}/${text})
endforeach()

list(FILTER files INCLUDE REGEX "\\.cpp$")
list(TRANSFORM files REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB sources ${folder}/*.cpp)
  add_executable(generate_${folder} ${sources})
  set_target_properties(generate_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(generate_${folder} PRIVATE stage_generator)
  add_custom_command(OUTPUT ${folder}.made DEPENDS generate_${folder} COMMENT "Generating ${folder}" VERBATIM
                     COMMAND generate_${folder} ${content}/${folder}
                     COMMAND ${CMAKE_COMMAND} -E touch ${folder}.made)
  list(APPEND made ${folder}.made)
endforeach()

add_custom_target(stage_files DEPENDS ${made})
