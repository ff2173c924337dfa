# NAME.cpp or NAME/*.cpp is the program NAME. A folder with a run.sh of its own builds itself.

add_executable(drop_in drop_in.cpp)
target_link_libraries(drop_in PRIVATE pseudo3d::pseudo3d)

pseudo3d_find_header(stb HEADER stb/stb_image_write.h CLONE_INTO /stb
    REPOSITORY https://github.com/nothings/stb.git COMMIT 31c1ad37456438565541f4919958214b6e762fb4)
if(NOT TARGET pseudo3d_stb)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" common/*.cpp)
list(FILTER sources EXCLUDE REGEX "^common/window_")
add_library(example_common STATIC ${sources})
target_include_directories(example_common PUBLIC .)
target_link_libraries(example_common PUBLIC pseudo3d::pseudo3d Threads::Threads PRIVATE pseudo3d_stb)

# These open a window if SDL2 is installed, and can write frames to files either way.
set(windowed racer maze)
find_package(SDL2 CONFIG QUIET)
add_library(example_window STATIC)
target_link_libraries(example_window PUBLIC example_common)
if(TARGET SDL2::SDL2)
    target_sources(example_window PRIVATE common/window_sdl2.cpp)
    target_link_libraries(example_window PRIVATE SDL2::SDL2)
else()
    target_sources(example_window PRIVATE common/window_none.cpp)
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp */*.cpp)
foreach(source IN LISTS sources)
    string(REGEX MATCH "^[^./]+" name "${source}")
    if(name MATCHES "^(common|engines|drop_in)$" OR EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${name}/run.sh")
        continue()
    endif()
    if(NOT TARGET ${name})
        add_executable(${name})
        target_link_libraries(${name} PRIVATE example_common)
        if(name IN_LIST windowed)
            target_link_libraries(${name} PRIVATE example_window)
        endif()
    endif()
    target_sources(${name} PRIVATE "${source}")
endforeach()

add_subdirectory(engines)
