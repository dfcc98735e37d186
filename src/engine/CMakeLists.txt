sori_add_layer_sources(*/*.cpp)
