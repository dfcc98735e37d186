stage_add_library(menu)
