# painters.cpp as simd.wasm and scalar.wasm. ../run.sh configures this for WASI.
cmake_minimum_required(VERSION 4.4)
project(pseudo3d_bench_wasm CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
include_directories(../../../include ../../../examples)
add_compile_options(-fno-exceptions -mbulk-memory -mnontrapping-fptoint -Wall -Wextra)
add_link_options(-Wl,--stack-first,-z,stack-size=1048576)

file(GLOB sources CONFIGURE_DEPENDS ../../../examples/common/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(png[a-z_]*|window_[a-z0-9]*|options|contact_sheet)\\.cpp$")
add_library(art OBJECT ../../../examples/common/files/samples.cpp ${sources})
include(../../../examples/levels/samples.cmake)
pseudo3d_embed_samples(art)
pseudo3d_borrow_json(art)

foreach(name simd scalar)
    add_executable(${name} ../painters.cpp)
    set_target_properties(${name} PROPERTIES SUFFIX .wasm)
    target_link_libraries(${name} PRIVATE art)
endforeach()
target_compile_options(simd PRIVATE -msimd128)
