# The program behind .ci/steps/engines.sh, built only when asked for.

find_package(X11 QUIET)
if(X11_FOUND)
    add_executable(compare_engines EXCLUDE_FROM_ALL main.cpp)
    target_link_libraries(compare_engines PRIVATE example_common SDL2::SDL2 X11::X11)
endif()
