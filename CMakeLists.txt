cmake_minimum_required(VERSION 4.4)
project(pseudo3d VERSION 0.2.0 DESCRIPTION "OutRun-style roads for any engine" LANGUAGES CXX)

option(PSEUDO3D_INSTALL "Install the headers and the package files" ${PROJECT_IS_TOP_LEVEL})
option(PSEUDO3D_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(PSEUDO3D_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

add_library(pseudo3d INTERFACE)
add_library(pseudo3d::pseudo3d ALIAS pseudo3d)
target_include_directories(pseudo3d INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_features(pseudo3d INTERFACE cxx_std_20)
# Unoptimised, a file that paints a View has more sections than MinGW's usual object format holds.
target_compile_options(pseudo3d INTERFACE "$<$<AND:$<PLATFORM_ID:Windows>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:-Wa,-mbig-obj>")

if(PSEUDO3D_INSTALL)
    include(GNUInstallDirs)
    include(CMakePackageConfigHelpers)
    set(cmake_dir "${CMAKE_INSTALL_DATADIR}/cmake/pseudo3d")
    set(pkgconfig_dir "${CMAKE_INSTALL_DATADIR}/pkgconfig")

    install(DIRECTORY include/pseudo3d TYPE INCLUDE)
    install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/licenses/pseudo3d")
    install(TARGETS pseudo3d EXPORT pseudo3d INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT pseudo3d NAMESPACE pseudo3d:: FILE pseudo3dConfig.cmake DESTINATION "${cmake_dir}")
    write_basic_package_version_file(pseudo3dConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
    install(FILES "${PROJECT_BINARY_DIR}/pseudo3dConfigVersion.cmake" DESTINATION "${cmake_dir}")

    # The path is relative to the .pc file, so that an installed prefix can be moved.
    file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    file(WRITE "${PROJECT_BINARY_DIR}/pseudo3d.pc"
        "includedir=\${pcfiledir}/${to_headers}\n\n"
        "Name: pseudo3d\n"
        "Description: ${PROJECT_DESCRIPTION}\n"
        "Version: ${PROJECT_VERSION}\n"
        "Cflags: -I\${includedir}\n")
    install(FILES "${PROJECT_BINARY_DIR}/pseudo3d.pc" DESTINATION "${pkgconfig_dir}")
endif()

if(NOT PSEUDO3D_BUILD_EXAMPLES AND NOT PSEUDO3D_BUILD_TESTS)
    return()
endif()

# The rest is for the project's own programs. None of it reaches a project that uses the library.

# Debian's cross compilers are older, and build only a few suites.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16 AND NOT CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "The examples and tests need GCC 16 or later, and this is ${CMAKE_CXX_COMPILER_VERSION}. "
        "For the library alone, set PSEUDO3D_BUILD_EXAMPLES and PSEUDO3D_BUILD_TESTS to OFF.")
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
option(PSEUDO3D_JOIN_SOURCES "Join the source files of each program, to shorten a build from scratch" OFF)
if(PSEUDO3D_JOIN_SOURCES) # GCC then collects its garbage less often, which is quicker but takes more memory
    add_compile_options("$<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=2000000>")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow)
endif()
find_package(Threads REQUIRED)

# Stands in for programs that cannot be built here. Asking for one fails with the reason, which .ci/common.sh also
# reads from left_out/NAME.txt.
file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/left_out")
function(pseudo3d_leave_out names reason)
    list(JOIN names ", " listed)
    message(STATUS "Leaving out ${listed}: ${reason}")
    foreach(name IN LISTS names)
        set(file "${PROJECT_BINARY_DIR}/left_out/${name}.txt")
        file(WRITE "${file}" "Cannot build ${name}: ${reason}\n")
        add_custom_target(${name} COMMAND "${CMAKE_COMMAND}" -E cat "${file}" COMMAND "${CMAKE_COMMAND}" -E false)
    endforeach()
endfunction()

# Makes a target of a one-header package: the installed one or, if PSEUDO3D_FETCH_<NAME> is on, a pinned commit.
# HEADER is its path in the repository, then any other that it may be installed under. WITH is a pattern for the files
# beside it that are needed too, and FOLDER is where all are in the repository. With no package, the programs in
# NEEDED_BY are left out.
function(pseudo3d_find_header name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "REPOSITORY;COMMIT;WITH;FOLDER" "HEADER;NEEDED_BY")
    string(TOUPPER "${name}" upper)
    option(PSEUDO3D_FETCH_${upper} "Download ${name} if it is not installed" OFF)
    set(PSEUDO3D_${upper}_REPOSITORY "${arg_REPOSITORY}" CACHE STRING "Where to download ${name} from")
    set(PSEUDO3D_${upper}_COMMIT "${arg_COMMIT}" CACHE STRING "The commit of ${name} to download")

    set(folder "")
    find_file(header NAMES ${arg_HEADER} NO_CACHE)
    if(header)
        # A compiler with a C library of its own, such as conda's or a cross compiler, must not see /usr/include.
        set(folder "${PROJECT_BINARY_DIR}/_deps/${name}-alone")
        list(GET arg_HEADER 0 path)
        configure_file("${header}" "${folder}/${path}" COPYONLY)
        if(arg_WITH)
            cmake_path(REPLACE_FILENAME header "${arg_WITH}" OUTPUT_VARIABLE pattern)
            cmake_path(GET path PARENT_PATH parent)
            file(GLOB others "${pattern}")
            file(COPY ${others} DESTINATION "${folder}/${parent}" FOLLOW_SYMLINK_CHAIN)
        endif()
    elseif(PSEUDO3D_FETCH_${upper})
        set(folder "${PROJECT_BINARY_DIR}/_deps/${name}-include")
        include(FetchContent)
        FetchContent_Declare(${name}
            GIT_REPOSITORY "${PSEUDO3D_${upper}_REPOSITORY}"
            GIT_TAG "${PSEUDO3D_${upper}_COMMIT}"
            SOURCE_DIR "${folder}"
            SOURCE_SUBDIR no-such-folder) # keeps the package's own build and install rules out
        FetchContent_MakeAvailable(${name})
        if(arg_FOLDER)
            string(APPEND folder "/${arg_FOLDER}")
        endif()
    endif()

    if(folder)
        add_library(pseudo3d_${name} INTERFACE)
        target_include_directories(pseudo3d_${name} SYSTEM INTERFACE "${folder}")
    elseif(arg_NEEDED_BY)
        pseudo3d_leave_out("${arg_NEEDED_BY}"
            "${name} was not found. Install it, or set -DPSEUDO3D_FETCH_${upper}=ON.")
    endif()
endfunction()

pseudo3d_find_header(json HEADER nlohmann/json.hpp WITH * FOLDER single_include
    REPOSITORY https://github.com/nlohmann/json.git COMMIT 55f93686c01528224f448c19128836e7df245f72) # 3.12.0

if(PSEUDO3D_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(PSEUDO3D_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
