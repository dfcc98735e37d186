sori_add_layer_sources()

find_path(SORI_QUEUE_INCLUDE readerwriterqueue.h PATH_SUFFIXES readerwriterqueue REQUIRED)
target_include_directories(sori SYSTEM PRIVATE ${SORI_QUEUE_INCLUDE})
