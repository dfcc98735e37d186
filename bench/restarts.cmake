include(${CMAKE_CURRENT_LIST_DIR}/clock.cmake)
