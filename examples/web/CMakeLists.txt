# The racer's web page, gathered in site/ of the build folder. run.sh configures this for WASI.
cmake_minimum_required(VERSION 3.20)
project(pseudo3d_web CXX)
include(../common/page/module.cmake)

file(GLOB sources CONFIGURE_DEPENDS ../racer/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
pseudo3d_add_page(racer page.cpp ${sources})
