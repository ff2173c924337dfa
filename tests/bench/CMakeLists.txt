# NAME.cpp is the program bench_NAME, built only when asked for. The target `benchmarks` builds them all.

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(cairo QUIET IMPORTED_TARGET cairo)
endif()
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT cairo_FOUND OR NOT TARGET example_common OR NOT TARGET pseudo3d_json)
    list(TRANSFORM sources REPLACE ".*/(.*)\\.cpp" "bench_\\1" OUTPUT_VARIABLE names)
    pseudo3d_leave_out("benchmarks;${names}" "the benchmarks need Cairo, pkg-config, nlohmann/json, and the examples with stb")
    return()
endif()

add_custom_target(benchmarks)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(bench_${name} EXCLUDE_FROM_ALL "${source}")
    target_link_libraries(bench_${name} PRIVATE example_files pseudo3d_json PkgConfig::cairo)
    add_dependencies(benchmarks bench_${name})
endforeach()

target_compile_options(bench_debug PRIVATE -O0)
target_compile_definitions(bench_compile_time PRIVATE
    PSEUDO3D_COMPILER="${CMAKE_CXX_COMPILER}" PSEUDO3D_INCLUDE_DIR="${PROJECT_SOURCE_DIR}/include")
