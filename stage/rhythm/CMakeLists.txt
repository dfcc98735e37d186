stage_add_library(rhythm)
