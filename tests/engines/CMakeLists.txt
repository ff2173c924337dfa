# The program behind .ci/steps/engines.sh, built only when asked for.

use_sdl2()
find_package(X11 QUIET)
if(NOT X11_FOUND)
    set(reason "X11's headers and library were not found.")
endif()
if(reason)
    pseudo3d_leave_out(compare_engines "${reason}")
    return()
endif()
add_executable(compare_engines EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(compare_engines PRIVATE example_common ${libraries} X11::X11)
