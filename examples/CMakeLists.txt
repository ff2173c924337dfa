# NAME.cpp or NAME/*.cpp is the program NAME. A folder with a run.sh of its own builds itself.

add_executable(drop_in drop_in.cpp)
target_link_libraries(drop_in PRIVATE pseudo3d::pseudo3d)

file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp */*.cpp)
list(TRANSFORM programs REPLACE "[./].*" "")
list(REMOVE_DUPLICATES programs)
file(GLOB built_apart CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */run.sh)
list(TRANSFORM built_apart REPLACE "/.*" "")
list(REMOVE_ITEM programs common engines drop_in ${built_apart})

file(GLOB engines CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/engines" engines/*.cpp)
list(TRANSFORM engines REPLACE "\\.cpp$" "")

pseudo3d_find_header(stb HEADER stb_image_write.h stb/stb_image_write.h WITH stb_image.h
    NEEDED_BY ${programs} render_plain ${engines}
    REPOSITORY https://github.com/nothings/stb.git COMMIT 21866938dc8288aec83f31bb02e655a0d3847cd7)
if(NOT TARGET pseudo3d_stb)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" common/*.cpp)
list(FILTER sources EXCLUDE REGEX "^common/window_")
add_library(example_common STATIC ${sources})
target_include_directories(example_common PUBLIC .)
target_link_libraries(example_common PUBLIC pseudo3d::pseudo3d Threads::Threads PRIVATE pseudo3d_stb)
set(PSEUDO3D_EXAMPLE_OPTIONS "" CACHE STRING "More options for compiling the examples, such as -O1 to build them sooner")
target_compile_options(example_common PUBLIC ${PSEUDO3D_EXAMPLE_OPTIONS})
set_target_properties(example_common PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(common/png_encoder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # stb's macros stay in it

# These play the levels in levels/. Without the JSON package they are left out, and render opens no level file.
set(sampled stages night racer)
if(TARGET pseudo3d_json)
    add_library(example_files STATIC common/files/samples.cpp common/files/contents.cpp common/files/disk.cpp
        common/files/png_decoder.cpp)
    target_link_libraries(example_files PUBLIC example_common PRIVATE pseudo3d_json pseudo3d_stb)
    set_target_properties(example_files PROPERTIES UNITY_BUILD ON) # so that the reader is compiled once
    set_source_files_properties(common/files/png_decoder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    include(levels/samples.cmake)
    pseudo3d_embed_samples(example_files)
else()
    pseudo3d_leave_out("${sampled}" "nlohmann/json was not found. Install it, or set -DPSEUDO3D_FETCH_JSON=ON.")
    list(REMOVE_ITEM programs ${sampled})
endif()

# render_plain is a render with the built-in tracks alone, which is far quicker to build.
list(REMOVE_ITEM programs render)
add_library(render_main OBJECT render/main.cpp)
target_link_libraries(render_main PUBLIC example_common)
add_executable(render_plain render/plain/level.cpp)
target_link_libraries(render_plain PRIVATE render_main)
add_executable(render $<IF:$<TARGET_EXISTS:example_files>,render/level.cpp,render/plain/level.cpp>)
target_link_libraries(render PRIVATE render_main $<TARGET_NAME_IF_EXISTS:example_files>)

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

foreach(name IN LISTS programs)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${name}.cpp ${name}/*.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE example_common)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${PSEUDO3D_JOIN_SOURCES} UNITY_BUILD_BATCH_SIZE 0)
    if(name IN_LIST sampled)
        target_link_libraries(${name} PRIVATE example_files)
    endif()
    if(name IN_LIST windowed)
        target_link_libraries(${name} PRIVATE example_window)
    endif()
endforeach()

add_subdirectory(engines)
