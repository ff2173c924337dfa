# The racer's web page, gathered in site/ of the build folder. run.sh configures this for WASI.
cmake_minimum_required(VERSION 4.4)
project(pseudo3d_web CXX)
include(../common/page/module.cmake)

file(GLOB sources CONFIGURE_DEPENDS ../racer/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
pseudo3d_add_page(racer page.cpp sheets.cpp ${sources})

# The module draws its own art once, under Node.js, so that no browser has to.
find_program(node NAMES node nodejs REQUIRED NO_CMAKE_FIND_ROOT_PATH)
add_custom_command(OUTPUT site/art/sheets.json DEPENDS racer bake.mjs memory.js COMMENT "Drawing the art"
    COMMAND "${node}" --no-warnings "${CMAKE_CURRENT_SOURCE_DIR}/bake.mjs" site)
add_custom_target(art ALL DEPENDS site/art/sheets.json)
