# The level editor's page, gathered in site/ of the build folder. run.sh configures this for WASI.
cmake_minimum_required(VERSION 4.4)
project(pseudo3d_editor CXX)
include(../common/page/module.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pseudo3d_add_page(editor ${sources} ../common/files/contents.cpp ../common/files/png_decoder.cpp)
set_source_files_properties(../common/files/png_decoder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The editor lists the samples itself, so it need not compile the reader a second time for this file.
set_source_files_properties(../common/files/samples.cpp PROPERTIES HEADER_FILE_ONLY ON)

configure_file(icons.svg site/icons.svg COPYONLY)

# A cross compiler must see nothing else of /usr/include.
find_file(stb_image stb_image.h PATHS /usr/include /usr/local/include PATH_SUFFIXES stb
    REQUIRED NO_CMAKE_FIND_ROOT_PATH)
configure_file("${stb_image}" stb/stb_image.h COPYONLY)
target_include_directories(editor SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/stb")
