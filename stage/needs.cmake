# What the stage needs that has neither a CMake package nor a pkg-config module.
find_library(SORI_BULLETML bulletml)
find_path(SORI_STAGE_FONTS Roboto-Medium.ttf PATHS /usr/share /usr/local/share
          PATH_SUFFIXES fonts/truetype/roboto/unhinted/RobotoTTF fonts/google-roboto fonts/TTF
          DOC "The folder with Roboto-Regular.ttf and Roboto-Medium.ttf")
