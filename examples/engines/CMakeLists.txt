# Each example is built only if its engine is found.

function(add_engine_example name)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE example_common ${ARGN})
endfunction()

find_package(SDL2 2.0.18 CONFIG QUIET)
if(SDL2_FOUND AND TARGET SDL2::SDL2)
    add_engine_example(sdl2 SDL2::SDL2)
endif()

find_package(SDL3 CONFIG QUIET)
if(SDL3_FOUND)
    add_engine_example(sdl3 SDL3::SDL3)
endif()

find_package(SFML 2.5 CONFIG QUIET COMPONENTS graphics)
if(SFML_FOUND)
    add_engine_example(sfml sfml-graphics)
endif()

find_package(glfw3 3.3 CONFIG QUIET)
set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL QUIET)
if(glfw3_FOUND AND TARGET OpenGL::GL AND NOT WIN32)
    add_engine_example(opengl glfw OpenGL::GL)
endif()

# Dear ImGui's back ends come as source.
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
endif()
if(imgui_FOUND AND TARGET sdl2)
    find_path(PSEUDO3D_IMGUI_BACKENDS imgui_impl_sdlrenderer.cpp
        HINTS "${imgui_PREFIX}/share/doc/libimgui-dev/examples/backends")
endif()
if(imgui_FOUND AND TARGET sdl2 AND PSEUDO3D_IMGUI_BACKENDS)
    add_library(imgui_backends STATIC
        "${PSEUDO3D_IMGUI_BACKENDS}/imgui_impl_sdl.cpp" "${PSEUDO3D_IMGUI_BACKENDS}/imgui_impl_sdlrenderer.cpp")
    target_include_directories(imgui_backends SYSTEM PRIVATE "${imgui_INCLUDEDIR}/backends")
    target_compile_options(imgui_backends PRIVATE -w)
    target_link_libraries(imgui_backends PUBLIC PkgConfig::imgui SDL2::SDL2)
    add_engine_example(imgui imgui_backends)
endif()

if(PSEUDO3D_BUILD_TESTS AND TARGET sdl2)
    add_subdirectory("${PROJECT_SOURCE_DIR}/tests/engines" tests)
endif()
