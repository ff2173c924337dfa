# Each example is built if its engine can be used, and otherwise left out with the reason.
# Each use_ function below appends what to link to `libraries`, or sets `reason`.

set(CMAKE_CXX_STANDARD 20) # games copy these files, so they ask for no more than the library does
set(advice "Install it, or add the folder that holds it to CMAKE_PREFIX_PATH.")

# Appends TARGET to `libraries` if the last search for PACKAGE gave it. WANTED is how to name the package to a user.
function(use_found package target wanted)
    if(${package}_FOUND AND TARGET ${target})
        set(libraries ${libraries} ${target} PARENT_SCOPE)
    elseif(${package}_DIR)
        string(STRIP "${${package}_DIR} does not provide ${target}. ${${package}_NOT_FOUND_MESSAGE}" text)
        set(reason "${text}" PARENT_SCOPE)
    elseif(${package}_CONSIDERED_CONFIGS)
        list(GET ${package}_CONSIDERED_CONFIGS 0 config)
        list(GET ${package}_CONSIDERED_VERSIONS 0 version)
        set(reason "it needs ${wanted}, but ${config} is version ${version}." PARENT_SCOPE)
    else()
        set(reason "${wanted} was not found. ${advice}" PARENT_SCOPE)
    endif()
endfunction()

# Sets `version` to what a header defines MACRO as.
function(read_version header macro)
    file(STRINGS "${header}" line REGEX "^#define ${macro} ")
    string(REGEX MATCH "[0-9]+\\.[0-9]+" found "${line}")
    if(NOT found)
        set(found "unknown")
    endif()
    set(version "${found}" PARENT_SCOPE)
endfunction()

macro(use_sdl2)
    find_package(SDL2 2.0.18 CONFIG QUIET)
    use_found(SDL2 SDL2::SDL2 "SDL 2.0.18 or a later SDL2")
endmacro()

macro(use_sdl3)
    find_package(SDL3 CONFIG QUIET)
    use_found(SDL3 SDL3::SDL3 "SDL3")
endmacro()

# SFML's package offers its static libraries only on request, and SFML 3 builds only those by default.
macro(find_sfml version component)
    find_package(SFML ${version} CONFIG QUIET COMPONENTS ${component} HINTS ${chosen_sfml})
    if(SFML_DIR AND NOT SFML_FOUND AND NOT DEFINED SFML_STATIC_LIBRARIES)
        set(SFML_STATIC_LIBRARIES ON)
        find_package(SFML ${version} CONFIG QUIET COMPONENTS ${component})
    endif()
endmacro()

macro(use_sfml)
    set(chosen_sfml "${SFML_DIR}") # the search for version 3 forgets a folder that holds version 2
    find_sfml(3 Graphics)
    if(SFML_DIR)
        use_found(SFML SFML::Graphics "SFML 3")
    else()
        find_sfml(2.5 graphics)
        use_found(SFML sfml-graphics "SFML 2.5 to 3")
    endif()
endmacro()

macro(use_glfw)
    set(OpenGL_GL_PREFERENCE GLVND)
    find_package(OpenGL QUIET)
    if(TARGET OpenGL::GL)
        list(APPEND libraries OpenGL::GL)
    else()
        set(reason "OpenGL's headers and library were not found.")
    endif()
    find_package(glfw3 3.3 CONFIG QUIET)
    use_found(glfw3 glfw "GLFW 3.3 or a later 3")
endmacro()

macro(use_opengl)
    use_glfw()
    if(WIN32)
        set(reason "on Windows it needs your OpenGL loader. See the top of opengl.cpp.")
    endif()
endmacro()

# These two do not always come with a CMake package.
include(find_imgui.cmake)
include(find_raylib.cmake)

function(add_engine_example name)
    set(libraries "")
    set(reason "")
    cmake_language(CALL use_${name})
    if(reason)
        pseudo3d_leave_out(${name} "${reason}")
        return()
    endif()
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE example_common ${libraries})
endfunction()

foreach(name IN LISTS engines)
    add_engine_example(${name})
endforeach()

if(PSEUDO3D_BUILD_TESTS)
    add_subdirectory("${PROJECT_SOURCE_DIR}/tests/engines" tests)
endif()
