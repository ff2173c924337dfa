# What the examples that run in a browser share. run.sh configures them for WASI.
include("${CMAKE_CURRENT_LIST_DIR}/../../levels/samples.cmake")

# Builds site/NAME.wasm from the given sources, the examples' art and the sample levels. The page's own HTML, CSS and
# scripts, from the calling folder, go beside it.
function(pseudo3d_add_page name)
    set(common "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/..")
    file(GLOB art CONFIGURE_DEPENDS "${common}/*.cpp")
    list(FILTER art EXCLUDE REGEX "/(png[a-z_]*|window_[a-z0-9]*|options|contact_sheet)\\.cpp$")
    add_executable(${name} ${ARGN} "${common}/files/samples.cpp" ${art})
    pseudo3d_embed_samples(${name})
    pseudo3d_borrow_json(${name})
    set_target_properties(${name} PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY site CXX_EXTENSIONS OFF)
    if(PSEUDO3D_JOIN_SOURCES)
        set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
        # This one is left for a second core.
        set_source_files_properties("${common}/files/samples.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
    target_include_directories(${name} PRIVATE "${common}/.." "${common}/../../include")
    target_compile_features(${name} PRIVATE cxx_std_23)
    target_compile_options(${name} PRIVATE -fno-exceptions -msimd128 -mbulk-memory -mnontrapping-fptoint -Wall -Wextra)
    target_link_options(${name} PRIVATE -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=1048576)

    file(GLOB files CONFIGURE_DEPENDS *.html *.css *.js "${common}/page/*.js")
    foreach(file IN LISTS files)
        cmake_path(GET file FILENAME copy)
        configure_file("${file}" "site/${copy}" COPYONLY)
    endforeach()
endfunction()
