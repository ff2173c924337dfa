# The racer's web page, gathered in site/ of the build folder. run.sh configures this for WASI.
cmake_minimum_required(VERSION 3.20)
project(pseudo3d_web CXX)

file(GLOB sources CONFIGURE_DEPENDS ../racer/*.cpp ../common/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|png[a-z_]*|window_[a-z0-9]*|options|contact_sheet)\\.cpp$")

add_executable(racer page.cpp ../common/files/samples.cpp ${sources})
include(../levels/samples.cmake)
pseudo3d_embed_samples(racer)
pseudo3d_borrow_json(racer)
set_target_properties(racer PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY site CXX_EXTENSIONS OFF)
if(PSEUDO3D_JOIN_SOURCES)
    set_target_properties(racer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    set_source_files_properties(../common/files/samples.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # for a second core
endif()
target_include_directories(racer PRIVATE .. ../../include)
target_compile_features(racer PRIVATE cxx_std_20)
target_compile_options(racer PRIVATE -fno-exceptions -msimd128 -mbulk-memory -mnontrapping-fptoint -Wall -Wextra)
target_link_options(racer PRIVATE -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=1048576)

foreach(file index.html page.css page.js)
    configure_file(${file} site/${file} COPYONLY)
endforeach()
